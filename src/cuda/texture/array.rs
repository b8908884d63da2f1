//! Arrays and mipmapped arrays. Each level is dense, with rows, then slices or layers, one after the other.

use std::ffi::c_uint;
use std::sync::Arc;

use super::format::{Format, Texel};
use crate::cuda::context::{Context, resources};
use crate::cuda::handles::{CUarray, CUmipmappedArray};
use crate::cuda::hip::{self, CopySide};
use crate::cuda::registry::{Registry, new_handle};
use crate::cuda::{Address, CUresult, Handle, Result, require};

/// The flags of an array.
const LAYERED: c_uint = 0x1;
const CUBEMAP: c_uint = 0x4;
const GATHER: c_uint = 0x8;
/// Those and the ones that only say what it may be used for. Depth textures are left out, as on NVIDIA.
const PLAIN_FLAGS: c_uint = 0x2f;
/// Sparse, with deferred mapping, and for video.
const REFUSED_FLAGS: c_uint = 0x1c0;

const LEVEL_ALIGNMENT: usize = 256;

static ARRAYS: Registry<CUarray, Array> = Registry::new();
static MIPMAPS: Registry<CUmipmappedArray, Vec<CUarray>> = Registry::new();

/// `CUDA_ARRAY_DESCRIPTOR`.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct FlatDescriptor {
    pub(super) size: [usize; 2],
    pub(super) format: Format,
}

/// `CUDA_ARRAY3D_DESCRIPTOR`. A dimension that the array lacks is 0, and layers count as its depth.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Descriptor {
    pub(super) size: [usize; 3],
    pub(super) format: Format,
    flags: c_uint,
}

impl From<FlatDescriptor> for Descriptor {
    fn from(FlatDescriptor { size: [width, height], format }: FlatDescriptor) -> Self {
        Self { size: [width, height, 0], format, flags: 0 }
    }
}

impl Descriptor {
    pub(crate) fn flat(self) -> Result<FlatDescriptor> {
        let [width, height, depth] = self.size;
        require(depth == 0, CUresult::INVALID_VALUE)
            .map(|()| FlatDescriptor { size: [width, height], format: self.format })
    }

    pub(super) fn is_layered(&self) -> bool {
        self.flags & LAYERED != 0
    }

    pub(super) fn is_cube(&self) -> bool {
        self.flags & CUBEMAP != 0
    }

    /// How many of the dimensions shrink from level to level.
    pub(super) fn axes(&self) -> usize {
        if self.is_layered() || self.is_cube() { 2 } else { 3 }
    }

    /// The limits are those of `mapping/driver-attributes.toml`.
    fn check(&self, is_mipmapped: bool) -> Result<Texel> {
        if self.flags & REFUSED_FLAGS != 0 {
            return Err(
                CUresult::NOT_SUPPORTED.because("sparse arrays, deferred mapping and video arrays are not supported")
            );
        }
        let [width, height, depth] = self.size;
        let within = |most: [usize; 3]| (0..3).all(|axis| self.size[axis] <= most[axis]);
        let is_valid = match (self.is_cube(), self.is_layered()) {
            _ if self.flags & GATHER != 0 => self.axes() == 3 && height > 0 && within([32768, 32768, 0]),
            (true, false) => width == height && depth == 6 && width <= 32768,
            (true, true) => width == height && depth > 0 && depth.is_multiple_of(6) && within([32768, 32768, 2046]),
            (false, true) => depth > 0 && within([32768, 32768, 2048]),
            _ if depth > 0 => height > 0 && (within([16384; 3]) || within([8192, 8192, 32768])),
            _ => within(if is_mipmapped { [32768, 32768, 0] } else { [131072, 65536, 0] }),
        };
        require(is_valid && width > 0 && self.flags & !PLAIN_FLAGS == 0, CUresult::INVALID_VALUE)?;
        self.format.texel()
    }

    fn level(mut self, number: u32) -> Self {
        let axes = self.axes();
        self.size[..axes].iter_mut().filter(|size| **size > 0).for_each(|size| *size = (*size >> number).max(1));
        self
    }
}

pub(crate) struct Array {
    pub(crate) descriptor: Descriptor,
    pub(super) texel: Texel,
    pub(super) start: Address,
}

impl Array {
    pub(crate) fn get(handle: CUarray) -> Result<Arc<Self>> {
        ARRAYS.get(handle)
    }

    pub(crate) fn texel_bytes(&self) -> usize {
        self.texel.bytes()
    }

    /// The bytes of a row, the rows of a slice, and the slices.
    pub(super) fn extent(&self) -> [usize; 3] {
        let [width, height, depth] = self.descriptor.size;
        [width * self.texel_bytes(), height.max(1), depth.max(1)]
    }

    /// One side of a copy. The first number of its position and of its extent counts bytes.
    pub(crate) fn side(&self, position: [usize; 3], extent: [usize; 3]) -> Result<CopySide> {
        let whole = self.extent();
        let is_inside = (0..3).all(|axis| position[axis].saturating_add(extent[axis]) <= whole[axis]);
        require(is_inside || extent.contains(&0), CUresult::INVALID_VALUE)?;
        Ok(CopySide {
            array: CUarray::NULL,
            position,
            address: self.start,
            pitch: whole[0],
            width: 0,
            height: whole[1],
        })
    }

    /// The address of `size` bytes of its first row.
    pub(crate) fn in_row(handle: CUarray, offset: usize, size: usize) -> Result<Address> {
        Ok(Self::get(handle)?.side([offset, 0, 0], [size, 1, 1])?.address + offset)
    }
}

/// Makes the levels in one allocation, which `owner` stands for.
fn allocate<H: Handle + Send>(
    context: &'static Context,
    descriptors: impl Iterator<Item = Descriptor>,
    texel: Texel,
    owner: impl FnOnce(&[CUarray]) -> H,
    forget: fn(H),
) -> Result<H> {
    let (mut arrays, mut bytes) = (Vec::new(), 0);
    for descriptor in descriptors {
        let array = Array { descriptor, texel, start: Address::NULL + bytes };
        bytes += array.extent().iter().product::<usize>().next_multiple_of(LEVEL_ALIGNMENT);
        arrays.push(array);
    }
    let memory = context.within(|| hip::output(|start| hip::hipMalloc(start, bytes)))?;
    let handles: Vec<CUarray> = arrays.iter().map(|_| new_handle()).collect();
    for (&handle, array) in handles.iter().zip(arrays) {
        ARRAYS.insert(handle, Arc::new(Array { start: memory + array.start.bits(), ..array }));
    }
    let owner = owner(&handles);
    resources::own(context, owner, move || {
        forget(owner);
        handles.into_iter().for_each(|handle| _ = ARRAYS.remove(handle));
        // SAFETY: the program has given the array up, and HIP first waits for the GPU.
        unsafe { hip::hipFree(memory) }
    });
    Ok(owner)
}

pub(crate) fn create(context: &'static Context, descriptor: Descriptor) -> Result<CUarray> {
    allocate(context, [descriptor].into_iter(), descriptor.check(false)?, |levels| levels[0], drop)
}

/// The number of levels is cut to what the size allows.
pub(crate) fn create_mipmapped(
    context: &'static Context,
    descriptor: Descriptor,
    levels: c_uint,
) -> Result<CUmipmappedArray> {
    let texel = descriptor.check(true)?;
    let most = descriptor.size[..descriptor.axes()].iter().fold(1, |largest, &size| size.max(largest)).ilog2() + 1;
    let register = |levels: &[CUarray]| {
        let handle = new_handle();
        MIPMAPS.insert(handle, Arc::new(levels.into()));
        handle
    };
    let descriptors = (0..levels.clamp(1, most)).map(|number| descriptor.level(number));
    allocate(context, descriptors, texel, register, |handle| _ = MIPMAPS.remove(handle))
}

pub(crate) fn levels(mipmapped: CUmipmappedArray) -> Result<Arc<Vec<CUarray>>> {
    MIPMAPS.get(mipmapped)
}
