//! Links the functions that a program needs from device libraries.
//!
//! Our own library goes into the generic bitcode, so that its names are no part of that stored format. ROCm's
//! libraries (ocml for math, ockl for the rest of HIP) are linked when a code object is built.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::llvm::{Context, Linkage, Module, Place};
use crate::retarget::unsupported;

/// The symbols and the bitcode of each file in device/.
const OWN: &[(&[&str], &[u8])] = include!(concat!(env!("OUT_DIR"), "/device_library.rs"));
const EMBEDDED_OCML: &[u8] = include_bytes!(concat!(env!("REDRTC_EMBEDDED_BITCODE"), "/ocml.bc"));
const EMBEDDED_OCKL: &[u8] = include_bytes!(concat!(env!("REDRTC_EMBEDDED_BITCODE"), "/ockl.bc"));

fn undefined(module: &Module) -> Vec<String> {
    let globals = module.functions().into_iter().chain(module.variables());
    globals.filter(|global| global.is_declaration() && global.is_used()).map(|global| global.name()).collect()
}

pub fn link_own(module: &Module) -> Result<(), String> {
    // One file may need another, or more of an earlier one.
    loop {
        let needed = undefined(module);
        let has_needed = |symbols: &[&str]| needed.iter().any(|name| symbols.contains(&name.as_str()));
        let Some((_, bitcode)) = OWN.iter().find(|(symbols, _)| has_needed(symbols)) else { return Ok(()) };
        link_needed(module, Module::from_bitcode_lazily(module.context(), bitcode)?)?;
    }
}

pub fn link_rocm(module: &Module, rocm: Option<&Path>) -> Result<(), String> {
    // Each may call the other.
    for (name, embedded) in [("ockl", EMBEDDED_OCKL), ("ocml", EMBEDDED_OCML), ("ockl", EMBEDDED_OCKL)] {
        let prefix = format!("__{name}_");
        if !undefined(module).iter().any(|symbol| symbol.starts_with(&prefix)) {
            continue;
        }
        let installed = installed(module.context(), rocm, name).and_then(Result::ok);
        let library = installed.map_or_else(|| Module::from_bitcode_lazily(module.context(), embedded), Ok)?;
        if name == "ockl" {
            refuse_old_services(module, &library);
            super::keep_lockstep(&library);
        }
        link_needed(module, library)?;
    }
    Ok(())
}

/// The heap and the grid's barrier are shared with the runtime. A library without `__ockl_dm_init_v1` is too old to
/// agree with it.
fn refuse_old_services(module: &Module, ockl: &Module) {
    if ockl.function("__ockl_dm_init_v1").is_some() {
        return;
    }
    for (name, feature) in [
        ("__ockl_dm_alloc", "malloc or new"),
        ("__ockl_grid_sync", "a grid's sync"),
        ("__ockl_multi_grid_sync", "a multi-grid's sync"),
    ] {
        if let Some(function) = module.function(name).filter(|function| function.is_declaration()) {
            let why = "in HIP code needs amdgcn/bitcode/ockl.bc of the installed ROCm";
            function.set_name(&format!("{}{feature} {why}", unsupported::PREFIX));
        }
    }
}

/// ROCm's math library, if it has one, or why our LLVM cannot read it.
pub fn installed_ocml<'c>(context: &'c Context, rocm: Option<&Path>) -> Option<Result<Module<'c>, String>> {
    installed(context, rocm, "ocml")
}

fn installed<'c>(context: &'c Context, rocm: Option<&Path>, name: &str) -> Option<Result<Module<'c>, String>> {
    Some(Module::from_bitcode_lazily(context, read_once(rocm?.join(format!("amdgcn/bitcode/{name}.bc")))?))
}

fn read_once(path: PathBuf) -> Option<&'static [u8]> {
    static FILES: Mutex<BTreeMap<PathBuf, Option<&[u8]>>> = Mutex::new(BTreeMap::new());
    *FILES.lock().ok()?.entry(path).or_insert_with_key(|path| fs::read(path).ok().map(|bytes| &*bytes.leak()))
}

/// The linker takes a `linkonce` definition only if it is used, and lets the program's own definition win.
fn link_needed<'c>(module: &Module<'c>, library: Module<'c>) -> Result<(), String> {
    for global in library.functions().into_iter().chain(library.variables()) {
        if !global.is_declaration() && !global.is_local() && global.linkage() != Linkage::LLVMAppendingLinkage {
            global.set_linkage(Linkage::LLVMLinkOnceODRLinkage);
        }
        if global.is_function() {
            global.remove_attribute(Place::Function, "no-builtins");
        }
    }
    for list in ["llvm.module.flags", "llvm.ident", "opencl.ocl.version"] {
        library.erase_named_metadata(list);
    }
    library.copy_target(module);
    module.link(library)
}
