//! The order of work: streams, events, and capture into graphs.

mod calls;
mod capture;
mod events;
