//! Looking inside images, bundling them and wrapping them for host programs.
