//! Memory instructions: how each family spells its address and its operands.

mod atomic;
mod transfer;

use super::action;
use super::operand::{Kind, Operand, Uniform};
use super::syntax::Syntax;
use super::vector::decode_lds_permute;
use crate::machine::Action;
use crate::machine::memory::{Access, Space};
use crate::machine::wave::Wave;
use atomic::Atomic;
use transfer::Format;

const CACHE_POLICIES: &[&str] = &["glc", "slc", "dlc", "sc0", "sc1", "nt"];

#[derive(Clone, Copy)]
struct Address {
    space: Space,
    vector: Option<usize>,
    wide: bool,
    scalar: Uniform,
    offset: i64,
}

impl Address {
    fn new(space: Space, vector: Operand, scalar: Option<Operand>, offset: i64) -> Option<Self> {
        let scalar = scalar.map_or(Some(Uniform::Constant(0)), |scalar| scalar.uniform(Kind::B64))?;
        Some(Address { space, vector: vector.vector(), wide: vector.registers == 2, scalar, offset })
    }

    /// Every lane's address, taken before a load can overwrite the registers that it comes from.
    #[inline(always)]
    fn resolve(&self, wave: &Wave) -> [u64; 64] {
        let base = self.scalar.read(wave).wrapping_add_signed(self.offset);
        let mut addresses = [base; 64];
        if let Some(register) = self.vector {
            for (address, &low) in addresses[..wave.lanes].iter_mut().zip(&wave.vectors[register]) {
                *address = address.wrapping_add(low.into());
            }
            if self.wide {
                for (address, &high) in addresses[..wave.lanes].iter_mut().zip(&wave.vectors[register + 1]) {
                    *address = address.wrapping_add(u64::from(high) << 32);
                }
            }
        }
        addresses
    }
}

pub fn decode_scalar_load(syntax: &Syntax) -> Option<Action> {
    syntax.allow_only(|modifier| modifier == "offset" || CACHE_POLICIES.contains(&modifier))?;
    let Format::Words(words) = Format::parse(syntax.name.strip_prefix("load_")?)? else { return None };
    let destination = syntax.operand(0)?.scalar_destination()?;
    let (base, index) = (syntax.operand(1)?.uniform(Kind::B64)?, syntax.operand(2)?.uniform(Kind::B64)?);
    let offset = syntax.number_or("offset", 0)?;
    action(move |wave, memory| {
        // The hardware ignores the two lowest bits.
        let address = base.read(wave).wrapping_add(index.read(wave)).wrapping_add_signed(offset) & !3;
        let bytes = memory.bytes(Space::Global, 0, address, words * 4, Access::ScalarRead)?;
        for (register, word) in wave.scalars[destination..].iter_mut().zip(bytes.as_chunks().0) {
            *register = u32::from_le_bytes(*word);
        }
        Ok(())
    })
}

/// The `flat`, `global` and `scratch` families.
pub fn decode_flat(syntax: &Syntax) -> Option<Action> {
    syntax.allow_only(|modifier| modifier == "offset" || CACHE_POLICIES.contains(&modifier))?;
    let space = match syntax.family {
        "flat" => Space::Flat,
        "global" => Space::Global,
        "scratch" => Space::Scratch,
        _ => return None,
    };
    let register = |index| syntax.operand(index)?.vector();
    let address = |vector, scalar| {
        Address::new(space, syntax.operand(vector)?, syntax.operand(scalar), syntax.number_or("offset", 0)?)
    };
    match syntax.name.split_once('_')? {
        ("load", format) => transfer::load(address(1, 2)?, Format::parse(format)?, register(0)?),
        ("store", format) => transfer::store(address(0, 2)?, Format::parse(format)?, register(1)?),
        ("atomic", name) => {
            let atomic = Atomic::parse(name)?;
            let returns = syntax.has("glc") || syntax.has("sc0");
            let (result, first) = if returns { (Some(register(0)?), 1) } else { (None, 0) };
            let data = register(first + 1)?;
            let compared = if name.starts_with("cmpswap") { data + atomic.words() } else { data };
            atomic.action(address(first, first + 2)?, result, [data, compared])
        }
        _ => None,
    }
}

pub fn decode_lds(syntax: &Syntax) -> Option<Action> {
    syntax.allow_only(|modifier| matches!(modifier, "offset" | "offset0" | "offset1"))?;
    if matches!(syntax.name, "bpermute_b32" | "permute_b32" | "swizzle_b32") {
        return decode_lds_permute(syntax);
    }
    let register = |index| syntax.operand(index)?.vector();
    let address = |index, offset| Address::new(Space::Lds, syntax.operand(index)?, None, offset);
    let offset = syntax.number_or("offset", 0)?;
    let loaded = syntax.name.strip_prefix("load").or_else(|| syntax.name.strip_prefix("read"));
    let stored = syntax.name.strip_prefix("store").or_else(|| syntax.name.strip_prefix("write"));

    let Some(shape) = loaded.or(stored).filter(|shape| !shape.starts_with("xchg")) else {
        let returns = syntax.name.contains("_rtn");
        let (result, first) = if returns { (Some(register(0)?), 1) } else { (None, 0) };
        let mut data = [register(first + 1)?, register(syntax.operands.len() - 1)?];
        if syntax.name.starts_with("cmpst_") {
            data.reverse();
        }
        return Atomic::parse(&syntax.name.replace("_rtn", ""))?.action(address(first, offset)?, result, data);
    };
    let (stride, format) = match shape.rsplit_once('_')? {
        ("2" | "_2addr", format) => (1, format),
        ("2st64" | "_2addr_stride64", format) => (64, format),
        _ if loaded.is_some() => return transfer::load(address(1, offset)?, Format::parse(&shape[1..])?, register(0)?),
        _ => return transfer::store(address(0, offset)?, Format::parse(&shape[1..])?, register(1)?),
    };
    let Format::Words(words) = Format::parse(format)? else { return None };
    let scaled = |name| Some(syntax.number_or(name, 0)? * stride * 4 * words as i64);
    let offsets = [scaled("offset0")?, scaled("offset1")?];
    if loaded.is_some() {
        transfer::load_two(address(1, 0)?, offsets, words, register(0)?)
    } else {
        let first = transfer::store(address(0, offsets[0])?, Format::Words(words), register(1)?)?;
        let second = transfer::store(address(0, offsets[1])?, Format::Words(words), register(2)?)?;
        action(move |wave, memory| first(wave, memory).and_then(|()| second(wave, memory)))
    }
}
