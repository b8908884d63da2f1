//! The kernel descriptor, which tells the hardware how to start a wave.

use crate::machine::wave::{Mode, join};

pub struct Descriptor {
    pub address: u64,
    pub entry: u64,
    pub mode: Mode,
    pub vector_registers: usize,
    /// One bit for each value that the first scalar registers may hold.
    pub user_values: u32,
    pub user_registers: usize,
    /// Whether the registers after those hold the block's x, y and z.
    pub block_ids: [bool; 3],
    /// How many of the thread's x, y and z are packed into `v0`.
    pub thread_ids: u32,
}

impl Descriptor {
    pub const SIZE: usize = 64;

    pub fn parse(address: u64, bytes: &[u8]) -> Self {
        let word = |offset: usize| u32::from_le_bytes(bytes.as_chunks().0[offset / 4]);
        let (resources1, resources2) = (word(48), word(52));
        Descriptor {
            address,
            entry: address.wrapping_add(join(word(16), word(20))),
            mode: Mode(resources1 >> 12 & 0xff | (resources1 >> 21 & 1) << 8 | (resources1 >> 23 & 1) << 9),
            vector_registers: (resources1 as usize % 64 + 1) * 8,
            user_values: word(56) & 0x7f,
            user_registers: (resources2 >> 1 & 31) as usize,
            block_ids: [7, 8, 9].map(|bit| resources2 >> bit & 1 == 1),
            thread_ids: (resources2 >> 11 & 3) + 1,
        }
    }
}
