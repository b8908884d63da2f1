//! What is kept on disk between runs.

mod store;

pub use store::{Shelf, Store, Usage};
