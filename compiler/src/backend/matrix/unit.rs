//! AMD's matrix instructions, and the layouts in which they take a product with 16 rows and 16 columns.
//!
//! Each computes the transposed product, whose result is fewer exchanges away from NVIDIA's layout. The order of `k` is
//! free as long as both factors agree, so it is the one that gives a lane neighbours in memory.
//!
//! On CDNA the large instructions spread one matrix over 64 lanes, but the two warps of a wave have different ones. Where
//! no lane is missing, the wave computes one warp's product after the other's: see [`spanning`](super::spanning).
//! Elsewhere we use the instructions with 16 blocks of 4 by 4, each of which stays within four lanes.

use redrtc_core::target::Target;

use super::fragment::Fragment;
use super::product::{converted, without_8_bit_floats};
use crate::backend::bind::isa_version;
use crate::ir::matrix::{Arithmetic, INDEX, LANE, Layout, Product, TF32};
use crate::ir::types::{Kind, Type};
use crate::ir::{Ir, Term};
use crate::llvm;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Rdna3,
    Rdna4,
    /// Its 16-bit instructions flush subnormal numbers, so such factors are widened.
    Cdna2,
    Cdna3,
}

#[derive(Clone, Copy)]
pub struct Unit {
    family: Family,
    pub spans_wave: bool,
}

impl Unit {
    pub fn of(target: &Target) -> Option<Self> {
        let family = match isa_version(&target.processor) {
            9010 => Family::Cdna2,
            9402 | 9500 => Family::Cdna3,
            11000..11600 if target.wave_size == 32 => Family::Rdna3,
            12000..12100 if target.wave_size == 32 => Family::Rdna4,
            _ => return None,
        };
        Some(Self { family, spans_wave: false })
    }

    pub fn spanning_wave(self) -> Self {
        Self { spans_wave: true, ..self }
    }

    /// Such an instruction writes the registers of inactive lanes too.
    pub fn is_cdna(self) -> bool {
        matches!(self.family, Family::Cdna2 | Family::Cdna3)
    }

    pub fn takes(self, product: &Product) -> bool {
        let takes = |ty: Type| match product.arithmetic {
            Arithmetic::Single => ty != TF32 || self.is_cdna(),
            Arithmetic::Integer => ty.bits == 8,
            _ => false,
        };
        let size = product.d.layout.rows.length() * product.d.layout.columns.length();
        product.metadata.is_none() && size >= 128 && takes(product.a.ty) && takes(product.b.ty)
    }

    /// For A, B and the accumulator.
    pub fn layouts(self, depth: u32) -> [Layout; 3] {
        let whole = &INDEX[..depth.ilog2() as usize];
        if self.spans_wave {
            let (within, last) = (&whole[..whole.len() - 2], whole[whole.len() - 2]);
            let (depth, columns) = ([within, &[LANE[4], last]].concat(), [INDEX[0], LANE[4], INDEX[2], INDEX[1]]);
            return [
                Layout::new(&LANE[..4], &depth),
                Layout::new(&depth, &[0, 2, 3, 1]),
                Layout::new(&LANE[..4], &columns),
            ];
        }
        let halved = |lane| [&whole[..whole.len() - 1], &[lane]].concat();
        let (a_depth, b_depth, columns) = match self.family {
            Family::Rdna3 => (whole.to_vec(), whole.to_vec(), [1, 0, 2, 3]),
            Family::Rdna4 => (halved(LANE[4]), halved(LANE[4]), [0, 3, 1, 2]),
            Family::Cdna2 | Family::Cdna3 => (whole.to_vec(), halved(LANE[3]), [0, 4, 1, 2]),
        };
        let sums = Layout::new(&LANE[..4], &[INDEX[0], LANE[4], INDEX[1], INDEX[2]]);
        [Layout::new(&LANE[..4], &a_depth), Layout::new(&b_depth, &columns), sums]
    }

    /// Adds the product to eight sums of 32 bits.
    pub fn multiply<'a>(self, a: Fragment<'a>, b: Fragment<'a>, sums: &[Term<'a>]) -> Vec<Term<'a>> {
        let [a, b] = [a, b].map(|factor| self.widened(without_8_bit_floats(factor)));
        if self.is_cdna() { self.by_signs(&a, &b, sums) } else { self.at_once(&a, &b, sums) }
    }

    fn widened(self, factor: Fragment) -> Fragment {
        let singles = match factor.ty {
            Type::F16 | Type::BF16 if self.family == Family::Cdna2 => {
                converted(&factor.elements(), factor.ty, Type::F32)
            }
            // The bits that tf32 lacks are ignored, not rounded.
            TF32 => factor.registers.iter().map(|&element| element & 0xffff_e000).collect(),
            _ => return factor,
        };
        Fragment::of_elements(factor.layout, Type::F32, &singles)
    }

    fn at_once<'a>(self, a: &Fragment<'a>, b: &Fragment<'a>, sums: &[Term<'a>]) -> Vec<Term<'a>> {
        let ir = sums[0].ir;
        let registers = a.ty.bits as usize / if self.family == Family::Rdna3 { 2 } else { 4 };
        let mut sums = operand(sums, sum_type(ir, a.ty));
        for (x, y) in b.registers.chunks(registers).zip(a.registers.chunks(registers)) {
            let padded = |part: &[Term<'a>]| [part, &vec![ir.int(32, 0); registers - part.len()]].concat();
            let [x, y] = [x, y].map(|part| operand(&padded(part), factor_type(ir, a.ty)).value);
            let [x_is_signed, y_is_signed] = [b.ty, a.ty].map(|ty| ir.flag(ty.is_signed()).value);
            let (name, arguments) = match a.ty {
                Type::F16 => ("f32.16x16x16.f16", vec![x, y, sums.value]),
                Type::BF16 => ("f32.16x16x16.bf16", vec![x, y, sums.value]),
                _ => ("i32.16x16x16.iu8", vec![x_is_signed, x, y_is_signed, y, sums.value, ir.flag(false).value]),
            };
            sums = ir.term(ir.intrinsic(&format!("llvm.amdgcn.wmma.{name}"), &[sums.value.ty(), x.ty()], &arguments));
        }
        sums.words()
    }

    /// MFMA takes bytes as signed. An unsigned one is its seven low bits, less its top bit as a signed byte.
    fn by_signs<'a>(self, a: &Fragment<'a>, b: &Fragment<'a>, sums: &[Term<'a>]) -> Vec<Term<'a>> {
        let is_unsigned = |factor: &Fragment| !factor.ty.is_float() && !factor.ty.is_signed();
        let Some(side) = [a, b].into_iter().position(is_unsigned) else {
            return if self.spans_wave { self.in_turn(a, b, sums) } else { in_blocks(a, b, sums) };
        };
        let with_bits = |mask: u64, sums: &[Term<'a>]| {
            let Fragment { layout, registers, .. } = [a, b][side];
            let registers = registers.iter().map(|&register| register & mask).collect();
            let part = Fragment { layout: layout.clone(), ty: Type::new(Kind::Signed, 8), registers };
            if side == 0 { self.by_signs(&part, b, sums) } else { self.by_signs(a, &part, sums) }
        };
        let top = with_bits(0x8080_8080, &vec![sums[0].like(0); sums.len()]);
        with_bits(0x7f7f_7f7f, sums).into_iter().zip(top).map(|(low, top)| low - top).collect()
    }

    /// The first half of the registers holds the first warp's matrices.
    fn in_turn<'a>(self, a: &Fragment<'a>, b: &Fragment<'a>, sums: &[Term<'a>]) -> Vec<Term<'a>> {
        let (ir, half) = (sums[0].ir, a.registers.len() / 2);
        let (name, registers, element) = match a.ty {
            Type::F16 => ("f32.16x16x16f16", 2, factor_type(ir, a.ty)),
            Type::BF16 => ("f32.16x16x16bf16.1k", 2, factor_type(ir, a.ty)),
            Type::F32 => ("f32.16x16x4f32", 1, factor_type(ir, a.ty)),
            _ if self.family == Family::Cdna2 => ("i32.16x16x16i8", 1, factor_type(ir, a.ty)),
            _ => ("i32.16x16x32.i8", 2, (ir.context.int(64), 64)),
        };
        let of_warp = |((a_part, b_part), sums): ((&[Term<'a>], &[Term<'a>]), _)| {
            let (mut sums, zero) = (operand(sums, sum_type(ir, a.ty)), ir.int(32, 0));
            for (x, y) in b_part.chunks(registers).zip(a_part.chunks(registers)) {
                let [x, y] = [x, y].map(|part| operand(&[part, &vec![zero; registers - part.len()]].concat(), element));
                sums = ir.primitive(&format!("llvm.amdgcn.mfma.{name}"), &[x, y, sums, zero, zero, zero]);
            }
            sums.words()
        };
        a.registers.chunks(half).zip(b.registers.chunks(half)).zip(sums.chunks(4)).flat_map(of_warp).collect()
    }
}

/// Each group of 16 lanes takes B from one of its four blocks: for one half of its columns and one half of `k`.
fn in_blocks<'a>(a: &Fragment<'a>, b: &Fragment<'a>, sums: &[Term<'a>]) -> Vec<Term<'a>> {
    let ir = sums[0].ir;
    let (name, registers) = match a.ty {
        Type::F16 => ("f32.4x4x4f16", 2),
        Type::BF16 => ("f32.4x4x4bf16.1k", 2),
        Type::F32 => ("f32.4x4x1f32", 1),
        _ => ("i32.4x4x4i8", 1),
    };
    let mut halves: Vec<_> = sums.chunks(4).map(|half| operand(half, sum_type(ir, a.ty))).collect();
    for (a_part, upper) in a.registers.chunks(b.registers.len()).zip([0, 2]) {
        for (x, y) in b.registers.chunks(registers).zip(a_part.chunks(registers)) {
            let [x, y] = [x, y].map(|part| operand(part, factor_type(ir, a.ty)));
            for (half, block) in halves.iter_mut().zip(upper..) {
                let [group, block, pattern] = [2, block, 0].map(|number| ir.int(32, number));
                *half = ir.primitive(&format!("llvm.amdgcn.mfma.{name}"), &[x, y, *half, group, block, pattern]);
            }
        }
    }
    halves.into_iter().flat_map(Term::words).collect()
}

fn factor_type(ir: Ir, ty: Type) -> (llvm::Type, u32) {
    match ty {
        Type::F16 | Type::F32 => (ir.float_type(ty), ty.bits),
        Type::BF16 => (ir.context.int(16), 16),
        _ => (ir.context.int(32), 32),
    }
}

fn sum_type(ir: Ir, factor: Type) -> (llvm::Type, u32) {
    factor_type(ir, if factor.is_float() { Type::F32 } else { Type::S32 })
}

/// Registers as a vector of these elements, or as a single one.
fn operand<'a>(registers: &[Term<'a>], (element, bits): (llvm::Type<'a>, u32)) -> Term<'a> {
    let count = registers.len() as u32 * 32 / bits;
    registers[0].ir.vector(registers).bitcast(if count == 1 { element } else { element.vector(count) })
}
