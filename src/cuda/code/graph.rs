//! Graphs: their edges, and making and updating executable ones. The handles are HIP's own, as captured graphs are.

use std::ffi::{c_char, c_int};
use std::ptr;

use crate::cuda::stream::{HipStream, Stream};
use crate::cuda::{CUresult, Handle, In, Out, Result, context, require};

hip! {
    unsafe fn hipGraphAddDependencies(graph: Handle, from: Handle, to: Handle, count: usize);
    unsafe fn hipGraphRemoveDependencies(graph: Handle, from: Handle, to: Handle, count: usize);
    unsafe fn hipGraphGetEdges(graph: Handle, from: Handle, to: Handle, count: &mut usize);
    unsafe fn hipGraphNodeGetDependencies(node: Handle, nodes: Handle, count: &mut usize);
    unsafe fn hipGraphNodeGetDependentNodes(node: Handle, nodes: Handle, count: &mut usize);
    safe fn hipGraphInstantiateWithFlags(executable: &mut Handle, graph: Handle, flags: u64);
    safe fn hipGraphUpload(executable: Handle, stream: HipStream);
    safe fn hipGraphExecUpdate(executable: Handle, graph: Handle, node: &mut Handle, result: &mut c_int);
}

/// `CUgraphInstantiate_flags`.
const AUTO_FREE_ON_LAUNCH: u64 = 1;
const UPLOAD: u64 = 2;
const DEVICE_LAUNCH: u64 = 4;
const USE_NODE_PRIORITY: u64 = 8;

/// `CUgraphEdgeData`. Zeros mean that one node waits for all of the other, which satisfies every other kind of edge.
type EdgeData = [u8; 8];

/// `CUDA_GRAPH_INSTANTIATE_PARAMS`.
#[repr(C)]
#[derive(Clone, Copy)]
struct Instantiation {
    flags: u64,
    upload_stream: Stream,
    failed_node: Handle,
    result: c_int,
}

/// `CUgraphExecUpdateResultInfo`.
#[repr(C)]
struct Update {
    result: c_int,
    failed_node: Handle,
    failed_from_node: Handle,
}

fn instantiate(graph: Handle, flags: u64) -> Result<Handle> {
    context::current()?;
    if flags & DEVICE_LAUNCH != 0 {
        return Err(CUresult::NOT_SUPPORTED.because("a kernel cannot launch a graph on an AMD GPU"));
    }
    require(flags & !(AUTO_FREE_ON_LAUNCH | USE_NODE_PRIORITY) == 0, CUresult::INVALID_VALUE)?;
    let mut executable = 0;
    hipGraphInstantiateWithFlags(&mut executable, graph, flags & AUTO_FREE_ON_LAUNCH).map(|()| executable)
}

fn update(executable: Handle, graph: Handle, report: impl FnOnce(Update)) -> Result {
    let (mut failed_node, mut result) = (0, 0);
    let outcome = hipGraphExecUpdate(executable, graph, &mut failed_node, &mut result);
    report(Update { result, failed_node, failed_from_node: 0 });
    outcome
}

/// Lists edges through `list`, and gives each of them the plain kind.
fn list_edges(data: Out<EdgeData>, count: Out<usize>, list: impl FnOnce(&mut usize) -> Result) -> Result {
    let room = count.get()?;
    let mut found = room;
    list(&mut found)?;
    if !data.is_null() {
        // SAFETY: the caller gave this much room.
        unsafe { ptr::write_bytes(data.as_ptr(), 0, found.min(room)) };
    }
    count.put(found)
}

exports! {
    fn cuGraphAddDependencies_v2(graph: Handle, from: Handle, to: Handle, _data: In<EdgeData>, count: usize) {
        // SAFETY: the arrays are the caller's.
        unsafe { hipGraphAddDependencies(graph, from, to, count) }
    }

    fn cuGraphRemoveDependencies_v2(graph: Handle, from: Handle, to: Handle, _data: In<EdgeData>, count: usize) {
        // SAFETY: the arrays are the caller's.
        unsafe { hipGraphRemoveDependencies(graph, from, to, count) }
    }

    fn cuGraphGetEdges_v2(graph: Handle, from: Handle, to: Handle, data: Out<EdgeData>, count: Out<usize>) {
        // SAFETY: the arrays are the caller's.
        list_edges(data, count, |count| unsafe { hipGraphGetEdges(graph, from, to, count) })
    }

    fn cuGraphNodeGetDependencies_v2(node: Handle, nodes: Handle, data: Out<EdgeData>, count: Out<usize>) {
        // SAFETY: the array is the caller's.
        list_edges(data, count, |count| unsafe { hipGraphNodeGetDependencies(node, nodes, count) })
    }

    fn cuGraphNodeGetDependentNodes_v2(node: Handle, nodes: Handle, data: Out<EdgeData>, count: Out<usize>) {
        // SAFETY: the array is the caller's.
        list_edges(data, count, |count| unsafe { hipGraphNodeGetDependentNodes(node, nodes, count) })
    }

    fn cuGraphInstantiate | cuGraphInstantiate_v2(
        executable: Out<Handle>, graph: Handle, failed_node: Out<Handle>, log: Out<c_char>, log_size: usize,
    ) {
        executable.check()?;
        failed_node.put_if_wanted(0);
        if log_size > 0 {
            log.put_if_wanted(0);
        }
        executable.put(instantiate(graph, 0)?)
    }

    fn cuGraphInstantiateWithFlags(executable: Out<Handle>, graph: Handle, flags: u64) {
        executable.check()?;
        executable.put(instantiate(graph, flags)?)
    }

    fn cuGraphInstantiateWithParams(executable: Out<Handle>, graph: Handle, parameters: Out<Instantiation>) {
        executable.check()?;
        let given = parameters.get()?;
        let made = instantiate(graph, given.flags & !UPLOAD);
        parameters.put(Instantiation { failed_node: 0, result: made.is_err().into(), ..given })?;
        executable.put(made?)?;
        if given.flags & UPLOAD == 0 { Ok(()) } else { hipGraphUpload(made?, given.upload_stream.hip()) }
    }

    fn cuGraphExecUpdate(executable: Handle, graph: Handle, failed_node: Out<Handle>, result: Out<c_int>) {
        update(executable, graph, |update| {
            failed_node.put_if_wanted(update.failed_node);
            result.put_if_wanted(update.result);
        })
    }

    fn cuGraphExecUpdate_v2(executable: Handle, graph: Handle, report: Out<Update>) {
        report.check()?;
        update(executable, graph, |update| report.put_if_wanted(update))
    }
}
