//! Units of different languages in one kernel.

use redrtc::Program;
use redrtc::linker::LinkOptions;

use crate::gpu::{cuda, linked, on_each_gpu, options, section};

const DECLARATIONS: &str = r#"
    struct Pair { float first, second; };
    extern "C" __device__ float in_cuda(Pair), in_hip(Pair), in_ptx(Pair, const float *);
"#;
const CUDA: &str = r#"
    __device__ float in_cuda(Pair pair) { return pair.first - pair.second; }
    extern "C" __global__ void kernel(float *x) { x[threadIdx.x] = in_hip({x[threadIdx.x], 10}); }"#;
const HIP: &str = "
    __device__ float in_hip(Pair pair) {
      float thread = threadIdx.x;
      return in_ptx({__shfl_xor(pair.first, 1), pair.second}, &thread) * 2;
    }";
/// `in_cuda({pair.first * pair.second, *pointer})`
const PTX: &str = "
    .version 8.0
    .target sm_75
    .address_size 64
    .extern .func (.param .b32 result) in_cuda(.param .align 4 .b8 pair[8]);
    .visible .func (.param .b32 result) in_ptx(.param .align 4 .b8 pair[8], .param .b64 pointer) {
      .reg .f32 %f<5>;
      .reg .b64 %address;
      .param .align 4 .b8 argument[8];
      .param .b32 answer;
      ld.param.f32 %f0, [pair];
      ld.param.f32 %f1, [pair+4];
      ld.param.u64 %address, [pointer];
      ld.f32 %f2, [%address];
      mul.f32 %f3, %f0, %f1;
      st.param.f32 [argument], %f3;
      st.param.f32 [argument+4], %f2;
      call.uni (answer), in_cuda, (argument);
      ld.param.f32 %f4, [answer];
      st.param.f32 [result], %f4;
      ret;
    }";

fn hip(source: &str, processor: &str) -> Vec<u8> {
    let mut program = Program::hip("unit.hip", source);
    let outcome = program.compile(&["-fgpu-rdc", &format!("--offload-arch={processor}")]);
    assert!(outcome.is_ok(), "{}", program.log());
    program.bitcode().unwrap().into()
}

#[test]
fn cuda_hip_and_ptx_call_each_other() {
    on_each_gpu(|gpu| {
        let cuda = cuda(&format!("{DECLARATIONS}{CUDA}"), &[]);
        let hip = hip(&format!("{DECLARATIONS}{HIP}"), &gpu.processor);
        let values: Vec<_> = (0..128u8).map(f32::from).collect();
        let expected: Vec<_> =
            (0..128u8).map(|thread| (f32::from(thread ^ 1) * 10.0 - f32::from(thread)) * 2.0).collect();
        assert_eq!(gpu.link_and_run(&[&cuda, &hip, PTX.as_bytes()], LinkOptions::default(), &values), expected);
        let unoptimised = options(|options| options.optimisation = Some(0));
        assert_eq!(gpu.link_and_run(&[PTX.as_bytes(), &hip, &cuda], unoptimised, &values), expected);
    });
}

#[test]
fn cuda_and_hip_call_each_other_through_pointers() {
    let shared =
        "struct Pair { float first, second; }; struct Held { const float *at; }; struct Wide { float at[20]; };
        typedef Pair (*Function)(Pair, Held, Wide);
        extern __device__ Function volatile of_cuda, of_hip;";
    let in_cuda = r#"
        __device__ Pair add(Pair pair, Held held, Wide wide) { return {pair.first + *held.at, pair.second + wide.at[19]}; }
        __device__ Function volatile of_cuda = add;
        extern "C" __global__ void kernel(float *x) {
          Wide wide = {};
          wide.at[19] = 100;
          Pair pair = of_hip({*x, 3}, {x}, wide);
          *x = pair.first * 1000 + pair.second;
        }"#;
    let in_hip = "
        __device__ Pair swap(Pair pair, Held held, Wide wide) { return of_cuda({pair.second, pair.first}, held, wide); }
        __device__ Function volatile of_hip = swap;";
    on_each_gpu(|gpu| {
        let units = [cuda(&format!("{shared}{in_cuda}"), &[]), hip(&format!("{shared}{in_hip}"), &gpu.processor)];
        for level in [0, 3] {
            let options = options(|options| options.optimisation = Some(level));
            assert_eq!(gpu.link_and_run(&[&units[0], &units[1]], options, &[7.0]), [10107.0]);
        }
    });
}

#[test]
fn a_call_through_a_pointer_that_cannot_be_converted_stops_the_kernel() {
    let shared = "struct Split { float a, b, c; }; extern __device__ float (*volatile last)(Split);";
    let in_cuda = r#"extern "C" __global__ void kernel(float *x) { *x = last({1, 2, *x}); }"#;
    let in_hip = "__device__ float third(Split it) { return it.c; } __device__ float (*volatile last)(Split) = third;";
    on_each_gpu(|gpu| {
        let units = [cuda(&format!("{shared}{in_cuda}"), &[]), hip(&format!("{shared}{in_hip}"), &gpu.processor)];
        let image = linked(&gpu.processor, &[&units[0], &units[1]], LinkOptions::default());
        let failure = gpu.try_run(&image, &[7.0]).unwrap_err().to_string();
        assert!(failure.ends_with("returned 719"), "{failure}");
    });
}

#[test]
fn a_links_switches_reach_hip_units() {
    on_each_gpu(|gpu| {
        let unit = hip(r#"extern "C" __global__ void kernel(float *x) { *x /= x[1]; }"#, &gpu.processor);
        let [fast, precise] = [false, true].map(|on| {
            let image = linked(&gpu.processor, &[&unit], options(|options| options.precise_division = Some(on)));
            assert_eq!(gpu.run(&image, &[6.0, 2.0])[0], 3.0);
            section(&image, ".text")
        });
        assert_ne!(fast, precise);
    });
}
