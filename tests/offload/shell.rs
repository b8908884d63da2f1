//! Runs `redrtc`, LLVM's tools and C programs in a folder of their own.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use redrtc_harness::paths;
use tempfile::TempDir;

pub struct Shell(TempDir);

impl Shell {
    /// `answer.cu` sets its variable to the macro `ANSWER`.
    pub fn new() -> Self {
        let shell = Self(tempfile::Builder::new().prefix("with blank ").tempdir().unwrap());
        shell.write("answer.cu", b"__device__ int answer = ANSWER; __global__ void add() { answer++; }");
        shell
    }

    /// With `a.co` for gfx1100 and `b.co` for gfx942, whose answers differ.
    pub fn with_code_objects() -> Self {
        let shell = Self::new();
        shell.run("redrtc compile --arch gfx1100 -o a.co answer.cu -DANSWER=1100");
        shell.run("redrtc compile --arch gfx942 -o b.co answer.cu -DANSWER=942");
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.path(name), bytes).unwrap();
    }

    /// A word that starts with `@` is a path in the repository.
    pub fn on(&self, gpu: &str, line: &str) -> Output {
        let mut words = line.split_whitespace();
        let mut command = Command::new(match words.next().unwrap() {
            "redrtc" => paths::dist("bin/redrtc"),
            "cc" => "cc".into(),
            own if own.starts_with("./") => self.path(own),
            tool => paths::llvm(tool),
        });
        command.args(words.map(|word| word.strip_prefix('@').map_or(word.into(), |path| paths::root().join(path))));
        let libraries = std::env::join_paths([paths::dist("lib"), paths::simulator().with_file_name("")]).unwrap();
        command.current_dir(&self.0).env("LD_LIBRARY_PATH", libraries).env("REDRTC_HIP", paths::simulator());
        command.env("REDRTC_SIMULATOR_ARCH", gpu).env_remove("REDRTC_LOG").output().unwrap()
    }

    /// Gives the standard output of a command that must succeed.
    pub fn run(&self, line: &str) -> String {
        let output = self.on("gfx1100", line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn fails(&self, line: &str, reason: &str) {
        let output = self.on("gfx1100", line);
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && errors.contains(reason), "{line}: {errors}");
    }
}
