//! Runs kernel tests, or records their expected values on an NVIDIA GPU.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use redrtc_harness::kernel::suite;
use redrtc_harness::platform::{Platform, SIMULATED};
use redrtc_harness::pool::Pool;
use redrtc_harness::{Result, child, paths, report};

/// Runs kernel tests; docs/testing.md describes them.
#[derive(Parser)]
struct Arguments {
    /// Test files or folders [default: tests/kernels]
    paths: Vec<PathBuf>,
    /// Only the tests whose path contains this
    #[arg(long, default_value = "")]
    filter: String,
    /// AMD processors; one that is not simulated is only compiled for [default: gfx1100,gfx942]
    #[arg(long, value_delimiter = ',', group = "platform")]
    targets: Vec<String>,
    /// Only check that the directives are well formed and that NVIDIA's NVRTC agrees on what compiles
    #[arg(long, group = "platform")]
    check: bool,
    /// Run on an NVIDIA GPU, check the literal expectations and rewrite each file's recorded values
    #[arg(long, group = "platform")]
    record: bool,
    /// The CUDA 13 toolkit to record with
    #[arg(long, default_value = "/usr/local/cuda", requires = "record")]
    cuda: PathBuf,
    #[command(flatten)]
    pool: Pool,
}

fn main() -> ExitCode {
    child::serve_if_asked();
    report::exit_code(run(Arguments::parse()))
}

fn run(mut arguments: Arguments) -> Result<bool> {
    if arguments.paths.is_empty() {
        arguments.paths.push(paths::root().join("tests/kernels"));
    }
    let mut files = arguments.paths.iter().map(|path| suite::find(path)).collect::<Result<Vec<_>>>()?.concat();
    files.retain(|file| file.to_string_lossy().contains(&arguments.filter));
    if files.is_empty() {
        return Err("no test matches".into());
    }
    let platforms = match arguments {
        Arguments { record: true, .. } => vec![Platform::nvidia(&arguments.cuda, "libcuda.so.1".into())],
        Arguments { check: true, .. } => vec![Platform::nvidia_compiler()],
        _ => Platform::amd(&arguments.targets, &SIMULATED),
    };
    let action = if arguments.record { suite::record } else { suite::run };
    let verdicts = arguments.pool.map(&files, &platforms, |runner, file, platform| {
        let verdict = action(runner, file, platform);
        verdict.inspect_err(|problem| report::failure(&file.to_string_lossy(), platform, problem)).is_ok()
    });
    for (platform, verdicts) in platforms.iter().zip(&verdicts) {
        let passed = verdicts.iter().filter(|passed| **passed).count();
        let extent = if platform.runtime.is_some() { "" } else { " (compiled only)" };
        println!("{}: {passed} of {} kernel tests passed{extent}", platform.name, files.len());
    }
    Ok(verdicts.iter().flatten().all(|passed| *passed))
}
