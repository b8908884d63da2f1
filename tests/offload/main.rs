//! Looking inside images, bundling them and wrapping them for host programs.

mod bundles;
mod loading;
mod shell;
mod wrappers;
