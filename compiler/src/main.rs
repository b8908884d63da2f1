//! The `redrtc` program: the compile worker and the command line.

fn main() {}
