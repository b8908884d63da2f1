//! A worker keeps LLVM's machines and options between compiles. This file has one test, so that its worker is new.

use std::time::SystemTime;

use redrtc::Program;
use redrtc_harness::paths;

/// With its default options, LLVM would take `pown` for OpenCL's.
const SOURCE: &str = "__device__ __noinline__ float pown(float x, int n) { return x + n; }
    __global__ void k(float *p, int n) {
        __shared__ float tile[64];
        for (int i = 0; i < n; i++) tile[threadIdx.x] += expf(p[i]) * p[i + 1] / p[i + 2];
        __syncthreads();
        p[threadIdx.x] = pown(tile[63 - threadIdx.x], 2) + pown(p[0], n);
    }";

fn code(options: &str) -> Vec<u8> {
    // The comment keeps the cache from answering.
    let mut program = Program::hip("a.hip", format!("{SOURCE} // {:?}", SystemTime::now()));
    let options: Vec<_> = options.split(' ').collect();
    program.compile(&options).unwrap_or_else(|error| panic!("{error}: {}", program.log()));
    program.code().to_vec()
}

#[test]
fn code_does_not_depend_on_earlier_compiles() {
    // SAFETY: no other thread reads the environment yet.
    unsafe { std::env::set_var("ROCM_PATH", paths::package("hip")) };
    let choices = [
        "--offload-arch=gfx1100",
        "--offload-arch=gfx1100 -fgpu-flush-denormals-to-zero",
        "--offload-arch=gfx1100 -O0",
        "--offload-arch=gfx942:xnack+",
        "--offload-arch=gfx942:xnack-",
        "--offload-arch=gfx90a",
        "--offload-arch=gfx1201",
    ];
    let first = choices.map(code);
    for (options, first) in choices.iter().zip(&first).rev() {
        assert!(!first.is_empty() && code(options) == *first, "{options}");
    }
}
