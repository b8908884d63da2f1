//! Instructions of the scalar unit.

mod arithmetic;
mod control;

use super::syntax::Syntax;
use crate::machine::Action;

pub fn decode(syntax: &Syntax) -> Option<Action> {
    syntax.allow_only(|_| false)?;
    control::decode(syntax).or_else(|| arithmetic::decode(syntax))
}
