//! A test simulator of AMD GPUs behind a stand-in HIP runtime.
