//! Memory pools and allocation in stream order.

use super::{Out, Stream, put};
use crate::machine::allocation::Origin;
use crate::runtime::command::Command;
use crate::runtime::error::{Error, Result, require};
use crate::runtime::{Pool, Runtime};
use std::ffi::{c_int, c_void};

const PINNED: c_int = 1;
const ON_DEVICE: c_int = 1;
const READ_WRITE: c_int = 3;

// hipMemPoolAttr; those before are switches, and those after are counts of bytes.
const RELEASE_THRESHOLD: c_int = 4;

/// The start of a `hipMemPoolProps`.
#[repr(C)]
pub struct PoolProperties {
    allocation_type: c_int,
    handle_types: c_int,
    location: [c_int; 2],
}

fn default_pool(runtime: &mut Runtime, device: usize) -> Result<u64> {
    runtime.device(device)?;
    let found = runtime.pools.all.iter().find(|(_, pool)| pool.is_default && pool.device == device);
    let found = found.map(|(handle, _)| *handle);
    Ok(found.unwrap_or_else(|| runtime.pools.add(Pool { is_default: true, ..Pool::new(device) })))
}

fn current_pool(runtime: &mut Runtime, device: usize) -> Result<u64> {
    let chosen = runtime.device(device)?.pool;
    if runtime.pools.get(chosen).is_ok() { Ok(chosen) } else { default_pool(runtime, device) }
}

fn allocate(runtime: &mut Runtime, pointer: Out<u64>, size: usize, pool: u64) -> Result {
    let (pointer, device) = (pointer.ok_or(Error::InvalidValue)?, runtime.pools.get(pool)?.device);
    *pointer = 0;
    if size != 0 {
        *pointer = runtime.allocate(size, Origin::Device, device)?.start;
        let pool = runtime.pools.get(pool)?;
        pool.sizes.insert(*pointer, size);
        pool.most_bytes = pool.most_bytes.max(pool.sizes.values().sum());
    }
    Ok(())
}

exports! { runtime;
    fn hipDeviceGetDefaultMemPool(pool: Out<u64>, device: c_int) {
        put(pool, default_pool(runtime, device as usize)?)
    }

    fn hipDeviceGetMemPool(pool: Out<u64>, device: c_int) {
        put(pool, current_pool(runtime, device as usize)?)
    }

    fn hipDeviceSetMemPool(device: c_int, pool: u64) {
        require(runtime.pools.get(pool)?.device == device as usize, Error::InvalidDevice)?;
        runtime.device(device as usize)?.pool = pool;
        Ok(())
    }

    fn hipMemPoolCreate(pool: Out<u64>, properties: Option<&PoolProperties>) {
        let &PoolProperties { allocation_type, location: [place, device], .. } = properties.ok_or(Error::InvalidValue)?;
        require(allocation_type == PINNED && place == ON_DEVICE, Error::InvalidValue)?;
        runtime.device(device as usize).map_err(|_| Error::InvalidValue)?;
        put(pool, runtime.pools.add(Pool::new(device as usize)))
    }

    fn hipMemPoolDestroy(pool: u64) {
        require(!runtime.pools.get(pool)?.is_default, Error::InvalidValue)?;
        runtime.pools.remove(pool).map(drop)
    }

    fn hipMemPoolTrimTo(pool: u64, _bytes: usize) {
        runtime.pools.get(pool).map(drop)
    }

    fn hipMemPoolSetAccess(pool: u64, descriptions: *const c_void, _count: usize) {
        require(!descriptions.is_null(), Error::InvalidValue)?;
        runtime.pools.get(pool).map(drop)
    }

    fn hipMemPoolGetAccess(flags: Out<c_int>, pool: u64, location: Option<&[c_int; 2]>) {
        let [_, device] = *location.ok_or(Error::InvalidValue)?;
        put(flags, if runtime.pools.get(pool)?.device == device as usize { READ_WRITE } else { 0 })
    }

    fn hipMemPoolGetAttribute(pool: u64, attribute: c_int, value: *mut c_void) {
        let pool = runtime.pools.get(pool)?;
        let bytes = match attribute {
            // SAFETY: a switch is an int.
            1..RELEASE_THRESHOLD => return put(unsafe { value.cast::<c_int>().as_mut() }, pool.reuse[attribute as usize - 1]),
            RELEASE_THRESHOLD => pool.release_threshold,
            5 | 7 => pool.sizes.values().sum(),
            6 | 8 => pool.most_bytes,
            _ => return Err(Error::InvalidValue),
        };
        // SAFETY: a count of bytes has 64 bits.
        put(unsafe { value.cast::<usize>().as_mut() }, bytes)
    }

    fn hipMemPoolSetAttribute(pool: u64, attribute: c_int, value: *const c_void) {
        let pool = runtime.pools.get(pool)?;
        require(!value.is_null(), Error::InvalidValue)?;
        // SAFETY: a switch is an int, and a count of bytes has 64 bits.
        unsafe {
            match attribute {
                1..RELEASE_THRESHOLD => pool.reuse[attribute as usize - 1] = *value.cast(),
                RELEASE_THRESHOLD => pool.release_threshold = *value.cast(),
                6 | 8 if *value.cast::<usize>() == 0 => pool.most_bytes = 0,
                _ => return Err(Error::InvalidValue),
            }
        }
        Ok(())
    }

    fn hipMallocAsync(pointer: Out<u64>, size: usize, stream: Stream) {
        let device = stream.state(runtime)?.device;
        let pool = current_pool(runtime, device)?;
        allocate(runtime, pointer, size, pool)
    }

    fn hipMallocFromPoolAsync(pointer: Out<u64>, size: usize, pool: u64, stream: Stream) {
        stream.resolve(runtime)?;
        allocate(runtime, pointer, size, pool)
    }

    fn hipFreeAsync(pointer: u64, stream: Stream) {
        require(runtime.memory.find(pointer).is_some_and(|found| found.start == pointer), Error::InvalidValue)?;
        // A graph may be launched again, so its memory stays.
        let captured = stream.state(runtime)?.capture.is_some();
        stream.submit(runtime, if captured { Command::Nothing } else { Command::Free(pointer) })
    }
}
