//! libcuda, as C programs see it.

#[macro_use]
mod support;

mod devices;
mod headers;
mod memory;
mod running;
mod symbols;
