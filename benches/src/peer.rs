//! The compilers that are compared.

use std::path::PathBuf;

use redrtc_harness::job::Program;
use redrtc_harness::paths;
use serde::{Deserialize, Serialize};

/// The GPU that timed compiles are for.
pub const GPU: &str = "gfx1100";

/// In the order of the report's columns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Peer {
    Ours,
    Nvrtc,
    Hiprtc,
    OurHiprtc,
}

impl Peer {
    pub const ALL: [Self; 4] = [Self::Ours, Self::Nvrtc, Self::Hiprtc, Self::OurHiprtc];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ours => "redrtc",
            Self::Nvrtc => "NVRTC",
            Self::Hiprtc => "hiprtc",
            Self::OurHiprtc => "redrtc's libhiprtc",
        }
    }

    pub fn library(self) -> PathBuf {
        match self {
            Self::Ours => paths::dist("lib/libnvrtc.so.13"),
            Self::Nvrtc => paths::nvidia_nvrtc(),
            Self::Hiprtc => paths::package("hip/lib/libhiprtc.so.6"),
            Self::OurHiprtc => paths::dist("lib/hiprtc/libhiprtc.so.6"),
        }
    }

    pub fn reads_hip(self) -> bool {
        matches!(self, Self::Hiprtc | Self::OurHiprtc)
    }

    /// `source` with the one option that gives machine code.
    pub fn program(self, source: &str, gpu: &str) -> Program {
        let option = if self.reads_hip() { format!("--offload-arch={gpu}") } else { "-arch=sm_80".into() };
        Program { name: Some("bench.cu".into()), source: source.into(), options: vec![option], ..Program::default() }
    }
}
