//! libcuda, as C programs see it.

#[macro_use]
mod support;

mod running;
