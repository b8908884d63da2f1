//! What the harness's programs print and return.

use std::process::ExitCode;

use crate::Result;
use crate::platform::Platform;

pub fn failure(test: &str, platform: &Platform, problem: &str) {
    println!("FAILED {test} on {}\n    {}", platform.name, problem.trim_end().replace('\n', "\n    "));
}

/// For a run that tells whether every test passed, or why it could not start.
pub fn exit_code(run: Result<bool>) -> ExitCode {
    match run {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
