//! IR from other compilers.

use std::ffi::{CString, c_char, c_void};
use std::ptr::{null, null_mut};
use std::sync::LazyLock;

use libloading::Library;
use redrtc::linker::LinkOptions;
use redrtc_harness::paths;

use crate::gpu::{assert_refused, cuda, linked, on_each_gpu};

const CALLER: &str = r#"
    extern "C" __device__ float change(float);
    extern "C" __global__ void kernel(float *x) { x[threadIdx.x] = change(x[threadIdx.x]); }"#;

/// What AMD's own hiprtc makes of HIP source with `-fgpu-rdc`.
fn amd_bitcode(source: &str, processor: &str) -> Vec<u8> {
    type Program = *mut c_void;
    type Text = *const c_char;
    // SAFETY: the library's initialisers need nothing.
    static HIPRTC: LazyLock<Library> =
        LazyLock::new(|| unsafe { Library::new(paths::package("hip/lib/libhiprtc.so.6")) }.unwrap());
    macro_rules! call {
        ($name:literal, $($argument:expr => $ty:ty),*) => {{
            // SAFETY: the types are those of hiprtc.h, and the arguments outlive the call.
            let result = unsafe { HIPRTC.get::<unsafe extern "C" fn($($ty),*) -> i32>($name).unwrap()($($argument),*) };
            assert_eq!(result, 0, $name);
        }};
    }
    let [source, arch] = [source.into(), format!("--offload-arch={processor}")].map(|text| CString::new(text).unwrap());
    let (mut program, mut size, flags) = (null_mut(), 0, [c"-fgpu-rdc".as_ptr(), arch.as_ptr()]);
    call!("hiprtcCreateProgram", &raw mut program => *mut Program, source.as_ptr() => Text, c"a.hip".as_ptr() => Text,
        0 => i32, null() => *const Text, null() => *const Text);
    call!("hiprtcCompileProgram", program => Program, 2 => i32, flags.as_ptr() => *const Text);
    call!("hiprtcGetBitcodeSize", program => Program, &raw mut size => *mut usize);
    let mut bitcode = vec![0; size];
    call!("hiprtcGetBitcode", program => Program, bitcode.as_mut_ptr() => *mut u8);
    bitcode
}

#[test]
fn bitcode_of_amds_hiprtc_links_for_its_own_gpu_only() {
    on_each_gpu(|gpu| {
        let shared =
            "struct Pair { float first, second; }; struct Box { float *inside; }; struct Big { float at[40]; };
            extern \"C\" __device__ float mix(Pair, Box, Big, short);";
        let hip = "extern __shared__ float theirs[];
            __device__ float mix(Pair pair, Box box, Big big, short step) {
              return __shfl_xor(pair.first, 1) + exp2f(pair.second) + *box.inside + big.at[39] + step + theirs[threadIdx.x];
            }";
        let caller = r#"extern __shared__ float ours[];
            extern "C" __global__ void kernel(float *x) {
              float inside = 100;
              Big big = {};
              big.at[39] = 1000, ours[threadIdx.x] = 10000;
              x[threadIdx.x] = mix({x[threadIdx.x], x[threadIdx.x] + 3}, {&inside}, big, -1);
            }"#;
        let hip = amd_bitcode(&format!("{shared}{hip}"), &gpu.processor);
        let caller = cuda(&format!("{shared}{caller}"), &[]);
        let image = linked(&gpu.processor, &[&caller, &hip], LinkOptions::default());
        assert_eq!(gpu.run(&image, &[1.0, 2.0]), [11117.0, 11132.0]);

        let message = format!("was compiled for {}; compile it again for gfx90a", gpu.processor);
        assert_refused("gfx90a", &[&caller, &hip], LinkOptions::default(), &["unit1", &message]);
        assert_refused("gfx90a", &[image.bytes()], LinkOptions::default(), &[&message]);
    });
}

#[test]
fn hips_printf_gets_its_host_call_buffer() {
    let hip = amd_bitcode(r#"extern "C" __device__ float change(float x) { return printf("%f", x); }"#, "gfx1100");
    let image = linked("gfx1100", &[&cuda(CALLER, &[]), &hip], LinkOptions::default());
    assert!(String::from_utf8_lossy(&crate::gpu::section(&image, ".note")).contains("hidden_hostcall_buffer"));
}
