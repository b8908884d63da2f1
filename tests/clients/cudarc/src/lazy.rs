//! Runs the checks with a cudarc that looks each function up when it is first called.

use cudarc_lazy as cudarc;

mod checks;

fn main() -> checks::Result {
    checks::run()
}
