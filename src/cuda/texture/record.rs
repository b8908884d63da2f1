//! The record in device memory that tells kernels how to read a texture or a surface.

use std::ffi::{c_int, c_uint};

use super::colour;
use super::format::Kind;
use super::resource::{self, Level, Resource};
use crate::cuda::kernel_support::SetupStream;
use crate::cuda::{Address, CUresult, Result, require};

/// `CU_TRSF_*`.
pub(super) const READ_AS_INTEGER: c_uint = 0x1;
const NORMALISED_COORDINATES: c_uint = 0x2;
const SRGB: c_uint = 0x10;
const SEAMLESS_CUBEMAP: c_uint = 0x40;
const ALL_FLAGS: c_uint = 0x73;
/// `CUaddress_mode` and `CUfilter_mode`.
const CLAMP: c_uint = 1;
const BORDER: c_uint = 3;
const LINEAR: c_uint = 1;

/// Levels have eight fractional bits, and positions nine until they are rounded.
const LEVEL_STEPS: f32 = 256.0;
const TEXEL_STEPS: u32 = 512;
/// Coordinates that count texels are fractions of this size, which no array reaches.
const BEYOND_ANY_SIZE: u32 = 1 << 18;
const MOST_LEVELS: usize = 16;

/// `CUDA_TEXTURE_DESC`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Sampler {
    pub(crate) modes: [c_uint; 3],
    pub(crate) filter: c_uint,
    pub(crate) flags: c_uint,
    pub(crate) anisotropy: c_uint,
    pub(crate) level_filter: c_uint,
    pub(crate) bias: f32,
    pub(crate) level_range: [f32; 2],
    pub(crate) border: [f32; 4],
    reserved: [c_int; 12],
}

impl Sampler {
    pub(super) fn check(&self) -> Result {
        let are_known = self.modes.iter().all(|&mode| mode <= BORDER) && self.filter.max(self.level_filter) <= LINEAR;
        require(are_known && self.flags & !ALL_FLAGS == 0, CUresult::INVALID_VALUE)
    }

    /// What a surface has for one.
    pub(super) fn raw() -> Self {
        Self { flags: READ_AS_INTEGER, ..Self::default() }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
struct Channel {
    bits: u32,
    one: f32,
    inverse: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
struct Axis {
    scale: f32,
    mask: u32,
    span: u32,
    last: u32,
}

impl Axis {
    fn new(size: u32, bits: u8, is_normalised: bool) -> Self {
        let (unit, mask, whole) =
            if is_normalised { (1, !0 << (32 - bits), size) } else { (BEYOND_ANY_SIZE, !0, BEYOND_ANY_SIZE) };
        let [span, last] = [whole, size.saturating_sub(1)].map(|texels| texels.saturating_mul(TEXEL_STEPS));
        Self { scale: 2_f32.powi(32) / unit as f32, mask, span, last }
    }
}

/// How many fractional bits NVIDIA keeps of each normalised coordinate.
fn precision(Level { size: [width, height, depth], .. }: Level, is_mipmapped: bool) -> [u8; 4] {
    let (side, is_deep) = (width.max(height), depth > 1 << 11);
    let across = 21 + u8::from(side > 1 << 13 || is_deep) + u8::from(side > 1 << if is_mipmapped { 14 } else { 16 });
    [across, across, 21 + u8::from(is_deep), 0]
}

/// `Record` of `compiler/device/image.h`, which explains the fields.
#[repr(C)]
#[derive(Default)]
pub(super) struct Record {
    start: Address,
    word_width: u32,
    path: u32,
    axes: [Axis; 3],
    row_bytes: u32,
    slice_bytes: u32,
    layers: u32,
    level_count: u32,
    flags: u32,
    modes: [u32; 3],
    kind: u32,
    channel_count: u32,
    texel_bytes: u32,
    channels: [Channel; 4],
    border: [u32; 4],
    bias: f32,
    level_range: [f32; 2],
    srgb_channels: u32,
    levels: [Level; MOST_LEVELS],
    precisions: [[u8; 4]; MOST_LEVELS],
    srgb: [[u16; 16]; 16],
}

const _: () = assert!(size_of::<Record>() == 1280);

impl Record {
    pub(super) fn new(resource: &Resource, sampler: &Sampler) -> Result<Self> {
        sampler.check()?;
        let (texel, first, has) = (resource.texel, resource.levels[0], |flag| sampler.flags & flag != 0);
        let kind = match texel.kind {
            Kind::Unsigned if !has(READ_AS_INTEGER) && texel.bits[0] < 32 => Kind::UnitUnsigned,
            Kind::Signed if !has(READ_AS_INTEGER) && texel.bits[0] < 32 => Kind::UnitSigned,
            kind => kind,
        };
        let (is_mipmapped, is_flat) = (resource.kind == resource::MIPMAPPED_ARRAY, resource.kind == resource::LINEAR);
        let (is_linear, mixes_levels) =
            (sampler.filter == LINEAR && !is_flat, sampler.level_filter == LINEAR && is_mipmapped);
        if matches!(kind, Kind::Unsigned | Kind::Signed) && texel.bits[0] == 32 && (is_linear || mixes_levels) {
            return Err(CUresult::NOT_SUPPORTED.because("a linear filter on 32-bit integers is not supported"));
        }

        let is_normalised = !is_flat && (has(NORMALISED_COORDINATES) || is_mipmapped || resource.is_cube);
        let is_seamless = has(SEAMLESS_CUBEMAP);
        require(resource.is_cube || !is_seamless, CUresult::INVALID_VALUE)?;
        // The last of two or four channels is alpha.
        let is_srgb = has(SRGB) && kind == Kind::UnitUnsigned && texel.bits[0] == 8;
        let srgb_channels = if is_srgb { (texel.channels - 1).max(1) } else { 0 };
        let repeats = !is_flat && has(NORMALISED_COORDINATES) || resource.is_cube;
        let mut modes =
            sampler.modes.map(|mode| if (repeats || mode == BORDER) && !is_seamless { mode } else { CLAMP });
        // Kernels sample a line as a plane, as NVIDIA does unless it is a layer.
        if resource.is_stack_of_lines {
            modes[1] = CLAMP;
        }
        let flags = [is_normalised, is_linear, mixes_levels, is_seamless, resource.is_layered, resource.is_cube];

        let border = std::array::from_fn(|index| match (index as u32, sampler.border[index]) {
            (channel, _) if channel >= texel.channels => 0,
            (channel, value) if channel < srgb_channels => colour::through_srgb(value),
            (_, value) => colour::through_format(value, kind, texel.bits[index]),
        });
        let channels = texel.bits.map(|bits| {
            let one = (u32::MAX >> (32 - bits + u32::from(kind == Kind::UnitSigned))) as f32;
            Channel { bits, one, inverse: one.recip() }
        });

        let slices = (resource.layers * first.size[2]) as usize;
        let bytes = (slices * first.slice_bytes).max(first.row_bytes as usize * first.size[1] as usize);
        let has_words = texel.bits[0] == 32 && texel.channels != 2 && u32::try_from(bytes).is_ok();
        // With one texel along an axis, repeating gives the same as clamping.
        let is_clamped = (0..3).all(|axis| modes[axis] == CLAMP || first.size[axis] == 1 && modes[axis] != BORDER);
        let is_plain = has_words && is_clamped && resource.levels.len() == 1 && !is_flat;
        let last_level = (resource.levels.len() - 1) as f32;
        let [least_level, most_level] =
            sampler.level_range.map(|level| (last_level.min(level.max(0.0)) * LEVEL_STEPS).trunc());
        let levels = std::array::from_fn(|number| resource.levels.get(number).copied().unwrap_or_default());
        let precisions = levels.map(|level| precision(level, is_mipmapped));
        Ok(Self {
            start: first.start,
            word_width: if has_words && texel.channels == 1 { first.size[0] } else { 0 },
            path: if is_plain { 1 + u32::from(is_linear) + texel.channels / 2 } else { 0 },
            row_bytes: first.row_bytes,
            slice_bytes: first.slice_bytes as u32,
            axes: [0, 1, 2].map(|axis| Axis::new(first.size[axis], precisions[0][axis], is_normalised)),
            layers: resource.layers,
            level_count: resource.levels.len() as u32,
            flags: flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u32::from(flag)),
            modes,
            kind: kind as u32,
            channel_count: texel.channels,
            texel_bytes: texel.bytes() as u32,
            channels,
            border,
            bias: (sampler.bias * LEVEL_STEPS).trunc().clamp(-16.0 * LEVEL_STEPS, 16.0 * LEVEL_STEPS - 1.0),
            level_range: [least_level, most_level.max(least_level)],
            srgb_channels,
            srgb: std::array::from_fn(|row| std::array::from_fn(|at| colour::SRGB[16 * row + at])),
            levels,
            precisions,
        })
    }

    /// # Safety
    /// `place` has room for it, and no kernel reads that now.
    pub(super) unsafe fn write(&self, stream: &SetupStream, place: Address) -> Result {
        // SAFETY: the caller's promise.
        unsafe { stream.copy(place, Address::of(self), size_of::<Self>()) }
    }
}
