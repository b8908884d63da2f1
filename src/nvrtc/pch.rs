//! NVRTC's PCH options. The worker keeps precompiled openings in the cache folder, and finds them by their content.

use std::fs;

use super::nvrtcResult;
use crate::worker::protocol::Opening;

pub const NOT_ATTEMPTED: Result<(), nvrtcResult> = Err(nvrtcResult::NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED);

/// Applications look for the file that they asked for before they pass it to `--use-pch`.
const RECEIPT: &str = "redrtc keeps this precompiled header in its cache folder, and makes it again if it is gone.\n";

/// What the PCH options ask for.
#[derive(Default)]
pub struct Wishes {
    /// Whether any asks for a precompiled header.
    pub at_once: bool,
    /// The value of `--create-pch`.
    pub file: Option<String>,
    pub verbose: bool,
}

impl Wishes {
    /// Follows a compile that succeeded, and gives the status of the creation.
    pub fn conclude(&self, opening: Opening, program: &str, log: &mut String) -> Result<(), nvrtcResult> {
        if !self.at_once {
            return NOT_ATTEMPTED;
        }
        let (status, report) = match opening {
            Opening::Read => (NOT_ATTEMPTED, "no precompiled header applies"),
            Opening::Unfit => (Err(nvrtcResult::NVRTC_ERROR_PCH_CREATE), "its headers cannot be precompiled"),
            Opening::Made => (Ok(()), "creating precompiled header"),
            Opening::Reused => (if self.file.is_some() { Ok(()) } else { NOT_ATTEMPTED }, "using precompiled header"),
        };
        if self.verbose {
            *log += &format!("\"{program}\": {report}\n");
        }
        status?;
        let Some(file) = &self.file else { return Ok(()) };
        fs::write(file, RECEIPT).map_err(|why| {
            *log += &format!("nvrtc: warning: failed to open file {file} for writing: {why}\n");
            nvrtcResult::NVRTC_ERROR_PCH_CREATE
        })
    }
}
