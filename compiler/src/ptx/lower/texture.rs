//! `tex`, `tld4`, `txq` and `suq`, which become calls of `device/texture.cpp`.

use super::convert::between_floats;
use super::step::Step;
use crate::error::Result;
use crate::ir::{Rounding, Term};
use crate::ptx::syntax::Operand;
use crate::ptx::types::Type;

/// `Method` in the device library.
const BASE_LEVEL: u64 = 0;
const GIVEN_LEVEL: u64 = 1;
const GATHER: u64 = 2;

const QUERIES: &str = "width height depth addr_mode_0 addr_mode_1 addr_mode_2 array_size num_mipmap_levels \
                       normalized_coords filter_mode num_samples force_unnormalized_coords";

/// An operand such as `[texture, {layer, x, y}]`. Coordinates that the geometry lacks are 0.
pub struct Place<'a> {
    pub handle: Term<'a>,
    pub layer: Term<'a>,
    pub at: [Term<'a>; 3],
}

/// How many coordinates a geometry such as `a2d` has, without its layer.
fn dimensions(geometry: &str) -> usize {
    ["1d", "2d"].iter().position(|name| geometry.ends_with(name)).map_or(3, |position| position + 1)
}

/// The first `count` words of a vector, which may be padded to four. Zeros follow them.
fn words<'a>(step: &Step<'_, '_, 'a>, operand: &Operand<'a>, count: usize) -> Result<[Term<'a>; 4]> {
    let written = if let Operand::Vector(parts) = operand { parts.len() } else { count.next_power_of_two() };
    if !(count..=4).contains(&written) {
        return Err(format!("an operand must be a vector of {}", count.next_power_of_two()).into());
    }
    let values = step.values(operand, written as u32, Type::U32)?;
    Ok(std::array::from_fn(|index| if index < count { values[index] } else { step.ir.int(32, 0) }))
}

/// What stands in the square brackets, or beside them without any.
fn bracketed<'a>(step: &Step<'_, '_, 'a>, index: usize) -> Result<&'a Operand<'a>> {
    let Operand::Address(inner) = step.operand(index)? else {
        return Err("its image must be in square brackets".into());
    };
    Ok(inner)
}

impl<'a> Place<'a> {
    pub fn read(step: &Step<'_, '_, 'a>, index: usize, geometry: &str) -> Result<Self> {
        let Operand::Vector(parts) = bracketed(step, index)? else { return Err("it needs coordinates".into()) };
        let [image, coordinates] = &parts[..] else { return Err("separate samplers are not supported".into()) };
        let is_layered = geometry.starts_with('a');
        let [a, b, c, d] = words(step, coordinates, dimensions(geometry) + usize::from(is_layered))?;
        let (layer, at) = if is_layered { (a, [b, c, d]) } else { (step.ir.int(32, 0), [a, b, c]) };
        Ok(Self { handle: step.value(image, Type::U64)?, layer, at })
    }
}

pub fn lower(step: &mut Step) -> Result {
    if matches!(step.opcode, "txq" | "suq") { query(step) } else { sample(step) }
}

fn query(step: &mut Step) -> Result {
    let (has_level, name) = (step.flag("level"), step.require(QUERIES)?);
    step.ty("b32")?;
    let (ir, what) = (step.ir, QUERIES.split(' ').take_while(|&known| known != name).count());
    let handle = step.value(bracketed(step, 1)?, Type::U64)?;
    let level = if has_level { step.read(2, Type::U32)? } else { ir.int(32, 0) };
    step.result(ir.library("image_query", 32, &[handle, ir.int(32, what as u64), level]))
}

fn sample(step: &mut Step) -> Result {
    let (ir, gathered) = (step.ir, step.choice(&[("r", 0), ("g", 1), ("b", 2), ("a", 3)]));
    let level = step.one_of("base level grad");
    if gathered.is_some() != (step.opcode == "tld4") {
        return Err("`tld4` needs a channel, and `tex` takes none".into());
    }
    let geometry = step.require("1d 2d 3d a1d a2d cube acube")?;
    step.require("v4 v2")?;
    let (result, has_integers) = (step.ty("u32 s32 f32 f16 f16x2")?, step.ty("s32 f32")? == Type::S32);
    let (Place { handle, layer, at }, count) = (Place::read(step, 1, geometry)?, dimensions(geometry));
    let (is_cube, zero) = (geometry.ends_with("cube"), ir.int(32, 0));
    let level_of_gradients = || {
        let [across, down] = [2, 3].map(|index| words(step, step.operand(index)?, count));
        let arguments = [&[handle, ir.int(32, is_cube.into())][..], &at, &across?[..3], &down?[..3]].concat();
        Result::Ok(ir.library("level_of_gradients", 32, &arguments))
    };
    let (method, detail, next) = match (gathered, level) {
        (Some(channel), _) => (GATHER, ir.int(32, channel), 2),
        (_, Some("level" | "grad")) if has_integers => return Err("a level needs floating-point coordinates".into()),
        (_, Some("level")) => (GIVEN_LEVEL, step.read(2, Type::F32)?, 3),
        (_, Some("grad")) => (GIVEN_LEVEL, level_of_gradients()?, 4),
        _ => (BASE_LEVEL, zero, 2),
    };
    let offsets = match (next < step.operand_count()).then(|| step.operand(next)).transpose()? {
        // Only four bits of each count.
        Some(offsets @ Operand::Vector(_)) => words(step, offsets, count)?.map(|it| it.resize(4).extend(32, true)),
        Some(_) => return Err("comparing depths is not supported".into()),
        None => [zero; 4],
    };

    let word = ir.context.int(32);
    let texel = ir.local(word.array(4));
    let start = [ir.term(texel), handle, layer];
    if has_integers && !is_cube && gathered.is_none() {
        let at = [0, 1, 2].map(|axis| at[axis] + offsets[axis]);
        ir.named("__redrtc_fetch", ir.context.void(), &[start, at].concat());
    } else if has_integers {
        return Err("it needs floating-point coordinates".into());
    } else {
        let name = format!("__redrtc_sample_{}", geometry.trim_start_matches('a'));
        ir.named(&name, ir.context.void(), &[&start[..], &at, &offsets[..3], &[ir.int(32, method), detail]].concat());
    }
    let channel = |index: u32| {
        let value = ir.term(ir.load(word, ir.offset(texel, ir.context.i32(4 * index))));
        if result.bits == 16 { between_floats(value, Type::F32, Type::F16, Rounding::Nearest) } else { value }
    };
    let values: Vec<_> = [0, 1, 2, 3].map(channel).chunks(result.lanes as usize).map(|lanes| ir.join(lanes)).collect();
    let (destination, is_resident) = step.operand(0)?.pair();
    step.assign_all(destination, &values, false)?;
    step.assign(is_resident, ir.flag(true), false)
}
