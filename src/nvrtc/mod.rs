//! NVRTC's API on top of the core: its options, its outputs and its result codes.

mod arguments;
mod exports;
mod options;
mod pch;
mod program;
mod timing;

pub(crate) use options::assembler_options;
pub use options::parse_options;
pub use program::Program;
pub use result::nvrtcResult;

use crate::error::Error;
use crate::ffi;
use crate::mapping::{LIBRARIES, Library, RESULTS};

#[expect(missing_docs, non_camel_case_types, reason = "generated from NVRTC's names")]
mod result {
    include!(concat!(env!("OUT_DIR"), "/nvrtc_result.rs"));
}

impl ffi::Code for nvrtcResult {
    const SUCCESS: Self = Self::NVRTC_SUCCESS;
    const INTERNAL: Self = Self::NVRTC_ERROR_INTERNAL_ERROR;
}

impl From<Error> for nvrtcResult {
    fn from(error: Error) -> Self {
        if error == Error::Cancelled {
            return Self::NVRTC_ERROR_CANCELLED;
        }
        let code = error.hiprtc_name().and_then(|name| RESULTS.get(name)?.code);
        code.and_then(Self::with_code).map_or(Self::NVRTC_ERROR_INTERNAL_ERROR, |(result, _)| result)
    }
}

/// The NVRTC that we stand in for: the one whose soname this library has, or else the newest.
fn release() -> &'static Library {
    let newest = || LIBRARIES.rows().iter().rfind(|library| library.prefix == "nvrtc");
    ffi::loaded().map(|loaded| loaded.library).or_else(newest).expect("libraries.toml lists an NVRTC")
}
