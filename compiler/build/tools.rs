//! Finds LLVM 22 and runs its programs.

use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs};

/// Ends the build with a message that names what is missing.
pub fn missing(what: &str, package: &str) -> ! {
    println!("cargo::error=redrtc needs {what} (Debian package: {package})");
    process::exit(0)
}

/// An installation of LLVM 22.
pub struct Llvm {
    config: PathBuf,
}

impl Llvm {
    pub fn find() -> Self {
        println!("cargo::rerun-if-env-changed=LLVM_CONFIG");
        let config = PathBuf::from(env::var_os("LLVM_CONFIG").unwrap_or("llvm-config-22".into()));
        match Command::new(&config).arg("--version").output() {
            Ok(output) if output.stdout.starts_with(b"22.") => Self { config },
            _ => missing("llvm-config-22 on PATH, or LLVM_CONFIG set to that of LLVM 22", "llvm-22-dev"),
        }
    }

    pub fn config(&self, arguments: &[&str]) -> String {
        run(Command::new(&self.config).args(arguments)).trim().to_owned()
    }

    pub fn program(&self, name: &str, package: &str) -> Command {
        let path = Path::new(&self.config(&["--bindir"])).join(name);
        if !path.exists() {
            missing(&path.display().to_string(), package);
        }
        Command::new(path)
    }
}

/// Runs a command that must succeed, and gives its output.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// The files of one of this crate's folders that have an ending, in order.
pub fn sources(folder: &str, ending: &str) -> Vec<PathBuf> {
    println!("cargo::rerun-if-changed={folder}");
    let folder = Path::new(&env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it")).join(folder);
    let entries = fs::read_dir(folder).expect("the folder is part of the crate");
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == ending));
    files.sort();
    files
}

/// Compiles `source` unless `output` was made from the same text and flags: clang's headers take long to read.
pub fn compile(mut compiler: Command, source: &Path, output: &Path) {
    let mut recipe = format!("{compiler:?}");
    append_with_local_headers(source, &mut recipe);
    let stamp = output.with_extension("recipe");
    if fs::read_to_string(&stamp).is_ok_and(|old| old == recipe) {
        return;
    }
    fs::write(&stamp, "").expect("OUT_DIR is writable");
    run(compiler.arg("-c").arg(source).arg("-o").arg(output));
    fs::write(stamp, recipe).expect("OUT_DIR is writable");
}

fn append_with_local_headers(file: &Path, recipe: &mut String) {
    let Ok(text) = fs::read_to_string(file) else { return };
    recipe.push_str(&text);
    for name in text.lines().filter_map(|line| line.strip_prefix("#include \"")?.split('"').next()) {
        append_with_local_headers(&file.with_file_name(name), recipe);
    }
}
