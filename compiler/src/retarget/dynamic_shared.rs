//! Merges all `extern __shared__` arrays. They start at one address, but LLVM assumes that two variables never overlap.

use crate::llvm::{Module, space};

const NAME: &str = "__redrtc_dynamic_shared";
/// Programs cast these arrays to vector types, and count on the alignment that NVIDIA gives them.
const LEAST_ALIGNMENT: u32 = 16;

pub fn run(module: &Module) {
    let mut arrays = module.variables();
    arrays.retain(|variable| {
        let unsized_array = matches!(variable.value_type().elements(), Some((_, 0)));
        variable.ty().space() == Some(space::SHARED) && variable.is_declaration() && unsized_array
    });
    let Some(alignment) = arrays.iter().map(|array| array.alignment()).max() else { return };
    let merged = module.add_variable("", module.context().int(8).array(0), space::SHARED);
    for array in arrays {
        array.replace_uses(merged);
        array.delete();
    }
    merged.aligned(alignment.max(LEAST_ALIGNMENT)).set_name(NAME);
}
