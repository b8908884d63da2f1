//! Takes a polling loop out of the loop around it again, where LLVM has given the two one header.

use super::flow::{Flow, reach};
use super::pauses::{Company, company};
use super::polling::observes_others;
use super::scheduler::demote_phis;
use crate::llvm::{Block, Builder, Module, Value};

/// Whether it changed the function, whose phis are then in memory.
pub fn separate<'c>(module: &Module<'c>, function: Value<'c>) -> bool {
    let mut changed = false;
    while let Some((header, outer_edges)) = Flow::of(function).and_then(|flow| shared_header(&flow)) {
        demote_phis(module, function);
        let outer_header = function.append_block();
        Builder::at_end(module, outer_header).jump(header);
        outer_edges.into_iter().for_each(|branch| branch.redirect(header, outer_header));
        changed = true;
    }
    changed
}

/// A header with a short way back that watches memory, and the branches to it that are not part of that way.
fn shared_header<'c>(flow: &Flow<'c>) -> Option<(Block<'c>, Vec<Value<'c>>)> {
    flow.loops.iter().find_map(|cycle| {
        let latches = flow.before(cycle.header).filter(|latch| cycle.body.contains(latch));
        let ways = latches
            .map(|latch| reach(vec![latch], |block| flow.before(block).filter(|_| block != cycle.header).collect()));
        let inner = ways.filter(|way| {
            let instructions = || way.iter().flat_map(|block| block.instructions());
            // Lanes must reach a warp instruction together, so a way that holds one keeps its shape.
            way.len() < cycle.body.len()
                && instructions().any(observes_others)
                && instructions().all(|instruction| company(instruction) == Company::Alone)
        });
        let inner = inner.min_by_key(|way| way.len())?;
        let outer = flow.before(cycle.header).filter(|source| !inner.contains(source));
        Some((cycle.header, outer.filter_map(Block::terminator).collect()))
    })
}
