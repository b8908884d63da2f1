//! The runtime's description of a texel, and the driver's.

use std::ffi::{c_int, c_uint};

use crate::error::{Error, Result, require};

/// `cudaChannelFormatKind`.
const SIGNED: c_int = 0;
const UNSIGNED: c_int = 1;
const FLOAT: c_int = 2;
const NONE: c_int = 3;
/// Twelve normalised formats follow each other in both enums, from these on.
const FIRST_NORMALISED: (c_int, c_uint) = (5, 192);
const UNORM_101010_2: (c_int, c_uint) = (31, 80);

/// A kind and the bits of a channel, with their `CUarray_format`, in the order of `cudaResourceViewFormat`.
const PLAIN: [(c_int, c_int, c_uint); 8] = [
    (UNSIGNED, 8, 1),
    (SIGNED, 8, 8),
    (UNSIGNED, 16, 2),
    (SIGNED, 16, 9),
    (UNSIGNED, 32, 3),
    (SIGNED, 32, 10),
    (FLOAT, 16, 16),
    (FLOAT, 32, 32),
];

/// `cudaChannelFormatDesc`.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Channels {
    bits: [c_int; 4],
    kind: c_int,
}

/// A `CUarray_format` and a number of channels.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Format {
    pub(crate) code: c_uint,
    pub(crate) channels: c_uint,
}

/// Every format, in both descriptions.
fn all() -> impl Iterator<Item = (Channels, Format)> {
    let pair = |kind, bits, code, channels: c_uint| {
        let bits = [0, 1, 2, 3].map(|channel| if channel < channels { bits } else { 0 });
        (Channels { bits, kind }, Format { code, channels })
    };
    let plain =
        PLAIN.into_iter().flat_map(move |(kind, bits, code)| [1, 2, 4].map(|count| pair(kind, bits, code, count)));
    let normalised = (0..12_u8).map(move |number| {
        let (kind, code) = (FIRST_NORMALISED.0 + c_int::from(number), FIRST_NORMALISED.1 + c_uint::from(number));
        pair(kind, 8 << (number / 3 % 2), code, 1 << (number % 3))
    });
    let packed =
        (Channels { bits: [10, 10, 10, 2], kind: UNORM_101010_2.0 }, Format { code: UNORM_101010_2.1, channels: 4 });
    plain.chain(normalised).chain([packed])
}

impl Channels {
    pub(crate) fn to_driver(self) -> Result<Format> {
        all().find(|known| known.0 == self).map(|known| known.1).ok_or_else(|| {
            if self.kind > NONE && all().all(|known| known.0.kind != self.kind) {
                return Error::NOT_SUPPORTED.because("block-compressed and video formats are not supported");
            }
            Error::INVALID_CHANNEL_DESCRIPTOR
        })
    }

    pub(crate) fn bytes(self) -> usize {
        self.bits.iter().sum::<c_int>() as usize / 8
    }

    /// The kind and size of a channel in a plain `cudaResourceViewFormat`.
    pub(crate) fn of_view(format: c_uint) -> Option<Self> {
        let &(kind, bits, _) = PLAIN.get(format.checked_sub(1)? as usize / 3)?;
        Some(Self { bits: [bits, 0, 0, 0], kind })
    }

    /// Only small integers may be read as normalised floats, and the normalised formats must be. Only floats are filtered.
    pub(crate) fn check_reading(self, normalises: bool, filters: bool) -> Result {
        let is_integer = matches!(self.kind, SIGNED | UNSIGNED);
        let is_small = is_integer && self.bits[0] < 32;
        require(!filters || !is_integer || is_small && normalises, Error::INVALID_FILTER_SETTING)?;
        require(is_small || normalises == (self.kind > NONE), Error::INVALID_NORM_SETTING)
    }
}

impl Format {
    pub(crate) fn to_runtime(self) -> Result<Channels> {
        all().find(|known| known.1 == self).map(|known| known.0).ok_or(Error::INVALID_CHANNEL_DESCRIPTOR)
    }
}

#[unsafe(no_mangle)]
extern "C" fn cudaCreateChannelDesc(x: c_int, y: c_int, z: c_int, w: c_int, kind: c_int) -> Channels {
    Channels { bits: [x, y, z, w], kind }
}
