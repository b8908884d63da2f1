//! How units are joined.

use std::fs;
use std::process::Command;

use redrtc::image::{Image, Kind};
use redrtc::linker::LinkOptions;
use redrtc_harness::paths;

use crate::gpu::{assert_refused, cuda, kernel, linked, on_each_gpu, options};

const CALLER: &str = r#"
    struct Pair { float first, second; };
    __device__ float mix(Pair, int);
    extern __device__ float offset;
    extern "C" __global__ void kernel(float *x) { x[threadIdx.x] = mix({x[threadIdx.x], 2}, 3) + offset; }"#;
const CALLEE: &str = "
    struct Pair { float first, second; };
    __device__ float offset = 100;
    __device__ float mix(Pair pair, int count) { return pair.first * count + pair.second; }";

#[test]
fn units_become_one_kernel_without_calls() {
    on_each_gpu(|gpu| {
        let image = linked(&gpu.processor, &[&cuda(CALLER, &[]), &cuda(CALLEE, &[])], LinkOptions::default());
        assert_eq!(gpu.run(&image, &[1.0, 2.0]), [105.0, 108.0]);
        assert_eq!(kernel(&image, "kernel").private_segment_fixed_size, 0);
    });
}

#[test]
fn undefined_and_duplicate_symbols_are_named() {
    let (caller, callee) = (cuda(CALLER, &[]), cuda(CALLEE, &[]));
    let undefined = ["function '_Z3mix4Pairi' (mix(Pair, int)), referenced in unit0", "'offset', referenced in unit0"];
    assert_refused("gfx1100", &[&caller], LinkOptions::default(), &undefined);
    let duplicate = ["'_Z3mix4Pairi' (mix(Pair, int)) in unit2, first defined in unit0", "of 'offset' in unit2"];
    assert_refused("gfx1100", &[&callee, &caller, &callee], LinkOptions::default(), &duplicate);
}

#[test]
fn declarations_that_do_not_fit_are_named() {
    let caller = cuda(r#"extern "C" { __device__ int f(int); __global__ void kernel(int *x) { *x = f(*x); } }"#, &[]);
    for (definition, message) in [
        ("int f(int a, int b) { return a + b; }", "unit0 declares 'f' with another signature"),
        ("int f(double a) { return a; }", "unit0 declares 'f' with another signature"),
        ("int f = 1;", "'f' is both a function and a variable"),
    ] {
        let callee = cuda(&format!(r#"extern "C" {{ __device__ {definition} }}"#), &[]);
        assert_refused("gfx1100", &[&caller, &callee], LinkOptions::default(), &[message]);
    }
}

#[test]
fn templates_and_static_functions_do_not_clash() {
    on_each_gpu(|gpu| {
        let shared = "template <class T> __device__ __noinline__ T square(T x) { return x * x; }";
        let first = r#"static __device__ float own() { return 1; } __device__ float other(float);
            extern "C" __global__ void kernel(float *x) { *x = square(other(*x)) + own(); }"#;
        let second =
            "static __device__ float own() { return 2; } __device__ float other(float x) { return square(x) + own(); }";
        let [first, second] = [first, second].map(|source| cuda(&format!("{shared}{source}"), &[]));
        assert_eq!(gpu.link_and_run(&[&first, &second], LinkOptions::default(), &[3.0]), [122.0]);
    });
}

#[test]
fn a_relocatable_result_links_again() {
    on_each_gpu(|gpu| {
        let part = linked(&gpu.processor, &[&cuda(CALLER, &[])], options(|options| options.relocatable = true));
        assert_eq!(part.kind(), Kind::Bitcode);
        assert_eq!(gpu.link_and_run(&[&cuda(CALLEE, &[]), part.bytes()], LinkOptions::default(), &[1.0]), [105.0]);
    });
}

#[test]
fn images_of_format_1_still_link_and_run() {
    on_each_gpu(|gpu| {
        let (code_object, bitcode) = (include_bytes!("stored/format-1.co"), include_bytes!("stored/format-1.bc"));
        let (values, expected) = ([1.0, 2.0, 3.0, 4.0], [10.0, 7.0, 16.0, 13.0]);
        for stored in [&code_object[..], bitcode] {
            assert_eq!(gpu.link_and_run(&[stored], LinkOptions::default(), &values), expected);
        }
        if gpu.processor == "gfx1100" {
            assert_eq!(gpu.run(&Image::read(code_object).unwrap(), &values), expected);
        }
    });
}

#[test]
fn the_command_links_files_and_keeps_its_inputs() {
    on_each_gpu(|gpu| {
        let folder = tempfile::tempdir().unwrap();
        let callee = cuda(CALLEE, &[]);
        fs::write(folder.path().join("the caller.bc"), cuda(CALLER, &[])).unwrap();
        fs::write(folder.path().join("callee.bc"), &callee).unwrap();
        let run = |arguments: &[&str]| {
            let mut command = Command::new(paths::root().join("target/release/redrtc"));
            command.current_dir(&folder).args(["link", "--arch", &gpu.processor, "the caller.bc"]).args(arguments);
            let output = command.output().unwrap();
            (output.status.success(), String::from_utf8(output.stderr).unwrap())
        };
        let (succeeded, log) = run(&[]);
        assert!(!succeeded && log.contains("referenced in the caller.bc"), "{log}");
        assert!(!run(&["callee.bc", "-o", "callee.bc"]).0);
        assert_eq!(fs::read(folder.path().join("callee.bc")).unwrap(), callee);
        assert_eq!(run(&["callee.bc", "-o", "both.co"]), (true, String::new()));
        let image = Image::read(&fs::read(folder.path().join("both.co")).unwrap()).unwrap();
        assert_eq!(gpu.run(&image, &[1.0]), [105.0]);
    });
}
