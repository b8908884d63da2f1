//! Checks committed files that are made from the code and the tables.

use std::{env, fs};

use crate::paths;

/// Panics unless `file`, named from the project's root, holds `expected`. `REDRTC_BLESS=1` writes it first.
pub fn assert_fresh(file: &str, expected: &str) {
    let path = paths::root().join(file);
    if env::var_os("REDRTC_BLESS").is_some_and(|value| value == "1") {
        fs::write(&path, expected).unwrap();
    }
    let found = fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
    assert!(found == expected, "{file} is stale; run the tests with REDRTC_BLESS=1");
}

/// A C enum and its `typedef`, for a header.
pub fn c_enum<'a>(name: &str, enumerators: impl Iterator<Item = (&'a str, u32)>) -> String {
    let lines: Vec<_> = enumerators.map(|(name, value)| format!("  {name} = {value}")).collect();
    format!("\ntypedef enum {name} {{\n{}\n}} {name};\n", lines.join(",\n"))
}
