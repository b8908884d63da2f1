//! Modules: a binary loaded into one context.

use std::ffi::{CStr, c_char, c_uint, c_void};
use std::sync::{Arc, OnceLock};

use super::binary::Binary;
use super::function::{FUNCTIONS, Function};
use super::jit::JitOptions;
use super::registry::{Registry, new_handle};
use super::services::{self, Managed};
use super::source::{self, Loading, Refusal, Source};
use crate::cuda::context::{self, Context};
use crate::cuda::{CUresult, Handle, In, Out, Result, require, resources};
use crate::linker::LinkOptions;

hip! {
    unsafe fn hipModuleLoadData(module: &mut Handle, image: *const u8);
    safe fn hipModuleUnload(module: Handle);
    unsafe fn hipModuleGetFunction(function: &mut Handle, module: Handle, name: *const c_char);
    unsafe fn hipModuleGetGlobal(address: &mut Handle, size: &mut usize, module: Handle, name: *const c_char);
}

const EAGER_LOADING: c_uint = 1;

static MODULES: Registry<Module> = Registry::new();

pub(super) struct Module {
    pub(super) handle: Handle,
    pub(super) code: Arc<Code>,
    pub(super) functions: Vec<Arc<Function>>,
    belongs_to_library: bool,
}

/// HIP's module, and what must live as long as it does.
pub(super) struct Code {
    pub(super) context: &'static Context,
    pub(super) binary: Arc<Binary>,
    pub(super) managed: Arc<Managed>,
    /// Set once it has been given the context's heap, or needs none.
    pub(super) has_heap: OnceLock<()>,
    hip: Handle,
}

impl Code {
    /// The address and size of a symbol in device memory.
    pub(super) fn symbol(&self, name: &CStr) -> Result<(Handle, usize)> {
        let (mut address, mut size) = (0, 0);
        // SAFETY: the name is a C string.
        self.context.within(|| unsafe { hipModuleGetGlobal(&mut address, &mut size, self.hip, name.as_ptr()) })?;
        Ok((address, size))
    }

    fn functions(self: &Arc<Self>, module: Handle) -> Result<Vec<Arc<Function>>> {
        let functions = self.binary.entries.iter().map(|entry| {
            let mut hip = 0;
            // SAFETY: the name is a C string.
            unsafe { hipModuleGetFunction(&mut hip, self.hip, entry.name.as_ptr()) }?;
            Ok(Arc::new(Function::new(hip, module, self.clone(), entry.clone())))
        });
        functions.collect()
    }
}

impl Module {
    /// A library passes the managed variables that all its modules share.
    pub(super) fn load(
        context: &'static Context,
        binary: Arc<Binary>,
        shared: Option<Arc<Managed>>,
    ) -> Result<Arc<Self>> {
        context.within(|| {
            let (handle, mut hip, belongs_to_library) = (new_handle(), 0, shared.is_some());
            // SAFETY: the bytes are a whole ELF file, and the module keeps them.
            unsafe { hipModuleLoadData(&mut hip, binary.code_object.bytes().as_ptr()) }
                .map_err(|error| error.because("AMD's HIP runtime refuses the code object"))?;
            let managed = shared.unwrap_or_default();
            let code = Arc::new(Code { context, binary, managed, has_heap: OnceLock::new(), hip });
            let functions = services::connect(&code).and_then(|()| code.functions(handle));
            let functions = functions.inspect_err(|_| _ = hipModuleUnload(hip))?;
            functions.iter().for_each(|function| FUNCTIONS.insert(function.handle, function.clone()));
            let module = Arc::new(Self { handle, code, functions, belongs_to_library });
            MODULES.insert(handle, module.clone());
            resources::own(context, handle, unload);
            Ok(module)
        })
    }

    pub(super) fn function(&self, name: &CStr) -> Result<&Arc<Function>> {
        self.functions.iter().find(|function| *function.entry.name == *name).ok_or(CUresult::NOT_FOUND)
    }

    pub(super) fn find_global(&self, name: &CStr, address: Out<Handle>, size: Out<usize>) -> Result {
        require(!address.is_null() || !size.is_null(), CUresult::INVALID_VALUE)?;
        let variable = self.code.binary.variable(&name.to_string_lossy()).ok_or(CUresult::NOT_FOUND)?;
        let managed = self.code.managed.address(&variable.name);
        address.put_if_wanted(managed.map_or_else(|| self.code.symbol(name).map(|symbol| symbol.0), Ok)?);
        size.put_if_wanted(variable.size as usize);
        Ok(())
    }
}

pub(super) fn unload(handle: Handle) -> Result {
    let module = MODULES.remove(handle)?;
    resources::disown(handle);
    module.functions.iter().for_each(|function| _ = FUNCTIONS.remove(function.handle));
    module.code.context.within(|| hipModuleUnload(module.code.hip))
}

/// Fills a caller's array, which may be shorter than the list.
pub(super) fn enumerate(handles: impl Iterator<Item = Handle>, array: Out<Handle>, room: c_uint) -> Result {
    let handles: Vec<Handle> = handles.take(room as usize).collect();
    // SAFETY: the caller gave that much room.
    unsafe { crate::ffi::store(array.as_ptr(), &handles) }.ok_or(CUresult::INVALID_VALUE)
}

/// Gives the linker's log.
fn load_here(module: Out<Handle>, options: &LinkOptions, read: impl FnOnce() -> Loading<Source>) -> Loading<String> {
    module.check()?;
    let context = context::current()?;
    let binary = Binary::new(&read()?, context.device, options)?;
    let log = binary.log.clone();
    module.put(Module::load(context, binary.into(), None)?.handle)?;
    Ok(log)
}

exports! {
    fn cuModuleLoad(module: Out<Handle>, path: In<c_char>) {
        load_here(module, &LinkOptions::default(), || source::from_file(path)).map(drop).map_err(Refusal::report)
    }

    fn cuModuleLoadData | cuModuleLoadFatBinary(module: Out<Handle>, image: In<c_void>) {
        load_here(module, &LinkOptions::default(), || source::from_memory(image)).map(drop).map_err(Refusal::report)
    }

    fn cuModuleLoadDataEx(module: Out<Handle>, image: In<c_void>, count: c_uint, options: In<c_uint>, values: Out<usize>) {
        // SAFETY: they came together.
        unsafe { JitOptions::new(count, &options, &values) }?.run(|options| load_here(module, options, || source::from_memory(image)))
    }

    fn cuModuleUnload(module: Handle) {
        require(!MODULES.get(module)?.belongs_to_library, CUresult::NOT_PERMITTED)?;
        unload(module)
    }

    fn cuModuleGetFunction(function: Out<Handle>, module: Handle, name: In<c_char>) {
        function.put(MODULES.get(module)?.function(name.text()?)?.handle)
    }

    fn cuModuleGetGlobal_v2(address: Out<Handle>, size: Out<usize>, module: Handle, name: In<c_char>) {
        MODULES.get(module)?.find_global(name.text()?, address, size)
    }

    fn cuModuleGetFunctionCount(count: Out<c_uint>, module: Handle) {
        count.put(MODULES.get(module)?.functions.len() as c_uint)
    }

    fn cuModuleEnumerateFunctions(functions: Out<Handle>, room: c_uint, module: Handle) {
        enumerate(MODULES.get(module)?.functions.iter().map(|function| function.handle), functions, room)
    }

    fn cuModuleGetLoadingMode(mode: Out<c_uint>) {
        mode.put(EAGER_LOADING)
    }
}
