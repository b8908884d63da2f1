//! The forwarders and refusals that the build makes from `mapping/math`.

use std::sync::Once;

use redrtc_core::settings;

use crate::blas::arguments::{Adjoint, DataType, Diagonal, Fill, Operation, Side, Transpose};
use crate::blas::{ROCBLAS, handle};
use crate::status::Error;
use crate::types::Address;

type Stride = i64;

macro_rules! forwarder {
    ($name:ident, $roc:literal, $($argument:ident: $kind:ty),*) => {
        exports!(
            #[api(CUBLAS)]
            unsafe fn $name(handle: usize, $($argument: $kind),*) {
                handle::with(handle, &mut |roc| call!(ROCBLAS, $roc, roc, $($argument),*))
            }
        );
    };
}

macro_rules! refusal {
    ($api:ident, $name:ident) => {
        exports!(
            #[api($api)]
            fn $name() {
                static SAID: Once = Once::new();
                Err(refuse(stringify!($name), &SAID))
            }
        );
    };
}

/// A function that has no status would seem to have worked.
macro_rules! fatal_refusal {
    ($api:ident, $name:ident) => {
        #[unsafe(no_mangle)]
        extern "C" fn $name() -> ! {
            give_up(stringify!($name))
        }
    };
}

#[inline(never)]
fn refuse(name: &str, said: &Once) -> Error {
    said.call_once(|| settings::say(format_args!("{name} is not supported")));
    Error::Unsupported
}

#[inline(never)]
fn give_up(name: &str) -> ! {
    settings::say(format_args!("{name} is not supported, and cannot return an error; use the API of cublas_v2.h"));
    std::process::abort()
}

include!(concat!(env!("OUT_DIR"), "/functions.rs"));
