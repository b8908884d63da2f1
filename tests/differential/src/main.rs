//! The differential tester. A generator makes cases, a judge says what they must give, and the shrinker makes small
//! those that give something else on a device. Only `campaign` knows all three.

mod campaign;
mod case;
mod csmith;
mod device;
mod expressions;
mod judge;
mod shrink;
mod threads;
mod tree;

use std::ops::Range;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use redrtc_harness::platform::{self, Platform, Runtime, SIMULATED};
use redrtc_harness::{Result, child, report};

use campaign::{Campaign, Settings};
use case::Generator;
use judge::{Host, HostThreads, Judge};

/// Compares generated programs on the simulator and on the host; see docs/differential.md.
#[derive(Parser)]
struct Arguments {
    /// The seeds of the expression generator [default: 0..20, if no seeds are given]
    #[arg(long, value_name = "FROM..TO", value_parser = seeds)]
    expressions: Option<Range<u64>>,
    /// The seeds of Csmith's programs [default: 0..10, if no seeds are given]
    #[arg(long, value_name = "FROM..TO", value_parser = seeds)]
    csmith: Option<Range<u64>>,
    /// The seeds of the programs whose threads wait for each other [default: 0..5, if no seeds are given]
    #[arg(long, value_name = "FROM..TO", value_parser = seeds)]
    threads: Option<Range<u64>>,
    /// Run on this machine's H100 or H200 instead, with the toolkit in this folder, to check the judges
    #[arg(long, value_name = "FOLDER")]
    nvidia: Option<PathBuf>,
    /// AMD processors [default: gfx1100,gfx942]
    #[arg(long, value_delimiter = ',')]
    targets: Vec<String>,
    /// The installation to test, in place of target/dist
    #[arg(long, value_name = "FOLDER")]
    installation: Option<PathBuf>,
    /// The HIP runtime to launch on, in place of target/release/libamdhip64.so
    #[arg(long, value_name = "FILE")]
    hip: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

fn seeds(text: &str) -> Result<Range<u64>> {
    let range = text.split_once("..").and_then(|(from, to)| Some(from.parse().ok()?..to.parse().ok()?));
    range.filter(|range| !range.is_empty()).ok_or("expected a range such as 0..20, without its end".into())
}

fn main() -> ExitCode {
    child::serve_if_asked();
    report::exit_code(run(Arguments::parse()))
}

fn run(mut arguments: Arguments) -> Result<bool> {
    if arguments.expressions.is_none() && arguments.csmith.is_none() && arguments.threads.is_none() {
        (arguments.expressions, arguments.csmith, arguments.threads) = (Some(0..20), Some(0..10), Some(0..5));
    }
    let platforms = &platforms(&arguments)?;
    let plans: [(&dyn Generator, &dyn Judge, _); 3] = [
        (&expressions::Expressions, &Host, arguments.expressions),
        (&csmith::Csmith, &Host, arguments.csmith),
        (&threads::Threads, &HostThreads, arguments.threads),
    ];
    let mut passed = true;
    for (generator, judge, seeds) in plans {
        if let Some(seeds) = seeds {
            passed &= Campaign { generator, judge, platforms, settings: &arguments.settings }.run(seeds)?;
        }
    }
    Ok(passed)
}

fn platforms(arguments: &Arguments) -> Result<Vec<Platform>> {
    if let Some(toolkit) = &arguments.nvidia {
        return Ok(vec![platform::nvidia(toolkit)]);
    }
    let mut platforms = platform::amd(&arguments.targets, &SIMULATED);
    for platform in &mut platforms {
        if let Some(folder) = &arguments.installation {
            platform.toolkits[0].nvrtc = folder.join("lib/libnvrtc.so.13");
        }
        if let Some(hip) = &arguments.hip {
            platform.runtime = Some(Runtime::Hip(hip.clone()));
        }
        let Some(Runtime::Hip(runtime) | Runtime::Cuda(runtime)) = &platform.runtime else {
            return Err(format!("{} is not simulated", platform.name));
        };
        if let Some(missing) = [&platform.toolkits[0].nvrtc, runtime].into_iter().find(|library| !library.exists()) {
            return Err(format!("{} does not exist", missing.display()));
        }
    }
    Ok(platforms)
}
