//! Picks a device's code object from a clang offload bundle. It shares no code with the writer that it checks.

use super::{LoadError, invalid};
use crate::machine::Chip;
use std::io::Read;

pub const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
pub const COMPRESSED_MAGIC: &[u8] = b"CCOB";
/// AMD's runtime looks no further for the table of a bundle in memory.
const TABLE_BYTES: usize = 4096;

/// Gives the bytes at an offset, of a size.
type Span<'a, 'b> = &'b dyn Fn(usize, usize) -> Result<&'a [u8], LoadError>;

fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte))
}

/// The simulated devices report no features, so an entry that sets one does not match.
pub fn code_object(span: Span, chip: Chip) -> Result<Vec<u8>, LoadError> {
    let mut offset = MAGIC.len();
    let mut next = |size: usize| {
        let start = offset;
        offset = offset.saturating_add(size);
        if offset > TABLE_BYTES { Err(invalid("is in a bundle whose table is too long")) } else { span(start, size) }
    };
    let wanted = ["hip", "hipv4"].map(|kind| format!("{kind}-amdgcn-amd-amdhsa--{}", chip.name()));
    let mut found = None;
    for _ in 0..number(next(8)?) {
        let (start, size, id_size) = (number(next(8)?), number(next(8)?), number(next(8)?));
        let id = next(id_size)?;
        found = found.or(wanted.iter().any(|wanted| wanted.as_bytes() == id).then_some((start, size)));
    }
    let (start, size) = found.ok_or(LoadError::OtherChip)?;
    Ok(span(start, size)?.to_vec())
}

/// As HIP 6 does, it reads only version 2.
pub fn compressed_code_object(span: Span, chip: Chip) -> Result<Vec<u8>, LoadError> {
    const HEADER_BYTES: usize = 24;
    let unreadable = || invalid("is in a compressed bundle that cannot be read");
    let header = span(0, HEADER_BYTES)?;
    let size = number(&header[8..12]).checked_sub(HEADER_BYTES).ok_or_else(unreadable)?;
    let mut decoder: Box<dyn Read> = match (number(&header[4..6]), number(&header[6..8])) {
        (2, 0) => Box::new(flate2::read::ZlibDecoder::new(span(HEADER_BYTES, size)?)),
        (2, 1) => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(span(HEADER_BYTES, size)?).map_err(|_| unreadable())?)
        }
        _ => return Err(unreadable()),
    };
    let mut bundle = Vec::new();
    decoder.read_to_end(&mut bundle).map_err(|_| unreadable())?;
    code_object(&|start, size| bundle.get(start..start.saturating_add(size)).ok_or_else(unreadable), chip)
}
