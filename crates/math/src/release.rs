//! Which release of NVIDIA's library this one stands in for.

use std::sync::OnceLock;

use redrtc_core::mapping::{LIBRARIES, Library};

use crate::status::{Error, Result};
use crate::types::Out;
use crate::values::CUFFT_INVALID_TYPE;

static LOADED_AS: OnceLock<&Library> = OnceLock::new();

fn on_load(library: &'static Library) {
    LOADED_AS.get_or_init(|| library);
}

include!(concat!(env!("OUT_DIR"), "/initialisers.rs"));

fn parts() -> [u32; 3] {
    LOADED_AS.get().map_or([0; 3], |library| library.version)
}

/// The version as one number, in which the major one counts `weight`.
fn number(weight: u32) -> u32 {
    let [major, minor, patch] = parts();
    major * weight + minor * 100 + patch
}

/// `kind` is a `libraryPropertyType`.
fn property(kind: u32, value: Out<u32>) -> Result {
    value.put(*parts().get(kind as usize).ok_or(Error::Invalid)?)
}

/// The version of our libcudart of the same CUDA release.
#[unsafe(no_mangle)]
extern "C" fn cublasGetCudartVersion() -> usize {
    let runtime = LIBRARIES.get(&format!("libcudart.so.{}", parts()[0]));
    runtime.map_or(0, |runtime| (runtime.version[0] * 1000 + runtime.version[1] * 10) as usize)
}

#[unsafe(no_mangle)]
extern "C" fn cublasLtGetCudartVersion() -> usize {
    cublasGetCudartVersion()
}

#[unsafe(no_mangle)]
extern "C" fn cublasLtGetVersion() -> usize {
    number(10_000) as usize
}

exports!(
    #[api(CUBLAS)]
    fn cublasGetVersion_v2(_handle: usize, version: Out<u32>) {
        version.put(number(10_000))
    }

    #[api(CUBLAS)]
    fn cublasGetVersion(version: Out<u32>) {
        version.put(number(10_000))
    }

    #[api(CUFFT)]
    fn cufftGetVersion(version: Out<u32>) {
        version.put(number(1000))
    }

    #[api(CURAND)]
    fn curandGetVersion(version: Out<u32>) {
        version.put(number(1000))
    }

    #[api(CUBLAS)]
    fn cublasGetProperty(kind: u32, value: Out<u32>) {
        property(kind, value)
    }

    #[api(CUBLAS)]
    fn cublasLtGetProperty(kind: u32, value: Out<u32>) {
        property(kind, value)
    }

    #[api(CUFFT)]
    fn cufftGetProperty(kind: u32, value: Out<u32>) {
        value.put(*parts().get(kind as usize).ok_or(Error::Status(CUFFT_INVALID_TYPE))?)
    }

    #[api(CURAND)]
    fn curandGetProperty(kind: u32, value: Out<u32>) {
        property(kind, value)
    }
);
