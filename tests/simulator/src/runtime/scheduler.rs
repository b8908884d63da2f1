//! Runs a grid. Blocks run one after another, and their waves in turns.
//!
//! A block that waits for a later one would never end that way, so while no block ends, more are made resident, up to
//! what the device holds. A cooperative launch starts with all of them.

use super::launch::Shape;
use crate::code::{Kernel, Program};
use crate::machine::allocation::AddressSpace;
use crate::machine::memory::Memory;
use crate::machine::wave::{ACCUMULATORS, EXEC, Wave};
use crate::machine::{Fault, Stop, fill_with_garbage};
use std::sync::atomic::{AtomicU64, Ordering};

/// Instructions in a wave's turn. A prime, so that a spin loop is not always interrupted at the same place.
const TURN: u64 = 997;
/// Rounds of turns without a block ending, after which another block starts.
const PATIENCE: usize = 64;

/// Instructions executed by all waves since the library was loaded.
pub static INSTRUCTION_COUNT: AtomicU64 = AtomicU64::new(0);

pub struct Dispatch<'a> {
    pub program: &'a Program,
    pub kernel: &'a Kernel,
    pub lanes: usize,
    pub shape: Shape,
    pub capacity: usize,
    pub lds_bytes: usize,
    /// For each lane.
    pub scratch_bytes: usize,
    pub packet: u64,
    pub queue: u64,
    pub arguments: u64,
    pub allocations: &'a AddressSpace,
}

pub struct Crash {
    pub fault: Box<Fault>,
    pub address: u64,
    pub block: [u32; 3],
    pub wave: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Running,
    AtBarrier,
    Ended,
}

struct Slot {
    wave: Wave,
    state: State,
    scratch: Vec<u8>,
    /// Each lane's x, y and z, ten bits each.
    thread_ids: Vec<u32>,
}

struct Block {
    id: [u32; 3],
    lds: Vec<u8>,
    slots: Vec<Slot>,
}

impl Block {
    fn has_ended(&self) -> bool {
        self.slots.iter().all(|slot| slot.state == State::Ended)
    }
}

impl Dispatch<'_> {
    pub fn run(&self) -> Result<(), Crash> {
        let mut waiting = 0..self.shape.blocks();
        let (mut resident, mut spare) = (Vec::new(), Vec::new());
        let mut rounds_without_end = 0;
        loop {
            let patient = if self.shape.cooperative { self.capacity } else { 1 + rounds_without_end / PATIENCE };
            for index in waiting.by_ref().take(patient.min(self.capacity).saturating_sub(resident.len())) {
                let mut block = spare.pop().unwrap_or_else(|| self.new_block());
                self.start(&mut block, index);
                resident.push(block);
            }
            if resident.is_empty() {
                return Ok(());
            }
            resident.iter_mut().try_for_each(|block| self.run_round(block))?;
            let before = resident.len();
            spare.extend(resident.extract_if(.., |block| block.has_ended()));
            rounds_without_end = if resident.len() < before { 0 } else { rounds_without_end + 1 };
        }
    }

    fn new_block(&self) -> Block {
        let registers = match self.kernel.metadata.accumulation_registers {
            0 => self.kernel.descriptor.vector_registers,
            _ => ACCUMULATORS + self.kernel.descriptor.vector_registers,
        };
        let [width, height, _] = self.shape.block;
        let id_mask = (1 << (10 * self.kernel.descriptor.thread_ids.min(3))) - 1;
        let packed_id = |thread: u32| {
            ((thread % width) | (thread / width % height) << 10 | (thread / width / height) << 20) & id_mask
        };
        let thread_ids: Vec<u32> = (0..self.shape.threads_per_block() as u32).map(packed_id).collect();
        let slots = thread_ids.chunks(self.lanes).zip(0..).map(|(thread_ids, number)| {
            let mut scratch = vec![0; self.scratch_bytes * self.lanes];
            fill_with_garbage(&mut scratch);
            let wave = Wave::new(self.lanes, registers, number);
            Slot { wave, state: State::Ended, scratch, thread_ids: thread_ids.to_vec() }
        });
        Block { id: [0; 3], lds: vec![0; self.lds_bytes], slots: slots.collect() }
    }

    fn start(&self, block: &mut Block, index: usize) {
        let descriptor = &self.kernel.descriptor;
        let [width, height, _] = self.shape.grid.map(|size| size as usize);
        block.id = [index % width, index / width % height, index / width / height].map(|id| id as u32);
        fill_with_garbage(&mut block.lds);
        for Slot { wave, state, thread_ids, .. } in &mut block.slots {
            wave.fill_with_garbage();
            (wave.pc, wave.mode, *state) = (descriptor.entry, descriptor.mode, State::Running);
            // By their bits in the descriptor. Neither chip uses bit 0 or 5, which describe scratch memory.
            let user_values =
                [(1, self.packet), (2, self.queue), (3, self.arguments), (4, 0), (6, self.scratch_bytes as u64)];
            let wanted = user_values.into_iter().filter(|(bit, _)| descriptor.user_values >> bit & 1 == 1);
            for (place, (_, value)) in wanted.enumerate() {
                wave.set_pair(2 * place, value);
            }
            let ids = block.id.into_iter().zip(descriptor.block_ids).filter(|(_, wanted)| *wanted);
            for (register, (id, _)) in wave.scalars[descriptor.user_registers..].iter_mut().zip(ids) {
                *register = id;
            }
            wave.set_pair(EXEC, u64::MAX >> (64 - thread_ids.len()));
            wave.vectors[0][..thread_ids.len()].copy_from_slice(thread_ids);
        }
    }

    /// Gives each running wave a turn, and opens the barrier once all that remain have reached it.
    fn run_round(&self, block: &mut Block) -> Result<(), Crash> {
        for slot in block.slots.iter_mut().filter(|slot| slot.state == State::Running) {
            let mut memory = Memory::new(self.allocations, &mut block.lds, &mut slot.scratch, self.lanes);
            slot.wave.clock = INSTRUCTION_COUNT.load(Ordering::Relaxed);
            let (stop, address) = self.run_turn(&mut slot.wave, &mut memory);
            INSTRUCTION_COUNT.store(slot.wave.clock, Ordering::Relaxed);
            slot.state = match stop {
                Stop::Sleep => State::Running,
                Stop::Barrier => State::AtBarrier,
                Stop::End => State::Ended,
                Stop::Fault(fault) => return Err(Crash { fault, address, block: block.id, wave: slot.wave.number }),
            };
        }
        if block.slots.iter().all(|slot| slot.state != State::Running) {
            block
                .slots
                .iter_mut()
                .filter(|slot| slot.state == State::AtBarrier)
                .for_each(|slot| slot.state = State::Running);
        }
        Ok(())
    }

    /// Says why the turn ended, and at which instruction.
    fn run_turn(&self, wave: &mut Wave, memory: &mut Memory) -> (Stop, u64) {
        for _ in 0..TURN {
            let address = wave.pc;
            let Some(instruction) = self.program.at(address) else { return (Fault::WildJump.into(), address) };
            wave.pc += instruction.size;
            wave.clock += 1;
            if let Err(stop) = (instruction.action)(wave, memory) {
                return (stop, address);
            }
        }
        (Stop::Sleep, wave.pc)
    }
}
