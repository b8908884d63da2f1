//! Memory pools, and allocation in stream order. The pools are HIP's own.

use std::ffi::{c_int, c_uint};

use super::allocations::{self, Kind};
use super::location::{CPU, Location};
use crate::cuda::stream::{HipStream, Stream};
use crate::cuda::{CUresult, Handle, In, Out, Result, require};

hip! {
    safe fn hipMemPoolCreate(pool: &mut Handle, properties: &Properties);
    safe fn hipDeviceGetMemPool(pool: &mut Handle, device: c_int);
    safe fn hipDeviceGetDefaultMemPool(pool: &mut Handle, device: c_int);
    safe fn hipDeviceSetMemPool(device: c_int, pool: Handle);
    safe fn hipMallocAsync(start: &mut Handle, size: usize, stream: HipStream);
    safe fn hipMallocFromPoolAsync(start: &mut Handle, size: usize, pool: Handle, stream: HipStream);
    safe fn hipFreeAsync(start: Handle, stream: HipStream);
}

/// `CUmemAllocationType`.
const PINNED: c_uint = 1;
const MANAGED: c_uint = 2;

/// `CUmemPoolProps`, and `hipMemPoolProps`.
#[repr(C)]
#[derive(Clone, Copy)]
struct Properties {
    allocation_type: c_uint,
    handle_types: c_uint,
    location: Location,
    security: Handle,
    most_bytes: usize,
    reserved: [u8; 56],
}

/// The device whose pools have this kind of memory.
fn pool_device(location: Location, allocation_type: c_uint) -> Result<c_int> {
    match (allocation_type, location.processor()) {
        (MANAGED, _) | (PINNED, Ok(CPU)) => {
            Err(CUresult::NOT_SUPPORTED.because("a memory pool holds device memory, not host or managed memory"))
        }
        (PINNED, Ok(device)) => Ok(device),
        _ => Err(CUresult::INVALID_VALUE),
    }
}

fn handle_from(call: impl FnOnce(&mut Handle) -> Result) -> Result<Handle> {
    let mut handle = 0;
    call(&mut handle).map(|()| handle)
}

/// Without a pool, from the current one of the stream's device.
fn allocate(out: Out<Handle>, size: usize, pool: Option<Handle>, stream: Stream) -> Result {
    let context = stream.context()?;
    out.check()?;
    if size == 0 {
        return out.put(0);
    }
    require(isize::try_from(size).is_ok(), CUresult::OUT_OF_MEMORY)?;
    let source = pool.map_or_else(|| handle_from(|pool| hipDeviceGetMemPool(pool, context.device.ordinal)), Ok)?;
    let start = context.within(|| match pool {
        Some(pool) => handle_from(|start| hipMallocFromPoolAsync(start, size, pool, stream.hip())),
        None => handle_from(|start| hipMallocAsync(start, size, stream.hip())),
    })?;
    allocations::record(context, start, size, Kind::Pooled(source), 0);
    out.put(start)
}

exports! {
    fn cuMemPoolCreate(pool: Out<Handle>, properties: In<Properties>) {
        pool.check()?;
        let properties = Properties { reserved: [0; 56], ..*properties.get()? };
        pool_device(properties.location, properties.allocation_type)?;
        if properties.handle_types != 0 {
            return Err(CUresult::NOT_SUPPORTED.because("a memory pool cannot be shared with another process"));
        }
        pool.put(handle_from(|pool| hipMemPoolCreate(pool, &properties))?)
    }

    fn cuMemGetMemPool(pool: Out<Handle>, location: In<Location>, allocation_type: c_uint) {
        let device = pool_device(*location.get()?, allocation_type)?;
        pool.put(handle_from(|pool| hipDeviceGetMemPool(pool, device))?)
    }

    fn cuMemGetDefaultMemPool(pool: Out<Handle>, location: In<Location>, allocation_type: c_uint) {
        let device = pool_device(*location.get()?, allocation_type)?;
        pool.put(handle_from(|pool| hipDeviceGetDefaultMemPool(pool, device))?)
    }

    fn cuMemSetMemPool(location: In<Location>, allocation_type: c_uint, pool: Handle) {
        hipDeviceSetMemPool(pool_device(*location.get()?, allocation_type)?, pool)
    }

    fn cuMemAllocAsync(out: Out<Handle>, size: usize, stream: Stream) {
        allocate(out, size, None, stream)
    }

    fn cuMemAllocFromPoolAsync(out: Out<Handle>, size: usize, pool: Handle, stream: Stream) {
        allocate(out, size, Some(pool), stream)
    }

    fn cuMemFreeAsync(start: Handle, stream: Stream) {
        let known = allocations::find(start);
        require(known.is_none_or(|known| known.start == start && !known.kind.is_host()), CUresult::INVALID_VALUE)?;
        stream.submit(|stream| if start == 0 { Ok(()) } else { allocations::forget(start, |_| hipFreeAsync(start, stream)) })
    }
}
