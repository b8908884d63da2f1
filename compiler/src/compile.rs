//! The pipeline from a program's source to its image.

use redrtc::worker::protocol::{CompileRequest, Failure, Output, Variable};

use crate::backend::unit::Settings;
use crate::backend::{self, Build, libraries};
use crate::dump::Dump;
use crate::llvm::{Context, Module, space};
use crate::log::Log;
use crate::{frontend, retarget};

pub fn run(request: &CompileRequest, log: &mut Log) -> Result<Output, Failure> {
    let CompileRequest { options, target, folders, .. } = request;
    let dump = Dump::new(folders.dump.as_deref());
    dump.write("cu", || &request.source.text);
    dump.write("options", || format!("{target:#?}\n{options:#?}\n"));

    let context = Context::new();
    let frontend::Translation { module, lowered_names } = frontend::compile(&context, request, log)?;
    if options.code.syntax_only {
        return Ok(Output { lowered_names, ..Output::default() });
    }
    dump.write("nvptx.ll", || module.to_string());
    let variables = host_visible_variables(&module);

    retarget::run(&module, options);
    libraries::link_own(&module).map_err(|error| log.fail(Failure::Internal, &error))?;
    Settings::from(options).record(&module);
    dump.write("generic.ll", || module.to_string());
    module.verify().map_err(|error| log.fail(Failure::Internal, &error))?;

    let image = if options.code.relocatable {
        module.to_bitcode()
    } else {
        backend::code_object(module, Build { target, folders, dump: &dump, log })?
    };
    if options.code.report_resources && !options.code.relocatable {
        backend::resources::report(&image, target, log)?;
    }
    Ok(Output { image, lowered_names, variables })
}

fn host_visible_variables(module: &Module) -> Vec<Variable> {
    let mut variables = module.variables();
    variables.retain(|&variable| !variable.is_declaration() && backend::is_host_visible(variable));
    let describe = |variable: crate::llvm::Value| Variable {
        name: variable.name(),
        constant: variable.ty().space() == Some(space::CONSTANT),
        size: module.size_of(variable.value_type()),
        alignment: variable.alignment(),
        integer: variable.initializer().and_then(|value| value.as_int()),
    };
    variables.into_iter().map(describe).collect()
}
