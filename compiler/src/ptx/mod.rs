//! NVIDIA's PTX: a parser for statements and modules, and their lowering to generic AMDGPU IR.

mod constant;
pub mod convention;
mod data;
mod lexer;
pub mod lower;
pub mod module;
pub mod parser;
pub mod syntax;
pub mod types;

pub use lexer::starts_module;

/// PTX that is malformed or cannot be translated.
#[derive(Clone, Debug)]
pub struct Error {
    /// Counted from 1, within the text that was parsed.
    pub line: u32,
    pub message: String,
}
