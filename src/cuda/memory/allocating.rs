//! Allocating, registering and freeing memory outside streams.

use std::ffi::c_uint;

use super::allocations::{self, Allocation, Kind};
use crate::cuda::{CUresult, Handle, Out, Result, context, require};

hip! {
    safe fn hipMalloc(address: &mut Handle, size: usize);
    safe fn hipMallocManaged(address: &mut Handle, size: usize, flags: c_uint);
    safe fn hipHostMalloc(address: &mut Handle, size: usize, flags: c_uint);
    unsafe fn hipHostRegister(address: Handle, size: usize, flags: c_uint);
    safe fn hipHostUnregister(address: Handle);
    safe fn hipHostGetDevicePointer(on_device: &mut Handle, address: Handle, flags: c_uint);
    safe fn hipMemGetInfo(free: &mut usize, total: &mut usize);
}

/// The flags of host memory, on which the two APIs agree.
const PORTABLE: c_uint = 1;
const MAPPED: c_uint = 2;
const ALL_ALLOCATION_FLAGS: c_uint = 0x7;
const ALL_REGISTRATION_FLAGS: c_uint = 0xf;
const IO_MEMORY: c_uint = 4;
/// `hipHostMallocCoherent`. Without it, the host may not see what a running kernel writes.
const COHERENT: c_uint = 0x4000_0000;

/// `CUmemAttach_flags`.
const ATTACH_GLOBAL: c_uint = 1;
const ATTACH_HOST: c_uint = 2;

/// NVIDIA's, which is a multiple of AMD's.
const PITCH_ALIGNMENT: usize = 512;

fn allocate(out: Out<Handle>, size: usize, kind: Kind, flags: c_uint) -> Result {
    let (context, mut start) = (context::current()?, 0);
    out.check()?;
    match kind {
        Kind::Pinned if size == 0 => return out.put(0),
        _ if size == 0 => Err(CUresult::INVALID_VALUE),
        // HIP rounds sizes up without looking for overflow.
        _ if isize::try_from(size).is_err() => Err(CUresult::OUT_OF_MEMORY),
        Kind::Pinned => hipHostMalloc(&mut start, size, PORTABLE | MAPPED | COHERENT),
        Kind::Managed => hipMallocManaged(&mut start, size, flags),
        _ => hipMalloc(&mut start, size),
    }?;
    allocations::record(context, start, size, kind, flags);
    out.put(start)
}

/// Frees memory in its own context, which need not be current.
fn free(start: Handle, known: Option<Allocation>) -> Result {
    require(known.is_none_or(|allocation| allocation.start == start), CUresult::INVALID_VALUE)?;
    let owner = known.map(|allocation| allocation.context).filter(|context| context.is_live());
    let context = owner.map_or_else(context::current, |context| context.usable())?;
    if start == 0 { Ok(()) } else { context.wait(|| allocations::release(start)) }
}

fn host_memory(address: Handle) -> Result<Allocation> {
    context::current()?;
    allocations::find(address).filter(|allocation| allocation.kind.is_host()).ok_or(CUresult::INVALID_VALUE)
}

exports! {
    fn cuMemAlloc_v2(out: Out<Handle>, size: usize) {
        allocate(out, size, Kind::Device, 0)
    }

    fn cuMemAllocPitch_v2(out: Out<Handle>, pitch: Out<usize>, width: usize, height: usize, element_bytes: c_uint) {
        pitch.check()?;
        require(matches!(element_bytes, 4 | 8 | 16), CUresult::INVALID_VALUE)?;
        let row = width.checked_next_multiple_of(PITCH_ALIGNMENT).ok_or(CUresult::OUT_OF_MEMORY)?;
        allocate(out, row.saturating_mul(height), Kind::Device, 0)?;
        pitch.put(row)
    }

    fn cuMemAllocManaged(out: Out<Handle>, size: usize, flags: c_uint) {
        require(matches!(flags, ATTACH_GLOBAL | ATTACH_HOST), CUresult::INVALID_VALUE)?;
        allocate(out, size, Kind::Managed, flags)
    }

    fn cuMemAllocHost_v2(out: Out<Handle>, size: usize) {
        allocate(out, size, Kind::Pinned, 0)
    }

    fn cuMemHostAlloc(out: Out<Handle>, size: usize, flags: c_uint) {
        require(flags <= ALL_ALLOCATION_FLAGS, CUresult::INVALID_VALUE)?;
        allocate(out, size, Kind::Pinned, flags)
    }

    fn cuMemFree_v2(start: Handle) {
        // What a graph allocates anew at each launch is known only to HIP.
        let known = allocations::find(start);
        require(known.is_none_or(|allocation| !allocation.kind.is_host()), CUresult::INVALID_VALUE)?;
        free(start, known)
    }

    fn cuMemFreeHost(start: Handle) {
        let known = allocations::find(start).filter(|allocation| allocation.kind == Kind::Pinned);
        require(start == 0 || known.is_some(), CUresult::INVALID_VALUE)?;
        free(start, known)
    }

    fn cuMemHostRegister | cuMemHostRegister_v2(start: Handle, size: usize, flags: c_uint) {
        let context = context::current()?;
        require(start != 0 && size != 0 && flags <= ALL_REGISTRATION_FLAGS, CUresult::INVALID_VALUE)?;
        let end = start.checked_add(size).ok_or(CUresult::INVALID_VALUE)?;
        match allocations::overlapping(start..end).map(|allocation| allocation.kind) {
            Some(Kind::Registered(_)) => return Err(CUresult::HOST_MEMORY_ALREADY_REGISTERED),
            Some(_) => return Err(CUresult::INVALID_VALUE),
            // SAFETY: the memory is the caller's.
            None => unsafe { hipHostRegister(start, size, PORTABLE | MAPPED | flags & IO_MEMORY) }?,
        }
        let mut on_device = 0;
        hipHostGetDevicePointer(&mut on_device, start, 0).inspect_err(|_| _ = hipHostUnregister(start))?;
        allocations::record(context, start, size, Kind::Registered(on_device), flags);
        Ok(())
    }

    fn cuMemHostUnregister(start: Handle) {
        require(start != 0, CUresult::INVALID_VALUE)?;
        let known = allocations::find(start).ok_or(CUresult::HOST_MEMORY_NOT_REGISTERED)?;
        require(matches!(known.kind, Kind::Registered(_)), CUresult::INVALID_VALUE)?;
        free(start, Some(known))
    }

    fn cuMemHostGetDevicePointer_v2(on_device: Out<Handle>, address: Handle, flags: c_uint) {
        require(flags == 0, CUresult::INVALID_VALUE)?;
        on_device.put(host_memory(address)?.on_device(address))
    }

    fn cuMemHostGetFlags(flags: Out<c_uint>, address: Handle) {
        flags.put(host_memory(address)?.flags | MAPPED)
    }

    fn cuMemGetAddressRange_v2(start: Out<Handle>, size: Out<usize>, address: Handle) {
        context::current()?;
        let allocation = allocations::describe(address).ok_or(CUresult::NOT_FOUND)?;
        start.put_if_wanted(allocation.start);
        size.put_if_wanted(allocation.size);
        Ok(())
    }

    fn cuMemGetInfo_v2(free: Out<usize>, total: Out<usize>) {
        context::current()?;
        let (mut free_bytes, mut total_bytes) = (0, 0);
        hipMemGetInfo(&mut free_bytes, &mut total_bytes)?;
        free.put_if_wanted(free_bytes);
        total.put_if_wanted(total_bytes);
        Ok(())
    }
}
