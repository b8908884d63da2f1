//! Turns mapping/ptx.toml into the functions that the PTX lowering dispatches with.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use toml::{Table, Value};

const TABLE: &str = "../mapping/ptx.toml";

pub fn build(out: &Path) {
    println!("cargo::rerun-if-changed={TABLE}");
    let table: Table = fs::read_to_string(TABLE).expect("the PTX table exists").parse().expect("the PTX table is TOML");
    let rows = |section: &str| table[section].as_table().expect("a section is a table");
    let text = |row: &Value, key: &str| row.get(key).and_then(Value::as_str).map(str::to_owned);

    let mut code = String::from("fn instruction_row(opcode: &str) -> Option<Row> { Some(match opcode {\n");
    for (name, row) in rows("instructions") {
        if let Some(reason) = text(row, "refused") {
            writeln!(code, "{name:?} => Row::Refused({reason:?}),").unwrap();
        } else {
            let plain = text(row, "family").unwrap_or_else(|| panic!("{name} has neither a family nor a refusal"));
            let float = text(row, "float_family").unwrap_or_else(|| plain.clone());
            writeln!(code, "{name:?} => Row::Supported {{ plain: {plain}::lower, float: {float}::lower }},").unwrap();
        }
    }
    code += "_ => return None }) }\nfn special_register_refusal(name: &str) -> Option<&'static str> { match name {\n";
    for (name, row) in rows("special_registers") {
        if let Some(reason) = text(row, "refused") {
            writeln!(code, "{name:?} => Some({reason:?}),").unwrap();
        }
    }
    fs::write(out.join("ptx_table.rs"), code + "_ => None } }\n").expect("OUT_DIR is writable");
}
