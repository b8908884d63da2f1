//! Looking inside images, bundling them and wrapping them for host programs.

mod bundles;
mod inspect;
mod libraries;
mod loading;
mod shell;
mod wrappers;
