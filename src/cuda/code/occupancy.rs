//! Occupancy. HIP counts the blocks that fit; the searches are ours, as HIP's take no callback and know no opt-in.

use std::ffi::{c_int, c_uint};

use super::function::Function;
use crate::cuda::{CUresult, Handle, Out, Result, require};

hip! {
    safe fn hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
        blocks: &mut c_int, function: Handle, threads: c_int, shared_bytes: usize,
    );
}

/// `CUoccupancyB2DSize`: the dynamic shared memory that a block of so many threads needs.
type SharedBytesOf = Option<extern "C" fn(c_int) -> usize>;

const WARP: c_int = 32;
/// `CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE`, which changes nothing here.
const LAST_FLAG: c_uint = 1;
/// `hipDeviceAttributeMultiprocessorCount`.
const HIP_MULTIPROCESSORS: c_int = 63;

fn most_threads(function: &Function) -> c_int {
    function.entry.metadata.max_flat_workgroup_size.cast_signed()
}

fn active_blocks(function: &Function, threads: c_int, shared_bytes: usize) -> Result<c_int> {
    require(threads > 0, CUresult::INVALID_VALUE)?;
    let mut blocks = 0;
    if threads <= most_threads(function) && shared_bytes <= function.attributes().most_dynamic_shared_bytes() as usize {
        let count =
            || hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(&mut blocks, function.hip, threads, shared_bytes);
        function.code.context.within(count)?;
    }
    Ok(blocks)
}

/// The blocks on a multiprocessor and their size, for the largest size that keeps the most threads active.
fn best_block(function: &Function, shared_bytes: impl Fn(c_int) -> usize, limit: c_int) -> Result<(c_int, c_int)> {
    require(limit >= 0, CUresult::INVALID_VALUE)?;
    let mut threads = if limit == 0 { most_threads(function) } else { limit.min(most_threads(function)) };
    let mut best = (0, 0);
    while threads > 0 {
        let blocks = active_blocks(function, threads, shared_bytes(threads))?;
        if blocks * threads > best.0 * best.1 {
            best = (blocks, threads);
        }
        threads = (threads - 1) / WARP * WARP;
    }
    Ok(best)
}

exports! {
    fn cuOccupancyMaxActiveBlocksPerMultiprocessor(blocks: Out<c_int>, function: Handle, threads: c_int, shared_bytes: usize) {
        blocks.put(active_blocks(&*Function::get(function)?, threads, shared_bytes)?)
    }

    fn cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        blocks: Out<c_int>, function: Handle, threads: c_int, shared_bytes: usize, flags: c_uint,
    ) {
        require(flags <= LAST_FLAG, CUresult::INVALID_VALUE)?;
        blocks.put(active_blocks(&*Function::get(function)?, threads, shared_bytes)?)
    }

    fn cuOccupancyMaxPotentialBlockSize(
        grid: Out<c_int>, block: Out<c_int>, function: Handle, callback: SharedBytesOf, shared_bytes: usize, limit: c_int,
    ) {
        let function = Function::get(function)?;
        let shared_bytes = |threads| callback.map_or(shared_bytes, |callback| callback(threads));
        let (blocks, threads) = best_block(&function, shared_bytes, limit)?;
        grid.put(blocks * function.entry.device.hip_attribute(HIP_MULTIPROCESSORS)?)?;
        block.put(threads)
    }

    fn cuOccupancyMaxPotentialBlockSizeWithFlags(
        grid: Out<c_int>, block: Out<c_int>, function: Handle, callback: SharedBytesOf, shared_bytes: usize, limit: c_int,
        flags: c_uint,
    ) {
        require(flags <= LAST_FLAG, CUresult::INVALID_VALUE)?;
        cuOccupancyMaxPotentialBlockSize(grid, block, function, callback, shared_bytes, limit).into_result()
    }

    fn cuOccupancyAvailableDynamicSMemPerBlock(available: Out<usize>, function: Handle, blocks: c_int, threads: c_int) {
        let function = Function::get(function)?;
        require(blocks > 0 && active_blocks(&function, threads, 0)? >= blocks, CUresult::INVALID_VALUE)?;
        let (mut fitting, mut too_much) = (0, function.attributes().most_dynamic_shared_bytes() as usize + 1);
        while too_much - fitting > 1 {
            let middle = fitting.midpoint(too_much);
            *(if active_blocks(&function, threads, middle)? >= blocks { &mut fitting } else { &mut too_much }) = middle;
        }
        available.put(fitting)
    }
}
