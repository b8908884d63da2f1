//! Making, describing and waiting for streams.

use std::collections::HashMap;
use std::ffi::{c_int, c_uint};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{LazyLock, Mutex};
use std::thread::{self, ThreadId};

use crate::cuda::context::{self, Context};
use crate::cuda::resources::{self, lock};
use crate::cuda::stream::{HipStream, Stream};
use crate::cuda::{CUresult, Handle, Out, Result, require};

hip! {
    safe fn hipStreamCreateWithPriority(stream: &mut Handle, flags: c_uint, priority: c_int);
    safe fn hipStreamDestroy(stream: Handle);
    safe fn hipStreamGetFlags(stream: HipStream, flags: &mut c_uint);
    safe fn hipStreamGetPriority(stream: HipStream, priority: &mut c_int);
    safe fn hipStreamQuery(stream: HipStream);
    unsafe fn hipStreamAddCallback(
        stream: HipStream, callback: unsafe extern "C" fn(HipStream, c_int, *mut Callback), data: *mut Callback,
        flags: c_uint,
    );
}

const NON_BLOCKING: c_uint = 1;

/// What tells streams apart, as the handle of a default stream does not.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Created(Handle),
    /// Of the context with this ID, and perhaps of a thread.
    Default(u64, Option<ThreadId>),
}

static IDS: LazyLock<Mutex<HashMap<Identity, u64>>> = LazyLock::new(Mutex::default);

fn create(out: Out<Handle>, flags: c_uint, priority: c_int) -> Result {
    let (context, mut stream) = (context::current()?, 0);
    out.check()?;
    require(flags <= NON_BLOCKING, CUresult::INVALID_VALUE)?;
    // HIP has a priority below the default, and CUDA has none.
    hipStreamCreateWithPriority(&mut stream, flags, priority.min(0))?;
    resources::own(context, stream, destroy);
    out.put(stream)
}

fn destroy(stream: Handle) -> Result {
    lock(&IDS).remove(&Identity::Created(stream));
    hipStreamDestroy(stream)
}

/// Gives a setting that is 0 for the default streams, about which HIP cannot be asked.
fn setting<T: Default>(stream: Stream, out: Out<T>, ask: fn(HipStream, &mut T) -> Result) -> Result {
    let mut value = T::default();
    stream.submit(|hip| if stream.is_default() { Ok(()) } else { ask(hip, &mut value) })?;
    out.put(value)
}

/// A callback is told the handle that it was added with, and CUDA's code for the stream's state.
struct Callback {
    function: extern "C" fn(Stream, CUresult, Handle),
    data: Handle,
    stream: Stream,
    context: &'static Context,
}

/// # Safety
/// `callback` comes from a box, and is used once.
unsafe extern "C" fn call_back(_: HipStream, status: c_int, callback: *mut Callback) {
    // SAFETY: the caller's promise.
    let Callback { function, data, stream, context } = *unsafe { Box::from_raw(callback) };
    function(stream, context.check_faults().err().unwrap_or(CUresult::from_hip(status)), data);
}

exports! {
    fn cuStreamCreate(out: Out<Handle>, flags: c_uint) {
        create(out, flags, 0)
    }

    fn cuStreamCreateWithPriority(out: Out<Handle>, flags: c_uint, priority: c_int) {
        create(out, flags, priority)
    }

    fn cuStreamDestroy | cuStreamDestroy_v2(stream: Stream) {
        stream.context()?;
        resources::disown(stream.0).ok_or(CUresult::INVALID_HANDLE)?.within(|| destroy(stream.0))
    }

    fn cuStreamGetFlags(stream: Stream, flags: Out<c_uint>) {
        setting(stream, flags, hipStreamGetFlags)
    }

    fn cuStreamGetPriority(stream: Stream, priority: Out<c_int>) {
        setting(stream, priority, hipStreamGetPriority)
    }

    fn cuStreamGetId(stream: Stream, id: Out<u64>) {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let context = stream.context()?;
        let thread = (stream.hip() == Stream::PER_THREAD.hip()).then(|| thread::current().id());
        let identity = if stream.is_default() { Identity::Default(context.id(), thread) } else { Identity::Created(stream.0) };
        id.put(*lock(&IDS).entry(identity).or_insert_with(|| NEXT.fetch_add(1, Ordering::Relaxed)))
    }

    fn cuStreamGetCtx(stream: Stream, context: Out<Handle>) {
        context.put(stream.context()?.handle())
    }

    fn cuStreamGetCtx_v2(stream: Stream, context: Out<Handle>, green_context: Out<Handle>) {
        context.put_if_wanted(stream.context()?.handle());
        green_context.put_if_wanted(0);
        Ok(())
    }

    fn cuStreamGetGreenCtx(stream: Stream, green_context: Out<Handle>) {
        stream.context().and_then(|_| green_context.put(0))
    }

    fn cuStreamGetDevice(stream: Stream, device: Out<c_int>) {
        device.put(stream.context()?.device.ordinal)
    }

    fn cuStreamQuery(stream: Stream) {
        stream.context()?.wait(|| hipStreamQuery(stream.hip()))
    }

    fn cuStreamSynchronize(stream: Stream) {
        stream.finish(|_| Ok(()))
    }

    fn cuStreamAddCallback(stream: Stream, function: Option<extern "C" fn(Stream, CUresult, Handle)>, data: Handle, flags: c_uint) {
        let (context, function) = (stream.context()?, function.filter(|_| flags == 0).ok_or(CUresult::INVALID_VALUE)?);
        context.within(|| {
            let callback = Box::into_raw(Box::new(Callback { function, data, stream, context }));
            // SAFETY: HIP either calls back once or fails, so the box is freed once.
            unsafe { hipStreamAddCallback(stream.hip(), call_back, callback, 0).inspect_err(|_| drop(Box::from_raw(callback))) }
        })
    }
}
