//! The committed header is made from the code. `REDRTC_BLESS=1` refreshes it.

use redrtc::mapping::{JIT_INPUTS, JIT_OPTIONS, JitName, Table};
use redrtc_harness::generated::{assert_fresh, c_enum};
use redrtc_harness::paths;

/// The `hipJit` names are left to HIP's own headers, which a program may include too.
fn enumeration(name: &str, table: &Table<JitName>, counts: &[(&'static str, u32)]) -> String {
    c_enum(
        name,
        table.rows().iter().filter_map(|row| Some((*row.hip.first()?, row.hip_value?))).chain(counts.iter().copied()),
    )
}

#[test]
fn the_header_is_fresh() {
    let folder = paths::root().join("src/hiprtc");
    let options = enumeration("hiprtcJIT_option", &JIT_OPTIONS, &[("HIPRTC_JIT_NUM_OPTIONS", 29)]);
    let counts = [("HIPRTC_JIT_NUM_LEGACY_INPUT_TYPES", 6), ("HIPRTC_JIT_NUM_INPUT_TYPES", 10)];
    let inputs = enumeration("hiprtcJITInputType", &JIT_INPUTS, &counts);
    let builder = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap())
        .with_after_include(options + &inputs)
        .with_src(concat!(env!("OUT_DIR"), "/hiprtc_result.rs"))
        .with_src(folder.join("mod.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    assert_fresh("include/hip/hiprtc.h", &String::from_utf8(header).unwrap());
}
