//! Loads and stores a matrix in AMD's layout directly, in place of an access in NVIDIA's and an exchange between lanes.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use super::fragment::Fragment;
use super::piece::Operand;
use crate::backend::threads::Convergence;
use crate::backend::wave::Wave;
use crate::ir::Term;
use crate::ir::matrix::{self, LANE_BITS, Layout, Operation, per_register};
use crate::llvm::{Opcode, Place, Value, space};

/// The most that one instruction moves.
const WIDEST_BYTES: u32 = 16;
/// How far an address is followed through a loop.
const MOST_STEPS: usize = 32;

/// Where an element is: in the memory of which call, in which row, and at which byte of it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Spot<'a> {
    call: Value<'a>,
    row: u32,
    byte: u32,
}

pub struct Folder<'f, 'a> {
    pub wave: Wave<'a>,
    pub operations: &'f HashMap<Value<'a>, &'f Operation>,
    pub convergence: &'f Convergence<'a>,
    /// See [`spanning`](super::spanning).
    pub spans_wave: bool,
    pub distances: RefCell<HashMap<Value<'a>, Term<'a>>>,
}

impl<'a> Folder<'_, 'a> {
    /// Loads the operand again, if all of it comes from loads.
    pub fn load(&self, operand: &Operand<'a>, layout: &Layout) -> Option<Fragment<'a>> {
        let source = |register: &Value<'a>| Some((register.extracted_field()?, register.operand(0)));
        let sources: Vec<_> = operand.registers.iter().map(source).collect::<Option<_>>()?;
        let (runs, bytes) = self.runs(operand, layout, &sources)?;
        let ir = self.wave.ir;
        let place = last_together(sources.iter().map(|source| source.1).collect())?;
        ir.move_before(place);
        let addresses = self.addresses(&runs, place)?;
        let ty = if bytes > 4 { ir.context.int(32).vector(bytes / 4) } else { ir.context.int(bytes * 8) };
        self.wave.order_memory();
        let parts: Vec<_> = addresses.into_iter().map(|address| ir.term(ir.load(ty, address).aligned(bytes))).collect();
        self.wave.order_memory();
        let registers = match bytes {
            4.. => parts.into_iter().flat_map(Term::words).collect(),
            _ => parts.chunks(4 / bytes as usize).map(|parts| ir.join(parts)).collect(),
        };
        Some(Fragment { layout: layout.clone(), ty: operand.ty, registers })
    }

    /// Does what `call` does with the operand, from the same matrix in another layout.
    pub fn store(&self, call: Value<'a>, operand: &Operand<'a>, ours: &Fragment<'a>) -> Option<()> {
        let targets: Vec<_> = (0..operand.registers.len() as u32).map(|field| (field, call)).collect();
        let (runs, bytes) = self.runs(operand, &ours.layout, &targets)?;
        let ir = self.wave.ir;
        ir.move_before(call);
        let addresses = self.addresses(&runs, call)?;
        let parts: Vec<_> = match bytes {
            4.. => ours.registers.chunks(bytes as usize / 4).map(|words| ir.vector(words)).collect(),
            _ => ours.registers.iter().flat_map(|register| register.split(bytes * 8)).collect(),
        };
        self.wave.order_memory();
        for (part, address) in parts.into_iter().zip(addresses) {
            ir.store(part.value, address).aligned(bytes);
        }
        self.wave.order_memory();
        Some(())
    }

    /// For each run of neighbours in `layout`, where each lane's starts; and the bytes of a run.
    /// `sources` has the field and the call of each register.
    fn runs(
        &self,
        operand: &Operand<'a>,
        layout: &Layout,
        sources: &[(u32, Value<'a>)],
    ) -> Option<(Vec<Vec<Spot<'a>>>, u32)> {
        let (size, per_register) = (operand.ty.bits / 8, per_register(operand.ty));
        let spot = |slot: u32| {
            let theirs = operand.layout.slot(layout.rows.position(slot), layout.columns.position(slot));
            let (lane, index) = (theirs % 32, theirs >> LANE_BITS);
            let (field, call) = sources[(index / per_register) as usize];
            self.spot(call, lane, field, index % per_register * size, size)
        };
        let in_lanes = |index: u32| (0..32).map(|lane| spot(index << LANE_BITS | lane)).collect::<Option<Vec<_>>>();
        let spots: Vec<_> = (0..layout.elements()).map(in_lanes).collect::<Option<_>>()?;
        let is_run = |run: &[Vec<Spot>]| {
            let follows = |(spot, first): (&Spot, &Spot), index| {
                first.byte % (run.len() as u32 * size) == 0
                    && *spot == Spot { byte: first.byte + index * size, ..*first }
            };
            run.iter().zip(0..).all(|(lanes, index)| lanes.iter().zip(&run[0]).all(|pair| follows(pair, index)))
        };
        let mut lengths = [16, 8, 4, 2, 1].into_iter().filter(|length| length * size <= WIDEST_BYTES);
        let most = layout.elements() >> u32::from(self.spans_wave);
        let length = lengths.find(|&length| length <= most && spots.chunks(length as usize).all(is_run))?;
        Some((spots.into_iter().step_by(length as usize).collect(), length * size))
    }

    /// Where a call finds `size` bytes of a lane's register.
    fn spot(&self, call: Value<'a>, lane: u32, field: u32, byte: u32, size: u32) -> Option<Spot<'a>> {
        let (layout, bits, index, first_row) = match self.operations.get(&call)? {
            Operation::Strided { matrix, .. } if matrix.ty.bits / 8 == size => {
                let index = field * per_register(matrix.ty) + byte / size;
                (matrix.layout.clone(), matrix.ty.bits, index % matrix.layout.elements(), 0)
            }
            Operation::Tiles { transposes: false, .. } => (Layout::tile(), 16, byte / 2, field * 8),
            Operation::Tiles { .. } if size <= 2 => (Layout::tile().transposed(), 16, byte / 2, field * 8),
            _ => return None,
        };
        let (slot, unit) = (index << LANE_BITS | lane, bits / 8);
        let byte = layout.columns.position(slot) * unit + byte % unit;
        Some(Spot { call, row: first_row + layout.rows.position(slot), byte })
    }

    /// Writes before `place`.
    fn addresses(&self, runs: &[Vec<Spot<'a>>], place: Value<'a>) -> Option<Vec<Value<'a>>> {
        if !self.spans_wave {
            return runs.iter().map(|run| self.address(run, None, place)).collect();
        }
        let (low, high) = runs.split_at(runs.len() / 2);
        let in_wave: Vec<_> = low.iter().zip(high).map(|(low, high)| [&low[..], high].concat()).collect();
        let both =
            [0, 1].into_iter().flat_map(|warp| in_wave.iter().map(move |run| self.address(run, Some(warp), place)));
        self.convergence.full_wave.contains(&place.block()).then(|| both.collect())?
    }

    /// In the matrix of that warp of the wave, or else in the lane's own.
    fn address(&self, lanes: &[Spot<'a>], warp: Option<u32>, place: Value<'a>) -> Option<Value<'a>> {
        let (ir, first) = (self.wave.ir, lanes[0].call);
        let table = |of: &dyn Fn(&Spot) -> u32| self.by_lane(&lanes.iter().map(of).collect::<Vec<_>>());
        let (row, byte) = (table(&|spot| spot.row)?, table(&|spot| spot.byte)?);
        let own_rows = warp.is_none() && lanes.iter().zip(0..).all(|(spot, lane)| spot.row == lane);
        let in_call = |call: Value<'a>| match self.operations[&call] {
            Operation::Strided { matrix, .. } => {
                let [start, stride] = [0, 1].map(|index| self.of_warp(call.operand(index), warp, place));
                let row_bytes = ir.term(stride).resize(64) * u64::from(matrix.ty.bits / 8);
                ir.offset(start, (row.resize(64) * row_bytes + byte.resize(64)).value)
            }
            _ if own_rows => ir.offset(call.operand(0), byte.value),
            _ => {
                let rows: Vec<_> = lanes.iter().map(|spot| spot.row).collect();
                ir.offset(self.given_by(call, &rows, warp, place), byte.value)
            }
        };
        let Some(second) = lanes.iter().map(|spot| spot.call).find(|&call| call != first) else {
            return Some(in_call(first));
        };
        let are_two = lanes.iter().all(|spot| [first, second].contains(&spot.call));
        let is_second = table(&|spot| (spot.call != first).into())?.equals(1).value;
        (are_two && first.operand(0).ty() == second.operand(0).ty())
            .then(|| ir.select(is_second, in_call(second), in_call(first)))
    }

    /// The address that other lanes give to `ldmatrix`. What all lanes add to it is added after the exchange, so that one
    /// exchange serves many loads, and it happens outside the loop if the rest is known there.
    fn given_by(&self, call: Value<'a>, lanes: &[u32], warp: Option<u32>, place: Value<'a>) -> Value<'a> {
        let ir = self.wave.ir;
        let word = |it: Value<'a>| if it.ty().space().is_some() { ir.address_bits(it) } else { ir.term(it) }.resize(32);
        let (own, shared) = self.terms(call.operand(0));
        self.move_towards(own, place);
        let first_lane = warp.map_or_else(|| self.wave.first_lane(), |warp| ir.int(32, (32 * warp).into()));
        let source = first_lane | self.by_lane(lanes).expect("the caller has tried it");
        let start = ir.int_to_ptr(self.wave.read_in_wave(word(own), source).value, call.operand(0).ty());
        ir.move_before(place);
        // What a loop changes comes last, so that the rest can leave it.
        let (mut address, mut steps) = (start, Vec::new());
        for term in shared {
            let origin = warp.and_then(|_| self.origin(term));
            address = ir.offset(address, word(self.of_warp(origin.unwrap_or(term), warp, place)).value);
            steps.extend(origin.map(|origin| self.distance(term, origin)));
            ir.move_before(place);
        }
        steps.into_iter().fold(address, |address, step| ir.offset(address, step.value))
    }

    /// How far a value is from its [`Self::origin`]. That is the same for the whole wave, so the scalar unit computes it.
    fn distance(&self, value: Value<'a>, origin: Value<'a>) -> Term<'a> {
        let ir = self.wave.ir;
        if let Some(&known) = self.distances.borrow().get(&value) {
            return known;
        }
        let note = |distance| *self.distances.borrow_mut().entry(value).or_insert(distance);
        if value == origin {
            return ir.int(32, 0);
        }
        if value.opcode() != Some(Opcode::LLVMPHI) {
            let earlier = self.distance(value.operand(0), origin);
            ir.move_before(value);
            return note(earlier + ir.term(value.operand(1)).resize(32));
        }
        ir.move_before(value);
        let phi = note(ir.term(ir.phi(ir.context.int(32))));
        value
            .incoming()
            .into_iter()
            .for_each(|(part, from)| phi.value.add_incoming(self.distance(part, origin).value, from));
        phi
    }

    /// The one value from which a loop gets this one by adding constants, the same for both warps.
    fn origin(&self, value: Value<'a>) -> Option<Value<'a>> {
        let (mut pending, mut seen, mut origins, mut has_phi) = (vec![value], HashSet::new(), Vec::new(), false);
        let is_full = |block| self.convergence.full_wave.contains(&block);
        while let Some(next) = pending.pop().filter(|_| seen.len() < MOST_STEPS) {
            match next.opcode() {
                _ if !seen.insert(next) => {}
                Some(Opcode::LLVMPHI) if next.incoming().into_iter().all(|edge| is_full(edge.1)) => {
                    has_phi = true;
                    pending.extend(next.operands());
                }
                _ if next.is_sum()
                    && next.operand(1).as_int().is_some()
                    && next.operand(1).ty().int_bits() >= Some(32) =>
                {
                    pending.push(next.operand(0))
                }
                _ => origins.push(next),
            }
        }
        // One in the first block is computed once, and before any use.
        let is_early =
            |origin: &Value| !origin.is_instruction() || origin.block() == origin.block().function().entry_block();
        let [origin] = origins[..] else { return None };
        Some(origin).filter(|origin| has_phi && seen.len() < MOST_STEPS && is_early(origin))
    }

    /// What a value that is the same for a whole warp is in that one. Constant offsets and the address space stay in sight.
    fn of_warp(&self, value: Value<'a>, warp: Option<u32>, place: Value<'a>) -> Value<'a> {
        let ir = self.wave.ir;
        let Some(number) = warp.filter(|_| value.is_instruction()) else { return value };
        if value.opcode() == Some(Opcode::LLVMAddrSpaceCast) {
            return ir.cast(Opcode::LLVMAddrSpaceCast, self.of_warp(value.operand(0), warp, place), value.ty());
        }
        if value.is_sum() && value.ty().space().is_some() && value.operand(1).as_int().is_some() {
            return ir.offset(self.of_warp(value.operand(0), warp, place), value.operand(1));
        }
        self.move_towards(value, place);
        let read = ir.term(value).apply("llvm.amdgcn.readlane", &[ir.int(32, (32 * number).into())]);
        ir.move_before(place);
        read.value
    }

    /// Continues in the block that computes a value, if that is an earlier one in which lanes can exchange it.
    fn move_towards(&self, value: Value<'a>, place: Value<'a>) {
        if value.is_instruction()
            && value.block() != place.block()
            && self.convergence.whole_warp.contains(&value.block())
        {
            self.wave.ir.move_before(value.block().terminator().expect("a finished block has one"));
        }
    }

    /// Splits an address in shared memory, as a pointer or an integer, into a lane's own term and those of all lanes.
    fn terms(&self, address: Value<'a>) -> (Value<'a>, Vec<Value<'a>>) {
        let is_of_shared =
            || address.operand(0).ty().space() == Some(space::SHARED) && address.ty().int_bits() >= Some(32);
        if address.opcode() == Some(Opcode::LLVMIntToPtr)
            || address.opcode() == Some(Opcode::LLVMPtrToInt) && is_of_shared()
        {
            return self.terms(address.operand(0));
        }
        let is_word = |value: Value| value.ty().int_bits().is_none_or(|bits| bits >= 32);
        let is_shared = |&side: &u32| {
            address.operand(side).as_int().is_some() || self.convergence.uniform_terms.contains(&(address, side))
        };
        let splits = address.is_sum() && is_word(address.operand(1));
        let Some(side) = [1, 0].into_iter().filter(|_| splits).find(is_shared) else { return (address, Vec::new()) };
        let (own, mut shared) = self.terms(address.operand(1 - side));
        shared.push(address.operand(side));
        (own, shared)
    }

    /// This lane's entry of a table, if each bit of the lane's number adds a fixed amount.
    fn by_lane(&self, table: &[u32]) -> Option<Term<'a>> {
        let lane_bits = table.len().ilog2();
        let weights: Vec<_> = (0..lane_bits).map(|bit| table[1 << bit].wrapping_sub(table[0])).collect();
        let entry = |lane: u32| {
            (0..lane_bits).fold(table[0], |sum, bit| sum.wrapping_add((lane >> bit & 1) * weights[bit as usize]))
        };
        if !(0..1 << lane_bits).map(entry).eq(table.iter().copied()) {
            return None;
        }
        let (lane, bits): (_, Vec<u32>) = (self.wave.own_lane(), (0..lane_bits).collect());
        let groups = bits.chunk_by(|&low, &high| weights[low as usize].wrapping_mul(2) == weights[high as usize]);
        let parts = groups.map(|group| {
            ((lane >> u64::from(group[0])) & ((1 << group.len()) - 1)) * u64::from(weights[group[0] as usize])
        });
        parts.reduce(|sum, part| sum + part).map(|sum| sum + u64::from(table[0]))
    }
}

/// The last of these calls, if they are in one block and nothing between them could change memory.
fn last_together(mut calls: HashSet<Value>) -> Option<Value> {
    let (count, block) = (calls.len(), calls.iter().next()?.block());
    for instruction in block.instructions() {
        if calls.remove(&instruction) && calls.is_empty() {
            return Some(instruction);
        }
        if calls.len() < count && may_write(instruction) {
            break;
        }
    }
    None
}

pub fn may_write(instruction: Value) -> bool {
    use Opcode::*;
    match instruction.callee() {
        Some(callee) if callee.is_function() && matrix::is_operation(callee) => instruction.ty().is_void(),
        Some(callee) => !callee.is_function() || !callee.has_attribute(Place::Function, "speculatable"),
        None => matches!(instruction.opcode(), Some(LLVMStore | LLVMAtomicRMW | LLVMAtomicCmpXchg | LLVMFence)),
    }
}
