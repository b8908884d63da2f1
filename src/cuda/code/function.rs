//! Functions: a kernel in one context. Every call here also takes a library's `CUkernel`.

use std::ffi::{c_char, c_int, c_uint};
use std::sync::Arc;

use super::attributes::{Attributes, Settings};
use super::binary::Entry;
use super::library::KERNELS;
use super::module::Code;
use super::registry::{Registry, new_handle};
use crate::cuda::context::{self, Context};
use crate::cuda::{Handle, Out, Result, limits};

const LOADED: c_uint = 1;

pub(super) static FUNCTIONS: Registry<Function> = Registry::new();

pub(super) struct Function {
    pub(super) handle: Handle,
    pub(super) hip: Handle,
    pub(super) code: Arc<Code>,
    pub(super) entry: Arc<Entry>,
    module: Handle,
    /// What `cuFuncSetAttribute` has set, which wins over the entry's settings.
    settings: Settings,
}

impl Function {
    pub(super) fn new(hip: Handle, module: Handle, code: Arc<Code>, entry: Arc<Entry>) -> Self {
        Self { handle: new_handle(), hip, code, entry, module, settings: Settings::default() }
    }

    /// The function with this handle, or that of a library's kernel in `context`.
    pub(super) fn resolve(handle: Handle, context: impl FnOnce() -> Result<&'static Context>) -> Result<Arc<Self>> {
        FUNCTIONS.get(handle).or_else(|_| KERNELS.get(handle)?.function(context()?))
    }

    pub(super) fn get(handle: Handle) -> Result<Arc<Self>> {
        Self::resolve(handle, context::current)
    }

    pub(super) fn attributes(&self) -> Attributes<'_> {
        Attributes { entry: &self.entry, settings: &self.settings }
    }
}

exports! {
    fn cuFuncGetAttribute(value: Out<c_int>, attribute: c_uint, function: Handle) {
        value.put(Function::get(function)?.attributes().get(attribute)?)
    }

    fn cuFuncSetAttribute(function: Handle, attribute: c_uint, value: c_int) {
        Function::get(function)?.attributes().set(attribute, value)
    }

    fn cuFuncSetCacheConfig(function: Handle, config: c_uint) {
        Function::get(function)?;
        limits::check_cache_config(config)
    }

    fn cuFuncSetSharedMemConfig(function: Handle, config: c_uint) {
        Function::get(function)?;
        limits::check_shared_memory_config(config)
    }

    fn cuFuncGetModule(module: Out<Handle>, function: Handle) {
        module.put(Function::get(function)?.module)
    }

    fn cuFuncGetName(name: Out<*const c_char>, function: Handle) {
        name.put(Function::get(function)?.entry.name.as_ptr())
    }

    fn cuFuncGetParamInfo(function: Handle, index: usize, offset: Out<usize>, size: Out<usize>) {
        Function::get(function)?.entry.describe_parameter(index, offset, size)
    }

    fn cuFuncIsLoaded(state: Out<c_uint>, function: Handle) {
        Function::get(function)?;
        state.put(LOADED)
    }

    fn cuFuncLoad(function: Handle) {
        Function::get(function).map(drop)
    }
}
