//! The committed header is made from the code. `REDRTC_BLESS=1` refreshes it.

use redrtc_harness::generated::assert_fresh;
use redrtc_harness::paths;

#[test]
fn the_header_is_fresh() {
    let folder = paths::root().join("src/hiprtc");
    let builder = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap())
        .with_src(concat!(env!("OUT_DIR"), "/hiprtc_result.rs"))
        .with_src(folder.join("mod.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    assert_fresh("include/hip/hiprtc.h", &String::from_utf8(header).unwrap());
}
