//! The compile worker, as the libraries see it.

pub mod protocol;
