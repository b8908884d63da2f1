//! Memory: allocating it, copying and filling it, and telling what a pointer is.

mod allocating;
mod allocations;
mod copies;
mod fills;
mod location;
mod pointer_attributes;
mod pools;
pub(super) mod shapes;
