//! The state that instructions act on, and the reasons for which a wave stops.

pub mod allocation;
pub mod memory;
pub mod wave;

use memory::{Memory, Space};
use wave::Wave;

/// A simulated GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chip {
    Gfx1100,
    Gfx942,
}

impl Chip {
    pub const ALL: [Chip; 2] = [Chip::Gfx1100, Chip::Gfx942];

    pub fn name(self) -> &'static str {
        match self {
            Chip::Gfx1100 => "gfx1100",
            Chip::Gfx942 => "gfx942",
        }
    }

    pub fn lanes(self) -> usize {
        match self {
            Chip::Gfx1100 => 32,
            Chip::Gfx942 => 64,
        }
    }

    /// The major and minor version.
    pub fn version(self) -> [usize; 2] {
        match self {
            Chip::Gfx1100 => [11, 0],
            Chip::Gfx942 => [9, 4],
        }
    }

    /// The machine field of an ELF header's flags.
    pub fn elf_machine(self) -> u32 {
        match self {
            Chip::Gfx1100 => 0x41,
            Chip::Gfx942 => 0x4c,
        }
    }
}

/// Why a kernel cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("the simulator does not know this instruction")]
    UnknownInstruction,
    #[error("lane {lane} {} {size} bytes at {space} address {address:#x}, outside its memory", if *.write { "writes" } else { "reads" })]
    OutOfBounds { space: Space, lane: usize, address: u64, size: usize, write: bool },
    #[error("lane {lane} uses the misaligned address {address:#x} for an atomic operation")]
    Misaligned { lane: usize, address: u64 },
    #[error("no instruction of this code object starts here")]
    WildJump,
    #[error("the simulator has no directed rounding for this instruction")]
    DirectedRounding,
    #[error("the kernel trapped")]
    Trap,
}

/// Why a wave does not go straight to its next instruction.
#[derive(Debug)]
pub enum Stop {
    Sleep,
    Barrier,
    End,
    Fault(Box<Fault>),
}

impl From<Fault> for Stop {
    #[cold]
    fn from(fault: Fault) -> Self {
        Stop::Fault(Box::new(fault))
    }
}

pub type Step = Result<(), Stop>;

/// A decoded instruction, with its operands bound.
pub type Action = Box<dyn Fn(&mut Wave, &mut Memory) -> Step + Send + Sync>;

/// What an uninitialised word holds: varied, never zero, and far from any small integer or valid address.
pub fn garbage(index: usize) -> u32 {
    0xdead_0001 | (index as u32).wrapping_mul(0x9e36) & 0xffff
}

pub fn fill_with_garbage(bytes: &mut [u8]) {
    for (index, word) in bytes.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        *word = garbage(index).to_le_bytes();
    }
}
