//! The AMD GPU that code is built for.

use serde::{Deserialize, Serialize};

/// A processor and its target features, such as `gfx90a:xnack-`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Target {
    /// LLVM's name of the processor.
    pub processor: String,
    /// The lanes in one of its waves: 32 or 64.
    pub wave_size: u32,
    /// The `sramecc` feature; `None` runs with either setting.
    pub sramecc: Option<bool>,
    /// The `xnack` feature; `None` runs with either setting.
    pub xnack: Option<bool>,
}
