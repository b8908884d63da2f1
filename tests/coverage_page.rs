//! Generates docs/coverage.md from the tables of `mapping/`.

use redrtc_harness::generated::assert_fresh;
use redrtc_harness::paths;
use toml::{Table, Value};

const INTRODUCTION: &str = "# What is covered\n\n\
    The PTX instructions and built-in functions that compile, and each known difference in meaning from NVIDIA. All that\n\
    is listed as supported has a test that runs on the simulator for both wave sizes. A use of anything else is a compile\n\
    error with file, line and name, unless it is unreachable. This page is generated from `mapping/`;\n\
    `REDRTC_BLESS=1 make test` refreshes it.\n";

fn table(name: &str) -> Table {
    std::fs::read_to_string(paths::root().join("mapping").join(name)).unwrap().parse().unwrap()
}

fn text(row: &Value, key: &str) -> String {
    row.get(key).and_then(Value::as_str).unwrap_or_default().replace('|', "\\|")
}

/// One line for each description, with all the names that share it.
fn grouped(heading: &str, rows: &Value, describe: impl Fn(&Value) -> String) -> String {
    let mut groups = std::collections::BTreeMap::<String, String>::new();
    for (name, row) in rows.as_table().unwrap() {
        *groups.entry(describe(row)).or_default() += &format!("`{name}` ");
    }
    let lines: String = groups.iter().map(|(description, names)| format!("| {names}| {description} |\n")).collect();
    format!("\n## {heading}\n\n| Names | Status |\n|---|---|\n{lines}")
}

fn ptx_status(row: &Value) -> String {
    match row.get("refused") {
        Some(_) => format!("Unsupported: {}.", text(row, "refused")),
        None => format!("Supported. {}", text(row, "note")).trim_end().to_owned(),
    }
}

fn error_bound(row: &Value) -> String {
    let bound = row.get("ulps").map(|ulps| format!("within {ulps} ulp"));
    let parts: Vec<_> = bound.into_iter().chain(row.get("limit").map(|_| text(row, "limit"))).collect();
    if parts.is_empty() { "Supported.".into() } else { format!("Supported: {}.", parts.join("; ")) }
}

fn family(row: &Value) -> String {
    let mut section = format!("\n### {}\n", text(row, "title"));
    for (key, label) in [("supported", "Supported"), ("unsupported", "Unsupported")] {
        if let Some(names) = row.get(key).and_then(Value::as_array) {
            let names: Vec<_> = names.iter().map(|name| format!("`{}`", name.as_str().unwrap())).collect();
            section += &format!("\n{label}: {}\n", names.join(" "));
        }
    }
    section + &row.get("note").map(|_| format!("\n{}\n", text(row, "note"))).unwrap_or_default()
}

#[test]
fn the_coverage_page_is_fresh() {
    let mut page = format!("{INTRODUCTION}\n## Differences in meaning\n\n| Topic | Difference |\n|---|---|\n");
    for row in table("differences.toml")["differences"].as_array().unwrap() {
        page += &format!("| {} | {} |\n", text(row, "topic"), text(row, "text"));
    }
    page += "\nThe notes below have more, and [language.md](language.md) has those of the C++ dialect.\n";
    let ptx = table("ptx.toml");
    page += &grouped("PTX instructions", &ptx["instructions"], ptx_status);
    page += &grouped("PTX special registers", &ptx["special_registers"], ptx_status);
    page += &grouped("Math functions, with CUDA's error bounds", &table("math.toml")["functions"], error_bound);
    page += "\n## Other built-in functions\n";
    page.extend(table("builtins.toml")["families"].as_array().unwrap().iter().map(family));
    assert_fresh("docs/coverage.md", &page);
}
