//! A function's control flow: its loops, and an order of its blocks.

use std::collections::{HashMap, HashSet};

use crate::llvm::{Block, Value};

pub struct Loop<'c> {
    pub header: Block<'c>,
    pub body: HashSet<Block<'c>>,
}

pub struct Flow<'c> {
    /// Only a loop's way back to its header leads to an earlier block, and the blocks of a loop are together.
    pub blocks: Vec<Block<'c>>,
    /// Each comes before those inside it.
    pub loops: Vec<Loop<'c>>,
    predecessors: HashMap<Block<'c>, Vec<Block<'c>>>,
}

impl<'c> Loop<'c> {
    pub fn instructions(&self) -> impl Iterator<Item = Value<'c>> {
        self.body.iter().flat_map(|block| block.instructions())
    }

    pub fn computes(&self, value: Value<'c>) -> bool {
        value.is_instruction() && self.body.contains(&value.block())
    }
}

impl<'c> Flow<'c> {
    /// `None` if a loop has several entries.
    pub fn of(function: Value<'c>) -> Option<Self> {
        let blocks = reverse_postorder(function.entry_block());
        let rank: HashMap<_, _> = blocks.iter().copied().zip(0..).collect();
        let mut flow = Self { blocks, loops: Vec::new(), predecessors: HashMap::new() };
        for &block in &flow.blocks {
            block.successors().into_iter().for_each(|next| flow.predecessors.entry(next).or_default().push(block));
        }
        for &header in &flow.blocks {
            let latches: Vec<_> = flow.before(header).filter(|latch| rank[latch] >= rank[&header]).collect();
            if !latches.is_empty() {
                let body = reach(latches, |block| flow.before(block).filter(|_| block != header).collect());
                if body.contains(&function.entry_block()) {
                    return None;
                }
                flow.loops.push(Loop { header, body });
            }
        }
        flow.blocks.sort_by_cached_key(|block| {
            let around = flow.loops.iter().filter(|cycle| cycle.body.contains(block));
            around.map(|cycle| rank[&cycle.header]).chain([rank[block]]).collect::<Vec<usize>>()
        });
        Some(flow)
    }

    pub fn before(&self, block: Block<'c>) -> impl Iterator<Item = Block<'c>> {
        self.predecessors.get(&block).into_iter().flatten().copied()
    }
}

/// `starts`, and all that `next` leads to from them.
pub fn reach<T: Copy + Eq + std::hash::Hash>(mut starts: Vec<T>, next: impl Fn(T) -> Vec<T>) -> HashSet<T> {
    let mut seen = HashSet::new();
    while let Some(item) = starts.pop() {
        if seen.insert(item) {
            starts.extend(next(item));
        }
    }
    seen
}

fn reverse_postorder(entry: Block) -> Vec<Block> {
    let (mut order, mut seen, mut path) = (Vec::new(), HashSet::from([entry]), vec![(entry, entry.successors())]);
    while let Some((block, unvisited)) = path.last_mut() {
        match unvisited.pop() {
            Some(next) if seen.insert(next) => path.push((next, next.successors())),
            Some(_) => {}
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}
