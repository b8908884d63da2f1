//! libcuda exports NVIDIA's names, and nothing else.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use redrtc_harness::paths;

pub fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').filter(|word| !word.is_empty())
}

/// The symbols that `cuda.h` can make a program use, whichever way it is configured.
fn declared(include: &Path) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for setting in ["-DNDEBUG", "-D__CUDA_API_VERSION_INTERNAL", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM"] {
        let text = output(Command::new("cc").args(["-E", "-P", setting]).arg(include.join("cuda.h")));
        for statement in text.split(';').filter(|statement| !statement.contains("static inline")) {
            let after_result = words(statement).skip_while(|&word| word != "CUresult").nth(1);
            names.extend(after_result.filter(|name| name.starts_with("cu")).map(String::from));
        }
    }
    assert!(names.len() > 500, "{names:?}");
    names
}

#[test]
fn the_exports_are_those_of_cuda_12_and_13() {
    let mut nm = Command::new("nm");
    let listing =
        output(nm.args(["-D", "--defined-only", "--format=just-symbols"]).arg(paths::dist("lib/libcuda.so.1")));
    let exported: BTreeSet<String> = listing.lines().map(String::from).collect();
    let newest = paths::package("headers/cuda");
    let includes = [paths::cuda12_includes().remove(0), paths::cuda13_include(), newest.clone()];
    let declared: BTreeSet<String> = includes.iter().flat_map(|include| declared(include)).collect();
    let missing: Vec<_> = declared.difference(&exported).collect();
    assert!(missing.is_empty(), "{missing:?}");

    // These headers cannot be preprocessed without those of the graphics APIs.
    let others = ["cudaGL.h", "cudaEGL.h", "cudaVDPAU.h", "cudaProfilerTypedefs.h"];
    let others = others.map(|name| fs::read_to_string(newest.join(name)).unwrap()).concat();
    let others: BTreeSet<_> = words(&others).map(|word| word.trim_start_matches("PFN_")).collect();
    let known = |name: &&String| {
        let name = name.trim_end_matches("_ptsz").trim_end_matches("_ptds");
        others.contains(name) || others.contains(format!("{name}_v4000").as_str())
    };
    let extra: Vec<_> = exported.difference(&declared).filter(|name| !known(name)).collect();
    assert!(extra.is_empty(), "{extra:?}");
}
