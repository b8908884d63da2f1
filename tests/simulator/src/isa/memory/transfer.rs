//! Vector loads and stores.

use super::Address;
use crate::isa::action;
use crate::machine::memory::{Access, Memory, Space};
use crate::machine::wave::{Row, lanes_of};
use crate::machine::{Action, Step};

#[derive(Clone, Copy)]
pub enum Format {
    Words(usize),
    /// One or two bytes. With `half`, they go to the half of the register at that bit, and the other half is kept.
    Part {
        bytes: usize,
        signed: bool,
        half: Option<u32>,
    },
}

impl Format {
    /// Reads either chip's spelling, such as `dwordx2`, `b64`, `sbyte_d16_hi` or `d16_hi_i8`.
    pub fn parse(text: &str) -> Option<Self> {
        let half = text.contains("d16").then(|| if text.contains("_hi") { 16 } else { 0 });
        let mut words = text.split('_').filter(|word| !matches!(*word, "d16" | "hi"));
        let part = |bytes, signed| Format::Part { bytes, signed, half };
        let format = match words.next()? {
            "ubyte" | "byte" | "u8" | "b8" => part(1, false),
            "sbyte" | "i8" => part(1, true),
            "ushort" | "short" | "u16" | "b16" => part(2, false),
            "sshort" | "i16" => part(2, true),
            "dword" | "b32" => Format::Words(1),
            "dwordx2" | "b64" => Format::Words(2),
            "dwordx3" | "b96" => Format::Words(3),
            "dwordx4" | "b128" => Format::Words(4),
            "dwordx8" | "b256" => Format::Words(8),
            "dwordx16" | "b512" => Format::Words(16),
            _ => return None,
        };
        words.next().is_none().then_some(format)
    }
}

/// Fills each of `rows` with one word of every active lane.
#[inline(always)]
fn read_words(memory: &mut Memory, space: Space, addresses: &[u64; 64], exec: u64, rows: &mut [Row]) -> Step {
    if let [row] = rows {
        for lane in lanes_of(exec) {
            let bytes = memory.bytes(space, lane, addresses[lane], 4, Access::Read)?;
            row[lane] = u32::from_le_bytes(bytes.as_chunks().0[0]);
        }
        return Ok(());
    }
    for lane in lanes_of(exec) {
        let bytes = memory.bytes(space, lane, addresses[lane], rows.len() * 4, Access::Read)?;
        for (row, word) in rows.iter_mut().zip(bytes.as_chunks().0) {
            row[lane] = u32::from_le_bytes(*word);
        }
    }
    Ok(())
}

pub fn load(address: Address, format: Format, register: usize) -> Option<Action> {
    match format {
        Format::Words(words) => action(move |wave, memory| {
            let (addresses, exec) = (address.resolve(wave), wave.exec());
            read_words(memory, address.space, &addresses, exec, &mut wave.vectors[register..][..words])
        }),
        Format::Part { bytes, signed, half } => action(move |wave, memory| {
            let addresses = address.resolve(wave);
            for lane in lanes_of(wave.exec()) {
                let data = memory.bytes(address.space, lane, addresses[lane], bytes, Access::Read)?;
                let value = match (bytes, signed) {
                    (1, false) => data[0].into(),
                    (1, true) => data[0] as i8 as u32,
                    (_, false) => u16::from_le_bytes([data[0], data[1]]).into(),
                    (_, true) => i16::from_le_bytes([data[0], data[1]]) as u32,
                };
                let word = &mut wave.vectors[register][lane];
                *word = half.map_or(value, |shift| *word & !(0xffff << shift) | (value & 0xffff) << shift);
            }
            Ok(())
        }),
    }
}

/// Loads from two offsets into consecutive registers.
pub fn load_two(address: Address, offsets: [i64; 2], words: usize, register: usize) -> Option<Action> {
    let addresses = offsets.map(|offset| Address { offset, ..address });
    action(move |wave, memory| {
        let (first, second, exec) = (addresses[0].resolve(wave), addresses[1].resolve(wave), wave.exec());
        read_words(memory, address.space, &first, exec, &mut wave.vectors[register..][..words])?;
        read_words(memory, address.space, &second, exec, &mut wave.vectors[register + words..][..words])
    })
}

pub fn store(address: Address, format: Format, register: usize) -> Option<Action> {
    match format {
        Format::Words(words) => action(move |wave, memory| {
            let (addresses, rows) = (address.resolve(wave), &wave.vectors[register..][..words]);
            for lane in lanes_of(wave.exec()) {
                let bytes = memory.bytes(address.space, lane, addresses[lane], words * 4, Access::Write)?;
                for (row, word) in rows.iter().zip(bytes.as_chunks_mut().0) {
                    *word = row[lane].to_le_bytes();
                }
            }
            Ok(())
        }),
        Format::Part { bytes, half, .. } => action(move |wave, memory| {
            let addresses = address.resolve(wave);
            for lane in lanes_of(wave.exec()) {
                let value = (wave.vectors[register][lane] >> half.unwrap_or(0)).to_le_bytes();
                let data = memory.bytes(address.space, lane, addresses[lane], bytes, Access::Write)?;
                data[0] = value[0];
                data[bytes - 1] = value[bytes - 1];
            }
            Ok(())
        }),
    }
}
