//! What a program can ask about a device.

use std::ffi::{c_char, c_int, c_uint};

use super::device::{self, Device};
use super::{CUresult, Out, Result, require};
use crate::mapping::DRIVER_ATTRIBUTES;

const MAX_THREADS_PER_BLOCK: c_int = 1;
const TEXTURE_ALIGNMENT: c_int = 14;
const COMPUTE_CAPABILITY_MAJOR: c_int = 75;
const COMPUTE_CAPABILITY_MINOR: c_int = 76;

const AFFINITY_SM_COUNT: c_uint = 0;

/// `CUdevprop`, whose fields are the attributes from the first to the texture alignment, in their order.
type OldProperties = [c_int; TEXTURE_ALIGNMENT as usize];

fn attribute(device: &Device, attribute: c_int) -> Result<c_int> {
    let row = DRIVER_ATTRIBUTES.rows().iter().find(|row| row.value == attribute).ok_or(CUresult::INVALID_VALUE)?;
    match (attribute, row.hip_value) {
        (COMPUTE_CAPABILITY_MAJOR, _) => Ok(device.capability.cast_signed() / 10),
        (COMPUTE_CAPABILITY_MINOR, _) => Ok(device.capability.cast_signed() % 10),
        (_, Some(hip)) => device.hip_attribute(hip),
        (_, None) => row.fixed.ok_or(CUresult::INVALID_VALUE),
    }
}

exports! {
    fn cuDeviceGetCount(count: Out<c_int>) {
        count.put(device::all().len() as c_int)
    }

    fn cuDeviceGet(device: Out<c_int>, ordinal: c_int) {
        device.put(device::get(ordinal)?.ordinal)
    }

    fn cuDeviceGetName(name: Out<c_char>, capacity: c_int, device: c_int) {
        let text = &device::get(device)?.name;
        require(!name.is_null() && capacity > 0, CUresult::INVALID_VALUE)?;
        let length = text.len().min(capacity as usize - 1);
        // SAFETY: the caller gave room for `capacity` bytes.
        unsafe {
            name.as_ptr().copy_from_nonoverlapping(text.as_ptr().cast(), length);
            name.as_ptr().add(length).write(0);
        }
        Ok(())
    }

    fn cuDeviceGetUuid | cuDeviceGetUuid_v2(uuid: Out<[u8; 16]>, device: c_int) {
        uuid.put(device::get(device)?.uuid)
    }

    fn cuDeviceGetAttribute(value: Out<c_int>, wanted: c_int, device: c_int) {
        value.put(attribute(device::get(device)?, wanted)?)
    }

    fn cuDeviceComputeCapability(major: Out<c_int>, minor: Out<c_int>, device: c_int) {
        let device = device::get(device)?;
        major.put(attribute(device, COMPUTE_CAPABILITY_MAJOR)?)?;
        minor.put(attribute(device, COMPUTE_CAPABILITY_MINOR)?)
    }

    fn cuDeviceGetProperties(properties: Out<OldProperties>, device: c_int) {
        let (device, mut fields) = (device::get(device)?, OldProperties::default());
        for (field, wanted) in fields.iter_mut().zip(MAX_THREADS_PER_BLOCK..) {
            *field = attribute(device, wanted)?;
        }
        properties.put(fields)
    }

    fn cuDeviceGetExecAffinitySupport(supported: Out<c_int>, kind: c_uint, device: c_int) {
        device::get(device)?;
        require(kind == AFFINITY_SM_COUNT, CUresult::INVALID_VALUE)?;
        supported.put(0)
    }
}
