//! Vector comparisons.

use super::operation::{Denormals, Input, Operation, op2};
use crate::isa::float::{Float, class};
use half::f16;

pub fn find(name: &str) -> Option<Operation> {
    let (relation, suffix) = name.strip_prefix("cmp_").or_else(|| name.strip_prefix("cmpx_"))?.split_once('_')?;
    match (relation, suffix) {
        ("class", "f16") => Some(in_class::<f16, u16>()),
        ("class", "f32") => Some(in_class::<f32, u32>()),
        ("class", "f64") => Some(in_class::<f64, u32>()),
        (_, "f16") => compare::<f16>(relation),
        (_, "f32") => compare::<f32>(relation),
        (_, "f64") => compare::<f64>(relation),
        (_, "i16") => compare::<i16>(relation),
        (_, "u16") => compare::<u16>(relation),
        (_, "i32") => compare::<i32>(relation),
        (_, "u32") => compare::<u32>(relation),
        (_, "i64") => compare::<i64>(relation),
        (_, "u64") => compare::<u64>(relation),
        _ => None,
    }
}

fn in_class<T: Float + Input, Classes: Input + Into<u32>>() -> Operation {
    op2(|value: T, classes: Classes| classes.into() >> class(value) & 1 == 1).with_denormals(Denormals::InputsKept)
}

fn compare<T: Input + PartialOrd>(relation: &str) -> Option<Operation> {
    // Whether the relation holds when the first operand is less, equal, greater or unordered.
    let [less, equal, greater, unordered] = match relation {
        "f" => [0, 0, 0, 0],
        "lt" => [1, 0, 0, 0],
        "eq" => [0, 1, 0, 0],
        "le" => [1, 1, 0, 0],
        "gt" => [0, 0, 1, 0],
        "lg" | "ne" => [1, 0, 1, 0],
        "ge" => [0, 1, 1, 0],
        "o" => [1, 1, 1, 0],
        "u" => [0, 0, 0, 1],
        "nge" => [1, 0, 0, 1],
        "nlg" => [0, 1, 0, 1],
        "ngt" => [1, 1, 0, 1],
        "nle" => [0, 0, 1, 1],
        "neq" => [1, 0, 1, 1],
        "nlt" => [0, 1, 1, 1],
        "t" | "tru" => [1, 1, 1, 1],
        _ => return None,
    }
    .map(|holds| holds == 1);
    Some(op2(move |a: T, b: T| {
        let (is_less, is_equal, is_greater) = (a < b, a == b, a > b);
        is_less & less | is_equal & equal | is_greater & greater | !(is_less | is_equal | is_greater) & unordered
    }))
}
