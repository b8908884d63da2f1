//! The `redrtc` program: the compile worker behind the libraries, and the command line.

mod llvm;
mod retarget;

fn main() {}
