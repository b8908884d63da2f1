//! The driver API's tables, and the code that is made from them: result codes, forwarders and refusals.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::rows::{DriverFunction, Enumerator, Status};
use crate::{Result, read, table};

/// Writes the code into `folder`, and returns the tables.
pub fn generate(folder: &Path) -> Result<String> {
    let mut functions: Vec<DriverFunction> = read("driver-functions", "function")?;
    let results: Vec<Enumerator> = read("driver-results", "result")?;
    let attributes: Vec<Enumerator> = read("driver-attributes", "attribute")?;

    println!("cargo::rerun-if-changed=src/cuda");
    let mut written = BTreeSet::new();
    find_written(Path::new("src/cuda"), &mut written)?;
    let mut code = String::new();
    for function in &mut functions {
        code += &complete(function, &mut written)?;
    }
    if !written.is_empty() {
        return Err(format!("mapping/driver-functions.toml lacks {written:?}").into());
    }
    fs::write(folder.join("driver_functions.rs"), code + &addresses(&functions)?)?;
    fs::write(folder.join("driver_results.rs"), result_codes(&results)?)?;
    Ok([
        table("DRIVER_FUNCTIONS", "DriverFunction", &functions, |row| vec![&row.name]),
        table("DRIVER_RESULTS", "Enumerator", &results, |row| vec![row.hip.as_ref().unwrap_or(&row.name)]),
        table("DRIVER_ATTRIBUTES", "Enumerator", &attributes, |row| vec![&row.name]),
    ]
    .concat())
}

/// Collects the names on the lines `fn cuName | cuName_v2(` of `exports!` blocks.
fn find_written(folder: &Path, names: &mut BTreeSet<String>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_written(&path, names)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(path)?;
            let heads = text.lines().filter_map(|line| line.trim().strip_prefix("fn ")?.split('(').next());
            let exported =
                |name: &&str| name.strip_prefix("cu").is_some_and(|rest| rest.starts_with(char::is_uppercase));
            names.extend(heads.flat_map(|head| head.split('|')).map(str::trim).filter(exported).map(String::from));
        }
    }
    Ok(())
}

/// A forwarder or a refusal for each variant that is not `written`.
fn complete(function: &mut DriverFunction, written: &mut BTreeSet<String>) -> Result<String> {
    let (mut code, mut works) = (String::new(), false);
    let last = function.versions.len();
    for variant in 1..=last {
        let symbol = function.symbol(variant);
        let forwarded = function.variants.contains(&variant) || (function.variants.is_empty() && variant == last);
        if written.remove(&symbol) {
            works = true;
        } else if let (true, Some(hip), Some(takes)) = (forwarded, &function.hip, &function.takes) {
            works = true;
            code += &forwarder(function, &symbol, hip, takes);
        } else {
            for symbol in function.symbols(variant) {
                writeln!(code, "refusal!({symbol}, {:?});", function.name)?;
            }
        }
    }
    if !works {
        function.status = Status::Refused;
    }
    Ok(code)
}

fn forwarder(function: &DriverFunction, symbol: &str, hip: &str, takes: &str) -> String {
    let list = |item: fn(usize, &str) -> String| {
        takes.split_whitespace().enumerate().map(|(position, kind)| item(position, kind)).collect::<Vec<_>>().join(", ")
    };
    let parameters = list(|position, kind| format!("a{position}: {kind}"));
    let hip_parameters = parameters.replace("Stream", "HipStream");
    let arguments = list(|position, kind| format!("a{position}{}", if kind == "Stream" { ".hip()" } else { "" }));
    let call = format!("{hip}({arguments})");
    let body = match (function.contextless, function.waits) {
        (true, _) => call,
        (false, true) => format!("context::current()?.wait(|| {call})"),
        (false, false) => format!("context::current()?; {call}"),
    };
    format!("exports! {{ fn {symbol}({parameters}) {{ hip! {{ safe fn {hip}({hip_parameters}); }} {body} }} }}\n")
}

/// For each row of the table and each of its variants, the usual function and the per-thread one.
fn addresses(functions: &[DriverFunction]) -> Result<String> {
    let (mut declarations, mut rows) = (String::new(), String::new());
    for function in functions {
        rows += "&[";
        for variant in 1..=function.versions.len() {
            for symbol in function.symbols(variant) {
                // Not as a static, which LLVM would rename where it meets the function's definition.
                writeln!(declarations, "fn {symbol}();")?;
            }
            let usual = function.symbol(variant);
            let per_thread = function.per_thread_symbol(variant).unwrap_or(usual.clone());
            write!(rows, "[Address({usual} as *const u8), Address({per_thread} as *const u8)],")?;
        }
        rows += "],\n";
    }
    Ok(format!(
        "pub(super) mod addresses {{
            use super::Address;
            unsafe extern \"C\" {{ {declarations} }}
            pub(crate) static ADDRESSES: &[&[[Address; 2]]] = &[{rows}];
        }}"
    ))
}

fn result_codes(results: &[Enumerator]) -> Result<String> {
    let (mut constants, mut names, mut from_hip) = (String::new(), String::new(), String::new());
    let mut seen = BTreeSet::new();
    for Enumerator { name, value, hip_value, note, .. } in results {
        let short = name.trim_start_matches("CUDA_").trim_start_matches("ERROR_");
        if let Some(hip_value) = hip_value {
            writeln!(from_hip, "{hip_value} => Self::{short},")?;
        }
        if seen.insert(value) {
            let words = if note.is_empty() { short.replace('_', " ").to_lowercase() } else { note.clone() };
            writeln!(constants, "pub(crate) const {short}: Self = Self({value});")?;
            writeln!(names, "Self::{short} => Some((c{name:?}, c{words:?})),")?;
        }
    }
    Ok(format!(
        "impl CUresult {{
            {constants}
            /// Its name and its description.
            pub(crate) fn texts(self) -> Option<(&'static CStr, &'static CStr)> {{ match self {{ {names} _ => None }} }}
            pub(crate) fn from_hip(code: i32) -> Self {{ match code {{ {from_hip} _ => Self::UNKNOWN }} }}
        }}"
    ))
}
