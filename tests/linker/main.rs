//! The linker, from its inputs to kernels that run on the simulator.
