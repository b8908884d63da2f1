//! Tests of the libraries in `target/dist` as C programs meet them, and of the core under them.

mod conformance;
mod generated;
mod hosting;
mod images;
mod options;
mod support;
