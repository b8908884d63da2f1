//! Turns IR for NVIDIA's target into generic AMDGPU IR, which names no GPU.

pub mod unsupported;
