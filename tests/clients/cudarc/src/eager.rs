//! Runs the checks with a cudarc that looks every function up at once, and panics if one is missing.

use cudarc_eager as cudarc;

mod checks;

fn main() -> checks::Result {
    checks::run()
}
