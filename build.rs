//! Turns the tables in `mapping/` into perfect hash maps and constants.
//!
//! A row's `Debug` form is also its Rust literal, so a new table needs only a type in `rows.rs` and a line here.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{self, Debug, Write};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde::Deserialize;
use serde::de::DeserializeOwned;

#[path = "build/driver.rs"]
mod driver;
#[path = "src/mapping/rows.rs"]
mod rows;

use rows::{Flag, JitName, Library, Name, Processor};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Text = String;

/// A list that prints as a slice.
#[derive(Default, Deserialize)]
struct List<T>(Vec<T>);

impl<T> std::ops::Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Debug> Debug for List<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "&{:?}", self.0)
    }
}

macro_rules! row {
    () => {};
    ($(#[$doc:meta])* pub struct $name:ident $fields:tt $($rest:tt)*) => {
        #[derive(Debug, Default, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name $fields
        row! { $($rest)* }
    };
    ($(#[$doc:meta])* pub enum $name:ident $variants:tt $($rest:tt)*) => {
        #[derive(Debug, Default, serde::Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum $name $variants
        row! { $($rest)* }
    };
}
use row;

fn main() -> Result<()> {
    let libraries: Vec<Library> = read("libraries", "library")?;
    let processors: Vec<Processor> = read("architectures", "processor")?;
    let functions: Vec<Name> = read("functions", "function")?;
    let types: Vec<Name> = read("results", "type")?;
    let results: Vec<Name> = read("results", "result")?;
    let options: Vec<Flag> = read("options", "option")?;
    let assembler: Vec<Flag> = read("assembler-options", "option")?;

    let tables = [
        table("LIBRARIES", "Library", &libraries, |row| vec![&row.soname]),
        table("PROCESSORS", "Processor", &processors, |row| vec![&row.name]),
        table("FUNCTIONS", "Name", &functions, |row| [&row.name].into_iter().chain(&row.hip).collect()),
        table("TYPES", "Name", &types, |row| vec![&row.name]),
        table("RESULTS", "Name", &results, |row| [&row.name].into_iter().chain(&row.hip).collect()),
        table("OPTIONS", "Flag", &options, |row| row.names.0.iter().collect()),
        table("ASSEMBLER_OPTIONS", "Flag", &assembler, |row| row.names.0.iter().collect()),
        linker_table("JIT_OPTIONS", "jit-options", "option")?,
        linker_table("JIT_INPUTS", "jit-inputs", "input")?,
        linker_table("NVJITLINK_OPTIONS", "jit-nvjitlink", "option")?,
        linker_table("NVJITLINK_INPUTS", "jit-nvjitlink", "input")?,
    ];
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(folder.join("nvjitlink_result.rs"), result_enum("nvJitLinkResult", "NVJITLINK_", &results)?)?;
    fs::write(folder.join("tables.rs"), tables.concat() + &driver::generate(&folder)?)?;
    fs::write(folder.join("initialisers.rs"), initialisers(&libraries)?)?;
    fs::write(folder.join("nvrtc_result.rs"), result_enum("nvrtcResult", "NVRTC_", &results)?)?;
    fs::write(folder.join("hiprtc_result.rs"), result_enum("hiprtcResult", "HIPRTC_", &results)?)?;
    let mut build = DefaultHasher::new();
    ["src", "mapping"].into_iter().try_for_each(|sources| hash_folder(Path::new(sources), &mut build))?;
    println!("cargo::rustc-env=REDRTC_BUILD={}-{:016x}", env::var("CARGO_PKG_VERSION")?, build.finish());
    println!("cargo::rerun-if-changed=src");
    audit_library(&folder.join("libredrtc-audit.so"))
}

fn hash_folder(folder: &Path, hasher: &mut DefaultHasher) -> Result<()> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            hash_folder(&path, hasher)?;
        } else if path.is_file() {
            fs::read(&path)?.hash(hasher);
        }
    }
    Ok(())
}

/// Compiles `src/audit`. As a member of the workspace it could not do without unwinding, and so without libraries.
fn audit_library(output: &Path) -> Result<()> {
    println!("cargo::rerun-if-changed=src/audit");
    // The wrapper is clippy, when that runs.
    let wrapper = env::var_os("RUSTC_WORKSPACE_WRAPPER").filter(|wrapper| !wrapper.is_empty());
    let mut words = wrapper.into_iter().chain(env::var_os("RUSTC"));
    let status = Command::new(words.next().ok_or("RUSTC is not set")?)
        .args(words)
        .args(["src/audit/main.rs", "--crate-type=cdylib", "--edition=2024", "--target", &env::var("TARGET")?])
        .args(["-Copt-level=2", "-Cpanic=abort", "-Ccodegen-units=1", "-Cstrip=symbols"])
        .args(["-Clink-args=-nostartfiles -Wl,-z,defs,--as-needed -lc", "-o"])
        .arg(output)
        .status()?;
    if status.success() { Ok(()) } else { Err("src/audit did not compile".into()) }
}

/// Reads the array `key` of `mapping/FILE.toml`.
fn read<Row: DeserializeOwned>(file: &str, key: &str) -> Result<Vec<Row>> {
    let path = format!("mapping/{file}.toml");
    println!("cargo::rerun-if-changed={path}");
    let mut arrays: BTreeMap<String, Vec<Row>> =
        toml::from_str(&fs::read_to_string(&path)?).map_err(|error| format!("{path}: {error}"))?;
    Ok(arrays.remove(key).ok_or(format!("{path} has no {key}"))?)
}

/// A static `Table` in which each row is found by its `keys`.
fn table<Row: Debug>(name: &str, row_type: &str, rows: &[Row], keys: fn(&Row) -> Vec<&String>) -> String {
    let mut index = phf_codegen::Map::new();
    for (position, row) in rows.iter().enumerate() {
        for key in keys(row) {
            index.entry(key.as_str(), position.to_string());
        }
    }
    let index = index.build();
    format!("pub static {name}: Table<{row_type}> = Table {{ rows: &{rows:?}, index: {index} }};\n")
}

fn linker_table(name: &str, file: &str, key: &str) -> Result<String> {
    Ok(table(name, "JitName", &read::<JitName>(file, key)?, |row| row.name.iter().chain(&*row.hip).collect()))
}

/// One function for each library, which the dynamic loader calls to tell the shared code which library it is.
fn initialisers(libraries: &[Library]) -> Result<String> {
    let mut code = String::new();
    for (position, library) in libraries.iter().enumerate() {
        writeln!(code, "#[unsafe(export_name = \"redrtc_load_{}\")]", library.soname)?;
        writeln!(code, "extern \"C\" fn load_{position}() {{ on_load(&LIBRARIES.rows()[{position}]) }}")?;
    }
    Ok(code)
}

/// A C enum of the result codes that begin with `prefix`.
fn result_enum(name: &str, prefix: &str, results: &[Name]) -> Result<String> {
    let (mut variants, mut arms) = (String::new(), String::new());
    for row in results {
        let Some(name) = [&row.name].into_iter().chain(&row.hip).find(|name| name.starts_with(prefix)) else {
            continue;
        };
        let code = row.code.ok_or(format!("{name} has no code"))?;
        writeln!(variants, "{name} = {code},")?;
        writeln!(arms, "{code} => Some((Self::{name}, c\"{name}\")),")?;
    }
    Ok(format!(
        "/// The result of a call.
        #[repr(C)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum {name} {{ {variants} }}

        impl {name} {{
            /// The enumerator with this number, and its name.
            pub(crate) fn with_code(code: u32) -> Option<(Self, &'static std::ffi::CStr)> {{
                match code {{ {arms} _ => None }}
            }}
        }}"
    ))
}
