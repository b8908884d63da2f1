//! `redrtc compile`: what `nvrtcCompileProgram` does, from the shell.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use redrtc::nvrtc;

#[derive(clap::Args)]
pub struct Arguments {
    /// The AMD GPU, such as gfx1100 [default: REDRTC_ARCH, or the GPU present]
    #[arg(long)]
    arch: Option<String>,
    /// Where to write the image; a name that ends in .ptx gets its text form [default: FILE's name, ending in .co or
    /// .bc, in the current folder]
    #[arg(short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// CUDA C++ source or a PTX module, or HIP if its name ends in .hip
    file: PathBuf,
    /// NVRTC's options, or hiprtc's for HIP
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    options: Vec<String>,
}

pub fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let Arguments { arch, output, file, mut options } = arguments;
    let source = fs::read(&file).map_err(|error| format!("cannot read {}: {error}", file.display()))?;
    let (name, arch) = (file.to_string_lossy(), arch.map(|arch| format!("--gpu-architecture={arch}")));

    let (mut hip, mut cuda);
    let (compiled, log, program) = if file.extension().is_some_and(|ending| ending == "hip") {
        // The first target counts.
        options.splice(..0, arch);
        hip = redrtc::Program::hip(&name, source);
        (hip.compile(&options).is_ok(), hip.log(), &hip)
    } else {
        options.extend(arch);
        cuda = nvrtc::Program::new(redrtc::Program::new(&name, source));
        let options: Vec<_> = options.iter().map(String::as_str).collect();
        (cuda.compile(&options, &mut || false).is_ok(), cuda.log(), cuda.core())
    };
    eprint!("{log}");
    if !compiled {
        return Err(format!("{name} did not compile").into());
    }

    let Some(image) = program.image() else { return Ok(()) };
    let ending = if image.kind() == redrtc::image::Kind::Bitcode { "bc" } else { "co" };
    let output = output.unwrap_or_else(|| PathBuf::from(file.file_name().unwrap_or_default()).with_extension(ending));
    if output.canonicalize().is_ok_and(|output| file.canonicalize().is_ok_and(|file| file == output)) {
        return Err(format!("the output would replace the source, {}", file.display()).into());
    }
    let text = program.text().filter(|_| output.extension().is_some_and(|ending| ending == "ptx"));
    let bytes = text.as_ref().map_or(image.bytes(), String::as_bytes);
    Ok(fs::write(&output, bytes).map_err(|error| format!("cannot write {}: {error}", output.display()))?)
}
