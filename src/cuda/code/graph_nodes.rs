//! Kernel, copy and fill nodes of graphs, whose parameters HIP lays out differently.

use std::ffi::c_uint;
use std::ptr;

use super::function::{FUNCTIONS, Function};
use super::launch::{Arguments, Launch, Pointer, Shape};
use crate::cuda::memory::shapes::{Copy3D, HipCopy};
use crate::cuda::{CUresult, Handle, In, Out, Result, context, require};

hip! {
    unsafe fn hipGraphAddKernelNode(node: *mut Handle, graph: Handle, after: Handle, count: usize, kernel: &HipKernel);
    unsafe fn hipGraphKernelNodeSetParams(node: Handle, kernel: &HipKernel);
    unsafe fn hipGraphExecKernelNodeSetParams(executable: Handle, node: Handle, kernel: &HipKernel);
    unsafe fn hipGraphKernelNodeGetParams(node: Handle, kernel: *mut HipKernel);
    unsafe fn hipGraphAddMemcpyNode(node: *mut Handle, graph: Handle, after: Handle, count: usize, copy: &HipCopy);
    safe fn hipGraphMemcpyNodeSetParams(node: Handle, copy: &HipCopy);
    safe fn hipGraphExecMemcpyNodeSetParams(executable: Handle, node: Handle, copy: &HipCopy);
    unsafe fn hipGraphAddMemsetNode(node: *mut Handle, graph: Handle, after: Handle, count: usize, fill: &HipFill);
    safe fn hipGraphMemsetNodeSetParams(node: Handle, fill: &HipFill);
    safe fn hipGraphExecMemsetNodeSetParams(executable: Handle, node: Handle, fill: &HipFill);
    safe fn hipGraphMemsetNodeGetParams(node: Handle, fill: &mut HipFill);
    safe fn hipGraphMemcpyNodeGetParams(node: Handle, copy: &mut HipCopy);
}

/// `CUDA_KERNEL_NODE_PARAMS_v1`.
#[repr(C)]
struct KernelNode {
    function: Handle,
    shape: Shape,
    arguments: Arguments,
}

/// `CUDA_KERNEL_NODE_PARAMS_v2`.
#[repr(C)]
struct LibraryKernelNode {
    node: KernelNode,
    /// These two count only without a function.
    kernel: Handle,
    context: Handle,
}

/// `hipKernelNodeParams`.
#[repr(C)]
#[derive(Default)]
struct HipKernel {
    block: [c_uint; 3],
    extra: *const Pointer,
    function: Handle,
    grid: [c_uint; 3],
    pointers: *const Pointer,
    shared_bytes: c_uint,
}

impl KernelNode {
    /// Gives `call` HIP's parameters, with a pointer for each of the kernel's own.
    fn convert(&self, function: Handle, context: Handle, call: impl FnOnce(&HipKernel) -> Result) -> Result {
        let function = Function::resolve(function, || context::get_or_current(context))?;
        let launch = Launch::new(function, self.shape, &self.arguments)?;
        let (Shape { grid, block, shared_bytes }, pointers) = (launch.shape, launch.pointers());
        let kernel =
            HipKernel { block, extra: ptr::null(), function: launch.function.hip, grid, pointers, shared_bytes };
        launch.function.code.context.within(|| call(&kernel))
    }

    fn with(&self, call: impl FnOnce(&HipKernel) -> Result) -> Result {
        self.convert(self.function, 0, call)
    }

    fn of(node: Handle) -> Result<Self> {
        let mut kernel = HipKernel::default();
        // SAFETY: there is room for the structure.
        unsafe { hipGraphKernelNodeGetParams(node, &mut kernel) }?;
        let HipKernel { block, grid, shared_bytes, pointers, .. } = kernel;
        let function = FUNCTIONS.find(|function| function.hip == kernel.function)?.handle;
        // SAFETY: the node owns its copy of the arguments.
        let arguments = Arguments { pointers: unsafe { In::new(pointers) }, extra: In::NULL };
        Ok(Self { function, shape: Shape { grid, block, shared_bytes }, arguments })
    }
}

impl LibraryKernelNode {
    fn with(&self, call: impl FnOnce(&HipKernel) -> Result) -> Result {
        if self.node.function == 0 { self.node.convert(self.kernel, self.context, call) } else { self.node.with(call) }
    }
}

impl Copy3D {
    fn with(&self, context: Handle, call: impl FnOnce(&HipCopy) -> Result) -> Result {
        context::get_or_current(context)?.within(|| call(&self.hip()?))
    }
}

/// `CUDA_MEMSET_NODE_PARAMS`.
#[repr(C)]
struct FillNode {
    address: Handle,
    pitch: usize,
    value: c_uint,
    element_bytes: c_uint,
    width: usize,
    height: usize,
}

/// `hipMemsetParams`.
#[repr(C)]
#[derive(Default)]
struct HipFill {
    address: Handle,
    element_bytes: c_uint,
    height: usize,
    pitch: usize,
    value: c_uint,
    width: usize,
}

impl FillNode {
    fn with(&self, context: Handle, call: impl FnOnce(&HipFill) -> Result) -> Result {
        let &Self { address, pitch, value, element_bytes, width, height } = self;
        require(matches!(element_bytes, 1 | 2 | 4), CUresult::INVALID_VALUE)?;
        context::get_or_current(context)?
            .within(|| call(&HipFill { address, element_bytes, height, pitch, value, width }))
    }
}

exports! {
    fn cuGraphAddKernelNode(node: Out<Handle>, graph: Handle, after: Handle, count: usize, kernel: In<KernelNode>) {
        // SAFETY: the pointers are the caller's.
        kernel.get()?.with(|kernel| unsafe { hipGraphAddKernelNode(node.as_ptr(), graph, after, count, kernel) })
    }

    fn cuGraphAddKernelNode_v2(node: Out<Handle>, graph: Handle, after: Handle, count: usize, kernel: In<LibraryKernelNode>) {
        // SAFETY: the pointers are the caller's.
        kernel.get()?.with(|kernel| unsafe { hipGraphAddKernelNode(node.as_ptr(), graph, after, count, kernel) })
    }

    fn cuGraphKernelNodeSetParams(node: Handle, kernel: In<KernelNode>) {
        // SAFETY: the arguments are the caller's.
        kernel.get()?.with(|kernel| unsafe { hipGraphKernelNodeSetParams(node, kernel) })
    }

    fn cuGraphKernelNodeSetParams_v2(node: Handle, kernel: In<LibraryKernelNode>) {
        // SAFETY: the arguments are the caller's.
        kernel.get()?.with(|kernel| unsafe { hipGraphKernelNodeSetParams(node, kernel) })
    }

    fn cuGraphExecKernelNodeSetParams(executable: Handle, node: Handle, kernel: In<KernelNode>) {
        // SAFETY: the arguments are the caller's.
        kernel.get()?.with(|kernel| unsafe { hipGraphExecKernelNodeSetParams(executable, node, kernel) })
    }

    fn cuGraphExecKernelNodeSetParams_v2(executable: Handle, node: Handle, kernel: In<LibraryKernelNode>) {
        // SAFETY: the arguments are the caller's.
        kernel.get()?.with(|kernel| unsafe { hipGraphExecKernelNodeSetParams(executable, node, kernel) })
    }

    fn cuGraphKernelNodeGetParams(node: Handle, kernel: Out<KernelNode>) {
        kernel.put(KernelNode::of(node)?)
    }

    fn cuGraphKernelNodeGetParams_v2(node: Handle, kernel: Out<LibraryKernelNode>) {
        let node = KernelNode::of(node)?;
        let context = FUNCTIONS.get(node.function)?.code.context.handle();
        kernel.put(LibraryKernelNode { node, kernel: 0, context })
    }

    fn cuGraphAddMemcpyNode(node: Out<Handle>, graph: Handle, after: Handle, count: usize, copy: In<Copy3D>, context: Handle) {
        // SAFETY: the pointers are the caller's.
        copy.get()?.with(context, |copy| unsafe { hipGraphAddMemcpyNode(node.as_ptr(), graph, after, count, copy) })
    }

    fn cuGraphMemcpyNodeGetParams(node: Handle, out: Out<Copy3D>) {
        let mut copy = HipCopy::default();
        hipGraphMemcpyNodeGetParams(node, &mut copy)?;
        out.put(copy.cuda()?)
    }

    fn cuGraphMemcpyNodeSetParams(node: Handle, copy: In<Copy3D>) {
        copy.get()?.with(0, |copy| hipGraphMemcpyNodeSetParams(node, copy))
    }

    fn cuGraphExecMemcpyNodeSetParams(executable: Handle, node: Handle, copy: In<Copy3D>, context: Handle) {
        copy.get()?.with(context, |copy| hipGraphExecMemcpyNodeSetParams(executable, node, copy))
    }

    fn cuGraphAddMemsetNode(node: Out<Handle>, graph: Handle, after: Handle, count: usize, fill: In<FillNode>, context: Handle) {
        // SAFETY: the pointers are the caller's.
        fill.get()?.with(context, |fill| unsafe { hipGraphAddMemsetNode(node.as_ptr(), graph, after, count, fill) })
    }

    fn cuGraphMemsetNodeGetParams(node: Handle, out: Out<FillNode>) {
        let mut fill = HipFill::default();
        hipGraphMemsetNodeGetParams(node, &mut fill)?;
        let HipFill { address, element_bytes, height, pitch, value, width } = fill;
        out.put(FillNode { address, pitch, value, element_bytes, width, height })
    }

    fn cuGraphMemsetNodeSetParams(node: Handle, fill: In<FillNode>) {
        fill.get()?.with(0, |fill| hipGraphMemsetNodeSetParams(node, fill))
    }

    fn cuGraphExecMemsetNodeSetParams(executable: Handle, node: Handle, fill: In<FillNode>, context: Handle) {
        fill.get()?.with(context, |fill| hipGraphExecMemsetNodeSetParams(executable, node, fill))
    }
}
