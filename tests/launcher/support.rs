//! Runs the installed program, and builds the C fixtures of this folder.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use redrtc_harness::paths;
use tempfile::TempDir;

/// `redrtc ARGUMENTS` of an installation, with none of the developer's settings.
pub fn redrtc_of(installation: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(installation.join("bin/redrtc"));
    command.args(arguments).env_clear().env("PATH", "/usr/bin:/bin");
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).env("REDRTC_CACHE", "off");
    command
}

pub fn run(program: impl AsRef<OsStr>) -> Command {
    let mut command = redrtc_of(&paths::dist(""), &["run", "--"]);
    command.arg(program);
    command
}

/// The exit status, and both outputs as one text.
pub fn outcome(command: &mut Command) -> (Option<i32>, String) {
    let Output { status, stdout, stderr } = command.output().unwrap_or_else(|why| panic!("{command:?}: {why}"));
    (status.code(), String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned())
}

/// The output of a command that must succeed with nothing on standard error, where the loader would warn.
pub fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|why| panic!("{command:?}: {why}"));
    assert!(output.status.success() && output.stderr.is_empty(), "{command:?}: {output:?}");
    String::from_utf8_lossy(&output.stdout).trim_end().to_owned()
}

/// A folder on the file system of the installation, whose files can so be linked into it.
pub fn scratch() -> TempDir {
    TempDir::new_in(paths::dist("..").canonicalize().unwrap()).unwrap()
}

pub fn build(source: &str, output: PathBuf, flags: &[&dyn AsRef<OsStr>]) -> PathBuf {
    let mut compiler = Command::new("cc");
    compiler.args(["-Wall", "-Wextra", "-Werror", "-fPIC", "-o"]).arg(&output);
    printed(compiler.arg(paths::root().join("tests/launcher").join(source)).arg("-Wl,--no-as-needed").args(flags));
    output
}

/// Moves a copy of the installation to `folder`.
pub fn install(folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    printed(Command::new("cp").arg("-al").arg(paths::dist(".")).arg(folder));
}

/// The real path of one of our libraries.
pub fn ours(name: &str) -> String {
    paths::dist("lib").join(name).canonicalize().unwrap().display().to_string()
}
