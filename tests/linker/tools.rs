//! Makes containers with LLVM's own tools.

use std::fs;
use std::process::Command;

use redrtc_harness::paths;
use tempfile::TempDir;

/// Compiles HIP without ROCm's headers and libraries.
pub const HIP: &str = "clang -x hip -nogpuinc -nogpulib -O1 -fgpu-rdc";

pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, bytes)| folder.write(name, bytes));
        folder
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    /// Runs one of LLVM's programs, which writes the file `output`. Leading words may set variables.
    pub fn make(&self, output: &str, line: &str) -> Vec<u8> {
        let settings: Vec<_> = line.split_whitespace().map_while(|word| word.split_once('=')).collect();
        let mut words = line.split_whitespace().skip(settings.len());
        let mut command = Command::new(paths::llvm(words.next().unwrap()));
        let result = command.args(words).envs(settings).current_dir(self.0.path()).output().unwrap();
        assert!(result.status.success(), "{line}: {}", String::from_utf8_lossy(&result.stderr));
        fs::read(self.0.path().join(output)).unwrap()
    }
}

/// A compressed bundle of version 2, with the header of version 1, which no tool writes any more.
pub fn as_version_1(bundle: &[u8]) -> Vec<u8> {
    [b"CCOB\x01\0", &bundle[6..8], &bundle[12..]].concat()
}
