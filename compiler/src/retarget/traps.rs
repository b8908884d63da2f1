//! Sends traps to the device library, which reports them to our loader. A real trap would end the host process.

use crate::llvm::{Builder, Module};

pub fn run(module: &Module) {
    for call in module.function("llvm.trap").map(|trap| trap.calls()).unwrap_or_default() {
        write(&Builder::before(module, call));
        call.erase();
    }
}

pub fn write(builder: &Builder) {
    builder.call_named("__redrtc_trap", builder.context.void(), &[]);
}
