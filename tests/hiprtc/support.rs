//! Builds and runs the C clients of this folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use redrtc_harness::paths;

pub fn fixture(name: &str) -> PathBuf {
    paths::root().join("tests/hiprtc").join(name)
}

pub fn ours() -> PathBuf {
    paths::dist("lib/hiprtc")
}

pub fn amd() -> PathBuf {
    paths::package("hip/lib")
}

/// Builds `source` with our header, into `folder`.
pub fn build(source: &str, libraries: &[PathBuf], folder: &Path) -> PathBuf {
    let program = folder.join("client");
    let mut compiler = Command::new("cc");
    compiler.args(["-std=c11", "-Wall", "-Wextra", "-Werror", "-Wl,--allow-shlib-undefined", "-o"]).arg(&program);
    printed(compiler.arg("-I").arg(paths::root().join("include")).arg(fixture(source)).args(libraries));
    program
}

/// A command with the test package as its ROCm, and none of the developer's settings.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("PATH", "/usr/bin:/bin").env("ROCM_PATH", paths::package("hip"));
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).env("REDRTC_CACHE", "off");
    command
}

/// The output of a command that must succeed with nothing on standard error.
pub fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|why| panic!("{command:?}: {why}"));
    let (text, errors) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success() && errors.is_empty(), "{command:?}: {}\n{text}{errors}", output.status);
    text.into_owned()
}

/// The standard error of a command that must fail.
pub fn complaint(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{command:?}: {output:?}");
    String::from_utf8_lossy(&output.stderr).into_owned()
}
