//! Events. Each belongs to a context, which need not be current when it is used.

use std::ffi::c_uint;
use std::ptr;

use crate::cuda::context::{self, Context};
use crate::cuda::stream::{HipStream, Stream};
use crate::cuda::{CUresult, Handle, Out, Result, require, resources};

hip! {
    safe fn hipEventCreateWithFlags(event: &mut Handle, flags: c_uint);
    safe fn hipEventDestroy(event: Handle);
    safe fn hipEventRecord(event: Handle, stream: HipStream);
    safe fn hipEventRecordWithFlags(event: Handle, stream: HipStream, flags: c_uint);
    safe fn hipEventQuery(event: Handle);
    safe fn hipEventSynchronize(event: Handle);
    safe fn hipEventElapsedTime(milliseconds: &mut f32, start: Handle, stop: Handle);
    safe fn hipStreamWaitEvent(stream: HipStream, event: Handle, flags: c_uint);
}

/// `CUevent_flags`. HIP has these, and more.
const ALL_FLAGS: c_uint = 0x7;
/// `CU_EVENT_RECORD_EXTERNAL` and `CU_EVENT_WAIT_EXTERNAL`.
const EXTERNAL: c_uint = 1;

fn owner(event: Handle) -> Result<&'static Context> {
    resources::owner(event).ok_or(CUresult::INVALID_HANDLE)?.usable()
}

fn record(event: Handle, stream: Stream, flags: c_uint) -> Result {
    require(ptr::eq(stream.context()?, owner(event)?), CUresult::INVALID_HANDLE)?;
    stream.submit(|stream| match flags {
        0 => hipEventRecord(event, stream),
        EXTERNAL => hipEventRecordWithFlags(event, stream, flags),
        _ => Err(CUresult::INVALID_VALUE),
    })
}

exports! {
    fn cuEventCreate(out: Out<Handle>, flags: c_uint) {
        let (context, mut event) = (context::current()?, 0);
        out.check()?;
        require(flags <= ALL_FLAGS, CUresult::INVALID_VALUE)?;
        hipEventCreateWithFlags(&mut event, flags)?;
        resources::own(context, event, hipEventDestroy);
        out.put(event)
    }

    fn cuEventDestroy | cuEventDestroy_v2(event: Handle) {
        owner(event)?;
        resources::disown(event).ok_or(CUresult::INVALID_HANDLE)?.within(|| hipEventDestroy(event))
    }

    fn cuEventRecord(event: Handle, stream: Stream) {
        record(event, stream, 0)
    }

    fn cuEventRecordWithFlags(event: Handle, stream: Stream, flags: c_uint) {
        record(event, stream, flags)
    }

    fn cuEventQuery(event: Handle) {
        owner(event)?.wait(|| hipEventQuery(event))
    }

    fn cuEventSynchronize(event: Handle) {
        owner(event)?.wait(|| hipEventSynchronize(event))
    }

    fn cuEventElapsedTime | cuEventElapsedTime_v2(milliseconds: Out<f32>, start: Handle, stop: Handle) {
        let (context, mut elapsed) = (owner(start)?, 0.0);
        require(ptr::eq(context, owner(stop)?), CUresult::INVALID_HANDLE)?;
        context.wait(|| hipEventElapsedTime(&mut elapsed, start, stop))?;
        milliseconds.put(elapsed)
    }

    fn cuStreamWaitEvent(stream: Stream, event: Handle, flags: c_uint) {
        owner(event)?;
        require(flags <= EXTERNAL, CUresult::INVALID_VALUE)?;
        stream.submit(|stream| hipStreamWaitEvent(stream, event, flags))
    }
}
