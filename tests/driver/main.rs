//! libcuda, as C programs see it.

mod running;
