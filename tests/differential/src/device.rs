//! Compiles a batch through libnvrtc and launches its cases.

use std::fmt::{self, Display};

use redrtc_harness::job::{Data, Job, Launch, LaunchMode, Pointer, Program, Step};
use redrtc_harness::platform::Platform;
use redrtc_harness::pool::Runner;

use crate::case::{Batch, FILL};

/// The host does not fuse products either.
const OPTIONS: [&str; 4] = ["--fmad=false", "--device-int128", "-default-device", "-w"];

/// A processor, and whether code for it is compiled with `-G`.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub platform: &'a Platform,
    pub debug: bool,
}

impl Display for Target<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.platform.name, if self.debug { "-G" } else { "" })
    }
}

/// Why a batch has no output.
#[derive(Clone, Debug)]
pub enum Stop {
    /// An error, a crash or a hang of the compiler.
    Compile(String),
    /// A fault or a hang on the device.
    Launch(String),
}

impl Target<'_> {
    pub fn options(&self) -> Vec<String> {
        let mode: &[_] = match (self.platform.is_nvidia, self.debug) {
            // Optimising, or with -G, ptxas 13.0 gets some programs with threads wrong. The driver would not get the option.
            (true, _) => &["-arch=sm_90", "--ptxas-options=-O0"],
            (false, true) => &["-arch=sm_80", "-G"],
            (false, false) => &["-arch=sm_80"],
        };
        mode.iter().chain(&OPTIONS).map(|&option| option.into()).collect()
    }

    /// The output of each case.
    pub fn run(&self, runner: &mut Runner, batch: &Batch) -> Result<Vec<Vec<u8>>, Stop> {
        let program = Program { source: batch.source(), options: self.options(), ..Program::default() };
        let output = Some("CUBIN".into());
        let job = Job { steps: steps(batch), output, ..self.platform.job(&self.platform.toolkits[0], program) };
        let outcome = runner.run(self.platform, &job);
        match (outcome.explained_failure(), outcome.compilation) {
            (failure, None) => Err(Stop::Compile(failure.unwrap_or_default())),
            (_, Some(compilation)) if compilation.result != 0 => Err(Stop::Compile(compilation.log)),
            (Some(failure), _) => Err(Stop::Launch(failure)),
            (None, _) => Ok(outcome.reads.into_iter().map(|bytes| bytes.into_vec()).collect()),
        }
    }
}

fn steps(batch: &Batch) -> Vec<Step> {
    let upload = |region, bytes: Vec<u8>| {
        [Step::Allocate { size: bytes.len() }, Step::Write { region, data: Data { bytes, pointers: vec![] } }]
    };
    let mut steps = Vec::from(upload(0, batch.input.clone()));
    for (case, region) in batch.cases.iter().zip(1..) {
        let pointers = vec![Pointer { at: 0, region: 0, offset: 0 }, Pointer { at: 8, region, offset: 0 }];
        let launch = Launch {
            kernel: case.kernel.clone(),
            grid: [case.blocks as u32, 1, 1],
            block: [case.threads as u32, 1, 1],
            shared_bytes: 0,
            mode: LaunchMode::Plain,
            arguments: Data { bytes: vec![0; 16], pointers },
            argument_offsets: vec![0, 8],
        };
        steps.extend(upload(region, vec![FILL; case.output_size()]));
        steps.extend([Step::Launch(launch), Step::Read { region }]);
    }
    steps
}
