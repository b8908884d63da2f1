//! Builds the libraries and lists their files, for a program that has to carry them: `cargo install` copies no others.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::tools;

pub fn build(out: &Path) {
    println!("cargo::rerun-if-env-changed=REDRTC_LIBRARIES_BESIDE");
    let mut table = String::from("&[\n");
    if env::var_os("REDRTC_LIBRARIES_BESIDE").is_none() {
        let (target, installation) = (out.join("target"), out.join("installation"));
        for input in ["../src", "../mapping", "../include", "../dist", "../examples"] {
            println!("cargo::rerun-if-changed={input}");
        }
        // Cargo gives a build script no way to a dependency's static archive.
        let mut cargo = Command::new(env::var_os("CARGO").expect("cargo sets CARGO"));
        cargo.args("build --release --locked -p redrtc -p redrtc-dist --target-dir".split(' ')).arg(&target);
        tools::run(cargo.current_dir("..").env_remove("CARGO_BUILD_TARGET").env_remove("CARGO_BUILD_BUILD_DIR"));
        let mut assemble = Command::new(target.join("release/assemble"));
        tools::run(assemble.arg("libraries").arg(target.join("release/libredrtc.a")).arg(&installation));
        list(&installation, &installation, &mut table);
    }
    fs::write(out.join("carried.rs"), table + "]").expect("OUT_DIR is writable");
}

fn list(root: &Path, folder: &Path, table: &mut String) {
    for entry in fs::read_dir(folder).expect("the folder was just made") {
        let path = entry.unwrap().path();
        let name = path.strip_prefix(root).unwrap();
        match fs::read_link(&path) {
            Ok(original) => writeln!(table, "({name:?}, Carried::Link({original:?})),").unwrap(),
            Err(_) if path.is_dir() => list(root, &path, table),
            Err(_) => writeln!(table, "({name:?}, Carried::File(include_bytes!({path:?}))),").unwrap(),
        }
    }
}
