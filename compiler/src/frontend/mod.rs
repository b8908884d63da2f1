//! Turns CUDA C++ into unoptimised IR for NVIDIA's target, accepting and reporting what NVRTC does.

mod application_paths;
mod arguments;
mod bridge;
mod diagnostics;
mod disk;
mod files;
pub mod hip;
mod known_files;
mod macros;
mod preamble;
mod precompiled;
mod prelude;
mod shipped;

use std::cell::OnceCell;

use redrtc_core::cache::Store;
use redrtc_core::job::{CompileRequest, Dependencies, Opening};

use self::bridge::{Dialect, Job, Run};
use self::files::Files;
use self::preamble::Preambles;
pub use self::prelude::write_shipped as write_preludes;
use crate::error::{Error, ErrorKind, Result};
use crate::llvm::{Context, Module};
use crate::log::Log;

/// A program as IR.
pub struct Translation<'c> {
    pub module: Module<'c>,
    /// The symbol of each name expression, in order.
    pub lowered_names: Vec<String>,
    /// Whether the preamble was precompiled.
    pub opening: Opening,
    pub dependencies: Dependencies,
}

/// A context for each run of clang. A used one keeps the names of its types, and would give the new ones others.
#[derive(Default)]
pub struct Contexts([[OnceCell<Context>; 2]; 2]);

/// Translates a program.
pub fn compile<'c>(
    Contexts([first, second]): &'c Contexts,
    request: &CompileRequest,
    log: &mut Log,
) -> Result<Translation<'c>> {
    let log_at_start = log.clone();
    let mut attempted = attempt(first, request, log)?;
    if prelude::needs_matrix_functions(&attempted.0) && prelude::add_matrix_functions() {
        *log = log_at_start;
        attempted = attempt(second, request, log)?;
    }
    let (Run { module, lowered_names, .. }, opening, dependencies) = attempted;
    if log.has_errors() {
        return Err(Error::logged(ErrorKind::Invalid));
    }
    let module = module.ok_or_else(|| Error::bug("clang stopped without a reason"))?;
    if lowered_names.len() != request.name_expressions.len() {
        return Err(Error::invalid("the source hides its name expressions or adds some of its own"));
    }
    Ok(Translation { module, lowered_names, opening, dependencies })
}

/// Runs clang with the current prelude, from a precompiled preamble if there is one.
fn attempt<'c>(
    [first, second]: &'c [OnceCell<Context>; 2],
    request: &CompileRequest,
    log: &mut Log,
) -> Result<(Run<'c>, Opening, Dependencies)> {
    let prelude = prelude::precompiled(request, log)?;
    let mut files = Files::of_program(request, &prelude);
    let store = Store::of(&request.folders);
    let preambles = Preambles::choose(request, &prelude, &mut files, store.as_ref());
    let log_at_start = log.clone();
    let mut run = translate(first.get_or_init(Context::new), request, &mut files, log);
    let observed = run.observed;
    // Such an error may go if the template is parsed again, which a precompiled one cannot be: see
    // bridge/dependent_names.cpp. And the `push` may be in the preamble.
    if (run.error_in_instantiation || run.observed.unmatched_pop) && files.preamble_length().is_some() {
        files.clear_preamble();
        *log = log_at_start;
        run = translate(second.get_or_init(Context::new), request, &mut files, log);
    }
    let opening = preambles.as_ref().map_or(Opening::Read, Preambles::outcome);
    if let Some(preambles) = preambles {
        preambles.record(!log.has_errors(), &observed);
    }
    let dependencies = run.observed.dependencies(files.into_lookups());
    Ok((run, opening, dependencies))
}

fn translate<'c>(context: &'c Context, request: &CompileRequest, files: &mut Files, log: &mut Log) -> Run<'c> {
    let options = &request.options;
    // A precompiled preamble has the macros already.
    let predefines =
        files.moved_lines().map_or_else(|| macros::for_program(options, &options.source.macros), str::to_owned);
    let dialect = Dialect::Nvrtc(&|_| predefines.clone());
    Job { arguments: arguments::for_program(request, files), dialect, options, files }.translate(context, log)
}
