//! The half of the driver API that loads and runs code.

mod attributes;
mod binary;
mod function;
mod graph;
mod graph_nodes;
mod jit;
mod launch;
mod library;
mod link;
mod module;
mod occupancy;
mod registry;
pub(super) mod services;
mod source;
