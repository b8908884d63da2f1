//! The calls that concern no device: the version, names of errors, finding functions, and the profiler.

use std::ffi::{CStr, c_char, c_int, c_uint};
use std::ptr;

use super::generated::addresses::ADDRESSES;
use super::{CUresult, In, Out, Result, context, device, require};
use crate::mapping::DRIVER_FUNCTIONS;

const PER_THREAD_DEFAULT_STREAM: u64 = 2;

const FOUND: c_uint = 0;
const SYMBOL_NOT_FOUND: c_uint = 1;
const VERSION_NOT_SUFFICIENT: c_uint = 2;

fn driver_version() -> u32 {
    let [major, minor, _] = device::release().version;
    major * 1000 + minor * 10
}

fn put_text(wanted: Out<*const c_char>, text: Option<&CStr>) -> Result {
    wanted.put(text.map_or(ptr::null(), CStr::as_ptr))?;
    require(text.is_some(), CUresult::INVALID_VALUE)
}

/// The newest variant that CUDA had at `version`, or why there is none.
fn variant(name: &CStr, version: u32, per_thread: bool) -> std::result::Result<*const u8, c_uint> {
    let row = name.to_str().ok().and_then(|name| DRIVER_FUNCTIONS.position(name)).ok_or(SYMBOL_NOT_FOUND)?;
    let versions = DRIVER_FUNCTIONS.rows()[row].versions;
    let variant = versions.iter().rposition(|&added| added <= version).ok_or(VERSION_NOT_SUFFICIENT)?;
    Ok(ADDRESSES[row][variant][usize::from(per_thread)].0)
}

/// Fills `function`, and returns a `CUdriverProcAddressQueryResult`.
fn look_up(name: In<c_char>, function: Out<*const u8>, version: c_int, flags: u64) -> Result<c_uint> {
    function.put(ptr::null())?;
    // A later CUDA may give the name another signature.
    require(version <= driver_version().cast_signed() && flags <= PER_THREAD_DEFAULT_STREAM, CUresult::INVALID_VALUE)?;
    match variant(name.text()?, version.try_into().unwrap_or(0), flags == PER_THREAD_DEFAULT_STREAM) {
        Ok(address) => function.put(address).map(|()| FOUND),
        Err(status) => Ok(status),
    }
}

exports! { before_init:
    fn cuDriverGetVersion(version: Out<u32>) {
        version.put(driver_version())
    }

    fn cuGetErrorName(error: CUresult, name: Out<*const c_char>) {
        put_text(name, error.texts().map(|(name, _)| name))
    }

    fn cuGetErrorString(error: CUresult, description: Out<*const c_char>) {
        put_text(description, error.texts().map(|(_, description)| description))
    }

    fn cuGetProcAddress(name: In<c_char>, function: Out<*const u8>, version: c_int, flags: u64) {
        require(look_up(name, function, version, flags)? == FOUND, CUresult::NOT_FOUND)
    }

    fn cuGetProcAddress_v2(name: In<c_char>, function: Out<*const u8>, version: c_int, flags: u64, status: Out<c_uint>) {
        look_up(name, function, version, flags).map(|found| status.put_if_wanted(found))
    }
}

exports! {
    /// As on NVIDIA when no profiler is attached, these do nothing.
    fn cuProfilerStart | cuProfilerStop() {
        context::current().map(drop)
    }
}
