//! Libraries and their kernels, which belong to no context: each context gets a module when it first needs one.

use std::collections::BTreeMap;
use std::ffi::{CString, c_char, c_int, c_uint, c_void};
use std::sync::{Arc, Mutex};

use super::attributes::Attributes;
use super::binary::{Binary, Entry};
use super::function::Function;
use super::jit::JitOptions;
use super::module::{self, Module};
use super::registry::{Registry, new_handle};
use super::services::Managed;
use super::source::{self, Loading, Refusal, Source};
use crate::cuda::context::{self, Context};
use crate::cuda::device::{self, Device};
use crate::cuda::resources::lock;
use crate::cuda::{CUresult, Handle, In, Out, Result, limits, require};
use crate::linker::LinkOptions;

/// `CU_LIBRARY_NUM_OPTIONS`. They are promises of the caller's that we have no use for.
const OPTION_COUNT: c_uint = 2;

static LIBRARIES: Registry<Library> = Registry::new();
pub(super) static KERNELS: Registry<Kernel> = Registry::new();

struct Library {
    instances: Arc<Instances>,
    kernels: Vec<Arc<Kernel>>,
}

/// An image and what has been made of it.
struct Instances {
    source: Source,
    options: LinkOptions,
    managed: Arc<Managed>,
    /// By device.
    binaries: Mutex<BTreeMap<c_int, Arc<Binary>>>,
    /// By the context's ID.
    modules: Mutex<BTreeMap<u64, Arc<Module>>>,
}

pub(super) struct Kernel {
    handle: Handle,
    library: Handle,
    name: CString,
    instances: Arc<Instances>,
    /// By the context's ID; it spares a launch the search by name.
    functions: Mutex<BTreeMap<u64, Arc<Function>>>,
}

impl Instances {
    fn binary(&self, device: &'static Device) -> Loading<Arc<Binary>> {
        let mut binaries = lock(&self.binaries);
        if let Some(binary) = binaries.get(&device.ordinal) {
            return Ok(binary.clone());
        }
        let binary = Arc::new(Binary::new(&self.source, device, &self.options)?);
        binaries.insert(device.ordinal, binary.clone());
        Ok(binary)
    }

    fn module(&self, context: &'static Context) -> Result<Arc<Module>> {
        let mut modules = lock(&self.modules);
        if let Some(module) = modules.get(&context.id()) {
            return Ok(module.clone());
        }
        modules.retain(|&id, module| module.code.context.id() == id && module.code.context.is_live());
        let binary = self.binary(context.device).map_err(Refusal::report)?;
        let module = Module::load(context, binary, Some(self.managed.clone()))?;
        modules.insert(context.id(), module.clone());
        Ok(module)
    }
}

impl Kernel {
    pub(super) fn function(&self, context: &'static Context) -> Result<Arc<Function>> {
        let mut functions = lock(&self.functions);
        if let Some(function) = functions.get(&context.id()) {
            return Ok(function.clone());
        }
        let function = self.instances.module(context)?.function(&self.name)?.clone();
        functions.insert(context.id(), function.clone());
        Ok(function)
    }

    fn entry(&self, device: &'static Device) -> Result<Arc<Entry>> {
        let binary = self.instances.binary(device).map_err(Refusal::report)?;
        binary.entries.iter().find(|entry| entry.name == self.name).cloned().ok_or(CUresult::NOT_FOUND)
    }
}

/// The GPU that a call with no context of its own most likely means.
fn likely_device() -> Result<&'static Device> {
    context::top().map_or_else(|| device::get(0), |context| Ok(context.device))
}

/// Gives the linker's log.
fn load(
    library: Out<Handle>,
    jit: &LinkOptions,
    options: &[c_uint],
    read: impl FnOnce() -> Loading<Source>,
) -> Loading<String> {
    library.check()?;
    require(options.iter().all(|&option| option < OPTION_COUNT), CUresult::INVALID_VALUE)?;
    let (source, handle) = (read()?, new_handle());
    let instances = Arc::new(Instances {
        source,
        options: jit.clone(),
        managed: Arc::default(),
        binaries: Mutex::default(),
        modules: Mutex::default(),
    });
    let kernel = |entry: &Arc<Entry>| {
        let (name, instances) = (entry.name.clone(), instances.clone());
        Arc::new(Kernel { handle: new_handle(), library: handle, name, instances, functions: Mutex::default() })
    };
    let binary = instances.binary(likely_device()?)?;
    let kernels: Vec<_> = binary.entries.iter().map(kernel).collect();
    kernels.iter().for_each(|kernel| KERNELS.insert(kernel.handle, kernel.clone()));
    LIBRARIES.insert(handle, Arc::new(Library { instances, kernels }));
    library.put(handle)?;
    Ok(binary.log.clone())
}

fn current_module(library: Handle) -> Result<Arc<Module>> {
    LIBRARIES.get(library)?.instances.module(context::current()?)
}

exports! {
    fn cuLibraryLoadData(
        library: Out<Handle>, image: In<c_void>, jit_options: In<c_uint>, jit_values: Out<usize>, jit_count: c_uint,
        options: In<c_uint>, _values: Handle, count: c_uint,
    ) {
        // SAFETY: each list came with its count.
        let (jit, options) = unsafe { (JitOptions::new(jit_count, &jit_options, &jit_values)?, options.slice(count as usize)?) };
        jit.run(|jit| load(library, jit, options, || source::from_memory(image)))
    }

    fn cuLibraryLoadFromFile(
        library: Out<Handle>, path: In<c_char>, jit_options: In<c_uint>, jit_values: Out<usize>, jit_count: c_uint,
        options: In<c_uint>, _values: Handle, count: c_uint,
    ) {
        // SAFETY: each list came with its count.
        let (jit, options) = unsafe { (JitOptions::new(jit_count, &jit_options, &jit_values)?, options.slice(count as usize)?) };
        jit.run(|jit| load(library, jit, options, || source::from_file(path)))
    }

    fn cuLibraryUnload(library: Handle) {
        let library = LIBRARIES.remove(library)?;
        library.kernels.iter().for_each(|kernel| _ = KERNELS.remove(kernel.handle));
        // A module whose context has ended is gone already.
        lock(&library.instances.modules).values().for_each(|module| _ = module::unload(module.handle));
        Ok(())
    }

    fn cuLibraryGetKernel(kernel: Out<Handle>, library: Handle, name: In<c_char>) {
        let (library, name) = (LIBRARIES.get(library)?, name.text()?);
        kernel.put(library.kernels.iter().find(|kernel| *kernel.name == *name).ok_or(CUresult::NOT_FOUND)?.handle)
    }

    fn cuLibraryGetKernelCount(count: Out<c_uint>, library: Handle) {
        count.put(LIBRARIES.get(library)?.kernels.len() as c_uint)
    }

    fn cuLibraryEnumerateKernels(kernels: Out<Handle>, room: c_uint, library: Handle) {
        module::enumerate(LIBRARIES.get(library)?.kernels.iter().map(|kernel| kernel.handle), kernels, room)
    }

    fn cuLibraryGetModule(module: Out<Handle>, library: Handle) {
        module.put(current_module(library)?.handle)
    }

    fn cuLibraryGetGlobal(address: Out<Handle>, size: Out<usize>, library: Handle, name: In<c_char>) {
        current_module(library)?.find_global(name.text()?, address, size)
    }

    fn cuLibraryGetManaged(address: Out<Handle>, size: Out<usize>, library: Handle, name: In<c_char>) {
        let (module, name) = (current_module(library)?, name.text()?);
        module.code.managed.address(&name.to_string_lossy()).ok_or(CUresult::NOT_FOUND)?;
        module.find_global(name, address, size)
    }

    fn cuKernelGetFunction(function: Out<Handle>, kernel: Handle) {
        function.put(KERNELS.get(kernel)?.function(context::current()?)?.handle)
    }

    fn cuKernelGetLibrary(library: Out<Handle>, kernel: Handle) {
        library.put(KERNELS.get(kernel)?.library)
    }

    fn cuKernelGetName(name: Out<*const c_char>, kernel: Handle) {
        name.put(KERNELS.get(kernel)?.name.as_ptr())
    }

    fn cuKernelGetParamInfo(kernel: Handle, index: usize, offset: Out<usize>, size: Out<usize>) {
        KERNELS.get(kernel)?.entry(likely_device()?)?.describe_parameter(index, offset, size)
    }

    fn cuKernelGetAttribute(value: Out<c_int>, attribute: c_uint, kernel: Handle, device: c_int) {
        let entry = KERNELS.get(kernel)?.entry(device::get(device)?)?;
        value.put(Attributes { entry: &entry, settings: &entry.settings }.get(attribute)?)
    }

    fn cuKernelSetAttribute(attribute: c_uint, value: c_int, kernel: Handle, device: c_int) {
        let entry = KERNELS.get(kernel)?.entry(device::get(device)?)?;
        Attributes { entry: &entry, settings: &entry.settings }.set(attribute, value)
    }

    fn cuKernelSetCacheConfig(kernel: Handle, config: c_uint, device: c_int) {
        KERNELS.get(kernel)?;
        device::get(device)?;
        limits::check_cache_config(config)
    }
}
