//! Copies of rectangles and boxes, as CUDA and HIP describe them.

use std::ffi::{c_int, c_uint};

use crate::cuda::{CUresult, Handle, Result, require};

/// `CUmemorytype`.
pub(super) const HOST: c_uint = 1;
pub(super) const DEVICE: c_uint = 2;
const ARRAY: c_uint = 3;
const UNIFIED: c_uint = 4;
/// `hipMemcpyDefault`.
pub(super) const COPY_BY_ADDRESS: c_int = 4;

/// `CUDA_MEMCPY2D`.
#[repr(C)]
pub(super) struct Copy2D {
    from: Side2D,
    to: Side2D,
    extent: [usize; 2],
}

#[repr(C)]
struct Side2D {
    position: [usize; 2],
    memory: Memory,
    pitch: usize,
}

/// `CUDA_MEMCPY3D`, and `CUDA_MEMCPY3D_PEER`.
#[repr(C)]
pub(crate) struct Copy3D {
    from: Side3D,
    to: Side3D,
    extent: [usize; 3],
}

#[repr(C)]
struct Side3D {
    position: [usize; 3],
    level_of_detail: usize,
    memory: Memory,
    /// Only a copy between peers has one.
    context: Handle,
    pitch: usize,
    height: usize,
}

#[repr(C)]
struct Memory {
    kind: c_uint,
    host: Handle,
    device: Handle,
    array: Handle,
}

/// `hipMemcpy3DParms`, which every release of ROCm 6 can also update in a graph.
#[repr(C)]
#[derive(Default)]
pub(crate) struct HipCopy {
    from: HipSide,
    to: HipSide,
    pub(super) extent: [usize; 3],
    kind: c_int,
}

#[repr(C)]
#[derive(Default)]
struct HipSide {
    array: Handle,
    position: [usize; 3],
    address: Handle,
    pitch: usize,
    width: usize,
    height: usize,
}

impl Memory {
    fn side(&self, position: [usize; 3], [pitch, height]: [usize; 2], extent: [usize; 3]) -> Result<HipSide> {
        let address = match self.kind {
            HOST => self.host,
            DEVICE | UNIFIED => self.device,
            ARRAY => return Err(CUresult::NOT_SUPPORTED.because("CUDA arrays are not supported")),
            _ => return Err(CUresult::INVALID_VALUE),
        };
        // A stride may be left out, and counts for nothing if no step is taken along it.
        let stride = |given: usize, axis: usize| {
            let needed = position[axis].saturating_add(extent[axis]);
            let unused = (axis + 1..3).all(|outer| position[outer] == 0 && extent[outer] <= 1);
            require(given == 0 || given >= needed || unused, CUresult::INVALID_VALUE).map(|()| given.max(needed))
        };
        let (pitch, height) = (stride(pitch, 0)?, stride(height, 1)?);
        Ok(HipSide { array: 0, position, address, pitch, width: pitch, height })
    }
}

impl HipCopy {
    pub(crate) fn cuda(&self) -> Result<Copy3D> {
        if self.from.address == 0 {
            return Err(
                CUresult::NOT_SUPPORTED.because("HIP does not describe the copies that it captured from a stream")
            );
        }
        let side = |&HipSide { position, address, pitch, height, .. }| {
            let memory = Memory { kind: UNIFIED, host: 0, device: address, array: 0 };
            Side3D { position, level_of_detail: 0, memory, context: 0, pitch, height }
        };
        Ok(Copy3D { from: side(&self.from), to: side(&self.to), extent: self.extent })
    }
}

impl Copy2D {
    pub(super) fn hip(&self) -> Result<HipCopy> {
        let extent = [self.extent[0], self.extent[1], 1];
        let side = |Side2D { position: [x, y], memory, pitch }: &Side2D| memory.side([*x, *y, 0], [*pitch, 0], extent);
        Ok(HipCopy { from: side(&self.from)?, to: side(&self.to)?, extent, kind: COPY_BY_ADDRESS })
    }
}

impl Copy3D {
    pub(super) fn contexts(&self) -> [Handle; 2] {
        [self.to.context, self.from.context]
    }

    pub(crate) fn hip(&self) -> Result<HipCopy> {
        let side = |side: &Side3D| side.memory.side(side.position, [side.pitch, side.height], self.extent);
        Ok(HipCopy { from: side(&self.from)?, to: side(&self.to)?, extent: self.extent, kind: COPY_BY_ADDRESS })
    }
}
