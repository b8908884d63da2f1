//! Arrays, textures and surfaces, against what an H200 gave.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use redrtc_harness::paths;
use redrtc_harness::platform::SIMULATED;

use crate::support::{launcher, nvcc, source, succeeds, toolkit};

/// Builds a program of `textures` with NVIDIA's headers.
fn build(compiler: &[&str], name: &str, library: &str, folder: &Path) {
    let mut command = Command::new(compiler[0]);
    command.current_dir(folder).args(&compiler[1..]).args(["-w", "-fno-strict-aliasing", "-I"]).arg(toolkit("include"));
    succeeds(command.arg(source(&format!("textures/{name}"))).arg(paths::dist(library)));
}

/// `compile` writes the file `image` for a processor.
fn sweep(rounds: &str, compile: impl Fn(&Path, &str) -> Command) {
    let folder = tempfile::tempdir().unwrap();
    build(&["c++", "-std=c++17", "-O1"], "sweep.cpp", "lib/libcudart.so", folder.path());
    let recording = File::create(folder.path().join("h200")).unwrap();
    succeeds(Command::new("xz").arg("-dc").arg(source("textures/h200.xz")).stdout(recording));
    for processor in SIMULATED {
        succeeds(&mut compile(folder.path(), processor));
        let mut program = launcher(processor, folder.path().join("a.out"));
        assert_eq!(succeeds(program.current_dir(&folder).args(["image", rounds, "compare", "h200"])), "");
    }
}

fn from_source(options: &[&str]) -> impl Fn(&Path, &str) -> Command {
    move |folder, processor| {
        let mut command = Command::new(paths::dist("bin/redrtc"));
        command
            .current_dir(folder)
            .args(["compile", "--arch", processor, "-o", "image"])
            .arg(source("textures/kernels.cu"))
            .args(options);
        command
    }
}

#[test]
fn from_cuda_source() {
    sweep("30", from_source(&[]));
}

#[test]
fn from_cuda_source_without_optimisation() {
    sweep("6", from_source(&["-G"]));
}

#[test]
fn from_nvidia_s_ptx() {
    sweep("30", |folder, _| {
        let mut command = nvcc(folder);
        command.args(["-w", "-arch=sm_80", "-ptx", "-o", "image"]).arg(source("textures/kernels.cu"));
        command
    });
}

#[test]
fn copies_views_and_mistakes() {
    let folder = tempfile::tempdir().unwrap();
    build(&["c++", "-std=c++17"], "calls.cpp", "lib/libcudart.so", folder.path());
    for (processor, last_mistake) in SIMULATED.into_iter().zip(["outside", "misaligned"]) {
        succeeds(&mut from_source(&[])(folder.path(), processor));
        let mut program = launcher(processor, folder.path().join("a.out"));
        assert_eq!(succeeds(program.current_dir(&folder).args(["image", last_mistake])), "");
    }
}

#[test]
fn references_and_the_instructions_without_a_function() {
    let folder = tempfile::tempdir().unwrap();
    build(&["cc"], "references.c", "lib/libcuda.so", folder.path());
    // 8, 7, the halves 2 and 0, and 5; the queries; 106, -3, the halves 1 and -2, and nothing.
    let expected = "41000000 40e00000 4000 40a00000 4 3 1 3 6a fffffffd c0003c00 0 ";
    for processor in SIMULATED {
        assert_eq!(
            succeeds(launcher(processor, folder.path().join("a.out")).arg(source("textures/references.ptx"))),
            expected
        );
    }
}
