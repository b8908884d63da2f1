//! Finds the units in one input of the linker.

use super::LinkError;
use crate::image::{Image, ImageError};
use crate::target::Target;
use crate::worker::protocol::{Language, LinkInput};

pub(super) fn units(name: &str, bytes: &[u8], target: &Target) -> Result<Vec<LinkInput>, (LinkError, String)> {
    let unit = |language, bytes: &[u8]| {
        Ok(vec![LinkInput { name: name.into(), language, bytes: bytes.into(), on_demand: false }])
    };
    match Image::read(bytes) {
        Ok(image) => match image.generic_bitcode() {
            Some(bitcode) => unit(Language::Bitcode, bitcode.content()),
            None => Err((LinkError::ForeignCode, format!("the code object has no bitcode to build for {target}"))),
        },
        Err(ImageError::Unrecognised) if is_ptx(bytes) => unit(Language::Ptx, bytes),
        Err(error @ ImageError::Nvidia) => Err((LinkError::ForeignCode, error.to_string())),
        Err(error) => Err((LinkError::InvalidInput, error.to_string())),
    }
}

fn is_ptx(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    [".version", ".target"].iter().all(|directive| text.contains(directive))
}
