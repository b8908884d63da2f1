//! Instructions on matrices that are spread over the registers of a warp. They use shuffles and plain arithmetic.

mod form;
mod fragment;
mod layout;
mod product;
mod transfer;

use super::Outcome;
use super::step::Step;

pub fn lower(step: &mut Step) -> Outcome {
    if step.one_of("sp sp::ordered_metadata").is_some() {
        return Err("sparse matrices are not supported".into());
    }
    step.require("sync")?;
    step.flag("aligned");
    match step.opcode {
        "mma" => product::lower(step),
        "wmma" => match step.require("load store mma")? {
            "mma" => product::lower(step),
            direction => transfer::strided(step, direction == "store"),
        },
        _ => transfer::by_rows(step),
    }
}
