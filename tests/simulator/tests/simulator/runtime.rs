//! Faults, limits, scheduling, loading and printing.

use crate::gpu::{CHIPS, Module, clang, compile, select};
use amdhip64::hip::*;
use std::process::Command;

const SOURCE: &str = include_str!("kernels/runtime.c");

const INVALID_VALUE: i32 = 1;
const INVALID_CONFIGURATION: i32 = 9;
const INVALID_IMAGE: i32 = 200;
const NO_BINARY_FOR_GPU: i32 = 209;
const NOT_FOUND: i32 = 500;
const ILLEGAL_ADDRESS: i32 = 700;
const LAUNCH_FAILURE: i32 = 719;
const COOPERATIVE_LAUNCH_TOO_LARGE: i32 = 720;
const NOT_SUPPORTED: i32 = 801;

fn on_each_chip(check: impl Fn(Module)) {
    CHIPS.into_iter().for_each(|chip| check(Module::build(SOURCE, chip, &["-O2"])));
}

#[test]
fn faults_stop_the_kernel_only_when_executed() {
    let cases = [
        ("write_global", 1, 2, ILLEGAL_ADDRESS),
        ("read_lds", 63, 64, ILLEGAL_ADDRESS),
        ("read_scratch", 3, 8, ILLEGAL_ADDRESS),
        ("trap", 0, 1, LAUNCH_FAILURE),
        ("unknown", 0, 1, NOT_SUPPORTED),
    ];
    on_each_chip(|module| {
        for (kernel, good, bad, error) in cases {
            assert_eq!(module.run(kernel, 1, 1, &[bad, 0]), Err(error), "{kernel}");
            assert!(module.run(kernel, 1, 1, &[good, 0]).is_ok(), "{kernel}");
        }
        for kernel in ["read_lds", "read_scratch"] {
            assert_ne!(module.run(kernel, 1, 1, &[0]).unwrap(), [0], "fresh memory must hold garbage");
        }
    });
}

#[test]
fn launches_keep_to_the_limits() {
    on_each_chip(|module| {
        assert_eq!(module.run("small", 1, 65, &[0]), Err(LAUNCH_FAILURE));
        assert_eq!(module.run("trap", 1, 1025, &[0]), Err(INVALID_VALUE));
        assert_eq!(module.run("trap", 0, 1, &[0]), Err(INVALID_CONFIGURATION));
        assert_eq!(module.run("absent", 1, 1, &[0]), Err(NOT_FOUND));
    });
}

#[test]
fn waves_and_blocks_that_wait_for_each_other_end() {
    on_each_chip(|module| {
        assert_eq!(module.run("wait_for_last_wave", 1, 256, &[0, 0]), Ok(vec![5, 6]));
        assert_eq!(module.run("wait_for_all_blocks", 6, 1, &[0]), Ok(vec![6]));
    });
}

#[test]
fn recursion_through_a_relocated_pointer_runs_on_a_bounded_stack() {
    on_each_chip(|module| {
        let before = redrtcSimulatorInstructionCount();
        assert_eq!(module.run("recurse", 1, 3, &[10, 1, 7]), Ok(vec![55, 1, 13]));
        assert!(redrtcSimulatorInstructionCount() > before + 1000);
        assert_eq!(module.run("recurse", 1, 1, &[100_000]), Err(ILLEGAL_ADDRESS));
    });
}

#[test]
fn the_descriptor_decides_whether_denormals_are_flushed() {
    for chip in CHIPS {
        for (mode, expected) in [("ieee", 0x40_0000), ("preserve-sign", 0)] {
            let module = Module::build(SOURCE, chip, &["-O0", "-Xclang", &format!("-fdenormal-fp-math-f32={mode}")]);
            assert_eq!(module.run("halve_smallest_normal", 1, 1, &[1]), Ok(vec![expected]));
        }
    }
}

#[test]
fn results_that_are_nearly_ties_are_rounded_once() {
    let pair = |low: f32, high: f32| u64::from(low.to_bits()) | u64::from(high.to_bits()) << 32;
    let (factor, nudge) = (1.0 + 2f32.powi(-12), 2f32.powi(-80));
    // Each quotient is a little off halfway between two denormal numbers.
    let divisions: Vec<[f64; 2]> = (1..33)
        .flat_map(|odd| [2f64.next_up(), 2f64.next_down()].map(|divisor| [f64::from_bits(2 * odd + 1), divisor]))
        .chain([[f64::MAX, 0.75], [f64::MAX, 1.5], [1.0, f64::MAX], [1e-300, 3e10], [5e-324, 1e-323]])
        .collect();
    let data: Vec<u64> = divisions.as_flattened().iter().map(|value| value.to_bits()).collect();
    on_each_chip(|module| {
        for addend in [nudge, -nudge, 0.0] {
            let results = module.run("fused", 1, 1, &[pair(factor, factor), pair(addend, 0.0)]).unwrap();
            assert_eq!(results[1], pair(addend, factor.mul_add(factor, addend)));
        }
        let results = module.run("divide", 1, divisions.len() as u32, &data).unwrap();
        for ([numerator, denominator], result) in divisions.iter().zip(results.chunks(2)) {
            assert_eq!(result[0], (numerator / denominator).to_bits(), "{numerator:e} / {denominator:e}");
        }
    });
}

#[test]
fn packed_and_cooperative_launches_reach_registered_memory_and_variables() {
    on_each_chip(|module| {
        let mut memory = vec![100u64; 3];
        let (start, stream) = (memory.as_mut_ptr() as u64, Default::default());
        let (mut function, mut pointer, mut variable, mut size) = (0, 0, 0, 0);
        // SAFETY: every pointer is to a live value, and the vector outlives its registration.
        unsafe {
            assert_eq!(hipModuleGetFunction(Some(&mut function), module.0, c"add_step".as_ptr()), 0);
            assert_eq!(hipHostRegister(start, 24, 0), 0);
            assert_eq!(hipHostGetDevicePointer(Some(&mut pointer), start, 0), 0);
            assert_eq!(hipModuleGetGlobal(Some(&mut variable), Some(&mut size), module.0, c"step".as_ptr()), 0);
            assert_eq!(size, 8);
            let extra = [1, &raw const pointer as usize, 2, &raw const size as usize, 3];
            let packed = hipModuleLaunchKernel(function, 2, 1, 1, 1, 1, 1, 0, stream, std::ptr::null(), extra.as_ptr());
            assert_eq!(packed, 0);
            assert_eq!(hipMemsetD8Async(variable, 1, 1, stream), 0);
            let arguments = [(&raw const pointer).cast()];
            let cooperative = |blocks| {
                hipModuleLaunchCooperativeKernel(function, blocks, 1, 1, 1, 1, 1, 0, stream, arguments.as_ptr())
            };
            assert_eq!((cooperative(3), cooperative(1 << 20)), (0, COOPERATIVE_LAUNCH_TOO_LARGE));
            assert_eq!(hipMemsetD8Async(start, 0, 25, stream), INVALID_VALUE);
            assert_eq!(hipHostUnregister(start), 0);
        }
        assert_eq!(memory, [108, 108, 101]);
    });
}

#[test]
fn wrong_images_are_refused() {
    select("gfx1100");
    for (image, error) in [(compile(SOURCE, "gfx942", &[]), NO_BINARY_FOR_GPU), (b"// text".to_vec(), INVALID_IMAGE)] {
        // SAFETY: the image is a whole code object, or no ELF file at all.
        assert_eq!(unsafe { hipModuleLoadData(Some(&mut 0), image.as_ptr()) }, error);
    }
}

#[test]
fn printf_reaches_standard_output() {
    const CHILD: &str = "PRINT_FROM_KERNEL";
    if let Some(path) = std::env::var_os(CHILD) {
        select("gfx1100");
        Module::load(&std::fs::read(path).unwrap()).run("print", 1, 1, &[0xabcd_0000_0001]).unwrap();
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("print");
    let options = "-xhip --offload-arch=gfx1100 --offload-device-only --no-gpu-bundle-output -nogpulib -nogpuinc -O2 \
        -mcode-object-version=5 -mprintf-kind=buffered";
    clang(include_str!("kernels/print.hip"), &options.split_whitespace().collect::<Vec<_>>(), &image);
    let mut child = Command::new(std::env::current_exe().unwrap());
    let output = child.arg("printf_reaches_standard_output").env(CHILD, image).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains("<-3|  2.50|eight ch|abcd00000001|100%>\n<inline x>\n"), "{printed}");
}
