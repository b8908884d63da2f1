//! Turns generic bitcode into a code object for one GPU.

mod barriers;
mod bind;
mod call_graph;
mod calls;
mod constant_space;
mod conversions;
mod early_inlining;
mod embed;
mod global_accesses;
pub mod libraries;
mod managed;
mod matrix;
mod optimisation;
mod own_shared;
mod printf;
mod products;
mod reachable;
pub mod resources;
mod shuffles;
mod size;
mod stack;
mod threads;
mod variants;
mod vectors;
mod warps;
mod wave;
mod workarounds;

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use redrtc_core::target::Target;

use crate::error::{Error, ErrorKind, Message, Result};
use crate::ir::unit::Settings;
use crate::link::flushing;
use crate::llvm::{Machine, Module, lld};
use crate::pass::{Pass, Runner, pass};
use workarounds::Stage;

/// What a program is built for, and how.
pub struct Build {
    pub target: Target,
    pub settings: Settings,
    /// The installation of ROCm, whose device libraries go before our copies.
    rocm: Option<PathBuf>,
    machine: Rc<Machine>,
    /// For each kernel whose threads need the scheduler: why.
    remarks: RefCell<HashMap<String, String>>,
    /// The kernels that get a variant for blocks of at most so many threads.
    smaller_blocks: RefCell<Vec<(String, u32)>>,
}

pub static PASSES: &[Pass<Build>] = &[
    pass!("matrix", |module, build| matrix::run(module, build)?),
    pass!("barriers", |module, _| barriers::run(module)?),
    pass!("libraries", |module, build| libraries::run(module, build.rocm.as_deref())?),
    pass!("calls", |module, _| calls::run(module)?),
    pass!("describe_warps", |module, build| warps::describe(module, &build.target)?),
    pass!("constant_space", constant_space::run),
    pass!("managed", |module, _| managed::run(module)?),
    pass!("flushing", |module, build| flushing::emulate(module, build.settings)),
    pass!("bind", |module, build| bind::run(module, &build.target, build.settings)),
    pass!("early_workarounds", |module, build| workarounds::run(module, &build.target, Stage::BeforeOptimisation)),
    pass!("early_inlining", |module, build| build.if_optimising(|| early_inlining::mark(module))),
    pass!("optimisation", |module, build| optimisation::run(module, build)),
    pass!("vectors", |module, build| build.if_optimising(|| vectors::run(module, &build.machine))),
    pass!("stack_checks", |module, build| stack::check(module, build)?),
    pass!("threads", |module, build| threads::run(module, build)?),
    pass!("matrix_units", |module, build| matrix::use_units(module, build)?),
    pass!("warps", |module, build| warps::run(module, build)?),
    pass!("conversions", |module, build| build.if_optimising(|| conversions::run(module))),
    pass!("products", |module, build| build.if_optimising(|| products::run(module))),
    pass!("shared_alignment", |module, build| build.if_optimising(|| module.align_shared_accesses())),
    pass!("guarded_loads", |module, build| build.if_optimising(|| module.unguard_loads())),
    pass!("variants", |module, build| build.if_optimising(|| variants::add(module, build))),
    pass!("kernel_inputs", |module, build| optimisation::infer_kernel_inputs(module, &build.machine)),
    pass!("stack_bound", stack::bound),
    pass!("late_workarounds", |module, build| workarounds::run(module, &build.target, Stage::BeforeCodegen)),
    pass!("reachable", |module, _| reachable::check(module)?),
    pass!("size", |module, _| size::check(module)?),
    pass!("printf", printf::request_buffer),
    pass!("clear_barriers", barriers::clear_at_start),
    pass!("own_shared", own_shared::note),
    pass!("global_accesses", global_accesses::run),
];

impl Build {
    pub fn new(program: &Module, target: &Target, rocm: Option<&Path>) -> Result<Self> {
        let settings = Settings::of(program)?;
        let machine = Machine::for_gpu(&target.processor, &features(target), settings.optimisation);
        Ok(Self {
            target: target.clone(),
            settings,
            rocm: rocm.map(Path::to_owned),
            machine,
            remarks: RefCell::default(),
            smaller_blocks: RefCell::default(),
        })
    }

    fn if_optimising(&self, work: impl FnOnce()) {
        if self.settings.optimisation > 0 {
            work();
        }
    }

    /// Builds a whole program.
    pub fn code_object(&self, program: Module, runner: &Runner) -> Result<Vec<u8>> {
        let (context, generic) = (program.context(), program.to_bitcode());
        let may_spill = self.settings.optimisation > 0 && program.definitions().into_iter().any(variants::is_unbounded);
        let mut object = self.object(program, runner)?;
        // Only the register allocator knows which kernels spill.
        self.smaller_blocks.replace(if may_spill {
            variants::smaller_blocks(&object, &self.target)
        } else {
            Vec::new()
        });
        if !self.smaller_blocks.borrow().is_empty() {
            object = self.object(Module::from_bitcode(context, &generic).map_err(Error::bug)?, runner)?;
        }
        let linked = runner.time("lld", || lld::link_shared(&object)).map_err(link_error)?;
        embed::add_origin(&linked, &generic).map_err(Error::bug)
    }

    fn object(&self, program: Module, runner: &Runner) -> Result<Vec<u8>> {
        let context = program.context();
        let lowered = runner.run(PASSES, &program, self);
        runner.dump("optimised.ll", || program.to_string());
        lowered?;
        runner.dump("s", || self.machine.assembly(program.duplicate()));
        let object = runner.time("code generation", || self.machine.object(program));
        // What LLVM refuses at this point is more than the GPU has, such as of shared memory.
        let message = |text: String| {
            // LLVM's local memory is CUDA's shared memory.
            let text = text.trim_start_matches("<unknown>:0:0: ").replace("local memory (", "shared memory (");
            Message { location: None, text }
        };
        Error::unless_empty(ErrorKind::Limit, context.take_errors().into_iter().map(message)).map(|()| object)
    }
}

fn features(target: &Target) -> String {
    let mut features = format!("+wavefrontsize{}", target.wave_size);
    for (name, setting) in [("sramecc", target.sramecc), ("xnack", target.xnack)] {
        if let Some(on) = setting {
            features += &format!(",{}{name}", if on { '+' } else { '-' });
        }
    }
    workarounds::features(target).fold(features, |all, feature| format!("{all},{feature}"))
}

/// lld works on files in memory, which count as files.
fn link_error(error: std::io::Error) -> Error {
    match redrtc_core::system::file_size_limit() {
        u64::MAX => Error::bug(error),
        limit => {
            let text = format!("the code cannot be linked with files limited to {limit} bytes; raise `ulimit -f`");
            Error { kind: ErrorKind::Limit, messages: vec![Message { location: None, text }] }
        }
    }
}
