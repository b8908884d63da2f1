//! The exported C functions, and the source of `include/nvrtc.h`.
//!
//! All have one contract: a pointer is null, or valid as NVRTC's manual describes it.
#![allow(non_camel_case_types, non_snake_case, reason = "the names are NVRTC's")]

mod headers;
mod outputs;
mod program;
mod version;

use std::ffi::{c_int, c_void};

use super::{Program, nvrtcResult};
use crate::error::Error;
use crate::ffi;

/// Holds a program; its contents are private.
pub struct _nvrtcProgram {
    program: Program,
    flow: Option<(FlowCallback, *mut c_void)>,
}

/// A program, from `nvrtcCreateProgram` until `nvrtcDestroyProgram`.
pub type nvrtcProgram = *mut _nvrtcProgram;

type FlowCallback = unsafe extern "C" fn(*mut c_void, *mut c_void) -> c_int;

/// # Safety
/// `handle` is null or a live program that no other thread is changing.
unsafe fn shared<'a>(handle: nvrtcProgram) -> Result<&'a Program, Error> {
    // SAFETY: the caller's promise.
    unsafe { handle.as_ref() }.map(|handle| &handle.program).ok_or(Error::InvalidProgram)
}

/// # Safety
/// `handle` is null or a live program that no other thread is using.
unsafe fn exclusive<'a>(handle: nvrtcProgram) -> Result<&'a mut _nvrtcProgram, Error> {
    // SAFETY: the caller's promise.
    unsafe { handle.as_mut() }.ok_or(Error::InvalidProgram)
}

/// # Safety
/// As for [`ffi::store`].
unsafe fn give<T: Copy>(destination: *mut T, values: &[T]) -> Result<(), nvrtcResult> {
    // SAFETY: the caller's promise.
    Ok(unsafe { ffi::store(destination, values) }.ok_or(Error::InvalidInput)?)
}
