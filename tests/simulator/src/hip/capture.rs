//! Capturing a stream's work into a graph.

use super::{Out, Stream, items, put};
use crate::runtime::Runtime;
use crate::runtime::error::{Error, Result, require};
use crate::runtime::graph::Graph;
use crate::runtime::stream::{Capture, Frontier, Role};
use std::cell::Cell;
use std::ffi::c_int;

// hipStreamCaptureMode
const RELAXED: c_int = 2;
// hipStreamSetCaptureDependencies
const REPLACE: c_int = 1;

thread_local! {
    static MODE: Cell<c_int> = const { Cell::new(0) };
}

/// For calls that a capture forbids, unless the thread has relaxed its mode.
pub(super) fn outside_capture(runtime: &mut Runtime, error: Error) -> Result {
    if MODE.get() == RELAXED { Ok(()) } else { runtime.refuse_during_captures(error) }
}

/// Gives the `hipStreamCaptureStatus`, and returns the place in the capture if there is one.
fn status<'a>(runtime: &'a mut Runtime, stream: Stream, status: Out<c_int>) -> Result<Option<&'a Frontier>> {
    let graph = stream.state(runtime)?.capture.as_ref().map(|frontier| frontier.graph);
    let capture = graph.and_then(|graph| runtime.capture(graph));
    put(status, capture.map_or(0, |capture| 1 + c_int::from(capture.invalidated)))?;
    Ok(stream.state(runtime)?.capture.as_ref())
}

fn begin(runtime: &mut Runtime, stream: Stream, graph: Option<u64>, after: &[u64], mode: c_int) -> Result {
    let origin = stream.resolve(runtime)?;
    let state = runtime.streams.get(origin)?;
    require(state.role != Role::Null, Error::StreamCaptureUnsupported)?;
    require((0..=RELAXED).contains(&mode), Error::InvalidValue)?;
    require(state.capture.is_none(), Error::IllegalState)?;
    let capture = Capture { origin, thread: std::thread::current().id(), relaxed: mode == RELAXED, invalidated: false };
    let graph = graph.unwrap_or_else(|| runtime.graphs.add(Graph { capture: None }));
    runtime.graphs.get(graph)?.capture = Some(capture);
    runtime.streams.get(origin)?.capture = Some(Frontier { graph, nodes: after.to_vec() });
    Ok(())
}

exports! { runtime;
    fn hipThreadExchangeStreamCaptureMode(mode: Out<c_int>) {
        let mode = mode.filter(|mode| (0..=RELAXED).contains(*mode)).ok_or(Error::InvalidValue)?;
        *mode = MODE.replace(*mode);
        Ok(())
    }

    fn hipStreamBeginCapture(stream: Stream, mode: c_int) {
        begin(runtime, stream, None, &[], mode)
    }

    fn hipStreamBeginCaptureToGraph(stream: Stream, graph: u64, nodes: *const u64, edges: u64, count: usize, mode: c_int) {
        require(edges == 0, Error::NotSupported)?;
        // SAFETY: the caller gives `count` nodes.
        begin(runtime, stream, Some(graph), unsafe { items(nodes, count) }?, mode)
    }

    fn hipStreamUpdateCaptureDependencies(stream: Stream, nodes: *const u64, count: usize, flags: c_int) {
        let frontier = stream.state(runtime)?.capture.as_mut().ok_or(Error::IllegalState)?;
        require((0..=REPLACE).contains(&flags), Error::InvalidValue)?;
        // SAFETY: the caller gives `count` nodes.
        let nodes = unsafe { items(nodes, count) }?.to_vec();
        frontier.nodes.retain(|node| flags != REPLACE && !nodes.contains(node));
        frontier.nodes.extend(nodes);
        Ok(())
    }

    fn hipStreamEndCapture(stream: Stream, out: Out<u64>) {
        let (out, origin) = (out.ok_or(Error::InvalidValue)?, stream.resolve(runtime)?);
        let Frontier { graph, nodes: last } = runtime.streams.get(origin)?.capture.clone().ok_or(Error::IllegalState)?;
        let capture = runtime.capture(graph).ok_or(Error::IllegalState)?;
        require(capture.origin == origin, Error::StreamCaptureUnmatched)?;
        require(capture.relaxed || capture.thread == std::thread::current().id(), Error::StreamCaptureWrongThread)?;
        let valid = require(!capture.invalidated, Error::StreamCaptureInvalidated);
        runtime.graphs.get(graph)?.capture = None;
        for stream in runtime.streams.all.values_mut() {
            stream.capture.take_if(|frontier| frontier.graph == graph);
        }
        let nodes = runtime.nodes_of(graph)?;
        let followed = |handle| last.contains(handle) || nodes.iter().any(|(_, node)| node.dependencies.contains(handle));
        let outcome = valid.and(require(nodes.iter().all(|(handle, _)| followed(handle)), Error::StreamCaptureUnjoined));
        *out = if outcome.is_ok() { graph } else { runtime.destroy_graph(graph).map(|()| 0)? };
        outcome
    }

    fn hipStreamIsCapturing(stream: Stream, out: Out<c_int>) {
        status(runtime, stream, out).map(drop)
    }

    fn hipStreamGetCaptureInfo(stream: Stream, out: Out<c_int>, id: Out<u64>) {
        _ = status(runtime, stream, out)?.map(|frontier| put(id, frontier.graph));
        Ok(())
    }

    fn hipStreamGetCaptureInfo_v2(
        stream: Stream, out: Out<c_int>, id: Out<u64>, graph: Out<u64>, nodes: Out<*const u64>, count: Out<usize>,
    ) {
        if let Some(frontier) = status(runtime, stream, out)? {
            // Each of these may be left out.
            _ = (put(id, frontier.graph), put(graph, frontier.graph));
            _ = (put(nodes, frontier.nodes.as_ptr()), put(count, frontier.nodes.len()));
        }
        Ok(())
    }
}
