//! What is kept on disk between runs: the [`Store`], and the results of compiles and links in it.

mod disk;
mod results;
mod store;

pub(crate) use results::Results;
pub use store::{Shelf, Store, Usage};
