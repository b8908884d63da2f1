//! libcuda: NVIDIA's driver API on AMD's HIP runtime, which is opened at run time.
//!
//! An exported function is written in an `exports!` block, or forwarded by a row of `mapping/driver-functions.toml`;
//! the build refuses all others. All have one contract: a pointer is null, or valid as NVIDIA's manual describes it.
#![allow(non_snake_case, reason = "the names are NVIDIA's and AMD's")]
#![allow(clippy::too_many_arguments, reason = "so are the signatures")]

#[macro_use]
mod entry;
#[macro_use]
mod hip;

mod code;
mod context;
mod context_calls;
mod device;
mod device_calls;
mod general;
mod generated;
mod limits;
mod memory;
mod peers;
mod pointers;
mod resources;
mod result;
mod stream;
mod streams;

use pointers::{Handle, In, Out};
use result::{CUresult, Result, require};
