//! The pipeline from units of generic bitcode to a code object.

use redrtc::worker::protocol::{Failure, LinkInput, LinkRequest, Output};

use crate::backend::{self, Build};
use crate::dump::Dump;
use crate::llvm::{Context, Module};
use crate::log::Log;

pub fn run(request: &LinkRequest, log: &mut Log) -> Result<Output, Failure> {
    let LinkRequest { inputs, target, folders, .. } = request;
    let context = Context::new();
    let program = join(&context, inputs).map_err(|error| log.fail(Failure::Compilation, &error))?;
    let dump = Dump::new(folders.dump.as_deref());
    dump.write("generic.ll", || program.to_string());
    if request.options.relocatable {
        return Ok(Output { image: program.to_bitcode(), ..Output::default() });
    }
    let image = backend::code_object(program, Build { target, folders, dump: &dump, log })?;
    Ok(Output { image, ..Output::default() })
}

fn join<'c>(context: &'c Context, inputs: &[LinkInput]) -> Result<Module<'c>, String> {
    let (first, others) = inputs.split_first().ok_or("there is nothing to link")?;
    let program = read(context, first)?;
    for input in others {
        program.link(read(context, input)?).map_err(|error| format!("{}: {error}", input.name))?;
    }
    Ok(program)
}

fn read<'c>(context: &'c Context, input: &LinkInput) -> Result<Module<'c>, String> {
    let unit = Module::from_bitcode(context, &input.bytes).and_then(|unit| unit.verify().map(|()| unit));
    let unit = unit.map_err(|error| format!("{}: the bitcode is damaged: {error}", input.name))?;
    if !backend::unit::is_recorded(&unit) {
        return Err(format!("{}: the bitcode was not made by redrtc", input.name));
    }
    Ok(unit)
}
