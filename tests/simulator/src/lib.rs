//! A test simulator of AMD GPUs behind a stand-in HIP runtime.
//!
//! Each layer uses only those after it: `hip` is the C ABI, `runtime` the state behind it, `code` loads code objects,
//! `isa` gives instructions their meaning, and `machine` holds what they act on.

mod code;
pub mod hip;
mod isa;
mod machine;
mod runtime;

pub use code::unknown_instructions;
