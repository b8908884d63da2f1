//! The macros of the options that a preamble leaves out, so that programs which differ in them can share it.
//!
//! A macro is defined after the preamble, unless the history says that headers use its name.

use blake3::Hash;
use redrtc_core::options::Macro;

use super::bounds::Line;
use super::history::{History, Status};

pub struct Macros {
    pub kept: Vec<Macro>,
    pub moved: Vec<Macro>,
}

impl Macros {
    pub fn of(all: &[Macro], lines: &[Line], history: &History) -> Self {
        let is_in_source = |name: &str| lines.iter().any(|line| line.tokens.contains(&name.as_bytes()));
        // Like ours, names with two underscores are meant for headers.
        let stays =
            |name: &str| name.starts_with("__") || is_in_source(name) || history.get(&key_of(name)) == Status::Tried;
        let are_plain = all.iter().all(|change| name_of(change).is_some());
        let (kept, moved) = all.iter().cloned().partition(|change| !are_plain || name_of(change).is_some_and(stays));
        Self { kept, moved }
    }

    /// Notes the moved macros whose names are in use, and tells whether there were any.
    pub fn learn(&self, history: &mut History, is_in_use: impl Fn(&str) -> bool) -> bool {
        let used: Vec<_> = self.moved.iter().filter_map(name_of).filter(|name| is_in_use(name)).collect();
        used.iter().for_each(|name| history.set(&key_of(name), Status::Tried));
        !used.is_empty()
    }
}

/// Its bit of `Observed::options_in_headers`.
pub fn bit_of(name: &str) -> u64 {
    1 << (name.bytes().map(usize::from).sum::<usize>() % 64)
}

fn key_of(name: &str) -> Hash {
    blake3::hash(name.as_bytes())
}

/// Unless it is written in an unusual way.
fn name_of(change: &Macro) -> Option<&str> {
    let (Macro::Define(text) | Macro::Undefine(text)) = change;
    let name = text.split(['=', '(']).next()?;
    (!name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')).then_some(name)
}
