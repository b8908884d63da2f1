//! Past each limit of `docs/limits.md`, the refusal names it.

use std::fs::{self, File};

use redrtc::limits::{IMAGE_BYTES, SOURCE_BYTES};
use redrtc_harness::paths;

use crate::support::{client, greedy_source, guest, run};

/// The errors of `redrtc VERB FILE`, where the file has this text and then zeros up to `size`.
fn errors(verb: &str, file: &str, text: &str, size: usize) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(file), text).unwrap();
    let written = File::options().write(true).open(folder.path().join(file)).unwrap();
    written.set_len(size.max(text.len()) as u64).unwrap();
    let output =
        client(&paths::dist("bin/redrtc"), "".as_ref()).args([verb, file]).current_dir(&folder).output().unwrap();
    (!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into())
}

#[track_caller]
fn names(log: Option<String>, limit: &str) {
    let log = log.expect("it is refused");
    assert!(log.contains(limit) && !log.contains("signal"), "{}", &log[..log.len().min(2000)]);
}

#[test]
fn source_size() {
    names(Some(run(&mut guest("faults.c", "huge_source"), "")), "limit of 256 MiB");
    names(errors("compile", "a.cu", "", SOURCE_BYTES + 1), "limit of 256 MiB");
}

#[test]
fn image_size() {
    for verb in ["link", "inspect", "bundle"] {
        names(errors(verb, "large.bin", "", IMAGE_BYTES + 1), "limit of 1024 MiB");
    }
    names(errors("compile", "a.cu", "__device__ char table[3u << 29] = {1};", 0), "limit of 1024 MiB");
    assert_eq!(errors("compile", "a.cu", "__device__ char zeros[3u << 29];", 0), None);
}

#[test]
fn nesting_in_cpp() {
    let brackets = |depth| format!("__device__ int x = {}1{};", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(errors("compile", "a.cu", &brackets(2000), 0), None);
    names(errors("compile", "a.cu", &brackets(2100), 0), "maximum of 2048");

    let templates = |depth| {
        format!(
            "template <int N> struct A : A<N - 1> {{}}; template <> struct A<0> {{}}; using T = int[sizeof(A<{depth}>)];"
        )
    };
    assert_eq!(errors("compile", "a.cu", &templates(1000), 0), None);
    names(errors("compile", "a.cu", &templates(1100), 0), "maximum depth of 1024");

    names(errors("compile", "a.cu", "#include \"a.cu\"\n", 0), "nested too deeply");
}

#[test]
fn nesting_in_ptx() {
    let module = |depth| {
        let (open, close) = ("{".repeat(depth), "}".repeat(depth));
        format!(".version 8.0\n.target sm_80\n.address_size 64\n.entry k() {open} ret; {close}")
    };
    assert_eq!(errors("compile", "a.ptx", &module(190), 0), None);
    names(errors("compile", "a.ptx", &module(100_000), 0), "200");
}

#[test]
fn memory_and_time() {
    for (setting, value, limit) in [("REDRTC_MEMORY_LIMIT", "300M", "300 MiB"), ("REDRTC_TIME_LIMIT", "0.2", "200ms")] {
        let log = run(guest("faults.c", "recovers").env("SOURCE", greedy_source()).env(setting, value), "");
        assert!(log.starts_with("NVRTC_ERROR_COMPILATION") && log.contains(setting) && log.contains(limit), "{log}");
    }
}
