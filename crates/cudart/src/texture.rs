//! Texture and surface objects, whose descriptions differ from the driver's.

use std::ffi::{c_int, c_uint};

use crate::driver::{self, ResourceDescription, Sampler, output};
use crate::error::{Error, Result, require};
use crate::format::Channels;
use crate::types::{Address, Handle, Out, given};

/// `cudaResourceType`, which has the driver's numbers.
const ARRAY: c_uint = 0;
const MIPMAPPED_ARRAY: c_uint = 1;
const LINEAR: c_uint = 2;
/// `CU_TRSF_READ_AS_INTEGER`.
const READ_AS_INTEGER: c_uint = 0x1;
/// The driver's flags for normalised coordinates, sRGB, no shortcuts between levels, and a seamless cube.
const FLAGS: [c_uint; 4] = [0x2, 0x10, 0x20, 0x40];

/// The start of `cudaResourceDesc`, which is all of it before CUDA 13. Its union is laid out as its largest member.
#[repr(C)]
struct Resource {
    kind: c_uint,
    start: Address,
    channels: Channels,
    size: [usize; 3],
}

/// `cudaTextureDesc`.
#[repr(C)]
struct TextureDescription {
    modes: [c_uint; 3],
    filter: c_uint,
    reads_normalised: c_uint,
    srgb: c_int,
    border: [f32; 4],
    is_normalised: c_int,
    anisotropy: c_uint,
    level_filter: c_uint,
    bias: f32,
    level_range: [f32; 2],
    mixes_levels_fully: c_int,
    is_seamless: c_int,
}

/// `cudaResourceViewDesc` before CUDA 13, and the start of the driver's.
#[repr(C)]
#[derive(Clone, Copy, Default)]
struct View {
    format: c_uint,
    size: [usize; 3],
    ranges: [c_uint; 4],
}

#[repr(C)]
#[derive(Default)]
struct DriverView(View, [c_uint; 16]);

impl Resource {
    fn to_driver(&self) -> Result<ResourceDescription> {
        let mut made = ResourceDescription { kind: self.kind, start: self.start, ..ResourceDescription::default() };
        require(self.kind <= LINEAR + 1, Error::INVALID_VALUE)?;
        if self.kind >= LINEAR {
            made.format = self.channels.to_driver()?;
            made.size = if self.kind == LINEAR { [self.size[0], 0, 0] } else { self.size };
        }
        Ok(made)
    }

    fn from_driver(ResourceDescription { kind, start, format, size, .. }: ResourceDescription) -> Result<Self> {
        Ok(Self {
            kind,
            start,
            channels: if kind >= LINEAR { format.to_runtime()? } else { Channels::default() },
            size,
        })
    }

    /// The channels as a texture sees them.
    fn channels(&self, view: Option<&View>) -> Result<Channels> {
        let handle = Handle(self.start.0);
        require(self.kind >= LINEAR || self.start.0 != 0, Error::INVALID_RESOURCE_HANDLE)?;
        let array = match (self.kind, view.and_then(|view| Channels::of_view(view.format))) {
            (_, Some(viewed)) => return Ok(viewed),
            (ARRAY, _) => handle,
            (MIPMAPPED_ARRAY, _) => output(|level| driver::cuMipmappedArrayGetLevel(level, handle, 0))?,
            _ => return Ok(self.channels),
        };
        driver::describe(array)?.format.to_runtime()
    }
}

impl TextureDescription {
    fn to_driver(&self, resource: &Resource, view: Option<&View>) -> Result<Sampler> {
        let &Self { modes, filter, border, anisotropy, level_filter, bias, level_range, .. } = self;
        resource.channels(view)?.check_reading(self.reads_normalised == 1, filter == 1)?;
        let set = [self.is_normalised, self.srgb, self.mixes_levels_fully, self.is_seamless];
        let flags = FLAGS.iter().zip(set).filter(|(_, set)| *set != 0).map(|(flag, _)| flag).sum::<c_uint>();
        let flags = flags | if self.reads_normalised != 1 { READ_AS_INTEGER } else { 0 };
        Ok(Sampler { modes, filter, flags, anisotropy, level_filter, bias, level_range, border, reserved: [0; 12] })
    }

    fn from_driver(
        Sampler { modes, filter, flags, anisotropy, level_filter, bias, level_range, border, .. }: Sampler,
    ) -> Self {
        let [is_normalised, srgb, mixes_levels_fully, is_seamless] = FLAGS.map(|flag| (flags & flag != 0).into());
        let reads_normalised = (flags & READ_AS_INTEGER == 0).into();
        Self {
            modes,
            filter,
            reads_normalised,
            srgb,
            border,
            is_normalised,
            anisotropy,
            level_filter,
            bias,
            level_range,
            mixes_levels_fully,
            is_seamless,
        }
    }
}

exports!(
    #[needs(Context)]
    unsafe fn cudaCreateTextureObject(
        made: Out<Handle>,
        resource: Option<&Resource>,
        description: Option<&TextureDescription>,
        view: Option<&View>,
    ) {
        let (memory, sampler) = (given(resource)?.to_driver()?, given(description)?.to_driver(given(resource)?, view)?);
        let view = view.map(|&view| DriverView(view, [0; 16]));
        let view = view.as_ref().map_or(std::ptr::null(), |view| std::ptr::from_ref(view).cast());
        made.put_with(|| output(|texture| driver::cuTexObjectCreate(texture, &memory, &sampler, view)))
    }

    #[needs(Context)]
    fn cudaCreateSurfaceObject(made: Out<Handle>, resource: Option<&Resource>) {
        made.put_with(|| output(|surface| driver::cuSurfObjectCreate(surface, &given(resource)?.to_driver()?)))
    }

    #[needs(Context)]
    fn cudaGetTextureObjectResourceDesc(resource: Out<Resource>, texture: Handle) {
        resource.put(Resource::from_driver(output(|resource| driver::cuTexObjectGetResourceDesc(resource, texture))?)?)
    }

    #[needs(Context)]
    fn cudaGetSurfaceObjectResourceDesc(resource: Out<Resource>, surface: Handle) {
        resource.put(Resource::from_driver(output(|resource| driver::cuSurfObjectGetResourceDesc(resource, surface))?)?)
    }

    #[needs(Context)]
    fn cudaGetTextureObjectTextureDesc(description: Out<TextureDescription>, texture: Handle) {
        let sampler = output(|sampler| driver::cuTexObjectGetTextureDesc(sampler, texture))?;
        description.put(TextureDescription::from_driver(sampler))
    }

    #[needs(Context)]
    unsafe fn cudaGetTextureObjectResourceViewDesc(view: Out<View>, texture: Handle) {
        let mut whole = DriverView::default();
        driver::cuTexObjectGetResourceViewDesc((&raw mut whole).cast(), texture)?;
        view.put(whole.0)
    }
);
