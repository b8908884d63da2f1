//! cuda.bindings, cuda.core and tinygrad, in an environment that also holds NVIDIA's own NVRTC wheel.

use redrtc_harness::paths;

use crate::support;

/// Runs a `unittest` program of the `python` folder.
fn passes(program: &str, settings: &[(&str, &str)]) {
    let python = paths::package("python/bin/python3");
    assert!(python.exists(), "{} is missing; `make test` provides it", python.display());
    support::passes(python, |command| {
        command.arg(paths::root().join("tests/clients/python").join(program)).envs(settings.iter().copied());
        command.env_remove("PYTHONPATH").env("CUDA_PATH", paths::cuda13_include().join(".."));
    });
}

#[test]
fn cuda_bindings() {
    passes("with_bindings.py", &[]);
}

#[test]
fn cuda_bindings_with_a_default_stream_for_each_thread() {
    passes("with_bindings.py", &[("CUDA_PYTHON_CUDA_PER_THREAD_DEFAULT_STREAM", "1")]);
}

#[test]
fn cuda_core() {
    passes("with_core.py", &[]);
}

#[test]
fn cuda_core_s_linker() {
    for backend in ["nvJitLink", "driver"] {
        passes("with_linker.py", &[("LINKER_BACKEND", backend)]);
    }
}

#[test]
fn tinygrad() {
    // Its own cache would hide the compiler from every run but the first.
    passes("with_tinygrad.py", &[("DEV", "CUDA"), ("CACHELEVEL", "0")]);
}
