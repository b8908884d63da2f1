//! Capturing a stream's work into a graph. HIP's edges are all of the plain kind, which satisfies every other.

use std::ffi::c_uint;
use std::sync::Mutex;

use crate::cuda::resources::lock;
use crate::cuda::stream::{HipStream, Stream};
use crate::cuda::{Handle, Out, Result};

hip! {
    safe fn hipStreamBeginCapture(stream: HipStream, mode: c_uint);
    safe fn hipStreamEndCapture(stream: HipStream, graph: &mut Handle);
    safe fn hipStreamGetCaptureInfo_v2(
        stream: HipStream, status: &mut c_uint, id: &mut u64, graph: &mut Handle, nodes: &mut Handle, count: &mut usize,
    );
    unsafe fn hipStreamBeginCaptureToGraph(
        stream: HipStream, graph: Handle, nodes: Handle, edges: Handle, count: usize, mode: c_uint,
    );
    unsafe fn hipStreamUpdateCaptureDependencies(stream: HipStream, nodes: Handle, count: usize, flags: c_uint);
}

/// `CU_STREAM_CAPTURE_MODE_GLOBAL`.
const GLOBAL: c_uint = 0;
/// `CU_STREAM_CAPTURE_STATUS_ACTIVE`.
const ACTIVE: c_uint = 1;

#[derive(Default)]
struct Capture {
    id: u64,
    graph: Handle,
    /// The array of nodes that the next one will follow.
    nodes: Handle,
    count: usize,
}

/// Gives the status and the ID, and returns the rest if the stream is capturing.
fn ask(stream: Stream, status: Out<c_uint>, id: Out<u64>) -> Result<Option<Capture>> {
    let (mut found, mut capture) = (0, Capture::default());
    let Capture { id: found_id, graph, nodes, count } = &mut capture;
    stream.submit(|stream| hipStreamGetCaptureInfo_v2(stream, &mut found, found_id, graph, nodes, count))?;
    status.put(found)?;
    Ok((found == ACTIVE).then_some(capture).inspect(|capture| id.put_if_wanted(capture.id)))
}

impl Capture {
    fn give(&self, graph: Out<Handle>, nodes: Out<Handle>, count: Out<usize>) {
        graph.put_if_wanted(self.graph);
        nodes.put_if_wanted(self.nodes);
        count.put_if_wanted(self.count);
    }
}

/// At least `count` zeroed `CUgraphEdgeData`. A shorter array is never freed, as a caller may still hold it.
fn plain_edges(count: usize) -> *const u64 {
    static EDGES: Mutex<&[u64]> = Mutex::new(&[]);
    let mut edges = lock(&EDGES);
    if edges.len() < count {
        *edges = vec![0; count.next_power_of_two()].leak();
    }
    edges.as_ptr()
}

exports! {
    fn cuStreamBeginCapture(stream: Stream) {
        stream.submit(|stream| hipStreamBeginCapture(stream, GLOBAL))
    }

    fn cuStreamBeginCapture_v2(stream: Stream, mode: c_uint) {
        stream.submit(|stream| hipStreamBeginCapture(stream, mode))
    }

    fn cuStreamBeginCaptureToGraph(stream: Stream, graph: Handle, nodes: Handle, _edges: Handle, count: usize, mode: c_uint) {
        // SAFETY: the array is the caller's.
        stream.submit(|stream| unsafe { hipStreamBeginCaptureToGraph(stream, graph, nodes, 0, count, mode) })
    }

    fn cuStreamEndCapture(stream: Stream, out: Out<Handle>) {
        let mut graph = 0;
        let ended = stream.submit(|stream| hipStreamEndCapture(stream, &mut graph));
        out.put_if_wanted(ended.map_or(0, |()| graph));
        ended
    }

    fn cuStreamGetCaptureInfo(stream: Stream, status: Out<c_uint>, id: Out<u64>) {
        ask(stream, status, id).map(drop)
    }

    fn cuStreamGetCaptureInfo_v2(
        stream: Stream, status: Out<c_uint>, id: Out<u64>, graph: Out<Handle>, nodes: Out<Handle>, count: Out<usize>,
    ) {
        ask(stream, status, id)?.inspect(|capture| capture.give(graph, nodes, count));
        Ok(())
    }

    fn cuStreamGetCaptureInfo_v3(
        stream: Stream, status: Out<c_uint>, id: Out<u64>, graph: Out<Handle>, nodes: Out<Handle>,
        edges: Out<*const u64>, count: Out<usize>,
    ) {
        if let Some(capture) = ask(stream, status, id)? {
            capture.give(graph, nodes, count);
            edges.put_if_wanted(plain_edges(capture.count));
        }
        Ok(())
    }

    fn cuStreamUpdateCaptureDependencies_v2(stream: Stream, nodes: Handle, _edges: Handle, count: usize, flags: c_uint) {
        // SAFETY: the array is the caller's.
        stream.submit(|stream| unsafe { hipStreamUpdateCaptureDependencies(stream, nodes, count, flags) })
    }
}
