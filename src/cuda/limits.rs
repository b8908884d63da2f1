//! A context's limits and preferences. They are kept here, and read when a module is loaded or a kernel launched.

use std::ffi::{c_int, c_uint};

use super::context::{self, Options};
use super::{CUresult, Out, Result, code, require};

hip! {
    safe fn hipDeviceGetStreamPriorityRange(least: &mut c_int, greatest: &mut c_int);
}

const STACK_SIZE: c_uint = 0;
const PRINTF_FIFO_SIZE: c_uint = 1;
const MALLOC_HEAP_SIZE: c_uint = 2;
const MAX_L2_FETCH_GRANULARITY: c_uint = 5;
const PERSISTING_L2_CACHE_SIZE: c_uint = 6;
const LAST_LIMIT: c_uint = 10;

const LAST_CACHE_CONFIG: c_uint = 3;
const FOUR_BYTE_BANKS: c_uint = 1;
const LAST_SHARED_MEMORY_CONFIG: c_uint = 2;

/// Where a limit is kept, and its greatest value.
fn limit(options: &mut Options, limit: c_uint) -> Result<(&mut usize, usize)> {
    match limit {
        STACK_SIZE => Ok((&mut options.stack_bytes, 512 << 10)),
        PRINTF_FIFO_SIZE => Ok((&mut options.printf_bytes, usize::MAX)),
        MALLOC_HEAP_SIZE => Ok((&mut options.heap_bytes, usize::MAX)),
        MAX_L2_FETCH_GRANULARITY => Ok((&mut options.fetch_bytes, 128)),
        _ if limit <= LAST_LIMIT => Err(CUresult::UNSUPPORTED_LIMIT),
        _ => Err(CUresult::INVALID_VALUE),
    }
}

/// It is a preference, and AMD GPUs have nothing to choose.
pub(super) fn check_cache_config(config: c_uint) -> Result {
    require(config <= LAST_CACHE_CONFIG, CUresult::INVALID_VALUE)
}

/// The banks have one width, as on NVIDIA's GPUs since Maxwell.
pub(super) fn check_shared_memory_config(config: c_uint) -> Result {
    require(config <= LAST_SHARED_MEMORY_CONFIG, CUresult::INVALID_VALUE)
}

exports! {
    fn cuCtxGetLimit(value: Out<usize>, which: c_uint) {
        let mut options = context::current()?.options();
        value.put(if which == PERSISTING_L2_CACHE_SIZE { 0 } else { *limit(&mut options, which)?.0 })
    }

    fn cuCtxSetLimit(which: c_uint, value: usize) {
        let context = context::current()?;
        if which == MALLOC_HEAP_SIZE && code::services::has_heap(context) {
            return Err(CUresult::INVALID_VALUE.because("the heap cannot be resized once a kernel that uses it has run"));
        }
        let mut options = context.options();
        // It is a hint, and no part of the cache can be set aside.
        if which != PERSISTING_L2_CACHE_SIZE {
            let (kept, most) = limit(&mut options, which)?;
            require(value <= most, CUresult::INVALID_VALUE)?;
            *kept = value;
        }
        Ok(())
    }

    fn cuCtxResetPersistingL2Cache() {
        context::current().map(drop)
    }

    fn cuCtxGetCacheConfig(config: Out<c_uint>) {
        config.put(context::current()?.options().cache_config)
    }

    fn cuCtxSetCacheConfig(config: c_uint) {
        let context = context::current()?;
        check_cache_config(config).map(|()| context.options().cache_config = config)
    }

    fn cuCtxGetSharedMemConfig(config: Out<c_uint>) {
        context::current().and_then(|_| config.put(FOUR_BYTE_BANKS))
    }

    fn cuCtxSetSharedMemConfig(config: c_uint) {
        context::current().and_then(|_| check_shared_memory_config(config))
    }

    fn cuCtxGetStreamPriorityRange(least: Out<c_int>, greatest: Out<c_int>) {
        context::current()?;
        let mut hip_greatest = 0;
        hipDeviceGetStreamPriorityRange(&mut 0, &mut hip_greatest)?;
        // HIP has a priority below the default, and CUDA has none.
        least.put_if_wanted(0);
        greatest.put_if_wanted(hip_greatest);
        Ok(())
    }
}
