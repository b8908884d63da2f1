//! Finds the blocks that a whole warp, or a whole wave, runs together.

use std::collections::HashSet;

use super::events::Collective;
use super::flow::Flow;
use super::uniformity::{Lanes, Parameters};
use crate::backend::Build;
use crate::llvm::{Block, Opcode, Value};

#[derive(Default)]
pub struct Convergence<'c> {
    /// Each comes after those that dominate it.
    pub blocks: Vec<Block<'c>>,
    pub whole_warp: HashSet<Block<'c>>,
    /// Lanes that have nothing left to do may be missing from these.
    pub whole_wave: HashSet<Block<'c>>,
    /// Where no lane is missing, if the block of threads is made of whole waves.
    pub full_wave: HashSet<Block<'c>>,
    /// The operands of sums that are the same for a whole warp, each as its sum and its index.
    pub uniform_terms: HashSet<(Value<'c>, u32)>,
}

impl<'c> Convergence<'c> {
    pub fn of(function: Value<'c>, build: &Build) -> Self {
        let flow = Flow::of(function, &build.machine);
        if !function.is_kernel() || build.remarks.borrow().contains_key(&function.name()) {
            return Self { blocks: flow.blocks, ..Self::default() };
        }
        let divergent = |count| {
            let branches =
                Lanes { count, row_multiple: 1 }.divergent(function, &Parameters::default(), &flow.branches());
            branches.into_iter().filter_map(|branch| flow.place(branch))
        };
        let is_aligned = |instruction| Collective::of(instruction) == Some(Collective::Aligned);
        let mut aligned: Vec<_> = (0..flow.blocks.len()).collect();
        aligned.retain(|&at| flow.blocks[at].instructions().into_iter().any(is_aligned));
        // PTX demands that the conditions around a matrix instruction are the same for the whole warp.
        let guards = |from: usize| {
            let leads_to = |next: usize, at| flow.predecessors[next] == [from] && flow.dominates(next, at);
            let leaves =
                |next, at| flow.loops.iter().any(|it| it.contains(&at) && it.contains(&from) && !it.contains(&next));
            flow.successors[from].iter().any(|&next| aligned.iter().any(|&at| leads_to(next, at) || leaves(next, at)))
        };
        let ends = |&next: &usize| is_end(&flow, next);
        let whole_warp = beyond(&flow, divergent(32).filter(|&from| !guards(from)).collect());
        let in_wave: HashSet<_> = divergent(build.target.wave_size).collect();
        let parts = |from: &&usize| flow.successors[**from].iter().filter(|next| !ends(next)).count() > 1;
        let whole_wave = beyond(&flow, in_wave.iter().filter(parts).copied().collect());
        let sums = function.instructions().into_iter().filter(|instruction| instruction.is_sum());
        let mut uniform_terms: HashSet<_> = sums.flat_map(|sum| [(sum, 0), (sum, 1)]).collect();
        let terms = uniform_terms.iter().copied().collect();
        for term in (Lanes { count: 32, row_multiple: 1 }).find(function, &Parameters::default(), terms) {
            uniform_terms.remove(&term);
        }
        Self { whole_warp, whole_wave, full_wave: beyond(&flow, in_wave), uniform_terms, blocks: flow.blocks.clone() }
    }
}

fn is_end(flow: &Flow, block: usize) -> bool {
    flow.blocks[block].instructions().len() == 1
        && match flow.successors[block][..] {
            [next] => next > block && is_end(flow, next),
            _ => matches!(flow.terminator(block).opcode(), Some(Opcode::LLVMRet | Opcode::LLVMUnreachable)),
        }
}

/// The blocks on which the branches of these blocks have no say.
fn beyond<'c>(flow: &Flow<'c>, mut deciding: HashSet<usize>) -> HashSet<Block<'c>> {
    let (deciders, mut parted) = (flow.control_dependences(), HashSet::new());
    loop {
        let known = parted.len();
        for (at, deciders) in deciders.iter().enumerate() {
            if deciders.iter().any(|decider| deciding.contains(decider)) {
                parted.insert(at);
                deciding.insert(at);
            }
        }
        if parted.len() == known {
            return (0..flow.blocks.len()).filter(|at| !parted.contains(at)).map(|at| flow.blocks[at]).collect();
        }
    }
}
