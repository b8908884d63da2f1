//! WMMA and MFMA, with the layouts that AMD's matrix instruction calculator gives.

use half::{bf16, f16};

use crate::isa::action;
use crate::isa::operand::{Kind, Operand};
use crate::isa::syntax::Syntax;
use crate::machine::wave::Wave;
use crate::machine::{Action, Chip, Fault};

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Half,
    Brain,
    Single,
    Byte { is_signed: bool },
}

impl Element {
    fn bits(self) -> usize {
        match self {
            Self::Half | Self::Brain => 16,
            Self::Single => 32,
            Self::Byte { .. } => 8,
        }
    }

    /// The element at `index` in a lane's registers.
    fn read(self, wave: &Wave, operand: Operand, lane: usize, index: usize, flushes: bool) -> f64 {
        let bit = index * self.bits();
        let bits = word(wave, operand, lane, bit / 32, Kind::F32) >> (bit % 32);
        match self {
            Self::Half if flushes && bits & 0x7c00 == 0 => 0.,
            Self::Brain if flushes && bits & 0x7f80 == 0 => 0.,
            Self::Half => f16::from_bits(bits as u16).into(),
            Self::Brain => bf16::from_bits(bits as u16).into(),
            Self::Single => f32::from_bits(bits).into(),
            Self::Byte { is_signed: true } => (bits as i8).into(),
            Self::Byte { is_signed: false } => (bits as u8).into(),
        }
    }
}

fn word(wave: &Wave, operand: Operand, lane: usize, register: usize, kind: Kind) -> u32 {
    match (operand.vector(), operand.uniform(kind)) {
        (Some(first), _) => wave.vectors[first + register][lane],
        (_, constant) => constant.map_or(0, |constant| constant.read(wave) as u32),
    }
}

/// Where an instruction finds the factors of one result: the lane and the index of A's and of B's, for each `k`.
type Terms = Box<dyn Fn(usize, usize) -> Vec<[(usize, usize); 2]> + Send + Sync>;

pub fn decode(syntax: &Syntax, chip: Chip) -> Option<Action> {
    if syntax.name.starts_with("mfma_f64_4x4x4") {
        return doubles(syntax);
    }
    let is_wmma = syntax.name.starts_with("wmma_");
    syntax.allow_only(|modifier| if is_wmma { modifier == "neg_lo" } else { matches!(modifier, "cbsz" | "abid") })?;
    let byte = |index| Element::Byte { is_signed: !is_wmma || syntax.bit("neg_lo", index) == Some(true) };
    let rest = syntax.name[5..].split_once('_')?.1;
    let (shape, ending) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit() && letter != 'x')?);
    let elements = match ending.trim_start_matches("_16b").trim_start_matches('_') {
        "f16" if !syntax.has("neg_lo") => [Element::Half; 2],
        "bf16" | "bf16_1k" if !syntax.has("neg_lo") => [Element::Brain; 2],
        "f32" => [Element::Single; 2],
        "i8" | "iu8" => [byte(0), byte(1)],
        _ => return None,
    };
    let is_gfx11 = chip.version()[0] == 11;
    let (results, terms): (usize, Terms) = match (shape, is_wmma) {
        ("16x16x16", true) if is_gfx11 => (8, Box::new(gfx11_terms)),
        ("16x16x16", true) => (8, Box::new(move |lane, at| gfx12_terms(lane, at, elements[0].bits()))),
        ("16x16x4" | "16x16x16" | "16x16x32", false) if !syntax.has("cbsz") => {
            let run = shape[6..].parse::<usize>().ok()? / 4;
            let terms = move |lane: usize, at| {
                (0..4 * run).map(|k| [lane / 16 * 4 + at, lane % 16].map(|i| (k / run * 16 + i, k % run))).collect()
            };
            (4, Box::new(terms))
        }
        ("4x4x4" | "4x4x1", false) => {
            let (depth, group) = (if shape == "4x4x4" { 4 } else { 1 }, 1 << syntax.number_or("cbsz", 0)?);
            let chosen = syntax.number_or("abid", 0)? as usize;
            let terms = move |lane: usize, at| {
                (0..depth).map(|k| [((lane / 4 / group * group + chosen) * 4 + at, k), (lane, k)]).collect()
            };
            (4, Box::new(terms))
        }
        _ => return None,
    };
    let (destination, factors, sums) =
        (syntax.operand(0)?.vector()?, [syntax.operand(1)?, syntax.operand(2)?], syntax.operand(3)?);
    if syntax.operand(0)?.registers != results || !matches!(&syntax.name[5..8], "f32" | "i32") {
        return None;
    }
    let (is_integer, flushes) = (elements[0].bits() == 8, chip.name() == "gfx90a");
    action(move |wave, _| {
        let repeats = |operand: Operand| {
            let same =
                |lane, at| word(wave, operand, lane, at, Kind::B32) == word(wave, operand, lane + 16, at, Kind::B32);
            (0..16).all(|lane| (0..operand.registers).all(|at| same(lane, at)))
        };
        if is_wmma && (wave.exec() != u64::from(u32::MAX) || (is_gfx11 && !factors.into_iter().all(repeats))) {
            return Err(Fault::PartialMatrix.into());
        }
        // MFMA takes no notice of which lanes are active.
        let result = |at, lane| {
            let factor = |side: usize, (lane, index)| elements[side].read(wave, factors[side], lane, index, flushes);
            let products = terms(lane, at).into_iter().map(|[a, b]| factor(0, a) * factor(1, b));
            let first = word(wave, sums, lane, at, Kind::F32);
            match is_integer {
                true => first.wrapping_add(products.sum::<f64>() as i32 as u32),
                false => {
                    (products.fold(f32::from_bits(first).into(), |sum: f64, product| sum + product) as f32).to_bits()
                }
            }
        };
        let rows: Vec<Vec<_>> = (0..results).map(|at| (0..wave.lanes).map(|lane| result(at, lane)).collect()).collect();
        for (row, at) in rows.iter().zip(destination..) {
            wave.vectors[at][..row.len()].copy_from_slice(row);
        }
        Ok(())
    })
}

/// Four blocks of 4 by 4. Each product is fused with the sum, in the order of `k`.
fn doubles(syntax: &Syntax) -> Option<Action> {
    syntax.allow_only(|_| false)?;
    let destination = syntax.operand(0)?.vector()?;
    let [a, b, sums] = [syntax.operand(1)?, syntax.operand(2)?, syntax.operand(3)?];
    action(move |wave, _| {
        let read = |operand: Operand, lane: usize| {
            let joined =
                |first: usize| [0, 1].map(|at| u64::from(wave.vectors[first + at][lane]) << (32 * at)).iter().sum();
            let constant = operand.uniform(Kind::F64).map(|constant| constant.read(wave));
            f64::from_bits(operand.vector().map(joined).or(constant).unwrap_or(0))
        };
        let results: [f64; 64] = std::array::from_fn(|lane| {
            let step =
                |sum, k: usize| read(a, 16 * k + (lane & 12) + lane / 16).mul_add(read(b, 16 * k + lane % 16), sum);
            (0..4).fold(read(sums, lane), step)
        });
        for (lane, result) in results.into_iter().enumerate() {
            for at in 0..2 {
                wave.vectors[destination + at][lane] = (result.to_bits() >> (32 * at)) as u32;
            }
        }
        Ok(())
    })
}

fn gfx11_terms(lane: usize, register: usize) -> Vec<[(usize, usize); 2]> {
    (0..16).map(|k| [(2 * register + lane / 16, k), (lane % 16, k)]).collect()
}

fn gfx12_terms(lane: usize, register: usize, bits: usize) -> Vec<[(usize, usize); 2]> {
    let place = |k: usize| if bits == 8 { (k / 8, k % 8) } else { (k / 4 % 2, k / 8 * 4 + k % 4) };
    (0..16).map(place).map(|(half, at)| [lane / 16 * 8 + register, lane % 16].map(|i| (half * 16 + i, at))).collect()
}
