//! Takes what a caller wants loaded, from memory or from a file, and makes it our own image.

use std::ffi::{OsStr, c_char, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{fmt, fs, io};

use crate::container::is_ptx;
use crate::cuda::{CUresult, In, device};
use crate::image::{Image, ImageError};
use crate::linker::{LinkError, LinkOptions, Linker};

/// Why a load failed. The reason goes to standard error and to the caller's log.
pub(super) struct Refusal {
    pub(super) code: CUresult,
    pub(super) reason: Option<String>,
}

pub(super) type Loading<T> = Result<T, Refusal>;

impl Refusal {
    pub(super) fn new(code: CUresult, reason: impl fmt::Display) -> Self {
        Self { code, reason: Some(reason.to_string().trim_end().into()) }
    }

    pub(super) fn report(self) -> CUresult {
        self.reason.map_or(self.code, |reason| self.code.because(reason))
    }
}

impl From<CUresult> for Refusal {
    fn from(code: CUresult) -> Self {
        Self { code, reason: None }
    }
}

impl From<ImageError> for Refusal {
    fn from(error: ImageError) -> Self {
        Self::new(
            if error == ImageError::Nvidia { CUresult::NO_BINARY_FOR_GPU } else { CUresult::INVALID_IMAGE },
            error,
        )
    }
}

pub(super) fn from_memory(image: In<c_void>) -> Loading<Image> {
    let start = std::ptr::from_ref(image.get()?).cast();
    // SAFETY: the caller leaves its image alone during the call.
    from_bytes(unsafe { Image::find(start) }?)
}

/// A missing file has no reason: programs look for their cached images this way.
pub(super) fn from_file(name: In<c_char>) -> Loading<Image> {
    let path = Path::new(OsStr::from_bytes(name.text()?.to_bytes()));
    let bytes = fs::read(path).map_err(|why| match why.kind() {
        io::ErrorKind::NotFound => CUresult::FILE_NOT_FOUND.into(),
        _ => Refusal::new(CUresult::FILE_NOT_FOUND, format_args!("{}: {why}", path.display())),
    })?;
    from_bytes(&bytes).map_err(|Refusal { code, reason }| Refusal {
        code,
        reason: reason.map(|why| format!("{}: {why}", path.display())),
    })
}

fn from_bytes(bytes: &[u8]) -> Loading<Image> {
    match Image::read(bytes) {
        Err(ImageError::Unrecognised) if is_ptx(bytes) => translate(bytes),
        read => Ok(read?),
    }
}

/// Gives generic bitcode, which is then built for each GPU as any other image is.
fn translate(ptx: &[u8]) -> Loading<Image> {
    let options = LinkOptions { relocatable: true, ..LinkOptions::default() };
    let mut linker = Linker::new(device::get(0)?.target.clone(), options);
    linker.add("PTX", ptx).and_then(|()| linker.complete()).map_err(|error| {
        let code = if error == LinkError::Internal { CUresult::JIT_COMPILER_NOT_FOUND } else { CUresult::INVALID_PTX };
        Refusal::new(code, linker.error_log())
    })
}
