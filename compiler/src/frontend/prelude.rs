//! Precompiles the prelude once for each set of options that affects it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use redrtc::options::Options;
use redrtc::worker::protocol::{CompileRequest, Failure};

use super::bridge::{Dialect, Job};
use super::files::Files;
use super::precompiled::{self, Precompiled};
use super::{arguments, macros};
use crate::llvm::Module;
use crate::log::Log;

/// The name and text of each header of the prelude.
pub static HEADERS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/prelude.rs"));

/// The functions under `mma.h` are half of the prelude, so a worker leaves them out until a program needs them.
static HAS_MATRIX_FUNCTIONS: AtomicBool = AtomicBool::new(false);

/// Whether a program may have lacked those functions, which every later prelude then has. Without them clang either
/// reports their names or takes its own intrinsics.
pub fn grows_for(module: Option<&Module>, log: &Log) -> bool {
    let lacked = match module {
        Some(module) => module.functions().iter().any(|function| function.name().starts_with("llvm.nvvm.wmma.")),
        None => ["__bmma_", "__dmma_", "__hmma_", "__imma_", "__mma_"].iter().any(|name| log.mentions(name)),
    };
    lacked && !HAS_MATRIX_FUNCTIONS.swap(true, Ordering::Relaxed)
}

/// The prelude for a program.
pub fn precompiled(request: &CompileRequest, log: &mut Log) -> Result<Arc<Precompiled>, Failure> {
    let CompileRequest { options, folders, source, .. } = request;
    let text = String::from_utf8_lossy(&source.text);
    let includes_them = ["<mma.h>", "\"mma.h\""].iter().any(|name| text.contains(name));
    let has_matrix_functions = HAS_MATRIX_FUNCTIONS.fetch_or(includes_them, Ordering::Relaxed) || includes_them;
    let macros = |clangs: &str| macros::for_prelude(&options.source, has_matrix_functions, clangs);
    let mut arguments = arguments::for_language(options);
    let key = precompiled::key(&arguments, macros("").as_bytes());
    Precompiled::find_or_build(key, folders, || {
        let files = &mut Files::of_prelude();
        arguments.push(files.main_path().into());
        let dialect = Dialect::Nvrtc(&macros);
        Job { arguments, dialect, options: &Options::default(), files }.precompile(log).ok_or(Failure::Internal)
    })
}
