//! The memories that a running wave sees, with every access checked.

use super::allocation::AddressSpace;
use super::{Fault, Stop};
use std::ops::Range;

// Where the LDS and the scratch memory appear among flat addresses. No host address is this high.
pub const SHARED_APERTURE: u64 = 1 << 48;
pub const PRIVATE_APERTURE: u64 = 2 << 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Global,
    Lds,
    Scratch,
    Flat,
}

impl std::fmt::Display for Space {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(match self {
            Space::Global => "global",
            Space::Lds => "LDS",
            Space::Scratch => "scratch",
            Space::Flat => "flat",
        })
    }
}

/// The kind of an access. Its value is the alignment up to which it may run past the end of an allocation, because
/// LLVM widens loads that it knows to be aligned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Write = 1,
    Read = 16,
    ScalarRead = 64,
}

pub struct Memory<'a> {
    allocations: &'a AddressSpace,
    recent: Range<u64>,
    lds: &'a mut [u8],
    /// Each lane's private memory, one after the other.
    scratch: &'a mut [u8],
    scratch_per_lane: usize,
}

impl<'a> Memory<'a> {
    pub fn new(allocations: &'a AddressSpace, lds: &'a mut [u8], scratch: &'a mut [u8], lanes: usize) -> Self {
        Memory { allocations, recent: 0..0, lds, scratch_per_lane: scratch.len() / lanes, scratch }
    }

    #[inline(always)]
    pub fn bytes(
        &mut self,
        space: Space,
        lane: usize,
        address: u64,
        size: usize,
        access: Access,
    ) -> Result<&mut [u8], Stop> {
        let offset = address as u32 as usize;
        let space = match (space, address & !0xffff_ffff) {
            (Space::Flat, SHARED_APERTURE) => Space::Lds,
            (Space::Flat, PRIVATE_APERTURE) => Space::Scratch,
            _ => space,
        };
        let found = match space {
            Space::Global | Space::Flat => self.global(address, size, access),
            Space::Lds => self.lds.get_mut(offset..offset + size),
            Space::Scratch => {
                self.scratch[lane * self.scratch_per_lane..][..self.scratch_per_lane].get_mut(offset..offset + size)
            }
        };
        found.ok_or_else(|| Fault::OutOfBounds { space, lane, address, size, write: access == Access::Write }.into())
    }

    #[inline(always)]
    fn global(&mut self, address: u64, size: usize, access: Access) -> Option<&mut [u8]> {
        if !self.recent.contains(&address) {
            self.recent = self.allocations.find(address)?.range();
        }
        if address + size as u64 > self.recent.end.next_multiple_of(access as u64) {
            return None;
        }
        // SAFETY: the bytes are in an allocation that `self.allocations` keeps alive, or in the padding or the page
        // that it ends in. Only one kernel runs at a time.
        Some(unsafe { std::slice::from_raw_parts_mut(address as *mut u8, size) })
    }
}
