//! Data-parallel primitives: the modifiers that take an instruction's first operand from another lane.

use super::operation::Rows;
use crate::isa::syntax::{Syntax, parse_integer};
use crate::machine::wave::lanes_of;

/// Gives the lane that `lane` reads, if any, from the modifier's number.
type Pattern = fn(lane: usize, number: usize) -> Option<usize>;

const PATTERNS: &[(&str, Pattern)] = &[
    ("row_shl", |lane, by| (lane % 16 + by < 16).then_some(lane + by)),
    ("row_shr", |lane, by| (lane % 16 >= by).then(|| lane - by)),
    ("row_ror", |lane, by| Some((lane & !15) + (lane + 16 - by) % 16)),
    ("row_mirror", |lane, _| Some(lane ^ 15)),
    ("row_half_mirror", |lane, _| Some(lane ^ 7)),
    ("row_share", |lane, chosen| Some(lane & !15 | chosen)),
    ("row_newbcast", |lane, chosen| Some(lane & !15 | chosen)),
    ("row_xmask", |lane, mask| Some(lane ^ mask)),
    ("row_bcast", |lane, last| if last == 15 { (lane & !15).checked_sub(1) } else { (lane > 31).then_some(31) }),
    ("wave_shl", |lane, _| (lane < 63).then_some(lane + 1)),
    ("wave_shr", |lane, _| lane.checked_sub(1)),
    ("wave_rol", |lane, _| Some((lane + 1) % 64)),
    ("wave_ror", |lane, _| Some((lane + 63) % 64)),
];

pub fn is_modifier(name: &str) -> bool {
    matches!(name, "quad_perm" | "dpp8" | "row_mask" | "bank_mask" | "bound_ctrl" | "fi")
        || PATTERNS.iter().any(|pattern| pattern.0 == name)
}

pub struct Dpp {
    sources: [Option<u8>; 64],
    /// The lanes that the row and bank masks let through.
    enabled: u64,
    reads_inactive: bool,
    /// A lane without a source reads zero, instead of keeping its old result.
    reads_zero: bool,
}

impl Dpp {
    /// `None` if the instruction has no such modifier.
    pub fn parse(syntax: &Syntax, lanes: usize) -> Option<Self> {
        let sources: [Option<usize>; 64] = match ["quad_perm", "dpp8"].into_iter().find(|name| syntax.has(name)) {
            Some(name) => {
                let group = syntax.list(name);
                std::array::from_fn(|lane| Some(lane - lane % group.len() + usize::from(group[lane % group.len()])))
            }
            None => {
                let (name, pattern) = PATTERNS.iter().find(|pattern| syntax.has(pattern.0))?;
                let number = parse_integer(syntax.modifier(name)?).unwrap_or(0) as usize;
                std::array::from_fn(|lane| pattern(lane, number))
            }
        };
        let (rows, banks) = (syntax.number_or("row_mask", 15)?, syntax.number_or("bank_mask", 15)?);
        let enabled = (0..lanes).filter(|lane| rows >> (lane / 16) & banks >> (lane / 4 % 4) & 1 == 1);
        Some(Dpp {
            sources: sources.map(|source| source.map(|lane| lane as u8)),
            enabled: enabled.map(|lane| 1u64 << lane).sum(),
            reads_inactive: syntax.has("fi"),
            reads_zero: syntax.has("bound_ctrl") || syntax.has("dpp8"),
        })
    }

    /// Moves the values between lanes, and gives the lanes that take a result.
    pub fn permute(&self, rows: &mut Rows, exec: u64) -> u64 {
        let old = *rows;
        let mut written = exec & self.enabled;
        for lane in lanes_of(written) {
            let source = self.sources[lane].filter(|source| self.reads_inactive || exec >> source & 1 == 1);
            for (row, old) in rows.iter_mut().zip(&old) {
                row[lane] = source.map_or(0, |source| old[usize::from(source)]);
            }
            if source.is_none() && !self.reads_zero {
                written &= !(1 << lane);
            }
        }
        written
    }
}
