//! Makes mapping/math.toml into a phf map.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;

const TABLE: &str = "../mapping/math.toml";

#[derive(Deserialize)]
struct Table {
    functions: BTreeMap<String, Row>,
}

#[derive(Deserialize)]
struct Row {
    implementation: String,
    fast: Option<String>,
}

pub fn build(out: &Path) {
    println!("cargo::rerun-if-changed={TABLE}");
    let text = fs::read_to_string(TABLE).expect("the table is part of the workspace");
    let Table { functions } = toml::from_str(&text).unwrap_or_else(|error| panic!("{TABLE}: {error}"));
    let mut map = phf_codegen::Map::new();
    for (name, row) in &functions {
        let fast = match &row.fast {
            Some(fast) => functions.get(fast).unwrap_or_else(|| panic!("{TABLE} has no row {fast}")),
            None => row,
        };
        let (precise, fast) = (&row.implementation, &fast.implementation);
        map.entry(name.as_str(), format!("Implementations {{ precise: {precise:?}, fast: {fast:?} }}"));
    }
    fs::write(out.join("math.rs"), map.build().to_string()).expect("OUT_DIR is writable");
}
