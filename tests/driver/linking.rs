//! `cuLink*`, libnvJitLink and `hiprtcLink*`.

use std::fs;
use std::path::Path;
use std::process::Command;

use redrtc::mapping::{NVJITLINK_INPUTS, RESULTS};
use redrtc_harness::paths;

use crate::symbols::output;

checks! {
    culink::units_join [];
    culink::ptx_needs_no_rdc [];
    culink::logs_and_time ["twice"];
    culink::options_take_effect [];
    culink::thread_limits [];
    culink::relocated_symbols ["CU_JIT_GLOBAL_SYMBOL_COUNT counts an array that is missing"];
    culink::wrong_calls ["CU_JIT_OVERRIDE_DIRECTIVE_VALUES is not supported", "absent"];
    hiprtclink::cuda_only_parts [];
    hiprtclink::amd_s_numbers [];
    hiprtclink::amd_s_codes ["HIPRTC_JIT_INFO_LOG_BUFFER is null", "absent"];
    nvjitlink::outputs [];
    nvjitlink::in_steps [];
    nvjitlink::option_strings [];
    nvjitlink::failures [];
}

/// Each soname, its version, and its folder in NVIDIA's packages.
const RELEASES: [(&str, &str, &str); 2] = [
    ("libnvJitLink.so.12", "12.9", "nvjitlink/nvidia/nvjitlink"),
    ("libnvJitLink.so.13", "13.5", "nvjitlink/nvidia/cu13"),
];

#[test]
fn nvjitlink_exports_nvidia_s_public_names() {
    let exports = |library: &Path| -> Vec<String> {
        let listing = output(Command::new("nm").args(["-D", "--defined-only", "--format=just-symbols"]).arg(library));
        // No header declares that one.
        listing.lines().filter(|name| !name.starts_with("__nvJitLinkAPI@")).map(String::from).collect()
    };
    for (soname, _, folder) in RELEASES {
        assert_eq!(
            exports(&paths::dist("lib").join(soname)),
            exports(&paths::package(folder).join("lib").join(soname))
        );
    }
}

#[test]
fn nvjitlink_s_numbers_agree_with_its_header() {
    let results =
        RESULTS.rows().iter().filter(|row| row.name.starts_with("NVJITLINK_")).map(|row| (row.name, row.code));
    let numbers = results.chain(NVJITLINK_INPUTS.rows().iter().map(|row| (row.name.unwrap(), row.value)));
    let checks: Vec<_> =
        numbers.map(|(name, value)| format!("_Static_assert({name} == {});", value.unwrap())).collect();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("numbers.c"), format!("#include <nvJitLink.h>\n{}\n", checks.join("\n"))).unwrap();
    let include = paths::package(RELEASES[1].2).join("include");
    output(Command::new("cc").current_dir(&folder).args(["-fsyntax-only", "numbers.c", "-I"]).arg(include));
}

#[test]
fn a_program_built_for_nvidia_s_nvjitlink_gets_ours() {
    const SOURCE: &str = r#"#include <nvJitLink.h>
        #include <stdio.h>
        int main(void) {
          unsigned major, minor;
          nvJitLinkHandle handle;
          const char *option = "-arch=gfx942";
          if (nvJitLinkVersion(&major, &minor) || nvJitLinkCreate(&handle, 1, &option)) return 1;
          printf("%u.%u", major, minor);
        }"#;
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("client.c"), SOURCE).unwrap();
    for (soname, version, package) in RELEASES {
        let (include, libraries) = (paths::package(package).join("include"), paths::package(package).join("lib"));
        let mut compiler = Command::new("cc");
        compiler.current_dir(&folder).args(["client.c", "-I"]).arg(include).arg(libraries.join(soname));
        output(compiler.args(["-Xlinker", "-rpath", "-Xlinker"]).arg(libraries));
        let mut launcher = Command::new(paths::dist("bin/redrtc"));
        assert_eq!(output(launcher.current_dir(&folder).args(["run", "--", "./a.out"])), version);
    }
}
