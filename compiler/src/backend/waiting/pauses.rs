//! Decides where lanes pause, and whom they wait for there.

use std::collections::HashMap;

use super::flow::{Flow, Loop, reach};
use crate::llvm::{self, Block, Value};

/// The lanes that must be at a place together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Company {
    Alone,
    Warp,
    Wave,
}

pub enum Place<'c> {
    Before(Value<'c>),
    /// On the way from these branches to the block.
    Edges(Vec<Value<'c>>, Block<'c>),
}

pub struct Pause<'c> {
    pub place: Place<'c>,
    pub company: Company,
}

/// Who is known to be together, and after how many pauses of the plan they met.
type Meeting = (Company, usize);
const APART: Meeting = (Company::Alone, 0);

/// The pauses in the order of the program. No loop that is left whole has one inside.
pub fn plan<'c>(flow: &Flow<'c>, waits: &[&Loop<'c>]) -> Vec<Pause<'c>> {
    let is_cut = |cycle: &Loop<'c>| waits.iter().any(|wait| cycle.body.contains(&wait.header));
    let needs = |cycle: &Loop<'c>| cycle.instructions().map(company).max().unwrap_or(Company::Alone);
    let edges = |cycle: &Loop<'c>, from_inside: bool| {
        let sources = flow.before(cycle.header).filter(|source| cycle.body.contains(source) == from_inside);
        Place::Edges(sources.filter_map(Block::terminator).collect(), cycle.header)
    };
    let cut: Vec<_> = flow.loops.iter().filter(|cycle| is_cut(cycle)).collect();
    let (mut pauses, mut at_end) = (Vec::new(), HashMap::<Block, Meeting>::new());
    for (index, &block) in flow.blocks.iter().enumerate() {
        let mut arrivals = flow.before(block).filter_map(|source| {
            let leaves = cut.iter().any(|cycle| cycle.body.contains(&source) && !cycle.body.contains(&block));
            at_end.get(&source).map(|&meeting| if leaves { APART } else { meeting })
        });
        let first = arrivals.next().unwrap_or((Company::Wave, 0));
        let mut meeting = if arrivals.all(|other| other == first) { first } else { APART };
        let mut gather = |meeting: &mut Meeting, company, place| {
            if company > meeting.0 {
                pauses.push(Pause { place, company });
                *meeting = (company, pauses.len());
            }
        };
        match flow.loops.iter().find(|cycle| cycle.header == block) {
            Some(cycle) if is_cut(cycle) => meeting = APART,
            Some(cycle) => gather(&mut meeting, needs(cycle), edges(cycle, false)),
            None => {}
        }
        for instruction in block.instructions() {
            gather(&mut meeting, company(instruction), Place::Before(instruction));
        }
        at_end.insert(block, meeting);

        // Where a warp's lanes work together they take each turn together, so that an earlier place means behind.
        let goes_on = |cycle: &Loop<'c>| flow.blocks.get(index + 1).is_some_and(|next| cycle.body.contains(next));
        for cycle in cut.iter().rev().filter(|cycle| cycle.body.contains(&block) && !goes_on(cycle)) {
            pauses.push(Pause { place: edges(cycle, true), company: needs(cycle).min(Company::Warp) });
        }
    }
    pauses
}

pub fn is_barrier(instruction: Value) -> bool {
    instruction.callee().is_some_and(|callee| callee.name().starts_with("llvm.amdgcn.s.barrier"))
}

pub fn company(instruction: Value) -> Company {
    if instruction.callee().is_none() {
        return Company::Alone;
    }
    let calls = reach(vec![instruction], |call| {
        let body = call.callee().filter(|callee| callee.is_function()).map(Value::instructions).unwrap_or_default();
        body.into_iter().filter(|inner| inner.callee().is_some()).collect()
    });
    calls.into_iter().map(own_company).max().unwrap_or(Company::Alone)
}

/// What a call needs, apart from the calls in the body of its function.
fn own_company(call: Value) -> Company {
    let is_convergent = |value: Value| value.has_attribute(llvm::Place::Function, "convergent");
    match call.callee() {
        _ if is_barrier(call) => Company::Wave,
        Some(callee) if callee.is_function() && callee.is_declaration() && is_convergent(callee) => Company::Warp,
        Some(callee) if !callee.is_function() && call.inline_asm().is_none() => Company::Wave,
        _ => Company::Alone,
    }
}
