//! HIP through the `redrtc` command.

use std::fs;
use std::path::Path;
use std::process::Command;

use redrtc_harness::paths;

use crate::support::{amd, build, command, complaint, printed};

const KERNEL: &str = "extern \"C\" __global__ void k(int *p) { p[threadIdx.x] = warpSize; }";

/// `redrtc compile` of `source`, which leaves `k.co` or `k.bc` in `folder`.
fn compile(folder: &Path, source: &str, options: &[&str]) -> Command {
    fs::write(folder.join("k.hip"), source).unwrap();
    let mut redrtc = command(paths::dist("bin/redrtc"));
    redrtc.current_dir(folder).args(["compile", "--arch", "gfx1100", "k.hip"]).args(options);
    redrtc
}

#[test]
fn without_rocm_the_log_says_what_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let log = complaint(compile(folder.path(), KERNEL, &[]).env("ROCM_PATH", folder.path()));
    assert!(log.contains("libhiprtc-builtins.so") && log.contains("ROCM_PATH"), "{log}");
}

#[test]
fn options_that_write_files_or_load_code_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    for option in ["-save-temps", "-MD", "-Wp,-MD,k.d", "-ftime-trace", "-fplugin=k.so", "-Xclang", "@k.txt"] {
        let log = complaint(&mut compile(folder.path(), KERNEL, &[option]));
        assert!(log.contains(&format!("unsupported option '{option}'")), "{log}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn headers_on_disk_are_found() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("my headers")).unwrap();
    fs::write(folder.path().join("my headers/k.h"), format!("\u{feff}#include <stddef.h>\r\n{KERNEL}")).unwrap();
    printed(&mut compile(folder.path(), "#include <k.h>", &["-I", "my headers"]));
    assert!(fs::read(folder.path().join("k.co")).unwrap().starts_with(b"\x7fELF"));
}

#[test]
fn only_kernels_that_need_host_calls_ask_for_them() {
    let folder = tempfile::tempdir().unwrap();
    let asks = |body: &str, options: &[&str]| {
        printed(&mut compile(
            folder.path(),
            &format!("#include <assert.h>\n__global__ void k(int n) {{ {body}; }}"),
            options,
        ));
        String::from_utf8_lossy(&fs::read(folder.path().join("k.co")).unwrap()).contains("hidden_hostcall_buffer")
    };
    assert!(!asks("printf(\"%d\", n + threadIdx.x)", &[]));
    assert!(asks("printf(\"%d\", n)", &["-mprintf-kind=hostcall"]));
    assert!(asks("assert(n)", &[]));
}

#[test]
fn bitcode_links_for_its_own_gpu_only() {
    let folder = tempfile::tempdir().unwrap();
    printed(&mut compile(folder.path(), KERNEL, &["-fgpu-rdc"]));
    let link = |gpu| {
        let mut redrtc = command(paths::dist("bin/redrtc"));
        redrtc.current_dir(&folder).args(["link", "--arch", gpu, "-o", "k.co", "k.bc"]);
        redrtc
    };
    printed(&mut link("gfx1100"));
    let log = complaint(&mut link("gfx1101"));
    assert!(log.contains("gfx1100") && log.contains("gfx1101"), "{log}");
}

/// AMD's libamdhip64 has the same functions, so the client may be bound to either library.
#[test]
fn run_replaces_amd_s_library_only_on_request() {
    for library in ["libhiprtc.so.6", "libamdhip64.so.6"] {
        let folder = tempfile::tempdir().unwrap();
        let program = build("version.c", &[amd().join(library)], folder.path());
        for (flags, is_ours) in [(&["run", "--"][..], false), (&["run", "--hiprtc", "--"], true)] {
            let mut redrtc = command(paths::dist("bin/redrtc"));
            redrtc.args(flags).arg(&program).env("LD_LIBRARY_PATH", amd()).env("REDRTC_LOG", "1");
            let output = redrtc.output().unwrap();
            let traced = String::from_utf8_lossy(&output.stderr).contains("redrtc: hiprtcVersion");
            assert!(output.status.success() && traced == is_ours, "{library} {flags:?}: {output:?}");
        }
    }
}
