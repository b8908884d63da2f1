//! `redrtc run` and `redrtc doctor`, as `make dist` installs them.

mod doctor;
mod process;
mod routes;
mod support;
