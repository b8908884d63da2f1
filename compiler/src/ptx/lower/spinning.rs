//! Finds the branches that close a polling loop.
//!
//! NVIDIA's compiler gives such a loop and the loop around it one label. LLVM would make them one loop, in which the
//! back end no longer sees that lanes wait for each other. So the inner loop gets a head of its own.

use std::collections::HashMap;

use crate::ptx::syntax::{Operand, Statement, StatementKind};

/// Lanes must reach these together, so a loop that holds one keeps its shape.
const COLLECTIVE: &str = "bar barrier shfl vote match redux activemask elect call mma wmma ldmatrix stmatrix movmatrix";
const POLLING_LOADS: [&str; 3] = ["volatile", "relaxed", "acquire"];

/// For the position of each label that starts a polling loop, that of the first branch back to it.
pub fn polling_loops(statements: &[Statement]) -> HashMap<usize, usize> {
    let (mut loops, mut labels, mut last_poll) = (HashMap::new(), HashMap::new(), 0);
    for (position, statement) in statements.iter().enumerate() {
        match &statement.kind {
            StatementKind::Label(name) => _ = labels.insert(*name, position),
            StatementKind::Instruction(instruction) => match (instruction.opcode, &instruction.operands[..]) {
                ("bra", [Operand::Name(name)]) => {
                    loops.extend(labels.remove(name).filter(|&start| start < last_poll).map(|start| (start, position)));
                }
                ("atom" | "mbarrier", _) => last_poll = position,
                ("ld", _) if POLLING_LOADS.iter().any(|word| instruction.modifiers.contains(word)) => {
                    last_poll = position
                }
                (opcode, _) if COLLECTIVE.split(' ').any(|name| name == opcode) => labels.clear(),
                _ => {}
            },
            _ => {}
        }
    }
    loops
}
