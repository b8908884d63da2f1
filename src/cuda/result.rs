//! Result codes, and reasons for them.

use std::ffi::CStr;
use std::fmt;

use crate::settings;

/// The constants are NVIDIA's without `CUDA_ERROR_`.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct CUresult(pub(super) u32);

pub(crate) type Result<T = ()> = std::result::Result<T, CUresult>;

include!(concat!(env!("OUT_DIR"), "/driver_results.rs"));

impl CUresult {
    /// Says why on standard error, as the driver API has no other place for a reason.
    #[cold]
    pub(crate) fn because(self, reason: impl fmt::Display) -> Self {
        settings::say(format_args!("{self:?}: {reason}"));
        self
    }

    pub(crate) fn into_result(self) -> Result {
        require(self == Self::SUCCESS, self)
    }
}

impl fmt::Debug for CUresult {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.texts() {
            Some((name, _)) => formatter.write_str(&name.to_string_lossy()),
            None => self.0.fmt(formatter),
        }
    }
}

pub(crate) fn require(condition: bool, error: CUresult) -> Result {
    if condition { Ok(()) } else { Err(error) }
}
