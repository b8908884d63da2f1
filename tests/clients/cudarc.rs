//! The program in the `cudarc` folder, built with two releases of the cudarc crate.

use std::fs::{self, File};
use std::process::Command;

use redrtc_harness::paths;

use crate::support;

fn passes(binary: &str) {
    let target = paths::root().join("target/cudarc");
    let build = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--locked", "--bin", binary])
        .arg("--target-dir")
        .arg(&target)
        .current_dir(paths::root().join("tests/clients/cudarc"))
        .status();
    assert!(build.unwrap().success());

    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("output");
    let output = File::create(&log).unwrap();
    support::passes(target.join("debug").join(binary), |command| {
        command.current_dir(&folder);
        command.stdout(output.try_clone().unwrap());
    });
    assert_eq!(
        fs::read_to_string(log).unwrap(),
        "kernel 42 says hello\nall checks passed\n".repeat(support::TARGETS.len())
    );
}

#[test]
fn with_functions_looked_up_on_first_use() {
    passes("lazy");
}

#[test]
fn with_every_function_looked_up_at_once() {
    passes("eager");
}
