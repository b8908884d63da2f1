//! The linker, from its inputs to kernels that run on the simulator.

mod foreign;
mod gpu;
mod switches;
mod units;
