//! What a program's constructors have registered.

use std::collections::HashMap;

#[derive(Default)]
pub struct FatBinary {
    /// The address of its bundle or code object.
    pub image: usize,
    /// By device.
    pub modules: HashMap<usize, u64>,
    /// The pointers in the code that lead to managed memory, by name, and that memory.
    pub managed: Vec<(String, u64)>,
}

/// A kernel or a variable of a fat binary.
#[derive(Clone)]
pub struct Symbol {
    pub binary: u64,
    pub name: String,
}
