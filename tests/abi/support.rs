//! Builds and runs the C and C++ clients of this folder.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use redrtc_harness::paths;

pub const LIBRARY: &str = "lib/libnvrtc.so.13";

pub fn fixture(name: &str) -> PathBuf {
    paths::root().join("tests/abi").join(name)
}

/// Builds `source` with the `nvrtc.h` of `include` against `library`, into `folder`.
pub fn build(source: &str, include: &Path, library: &Path, folder: &Path, flags: &[&str]) -> PathBuf {
    assert!(library.exists(), "{} is missing; `make test` provides it", library.display());
    let program = folder.join("client");
    let mut compiler = Command::new(if source.ends_with(".c") { "cc" } else { "c++" });
    compiler.args(["-Wall", "-Wextra", "-Werror", "-Wno-deprecated-declarations", "-pthread"]).args(flags);
    run(compiler.arg("-I").arg(include).arg(fixture(source)).arg(library).arg("-o").arg(&program), "");
    program
}

/// `source`, built once, and linked to our library if it calls it.
pub fn built(source: &'static str, flags: &[&str]) -> PathBuf {
    static BUILT: Mutex<BTreeMap<&str, PathBuf>> = Mutex::new(BTreeMap::new());
    let build = || {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("abi").join(source.replace("../", ""));
        fs::create_dir_all(&folder).unwrap();
        build(source, &paths::dist("include"), &paths::dist(LIBRARY), &folder, &[flags, &["-Wl,--as-needed"]].concat())
    };
    BUILT.lock().unwrap().entry(source).or_insert_with(build).clone()
}

/// Runs the check of `source` that has this name, on our library.
pub fn guest(source: &'static str, name: &str) -> Command {
    let mut command = client(&built(source, &[]), &paths::dist("lib"));
    command.arg(name);
    command
}

/// A command that finds its libraries in `libraries`, and none of the developer's settings.
pub fn client(program: &Path, libraries: &Path) -> Command {
    let mut command = Command::new(program);
    for name in ["REDRTC_LOG", "REDRTC_OUTPUT", "REDRTC_WORKER", "REDRTC_DUMP"] {
        command.env_remove(name);
    }
    command.env("LD_LIBRARY_PATH", libraries).env("REDRTC_ARCH", "gfx1100").env("REDRTC_CACHE", "off");
    command
}

/// The output of a command that must succeed with nothing on standard error, where the loader would warn.
pub fn run(command: &mut Command, input: &str) -> String {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
    let output = command.stdin(file).output().unwrap_or_else(|why| panic!("{command:?}: {why}"));
    let (text, errors) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success() && errors.is_empty(), "{command:?}: {}\n{text}{errors}", output.status);
    text.into_owned()
}

/// A source whose macro doubles forty times, which takes all the time and memory there is.
pub fn greedy_source() -> String {
    let macros: String = (1..=40).map(|level| format!("#define M{level} M{0} M{0}\n", level - 1)).collect();
    format!("#define M0 1,\n{macros}__device__ int values[] = {{M40}};")
}

/// Every file under `folder`.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}
