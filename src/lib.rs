//! Run programs written for NVIDIA's NVRTC on AMD GPUs.
#![deny(missing_docs)]

pub mod options;
pub mod target;
pub mod worker;
