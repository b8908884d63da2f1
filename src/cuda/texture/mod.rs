//! Arrays, textures and surfaces. An array is plain device memory, and kernels sample it in software, so HIP's own
//! textures are not used.

pub(crate) mod array;
mod colour;
mod format;
pub(crate) mod object;
mod record;
pub(crate) mod reference;
mod resource;

pub(crate) use format::Format;
pub(crate) use record::Sampler;
pub(crate) use resource::{ResourceDescription, View};
