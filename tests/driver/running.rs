//! Loading and running code through libcuda, on both simulated GPUs. The C files of this folder have the checks.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use redrtc_harness::paths;
use redrtc_harness::platform::SIMULATED;

fn program(name: &'static str) -> PathBuf {
    static BUILT: Mutex<BTreeMap<&str, PathBuf>> = Mutex::new(BTreeMap::new());
    let build = || {
        let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("driver-{name}"));
        let mut compiler = Command::new("cc");
        compiler.args(["-Wall", "-Werror", "-I"]).arg(paths::dist("include")).arg("-I").arg(paths::cuda13_include());
        compiler.arg(paths::root().join(format!("tests/driver/{name}.c"))).arg("-o").arg(&program);
        assert!(compiler.arg("-L").arg(paths::dist("lib")).args(["-lcuda", "-lnvrtc"]).status().unwrap().success());
        program
    };
    BUILT.lock().unwrap().entry(name).or_insert_with(build).clone()
}

/// Runs a check on each GPU, and gives `judge` its standard output and standard error.
fn check(client: &'static str, name: &str, judge: impl Fn(&str, &str)) {
    for processor in SIMULATED {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(program(client));
        command.arg(name).current_dir(&folder).env("LD_LIBRARY_PATH", paths::dist("lib"));
        command.env("REDRTC_HIP", paths::simulator()).env("REDRTC_CACHE", "off");
        command.env("REDRTC_ARCH", processor).env("REDRTC_SIMULATOR_ARCH", processor);
        let output = command.env_remove("REDRTC_LOG").env_remove("REDRTC_CAPABILITY").output().unwrap();
        let (text, errors) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        assert!(output.status.success(), "{name} on {processor}: {}\n{text}{errors}", output.status);
        judge(&text, &errors);
    }
}

/// Standard error must have all of `reasons`, and be empty if there are none.
fn says(client: &'static str, name: &str, reasons: &[&str]) {
    check(client, name, |_, errors| {
        assert!(reasons.iter().all(|reason| errors.contains(reason)), "{errors}");
        assert_eq!(errors.is_empty(), reasons.is_empty(), "{errors}");
    });
}

macro_rules! checks {
    ($($client:ident::$name:ident $reasons:expr;)*) => {$(
        #[test]
        fn $name() {
            says(stringify!($client), stringify!($name), &$reasons);
        }
    )*};
}

checks! {
    modules::forms [];
    modules::other_targets [];
    modules::contents [];
    modules::missing_file [];
    modules::bad_images ["NVIDIA machine code", "cut short", "Unresolved extern function '_Z1fv'"];
    modules::cut_file ["an image: the image is cut short"];
    modules::libraries ["belongs to another context"];
    modules::managed [];
    launches::packed_arguments ["129 bytes of arguments, not 128"];
    launches::limits ["the grid is [0, 1, 1]", "takes 256 threads", "MAX_DYNAMIC_SHARED_SIZE_BYTES"];
    launches::huge_grid ["16777216 blocks of 256 threads"];
    launches::attributes_and_occupancy [];
    launches::launch_attributes ["clusters"];
    launches::recursion [];
    launches::heap ["heap"];
    graphs::built ["the block is [1025, 1, 1]"];
    graphs::captured [];
}

#[test]
fn a_failed_assert_is_reported_once_and_the_process_lives() {
    check("launches", "failed_assert", |_, errors| {
        let message =
            "test.cu:1: void k(int): block: [0,0,0], thread: [37,0,0] Assertion `threadIdx.x != bad` failed.\n";
        assert_eq!(errors, message);
    });
}

#[test]
fn printf_reaches_standard_output() {
    check("launches", "printing", |text, _| assert_eq!(text, "7 from the GPU\nfrom the host\n"));
}

#[test]
fn every_kernel_test_passes_through_libcuda() {
    let mut command = Command::new(paths::root().join("target/release/kernel-test"));
    let output = command.arg(paths::root().join("tests/kernels")).env("REDRTC_TEST_LIBCUDA", "1").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
}
