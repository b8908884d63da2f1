//! Lists the instructions of the given code objects that the simulator does not know.

use std::process::ExitCode;

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let mut status = ExitCode::SUCCESS;
    for path in std::env::args_os().skip(1) {
        for instruction in amdhip64::unknown_instructions(&std::fs::read(&path)?)? {
            println!("{}: {instruction}", path.display());
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
