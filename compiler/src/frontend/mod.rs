//! Turns CUDA C++ into unoptimised IR for NVIDIA's target, accepting and reporting what NVRTC does.

mod arguments;
mod bridge;
mod diagnostics;
mod disk;
mod files;
pub mod hip;
mod macros;
mod prelude;

use redrtc::worker::lookup::Lookup;
use redrtc::worker::protocol::{CompileRequest, Failure};

use self::bridge::{Dialect, Job};
use self::files::Files;
use crate::llvm::{Context, Module};
use crate::log::Log;

/// A program as IR.
pub struct Translation<'c> {
    pub module: Module<'c>,
    /// The symbol of each name expression, in order.
    pub lowered_names: Vec<String>,
    /// All that was asked of the disk.
    pub lookups: Vec<Lookup>,
}

/// Translates a program.
pub fn compile<'c>(context: &'c Context, request: &CompileRequest, log: &mut Log) -> Result<Translation<'c>, Failure> {
    let prelude = prelude::precompiled(&request.options, request.folders.cache.as_deref(), log)?;
    let options = &request.options;
    let mut files = Files::of_program(request, &prelude);
    let job = Job {
        arguments: arguments::for_program(request, &files),
        dialect: Dialect::Nvrtc(&|_| macros::for_program(options)),
        options,
        files: &mut files,
    };
    match job.translate(context, log) {
        Some((module, lowered_names)) if !log.has_errors() => {
            if lowered_names.len() == request.name_expressions.len() {
                return Ok(Translation { module, lowered_names, lookups: files.into_lookups() });
            }
            log.error(None, "the source hides its name expressions or adds some of its own");
            Err(Failure::Compilation)
        }
        _ if log.has_errors() => Err(Failure::Compilation),
        _ => {
            log.error(None, "clang stopped without a reason");
            Err(Failure::Internal)
        }
    }
}
