//! The memory that a texture or a surface stands on.

use std::ffi::c_uint;

use super::array::{self, Array, FlatDescriptor};
use super::format::{Format, Texel};
use crate::cuda::memory::table;
use crate::cuda::{Address, CUresult, Handle, Result, require};

/// `CUresourcetype`.
pub(super) const ARRAY: c_uint = 0;
pub(super) const MIPMAPPED_ARRAY: c_uint = 1;
pub(super) const LINEAR: c_uint = 2;
pub(super) const PITCHED: c_uint = 3;

/// The limits of `mapping/driver-attributes.toml`.
pub(super) const ALIGNMENT: usize = 256;
const PITCH_ALIGNMENT: usize = 32;
const MOST_LINEAR_TEXELS: usize = 1 << 28;
const LARGEST_PITCHED: [usize; 3] = [131072, 65000, 2097120];

/// `CUDA_RESOURCE_DESC`, whose union is laid out here as its largest member.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct ResourceDescription {
    pub(super) kind: c_uint,
    /// An array's handle, or the address of the memory.
    pub(super) start: Address,
    pub(super) format: Format,
    /// The bytes of linear memory; or the width, the height and the pitch.
    pub(super) size: [usize; 3],
    reserved: [usize; 11],
    flags: c_uint,
}

/// `CUDA_RESOURCE_VIEW_DESC`.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct View {
    format: c_uint,
    size: [usize; 3],
    levels: [c_uint; 2],
    layers: [c_uint; 2],
    reserved: [c_uint; 16],
}

/// `Level` of `compiler/device/image.h`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(super) struct Level {
    pub(super) start: Address,
    pub(super) slice_bytes: usize,
    pub(super) row_bytes: u32,
    pub(super) size: [u32; 3],
}

/// A resource that is valid.
pub(super) struct Resource {
    pub(super) kind: c_uint,
    pub(super) texel: Texel,
    pub(super) levels: Vec<Level>,
    /// Its layers are lines.
    pub(super) is_stack_of_lines: bool,
    pub(super) layers: u32,
    pub(super) is_layered: bool,
    pub(super) is_cube: bool,
}

fn check(condition: bool) -> Result {
    require(condition, CUresult::INVALID_VALUE)
}

impl ResourceDescription {
    pub(super) fn of_array(kind: c_uint, handle: impl Handle) -> Self {
        Self { kind, start: Address::NULL + handle.bits(), ..Self::default() }
    }

    pub(super) fn linear(start: Address, format: Format, bytes: usize) -> Self {
        Self { kind: LINEAR, start, format, size: [bytes, 0, 0], ..Self::default() }
    }

    pub(super) fn pitched(
        start: Address,
        FlatDescriptor { size: [width, height], format }: FlatDescriptor,
        pitch: usize,
    ) -> Self {
        Self { kind: PITCHED, start, format, size: [width, height, pitch], ..Self::default() }
    }

    pub(crate) fn most_linear_texels(format: Format) -> Result<usize> {
        format.check().map(|()| MOST_LINEAR_TEXELS)
    }

    pub(super) fn resolve(&self, view: Option<&View>) -> Result<Resource> {
        check(self.flags == 0)?;
        let handles = match self.kind {
            ARRAY => vec![self.start.bits().into()],
            MIPMAPPED_ARRAY => array::levels(self.start.bits().into())?.to_vec(),
            LINEAR | PITCHED if view.is_none() => return self.in_memory(),
            _ => return Err(CUresult::INVALID_VALUE),
        };
        let arrays: Vec<_> = handles.into_iter().map(Array::get).collect::<Result<_>>()?;
        let (first, texel) = (arrays[0].descriptor, arrays[0].texel);
        let level = |array: &Array| {
            let ([row_bytes, height, depth], width) = (array.extent(), array.descriptor.size[0]);
            let size = [width, height, if first.axes() == 3 { depth } else { 1 }].map(|size| size as u32);
            Level { start: array.start, slice_bytes: row_bytes * height, row_bytes: row_bytes as u32, size }
        };
        let (levels, layers) = (arrays.iter().map(|array| level(array)).collect(), first.size[2] as u32);
        let (layers, is_layered, is_cube) =
            (if first.axes() == 3 { 1 } else { layers }, first.is_layered(), first.is_cube());
        let whole = Resource {
            kind: self.kind,
            texel,
            levels,
            is_stack_of_lines: is_layered && first.size[1] == 0,
            layers,
            is_layered,
            is_cube,
        };
        let Some(view) = view else { return Ok(whole) };
        check(view.size == first.size)?;
        view.of(whole)
    }

    fn in_memory(&self) -> Result<Resource> {
        let texel = self.format.texel()?;
        let [width, height, pitch] = if self.kind == LINEAR { [self.size[0] / texel.bytes(), 1, 0] } else { self.size };
        check((width > 0 || self.kind == LINEAR) && height > 0 && self.start.bits().is_multiple_of(ALIGNMENT))?;
        check(match self.kind {
            LINEAR => width <= MOST_LINEAR_TEXELS,
            _ => (0..3).all(|at| self.size[at] <= LARGEST_PITCHED[at]) && pitch >= width * texel.bytes(),
        })?;
        check(pitch.is_multiple_of(PITCH_ALIGNMENT) && table::find_or_ask_hip(self.start).is_some())?;
        let level = Level {
            // Fetches from empty memory give 0, and other samples must fail.
            start: if width == 0 { Address::NULL } else { self.start },
            slice_bytes: 0,
            row_bytes: pitch as u32,
            size: [width as u32, height as u32, 1],
        };
        Ok(Resource {
            kind: self.kind,
            texel,
            levels: vec![level],
            is_stack_of_lines: false,
            layers: 1,
            is_layered: false,
            is_cube: false,
        })
    }
}

impl View {
    fn of(&self, mut resource: Resource) -> Result<Resource> {
        if self.format != 0 {
            let texel = Format::of_view(self.format)?.texel()?;
            check(texel.bytes() == resource.texel.bytes())?;
            resource.texel = texel;
        }
        let [first, last] = self.levels.map(|level| level as usize);
        resource.levels =
            resource.levels.get(first..=last).filter(|_| first <= last).ok_or(CUresult::INVALID_VALUE)?.into();
        let [first, last] = self.layers;
        if !resource.is_layered {
            return check(first == 0 && (last == 0 || resource.is_cube && last == 5)).map(|()| resource);
        }
        check(first <= last && last < resource.layers && (!resource.is_cube || (last - first) % 6 == 5))?;
        resource.levels.iter_mut().for_each(|level| level.start = level.start + first as usize * level.slice_bytes);
        Ok(Resource { layers: last - first + 1, ..resource })
    }
}
