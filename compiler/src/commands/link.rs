//! `redrtc link`: the linker, from the shell.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use redrtc::linker::{LinkOptions, Linker};
use redrtc::target::Target;

#[derive(clap::Args)]
pub struct Arguments {
    /// The AMD GPU, such as gfx1100 [default: REDRTC_ARCH, or the GPU present]
    #[arg(long)]
    arch: Option<String>,
    /// Where to write the image [default: a.co, or a.bc with -r]
    #[arg(short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write bitcode for another link
    #[arg(short, long)]
    relocatable: bool,
    /// The optimisation level [default: the highest of the units]
    #[arg(short = 'O', value_name = "LEVEL", value_parser = clap::value_parser!(u8).range(..=3))]
    optimisation: Option<u8>,
    /// Report each kernel's use of registers and memory
    #[arg(short, long)]
    verbose: bool,
    /// Images, LLVM IR, PTX, bundles, host objects and archives
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let Arguments { arch, output, relocatable, optimisation, verbose, files } = arguments;
    let output = output.unwrap_or_else(|| if relocatable { "a.bc" } else { "a.co" }.into());
    let is_output = |file: &&PathBuf| file.canonicalize().is_ok_and(|file| output.canonicalize().ok() == Some(file));
    if let Some(file) = files.iter().find(is_output) {
        return Err(format!("the output would replace an input, {}", file.display()).into());
    }
    let target = arch.as_deref().map_or_else(Target::detect, Target::parse)?;
    let mut options = LinkOptions::default();
    (options.relocatable, options.optimisation, options.verbose) = (relocatable, optimisation, verbose);

    let mut linker = Linker::new(target, options);
    let outcome = files.iter().try_for_each(|file| linker.add_file(file)).and_then(|()| linker.complete());
    eprint!("{}{}", linker.info_log(), linker.error_log());
    Ok(fs::write(&output, outcome?.bytes()).map_err(|error| format!("cannot write {}: {error}", output.display()))?)
}
