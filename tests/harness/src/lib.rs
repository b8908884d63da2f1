//! Runs kernel tests and recorded programs through the public libraries.
