//! Launches, checked as CUDA checks them: HIP's limits and errors differ, and change between its releases.

use std::borrow::Cow;
use std::ffi::{c_uint, c_void};
use std::ptr;
use std::sync::Arc;

use super::function::Function;
use super::{attributes, services};
use crate::cuda::context::Context;
use crate::cuda::stream::{HipStream, Stream};
use crate::cuda::{CUresult, Handle, In, Result, require};

hip! {
    unsafe fn hipModuleLaunchKernel(
        function: Handle, grid_x: c_uint, grid_y: c_uint, grid_z: c_uint, block_x: c_uint, block_y: c_uint,
        block_z: c_uint, shared_bytes: c_uint, stream: HipStream, arguments: *const Pointer, extra: *const Pointer,
    );
    unsafe fn hipModuleLaunchCooperativeKernel(
        function: Handle, grid_x: c_uint, grid_y: c_uint, grid_z: c_uint, block_x: c_uint, block_y: c_uint,
        block_z: c_uint, shared_bytes: c_uint, stream: HipStream, arguments: *const Pointer,
    );
    safe fn hipEventRecord(event: Handle, stream: HipStream);
}

pub(super) type Pointer = *const c_void;

const LARGEST_GRID: [c_uint; 3] = [i32::MAX as c_uint, 65535, 65535];
const LARGEST_BLOCK: [c_uint; 3] = [1024, 1024, 64];

/// The markers in `extra`.
const END: usize = 0;
const BUFFER_POINTER: usize = 1;
const BUFFER_SIZE: usize = 2;

/// `CUlaunchAttributeID`.
const COOPERATIVE: c_uint = 2;
const CLUSTER_DIMENSION: c_uint = 4;
const PROGRAMMATIC_EVENT: c_uint = 7;
const LAUNCH_COMPLETION_EVENT: c_uint = 12;
/// Those that are about speed, or allow something without asking for it.
const HINTS: [c_uint; 11] = [0, 1, 3, 5, 6, 8, 9, 10, 11, 14, 16];

/// The start of `CUlaunchConfig`, and the middle of a kernel node's parameters.
#[repr(C)]
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) grid: [c_uint; 3],
    pub(super) block: [c_uint; 3],
    pub(super) shared_bytes: c_uint,
}

/// `CUlaunchConfig`.
#[repr(C)]
struct Config {
    shape: Shape,
    stream: Stream,
    attributes: In<Attribute>,
    attribute_count: c_uint,
}

/// `CUlaunchAttribute`.
#[repr(C)]
struct Attribute {
    id: c_uint,
    value: Value,
}

#[repr(C)]
union Value {
    flag: c_uint,
    extents: [c_uint; 3],
    event: Handle,
    padding: [u8; 64],
}

/// The two ways of passing arguments, of which a caller uses one.
#[repr(C)]
pub(super) struct Arguments {
    pub(super) pointers: In<Pointer>,
    pub(super) extra: In<Pointer>,
}

/// A launch that has passed the checks.
pub(super) struct Launch<'a> {
    pub(super) function: Arc<Function>,
    pub(super) shape: Shape,
    pub(super) arguments: Cow<'a, [Pointer]>,
}

impl Shape {
    fn check(self, function: &Function) -> Result {
        let (Self { grid, block, shared_bytes }, kernel) = (self, &function.entry.metadata);
        let refuse =
            |code: CUresult, reason| Err(code.because(format_args!("cannot launch {}: {reason}", kernel.name)));
        let fits =
            |extents: [c_uint; 3], most: [c_uint; 3]| (0..3).all(|axis| (1..=most[axis]).contains(&extents[axis]));
        let (threads, shared) = (kernel.max_flat_workgroup_size, function.attributes().most_dynamic_shared_bytes());
        if !fits(grid, LARGEST_GRID) {
            refuse(CUresult::INVALID_VALUE, format!("the grid is {grid:?}, and must be from 1 to {LARGEST_GRID:?}"))
        } else if !fits(block, LARGEST_BLOCK) {
            refuse(CUresult::INVALID_VALUE, format!("the block is {block:?}, and must be from 1 to {LARGEST_BLOCK:?}"))
        } else if block.iter().product::<c_uint>() > threads {
            refuse(CUresult::INVALID_VALUE, format!("the block is {block:?}, and the kernel takes {threads} threads"))
        } else if let Some(required) = kernel.reqd_workgroup_size.filter(|&required| required != block) {
            refuse(CUresult::INVALID_VALUE, format!("the block is {block:?}, and the kernel requires {required:?}"))
        } else if shared_bytes > shared {
            let attribute = "CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES";
            refuse(
                CUresult::INVALID_VALUE,
                format!("it asks for {shared_bytes} bytes, and its {attribute} is {shared}"),
            )
        } else if grid[0].checked_mul(block[0]).is_none() {
            let size = format!("{} blocks of {} threads", grid[0], block[0]);
            refuse(CUresult::NOT_SUPPORTED, format!("AMD GPUs run fewer than 2^32 threads along x, not {size}"))
        } else {
            Ok(())
        }
    }
}

impl Arguments {
    /// A pointer to each argument. HIP reads `extra` in one order only, and its releases disagree about the size.
    fn list(&self, function: &Function) -> Result<Cow<'_, [Pointer]>> {
        let kernel = &function.entry.metadata;
        // SAFETY: `extra` is the caller's list.
        let packed = self.extra.get().map_or(Ok(None), |extra| unsafe { packed_buffer(extra) })?;
        let Some((buffer, size)) = packed else {
            // SAFETY: the caller gave a pointer for each of the kernel's parameters.
            let pointers = unsafe { self.pointers.slice(kernel.arguments.len()) }?;
            require(pointers.iter().all(|pointer| !pointer.is_null()), CUresult::INVALID_VALUE)?;
            return Ok(pointers.into());
        };
        require(self.pointers.get().is_err(), CUresult::INVALID_VALUE)?;
        let ends = kernel.arguments.iter().map(|argument| argument.offset as usize + argument.size as usize);
        let (needed, name) = (ends.max().unwrap_or_default(), &kernel.name);
        if size < needed {
            let reason = format!("cannot launch {name}: it takes {needed} bytes of arguments, not {size}");
            return Err(CUresult::INVALID_VALUE.because(reason));
        }
        Ok(kernel.arguments.iter().map(|argument| buffer.wrapping_byte_add(argument.offset as usize)).collect())
    }
}

/// The buffer that an `extra` list names, and its size.
///
/// # Safety
/// `item` is the start of such a list.
unsafe fn packed_buffer(mut item: *const Pointer) -> Result<Option<(Pointer, usize)>> {
    let (mut buffer, mut size): (Pointer, usize) = (ptr::null(), 0);
    loop {
        // SAFETY: each marker but the last has a value after it, and a size is passed by its address.
        unsafe {
            match (*item).addr() {
                END => return Ok(Some((buffer, size)).filter(|_| !buffer.is_null())),
                BUFFER_POINTER => buffer = *item.add(1),
                BUFFER_SIZE => size = *(*item.add(1)).cast::<usize>().as_ref().ok_or(CUresult::INVALID_VALUE)?,
                _ => return Err(CUresult::INVALID_VALUE),
            }
            item = item.add(2);
        }
    }
}

impl<'a> Launch<'a> {
    pub(super) fn new(function: Arc<Function>, shape: Shape, arguments: &'a Arguments) -> Result<Self> {
        shape.check(&function)?;
        let arguments = arguments.list(&function)?;
        function.code.context.usable()?;
        function.code.context.within(|| services::prepare(&function))?;
        Ok(Self { function, shape, arguments })
    }

    /// The arguments as HIP takes them.
    pub(super) fn pointers(&self) -> *const Pointer {
        if self.arguments.is_empty() { ptr::null() } else { self.arguments.as_ptr() }
    }
}

fn launch(function: Handle, shape: Shape, stream: Stream, arguments: Arguments, cooperative: bool) -> Result {
    let context: &Context = stream.context()?;
    let function = Function::resolve(function, || Ok(context))?;
    if !ptr::eq(function.code.context, context) {
        let name = &function.entry.metadata.name;
        return Err(
            CUresult::INVALID_HANDLE.because(format_args!("cannot launch {name}: it belongs to another context"))
        );
    }
    let launch = Launch::new(function, shape, &arguments)?;
    let Shape { grid: [x, y, z], block: [width, height, depth], shared_bytes } = launch.shape;
    let (hip, stream, pointers) = (launch.function.hip, stream.hip(), launch.pointers());
    // SAFETY: there is a pointer for each of the kernel's parameters.
    context.within(|| unsafe {
        if cooperative {
            hipModuleLaunchCooperativeKernel(hip, x, y, z, width, height, depth, shared_bytes, stream, pointers)
        } else {
            hipModuleLaunchKernel(hip, x, y, z, width, height, depth, shared_bytes, stream, pointers, ptr::null())
        }
    })
}

impl Config {
    fn launch(&self, function: Handle, arguments: Arguments) -> Result {
        let (mut cooperative, mut events) = (false, Vec::new());
        // SAFETY: the count is the array's, and an attribute's ID says which member its value has.
        unsafe {
            for Attribute { id, value } in self.attributes.slice(self.attribute_count as usize)? {
                match *id {
                    COOPERATIVE => cooperative = value.flag != 0,
                    CLUSTER_DIMENSION if value.extents.iter().all(|&extent| extent <= 1) => {}
                    CLUSTER_DIMENSION => return Err(attributes::no_clusters()),
                    // These may fire as late as the kernel's end.
                    PROGRAMMATIC_EVENT | LAUNCH_COMPLETION_EVENT => events.push(value.event),
                    id if HINTS.contains(&id) => {}
                    id => {
                        return Err(CUresult::NOT_SUPPORTED.because(format!("launch attribute {id} is not supported")));
                    }
                }
            }
        }
        launch(function, self.shape, self.stream, arguments, cooperative)?;
        events
            .into_iter()
            .try_for_each(|event| self.stream.context()?.within(|| hipEventRecord(event, self.stream.hip())))
    }
}

exports! {
    fn cuLaunchKernel(
        function: Handle, x: c_uint, y: c_uint, z: c_uint, width: c_uint, height: c_uint, depth: c_uint,
        shared_bytes: c_uint, stream: Stream, pointers: In<Pointer>, extra: In<Pointer>,
    ) {
        let shape = Shape { grid: [x, y, z], block: [width, height, depth], shared_bytes };
        launch(function, shape, stream, Arguments { pointers, extra }, false)
    }

    fn cuLaunchCooperativeKernel(
        function: Handle, x: c_uint, y: c_uint, z: c_uint, width: c_uint, height: c_uint, depth: c_uint,
        shared_bytes: c_uint, stream: Stream, pointers: In<Pointer>,
    ) {
        let shape = Shape { grid: [x, y, z], block: [width, height, depth], shared_bytes };
        launch(function, shape, stream, Arguments { pointers, extra: In::NULL }, true)
    }

    fn cuLaunchKernelEx(config: In<Config>, function: Handle, pointers: In<Pointer>, extra: In<Pointer>) {
        config.get()?.launch(function, Arguments { pointers, extra })
    }
}
