//! `cuInit`, and the GPUs that it finds.

use std::ffi::{CStr, c_int, c_uint};
use std::sync::OnceLock;

use super::context::Context;
use super::{CUresult, Result, hip, require};
use crate::mapping::{LIBRARIES, Library};
use crate::settings;
use crate::target::Target;

/// `hipDeviceProp_tR0600`, of which we read three fields.
#[repr(C, align(8))]
struct Properties {
    name: [u8; 256],
    uuid: [u8; 16],
    between: [u8; 888],
    architecture: [u8; 256],
    after: [u8; 56],
}

hip! {
    safe fn hipInit(flags: c_uint);
    safe fn hipGetDeviceCount(count: &mut c_int);
    safe fn hipGetDevicePropertiesR0600(properties: &mut Properties, device: c_int);
    safe fn hipDeviceGetAttribute(value: &mut c_int, attribute: c_int, device: c_int);
}

pub(crate) struct Device {
    /// Its `CUdevice`, which is also HIP's number.
    pub(crate) ordinal: c_int,
    pub(crate) target: Target,
    pub(super) name: String,
    pub(super) uuid: [u8; 16],
    /// The compute capability that we report, such as 80.
    pub(crate) capability: u32,
    pub(super) primary: OnceLock<&'static Context>,
}

static DEVICES: OnceLock<Result<Vec<Device>>> = OnceLock::new();

#[inline]
pub(super) fn initialised() -> bool {
    matches!(DEVICES.get(), Some(Ok(_)))
}

pub(crate) fn all() -> &'static [Device] {
    DEVICES.get().and_then(|found| found.as_deref().ok()).unwrap_or_default()
}

pub(crate) fn get(ordinal: c_int) -> Result<&'static Device> {
    usize::try_from(ordinal).ok().and_then(|position| all().get(position)).ok_or(CUresult::INVALID_DEVICE)
}

/// The driver that we stand in for.
pub(super) fn release() -> &'static Library {
    LIBRARIES.get("libcuda.so.1").expect("libraries.toml lists libcuda")
}

impl Device {
    fn describe(ordinal: c_int, capability: u32) -> Result<Self> {
        let mut properties =
            Properties { name: [0; 256], uuid: [0; 16], between: [0; 888], architecture: [0; 256], after: [0; 56] };
        hipGetDevicePropertiesR0600(&mut properties, ordinal)?;
        let text = |field| CStr::from_bytes_until_nul(field).unwrap_or_default().to_string_lossy();
        let target = Target::parse(&text(&properties.architecture)).map_err(|why| {
            CUresult::NO_DEVICE.because(format_args!("GPU {ordinal}: {why}; HIP_VISIBLE_DEVICES can hide this GPU"))
        })?;
        Ok(Self {
            ordinal,
            target,
            name: text(&properties.name).into(),
            uuid: properties.uuid,
            capability,
            primary: OnceLock::new(),
        })
    }

    /// The value of a `hipDeviceAttribute_t`.
    pub(crate) fn hip_attribute(&self, attribute: c_int) -> Result<c_int> {
        let mut value = 0;
        hipDeviceGetAttribute(&mut value, attribute, self.ordinal)?;
        Ok(value)
    }
}

fn capability() -> Result<u32> {
    let Some(text) = settings::text("REDRTC_CAPABILITY") else { return Ok(release().default_capability) };
    let parts = text.trim().split_once('.').and_then(|(major, minor)| major.parse().ok().zip(minor.parse().ok()));
    match parts {
        Some((major @ 1..100, minor @ 0..10u32)) => Ok(major * 10 + minor),
        _ => Err(CUresult::INVALID_VALUE.because(format_args!("REDRTC_CAPABILITY is {text:?}; write it like 8.6"))),
    }
}

fn find() -> Result<Vec<Device>> {
    let capability = capability()?;
    hip::open().map_err(|why| CUresult::NO_DEVICE.because(why))?;
    let mut count = 0;
    if hipInit(0).and_then(|()| hipGetDeviceCount(&mut count)).is_err() || count == 0 {
        return Err(CUresult::NO_DEVICE.because("AMD's HIP runtime finds no GPU"));
    }
    (0..count).map(|ordinal| Device::describe(ordinal, capability)).collect()
}

exports! { before_init:
    fn cuInit(flags: c_uint) {
        require(flags == 0, CUresult::INVALID_VALUE)?;
        DEVICES.get_or_init(find).as_ref().map(drop).map_err(|&error| error)
    }
}
