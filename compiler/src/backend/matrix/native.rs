//! Moves a function's products to a matrix unit, and keeps their operands in its layout for as long as it can.
//!
//! An operand in NVIDIA's layout gets a *twin* in AMD's: the result of a product, a load, a phi of twins, or else an
//! exchange between lanes. Only where something else still needs a result is it exchanged back.

use std::collections::{HashMap, HashSet};

use super::fields;
use super::folding::Folder;
use super::fragment::Fragment;
use super::piece::{self, Operand, Piece, uncast};
use super::product::{converted, without_negative_zero};
use super::spanning;
use super::unit::Unit;
use crate::backend::threads::Convergence;
use crate::backend::wave::Wave;
use crate::ir::matrix::{Layout, Operation};
use crate::ir::types::Type;
use crate::ir::{Ir, Term};
use crate::llvm::{Block, Opcode, Value};

#[derive(Clone)]
struct Twin<'a> {
    theirs: Operand<'a>,
    layout: Layout,
    /// A vector of its registers.
    value: Term<'a>,
}

struct Twins<'f, 'a> {
    folder: Folder<'f, 'a>,
    /// By their first register in NVIDIA's layout.
    known: HashMap<Value<'a>, Vec<Twin<'a>>>,
    /// The phis that lack their incoming values.
    unfinished: Vec<(Twin<'a>, bool)>,
    /// The accumulators, which replace what they stand for, each with its phi or the product that it comes before.
    sums: Vec<(Twin<'a>, Value<'a>)>,
}

/// `operations` has the function's calls of matrix operations.
pub fn run<'a>(wave: Wave<'a>, unit: Unit, convergence: &Convergence<'a>, operations: &HashMap<Value<'a>, &Operation>) {
    let instructions = convergence.blocks.iter().flat_map(|block| block.instructions());
    let calls: Vec<_> = instructions.filter(|call| operations.contains_key(call)).collect();
    let results = fields::separate(wave.ir, &calls);
    let folder = Folder { wave, operations, convergence, spans_wave: unit.spans_wave, distances: Default::default() };
    let mut twins = Twins { folder, known: HashMap::new(), unfinished: Vec::new(), sums: Vec::new() };
    let mut replaced = Vec::new();
    for &block in convergence.blocks.iter().filter(|block| !unit.is_cdna() || convergence.whole_wave.contains(block)) {
        let (instructions, mut pieces) = (block.instructions(), Vec::new());
        for &call in &instructions {
            if let Some(Operation::Product(product)) = operations.get(&call) {
                pieces.extend(Piece::cut(call, product, &results[&call]));
                replaced.push(call);
            }
        }
        if unit.is_cdna() && !pieces.is_empty() {
            // Or LLVM could move a store past this block, and so give the inactive lanes a register to keep.
            wave.ir.move_before(block.first_after_phis());
            wave.order_memory();
        }
        piece::join(pieces, &instructions).into_iter().for_each(|piece| twins.multiply(unit, piece));
    }
    twins.finish_phis();
    for &call in &calls {
        if matches!(operations[&call], Operation::Strided { stores: true, .. }) && twins.store(call).is_some() {
            call.erase();
        }
    }
    twins.replace(&replaced);
}

impl<'a> Twins<'_, 'a> {
    fn multiply(&mut self, unit: Unit, Piece { place, saturates, operands: [a, b, c, d] }: Piece<'a>) {
        let ir = self.folder.wave.ir;
        let [a_layout, b_layout, layout] = unit.layouts(a.layout.columns.length());
        let is_new = self.find(&c, &layout).is_none() && self.phi_block(&c).is_none();
        let twins = [(&a, a_layout, false), (&b, b_layout, false), (&c, layout.clone(), true)]
            .map(|(operand, layout, is_sum)| self.get(operand, layout, is_sum, place));
        ir.move_before(place);
        let [a, b, c] = twins.map(|twin| twin.fragment());
        let sums = if c.ty.is_float() {
            let first = converted(&c.elements(), c.ty, Type::F32);
            let first: Vec<_> = first.into_iter().map(|x| if is_new { without_negative_zero(x) } else { x }).collect();
            converted(&unit.multiply(a, b, &first), Type::F32, d.ty)
        } else if saturates {
            // The products alone cannot overflow.
            let products = unit.multiply(a, b, &[ir.int(32, 0); 8]);
            c.registers.iter().zip(products).map(|(sum, product)| sum.apply("llvm.sadd.sat", &[product])).collect()
        } else {
            unit.multiply(a, b, &c.registers)
        };
        let value = ir.vector(&Fragment::of_elements(layout.clone(), d.ty, &sums).registers);
        let twin = self.note(Twin { theirs: d, layout, value });
        self.sums.push((twin, place));
    }

    fn note(&mut self, twin: Twin<'a>) -> Twin<'a> {
        self.known.entry(twin.theirs.registers[0]).or_default().push(twin.clone());
        twin
    }

    fn find(&self, operand: &Operand<'a>, layout: &Layout) -> Option<Twin<'a>> {
        let candidates = self.known.get(&operand.registers[0])?;
        candidates.iter().find(|twin| twin.theirs == *operand && twin.layout == *layout).cloned()
    }

    /// The block, if these are its phis and the whole warp comes along one edge.
    fn phi_block(&self, operand: &Operand<'a>) -> Option<Block<'a>> {
        let first = Some(operand.registers[0]).filter(|first| first.opcode() == Some(Opcode::LLVMPHI))?;
        let are_phis = operand.registers.iter().all(|it| it.opcode() == first.opcode() && it.block() == first.block());
        let is_whole = |block| self.folder.convergence.whole_warp.contains(&block);
        (are_phis && is_whole(first.block()) && first.incoming().into_iter().all(|edge| is_whole(edge.1)))
            .then(|| first.block())
    }

    /// A twin that is ready before `place`, which the whole warp reaches.
    fn get(&mut self, operand: &Operand<'a>, layout: Layout, is_sum: bool, place: Value<'a>) -> Twin<'a> {
        if let Some(twin) = self.find(operand, &layout) {
            return twin;
        }
        let (wave, ir, theirs) = (self.folder.wave, self.folder.wave.ir, operand.clone());
        let count = layout.elements() * operand.ty.bits / 32;
        if self.phi_block(operand).is_some() {
            ir.move_before(operand.registers[0]);
            let twin = self.note(Twin { theirs, layout, value: ir.term(ir.phi(ir.context.int(32).vector(count))) });
            self.unfinished.push((twin.clone(), is_sum));
            self.sums.extend(is_sum.then(|| (twin.clone(), twin.value.value)));
            return twin;
        }
        if let Some(loaded) = self.folder.load(operand, &layout) {
            return self.note(Twin { theirs, layout, value: ir.vector(&loaded.registers) });
        }
        ir.move_before(place);
        let registers: Vec<_> = operand.registers.iter().map(|&it| ir.term(it).bitcast(ir.context.int(32))).collect();
        let fragment = Fragment { layout: operand.layout.clone(), ty: operand.ty, registers };
        let registers = match self.is_filled(operand) {
            true => vec![fragment.registers[0]; count as usize],
            false if self.folder.spans_wave => {
                spanning::swapped(wave, &fragment.rearranged(wave, layout.clone()).registers)
            }
            false => fragment.rearranged(wave, layout.clone()).registers,
        };
        // It is not noted, as it may not dominate another user. LLVM merges those that it can.
        Twin { theirs, layout, value: ir.vector(&registers) }
    }

    /// Whether all elements are one constant.
    fn is_filled(&self, operand: &Operand<'a>) -> bool {
        let (ir, first) = (self.folder.wave.ir, operand.registers[0]);
        let bits = (!first.is_instruction()).then(|| ir.term(first).bitcast(ir.context.int(32)).value.as_int());
        let repeats = |bits: u64| (bits as u32).rotate_left(operand.ty.bits) == bits as u32;
        bits.flatten().is_some_and(repeats) && operand.registers.iter().all(|&register| register == first)
    }

    /// Also follows accumulators into the phis that come after them, so that they are exchanged back after their loop.
    fn finish_phis(&mut self) {
        let mut followed = 0;
        loop {
            if let Some((twin, is_sum)) = self.unfinished.pop() {
                let mut done = HashMap::new();
                for (_, from) in twin.theirs.registers[0].incoming() {
                    let (operand, end) = (along(&twin.theirs, from), from.terminator().expect("it has one"));
                    let get = || self.get(&operand, twin.layout.clone(), is_sum, end).value.value;
                    twin.value.value.add_incoming(*done.entry(from).or_insert_with(get), from);
                }
            } else if let Some((twin, _)) = self.sums.get(followed).cloned() {
                followed += 1;
                for later in later_phis(self.folder.wave.ir, &twin.theirs) {
                    let is_free = |(_, from): (Value, Block<'a>)| {
                        let operand = along(&later, from);
                        self.is_filled(&operand) || self.find(&operand, &twin.layout).is_some()
                    };
                    if self.phi_block(&later).is_some() && later.registers[0].incoming().into_iter().all(is_free) {
                        self.get(&later, twin.layout.clone(), true, later.registers[0]);
                    }
                }
            } else {
                return;
            }
        }
    }

    fn store(&self, call: Value<'a>) -> Option<()> {
        let registers: Vec<_> = call.arguments()[2..].iter().copied().map(uncast).collect();
        let (twin, _) = self.sums.iter().find(|(twin, _)| twin.theirs.registers == registers)?;
        let is_distinct = registers.iter().collect::<HashSet<_>>().len() == registers.len();
        self.folder.wave.ir.move_before(call);
        is_distinct.then(|| self.folder.store(call, &twin.theirs, &twin.fragment()))?
    }

    /// Takes the old products and phis out, and gives what else uses their registers the twins' values.
    fn replace(self, products: &[Value<'a>]) {
        let (wave, ir) = (self.folder.wave, self.folder.wave.ir);
        let mut old: HashSet<_> = self.sums.iter().flat_map(|(twin, _)| twin.theirs.registers.clone()).collect();
        let is_needed = |&register: &Value<'a>, old: &HashSet<_>| {
            piece::users(register).iter().any(|user| !old.contains(user) && !products.contains(user))
        };
        let mut all = old.clone();
        for (Twin { theirs, layout, value }, place) in &self.sums {
            if !theirs.registers.iter().any(|register| all.contains(register) && is_needed(register, &old)) {
                continue;
            }
            ir.move_before(if place.opcode() == Some(Opcode::LLVMPHI) {
                place.block().first_after_phis()
            } else {
                *place
            });
            let ours = Fragment { layout: layout.clone(), ty: theirs.ty, registers: value.words() };
            let words = match self.folder.spans_wave {
                true => spanning::gathered(wave, ours, theirs.layout.clone()),
                false => ours.rearranged(wave, theirs.layout.clone()).registers,
            };
            for (register, word) in theirs.registers.iter().zip(words) {
                if all.remove(register) {
                    // A product may have moved past the casts of its result.
                    for user in piece::users(*register) {
                        for (operand, index) in user.operands().into_iter().zip(0..) {
                            if uncast(operand) == *register {
                                user.set_operand(index, word.bitcast(operand.ty()).value);
                            }
                        }
                    }
                }
            }
        }
        old.extend(products);
        old.iter().for_each(|value| value.replace_uses(value.ty().poison()));
        old.into_iter().for_each(Value::erase);
    }
}

impl<'a> Twin<'a> {
    fn fragment(&self) -> Fragment<'a> {
        Fragment { layout: self.layout.clone(), ty: self.theirs.ty, registers: self.value.words() }
    }
}

/// What an operand of phis is when control comes from a block.
fn along<'a>(phis: &Operand<'a>, from: Block<'a>) -> Operand<'a> {
    let value = |phi: &Value<'a>| phi.incoming().into_iter().find(|edge| edge.1 == from).map(|edge| uncast(edge.0));
    Operand { registers: phis.registers.iter().filter_map(value).collect(), ..phis.clone() }
}

/// The operands of phis that this one flows into.
fn later_phis<'a>(ir: Ir<'a>, operand: &Operand<'a>) -> Vec<Operand<'a>> {
    let phis = |register| piece::users(register).into_iter().filter(|user| user.opcode() == Some(Opcode::LLVMPHI));
    let beside = |first: Value<'a>| {
        // A register that is not used after its loop has no phi there yet.
        let make = |register: Value<'a>| {
            let [(_, from)] = first.incoming()[..] else { return None };
            ir.move_before(first);
            Some(ir.phi(register.ty())).inspect(|phi| phi.add_incoming(register, from))
        };
        let find = |&register| phis(register).find(|phi| phi.block() == first.block()).or_else(|| make(register));
        Some(Operand { registers: operand.registers.iter().map(find).collect::<Option<_>>()?, ..operand.clone() })
    };
    let mut blocks = HashSet::new();
    let firsts: Vec<_> =
        operand.registers.iter().flat_map(|&it| phis(it)).filter(|it| blocks.insert(it.block())).collect();
    firsts.into_iter().filter_map(beside).collect()
}
