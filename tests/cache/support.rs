//! A working folder with a cache in it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use redrtc_harness::paths;
use tempfile::TempDir;

pub const KERNEL: &str = "__global__ void k(int *p) { *p = 1; }\n";

pub struct Project(TempDir);

/// What a build gave.
pub struct Built {
    pub image: Vec<u8>,
    pub log: String,
    pub is_hit: bool,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).and_then(|()| fs::write(self.path(name), text)).unwrap();
    }

    pub fn redrtc(&self, words: &str) -> Command {
        let mut command = Command::new(paths::dist("bin/redrtc"));
        command.env_clear().env("REDRTC_CACHE", self.path("my cache")).env("XDG_CACHE_HOME", self.path("default"));
        command.env("REDRTC_ARCH", "gfx1100").env("ROCM_PATH", self.path("rocm"));
        command.current_dir(&self.0).args(words.split(' '));
        command
    }

    /// Runs `compile` or `link` with more settings. A hit is a build that starts no worker.
    pub fn build_with(&self, words: &str, change: impl FnOnce(&mut Command) -> &mut Command) -> Built {
        let (verb, rest) = words.split_once(' ').unwrap();
        let folder = tempfile::tempdir().unwrap();
        let (mut command, image) = (self.redrtc(verb), folder.path().join("image"));
        let output = change(command.arg("-o").arg(&image).args(rest.split(' ')).env("REDRTC_LOG", "1")).output();
        let errors = String::from_utf8(output.unwrap().stderr).unwrap();
        let image = fs::read(image).unwrap_or_else(|_| panic!("{words}\n{errors}"));
        let log = errors.split_inclusive('\n').filter(|line| !line.starts_with("redrtc: ")).collect();
        Built { image, log, is_hit: !errors.contains("redrtc: started ") }
    }

    pub fn build(&self, words: &str) -> Built {
        self.build_with(words, |command| command)
    }

    #[track_caller]
    pub fn hit(&self, words: &str) -> Built {
        let built = self.build(words);
        assert!(built.is_hit, "{words} was not reused");
        built
    }

    #[track_caller]
    pub fn miss(&self, words: &str) -> Built {
        let built = self.build(words);
        assert!(!built.is_hit, "{words} was reused");
        built
    }

    /// Builds anew, and then gets the same from the cache.
    #[track_caller]
    pub fn miss_then_hit(&self, words: &str) -> Built {
        let (first, second) = (self.miss(words), self.hit(words));
        assert!(first.image == second.image && first.log == second.log, "{words}");
        second
    }

    /// The files in a folder of the cache.
    pub fn stored(&self, shelf: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path("my cache").join(shelf)).into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }
}
