//! A warp's view of AMD's instructions across lanes. A warp is a whole wave, or one half of a 64-lane wave.
//!
//! These act on the lanes that are running, and wait for no other.

use crate::ir::{Ir, Term};
use crate::llvm::Ordering;

#[derive(Clone, Copy)]
pub struct Wave<'a> {
    pub ir: Ir<'a>,
    pub size: u32,
}

impl<'a> Wave<'a> {
    /// Counted in the wave.
    pub fn own_lane(self) -> Term<'a> {
        let (ir, all) = (self.ir, self.ir.int(32, u64::MAX));
        ir.primitive("llvm.amdgcn.mbcnt.hi", &[all, ir.primitive("llvm.amdgcn.mbcnt.lo", &[all, ir.int(32, 0)])])
    }

    /// Counted in the warp.
    pub fn lane(self) -> Term<'a> {
        self.own_lane() & 31
    }

    /// The lane of the wave at which this warp starts.
    pub fn first_lane(self) -> Term<'a> {
        if self.size == 32 { self.ir.int(32, 0) } else { self.own_lane() & 32 }
    }

    /// This warp's part of a mask of the wave's lanes.
    pub fn own_half(self, wave_mask: Term<'a>) -> Term<'a> {
        if self.size == 32 {
            return wave_mask.resize(32);
        }
        let halves = wave_mask.split(32);
        self.first_lane().equals(0).select(halves[0], halves[1])
    }

    /// Of the whole wave, in 64 bits.
    pub fn whole_ballot(self, predicate: Term<'a>) -> Term<'a> {
        let ir = self.ir;
        ir.term(ir.intrinsic("llvm.amdgcn.ballot", &[ir.context.int(64)], &[predicate.value]))
    }

    pub fn ballot(self, predicate: Term<'a>) -> Term<'a> {
        self.own_half(self.whole_ballot(predicate))
    }

    /// The `value` of the lane `source` of this warp.
    pub fn read_lane(self, value: Term<'a>, source: Term<'a>) -> Term<'a> {
        self.read_in_wave(value, self.first_lane() | source)
    }

    pub fn read_in_wave(self, value: Term<'a>, source: Term<'a>) -> Term<'a> {
        let (ir, address) = (self.ir, source << 2);
        let words = value.split(32).into_iter().map(|word| ir.primitive("llvm.amdgcn.ds.bpermute", &[address, word]));
        ir.join(&words.collect::<Vec<_>>())
    }

    /// Costs no instruction: it only keeps memory accesses from being reordered.
    pub fn order_memory(self) {
        barrier(self.ir, "llvm.amdgcn.wave.barrier", "wavefront");
    }
}

/// AMD GPUs have one barrier, for all waves of a block that have not ended.
pub fn synchronize_block(ir: Ir) {
    barrier(ir, "llvm.amdgcn.s.barrier", "workgroup");
}

fn barrier(ir: Ir, intrinsic: &str, scope: &str) {
    ir.fence(Ordering::LLVMAtomicOrderingRelease).scoped(scope);
    ir.primitive(intrinsic, &[]);
    ir.fence(Ordering::LLVMAtomicOrderingAcquire).scoped(scope);
}
