//! Places that memory can be in, and hints that name one. HIP names them by a device's number.

use std::ffi::{c_int, c_uint};

use crate::cuda::stream::{HipStream, Stream};
use crate::cuda::{CUresult, Handle, Result, context, device, require};

hip! {
    safe fn hipMemAdvise(start: Handle, size: usize, advice: c_uint, device: c_int);
    safe fn hipMemPrefetchAsync(start: Handle, size: usize, device: c_int, stream: HipStream);
}

/// `CUmemLocationType`.
const DEVICE: c_uint = 1;
const HOST: c_uint = 2;
const CURRENT_NUMA_NODE: c_uint = 4;

pub(super) const CPU: c_int = -1;

/// `CUmem_advise`. The others name no place.
const SET_PREFERRED_LOCATION: c_uint = 3;
const SET_ACCESSED_BY: c_uint = 5;
const UNSET_ACCESSED_BY: c_uint = 6;

/// `CUmemLocation`.
#[repr(C)]
#[derive(Clone, Copy)]
pub(super) struct Location {
    kind: c_uint,
    id: c_int,
}

impl Location {
    /// A device's number, or `CPU`.
    pub(super) fn processor(self) -> Result<c_int> {
        match self.kind {
            DEVICE => device::get(self.id).map(|device| device.ordinal),
            HOST..=CURRENT_NUMA_NODE => Ok(CPU),
            _ => Err(CUresult::INVALID_VALUE),
        }
    }
}

exports! {
    fn cuMemAdvise_v2(start: Handle, size: usize, advice: c_uint, location: Location) {
        context::current()?;
        let has_place = matches!(advice, SET_PREFERRED_LOCATION | SET_ACCESSED_BY | UNSET_ACCESSED_BY);
        hipMemAdvise(start, size, advice, if has_place { location.processor()? } else { CPU })
    }

    fn cuMemPrefetchAsync_v2(start: Handle, size: usize, location: Location, flags: c_uint, stream: Stream) {
        require(flags == 0, CUresult::INVALID_VALUE)?;
        stream.submit(|stream| hipMemPrefetchAsync(start, size, location.processor()?, stream))
    }
}
