//! Copies. One without a stream goes into the default stream, which for HIP's own such calls is never the thread's.

use std::ffi::c_int;

use super::shapes::{COPY_BY_ADDRESS, Copy2D, Copy3D, HipCopy};
use crate::cuda::stream::{HipStream, Stream};
use crate::cuda::{Handle, In, Result, context};

hip! {
    unsafe fn hipMemcpyAsync(to: Handle, from: Handle, size: usize, kind: c_int, stream: HipStream);
    unsafe fn hipMemcpy3DAsync(copy: &HipCopy, stream: HipStream);
}

/// `hipMemcpyKind`. With these, HIP refuses a device address that it does not know.
const HOST_TO_DEVICE: c_int = 1;
const DEVICE_TO_HOST: c_int = 2;
const DEVICE_TO_DEVICE: c_int = 3;

fn linear(to: Handle, from: Handle, size: usize, kind: c_int) -> impl FnOnce(HipStream) -> Result {
    // SAFETY: the addresses are those of the exported function's caller.
    move |stream| unsafe { hipMemcpyAsync(to, from, size, kind, stream) }
}

fn shaped(copy: HipCopy) -> impl FnOnce(HipStream) -> Result {
    // SAFETY: the addresses are those of the exported function's caller.
    move |stream| if copy.extent.contains(&0) { Ok(()) } else { unsafe { hipMemcpy3DAsync(&copy, stream) } }
}

/// A copy between contexts comes after the work of both. HIP would order it only with the current one's.
fn finish_peers(contexts: [Handle; 2]) -> Result {
    let finish = |handle| context::get_or_current(handle)?.within(|| Stream::DEFAULT.finish(|_| Ok(())));
    contexts.into_iter().try_for_each(finish)
}

exports! {
    fn cuMemcpy(to: Handle, from: Handle, size: usize) {
        Stream::DEFAULT.finish(linear(to, from, size, COPY_BY_ADDRESS))
    }

    fn cuMemcpyAsync(to: Handle, from: Handle, size: usize, stream: Stream) {
        stream.submit(linear(to, from, size, COPY_BY_ADDRESS))
    }

    fn cuMemcpyHtoD_v2(to: Handle, from: Handle, size: usize) {
        Stream::DEFAULT.finish(linear(to, from, size, HOST_TO_DEVICE))
    }

    fn cuMemcpyDtoH_v2(to: Handle, from: Handle, size: usize) {
        Stream::DEFAULT.finish(linear(to, from, size, DEVICE_TO_HOST))
    }

    fn cuMemcpyDtoD_v2(to: Handle, from: Handle, size: usize) {
        Stream::DEFAULT.finish(linear(to, from, size, DEVICE_TO_DEVICE))
    }

    fn cuMemcpyPeer(to: Handle, to_context: Handle, from: Handle, from_context: Handle, size: usize) {
        finish_peers([to_context, from_context])?;
        Stream::DEFAULT.finish(linear(to, from, size, DEVICE_TO_DEVICE))
    }

    fn cuMemcpyPeerAsync(to: Handle, to_context: Handle, from: Handle, from_context: Handle, size: usize, stream: Stream) {
        context::get_or_current(to_context).and(context::get_or_current(from_context))?;
        stream.submit(linear(to, from, size, DEVICE_TO_DEVICE))
    }

    fn cuMemcpy2D_v2 | cuMemcpy2DUnaligned_v2(copy: In<Copy2D>) {
        Stream::DEFAULT.finish(shaped(copy.get()?.hip()?))
    }

    fn cuMemcpy2DAsync_v2(copy: In<Copy2D>, stream: Stream) {
        stream.submit(shaped(copy.get()?.hip()?))
    }

    fn cuMemcpy3D_v2(copy: In<Copy3D>) {
        Stream::DEFAULT.finish(shaped(copy.get()?.hip()?))
    }

    fn cuMemcpy3DPeer(copy: In<Copy3D>) {
        let copy = copy.get()?;
        finish_peers(copy.contexts())?;
        Stream::DEFAULT.finish(shaped(copy.hip()?))
    }

    fn cuMemcpy3DAsync_v2 | cuMemcpy3DPeerAsync(copy: In<Copy3D>, stream: Stream) {
        stream.submit(shaped(copy.get()?.hip()?))
    }
}
