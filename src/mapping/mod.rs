//! The tables of `mapping/`, which say what becomes of each name of NVIDIA's APIs.

mod listing;
mod rows;

pub use listing::Entry;
pub use rows::*;
pub use tables::*;

type Text = &'static str;
type List<T> = &'static [T];

/// Declares types that the build script also declares, with what it needs to read them.
macro_rules! row {
    () => {};
    ($(#[$doc:meta])* pub struct $name:ident $fields:tt $($rest:tt)*) => {
        $(#[$doc])*
        #[derive(Debug)]
        #[non_exhaustive]
        pub struct $name $fields
        row! { $($rest)* }
    };
    ($(#[$doc:meta])* pub enum $name:ident $variants:tt $($rest:tt)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum $name $variants
        row! { $($rest)* }
    };
}
use row;

#[expect(missing_docs, reason = "generated; each is named after its file")]
mod tables {
    use super::{Argument::*, Effect::*, Product::*, Setting::*, Status::*, *};

    include!(concat!(env!("OUT_DIR"), "/tables.rs"));
}

/// Rows, and a perfect hash map from each of their names.
pub struct Table<Row: 'static> {
    rows: &'static [Row],
    index: phf::Map<&'static str, usize>,
}

impl<Row> Table<Row> {
    /// The row with this name.
    pub fn get(&self, name: &str) -> Option<&'static Row> {
        self.position(name).map(|position| &self.rows[position])
    }

    /// Where the row with this name is among all rows.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.index.get(name).copied()
    }

    /// All rows, in the order of their file.
    pub fn rows(&self) -> &'static [Row] {
        self.rows
    }
}

impl Library {
    /// The functions that it exports.
    pub fn exports(&self) -> impl Iterator<Item = &'static Name> {
        FUNCTIONS.rows.iter().filter(|function| function.name.starts_with(self.prefix) && self.has(function))
    }

    /// The symbols that it exports.
    pub fn symbols(&self) -> Vec<String> {
        let driver = DRIVER_FUNCTIONS.rows.iter().filter(|function| function.name.starts_with(self.prefix));
        let driver = driver.flat_map(|function| (1..=function.versions.len()).flat_map(|n| function.symbols(n)));
        let hip = FUNCTIONS.rows.iter().filter_map(|function| function.hip).filter(|hip| hip.starts_with(self.prefix));
        self.exports().map(|function| function.name).chain(hip).map(String::from).chain(driver).collect()
    }

    /// Further symbols that it exports, each with the function that it stands for.
    pub fn aliases(&self) -> Vec<(String, &'static str)> {
        let [major, newest, _] = self.version;
        let names = |name| (0..=newest).map(move |minor| (format!("__{name}_{major}_{minor}"), name));
        self.exports().filter(|function| function.versioned).flat_map(|function| names(function.name)).collect()
    }

    /// Whether its release has this name. It stands in for a late release, so the major version decides.
    pub fn has(&self, name: &Name) -> bool {
        let reached = |version: Text| {
            version
                .split('.')
                .next()
                .and_then(|major| major.parse().ok())
                .is_some_and(|major: u32| major <= self.major())
        };
        name.added.is_none_or(reached) && !name.removed.is_some_and(reached)
    }

    /// Its major version.
    pub fn major(&self) -> u32 {
        self.version[0]
    }
}

impl Flag {
    /// The name by which rows and messages refer to it.
    pub fn long_name(&self) -> &'static str {
        self.names[0]
    }
}
