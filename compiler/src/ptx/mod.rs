//! Lowers NVIDIA's PTX, both statements and modules, to generic AMDGPU IR.

pub mod convention;
mod data;
pub mod lower;
pub mod module;

pub use redrtc_ptx_syntax::{Error, parser, starts_module, syntax, types};

use crate::llvm::space;
use types::Space;

/// AMDGPU's number for a state space.
fn address_space(state_space: Space) -> u32 {
    match state_space {
        Space::Generic => space::GENERIC,
        Space::Global => space::GLOBAL,
        Space::Shared => space::SHARED,
        Space::Constant => space::CONSTANT,
        Space::Local | Space::Parameter => space::PRIVATE,
    }
}
