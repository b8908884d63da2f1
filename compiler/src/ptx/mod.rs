//! NVIDIA's PTX: a parser for statements, and their lowering to generic AMDGPU IR.

mod constant;
mod lexer;
pub mod lower;
pub mod parser;
pub mod syntax;
pub mod types;

/// PTX that is malformed or cannot be translated.
#[derive(Clone, Debug)]
pub struct Error {
    /// Counted from 1, within the text that was parsed.
    pub line: u32,
    pub message: String,
}
