//! Making, choosing and ending contexts.

use std::ffi::{c_int, c_uint};
use std::sync::Mutex;

use super::context::{self, Context, hipDeviceSynchronize};
use super::resources::lock;
use super::{CUresult, Handle, In, Out, Result, device, require};

const SCHEDULE_FLAGS: c_uint = 0x7;
const ALL_FLAGS: c_uint = 0xff;

/// `CUctxCreateParams`.
#[repr(C)]
struct CreateParams {
    affinities: Handle,
    affinity_count: c_int,
    graphics: Handle,
}

/// The device of each reference to a primary context.
static RETAINED: Mutex<Vec<c_int>> = Mutex::new(Vec::new());

fn primary(ordinal: c_int) -> Result<&'static Context> {
    let device = device::get(ordinal)?;
    Ok(device.primary.get_or_init(|| Context::new(device)))
}

fn set_flags(context: &Context, flags: c_uint) -> Result {
    check_flags(flags)?;
    context.options().flags = flags;
    Ok(())
}

fn check_flags(flags: c_uint) -> Result {
    require(flags <= ALL_FLAGS && (flags & SCHEDULE_FLAGS).count_ones() <= 1, CUresult::INVALID_VALUE)
}

fn create(created: Out<Handle>, affinity_count: c_int, flags: c_uint, ordinal: c_int) -> Result {
    let device = device::get(ordinal)?;
    created.check()?;
    check_flags(flags)?;
    require(affinity_count == 0, CUresult::UNSUPPORTED_EXEC_AFFINITY)?;
    let context = Context::new(device);
    context.options().flags = flags;
    context.begin();
    context::push(context)?;
    created.put(context.handle())
}

/// A failed context still tells what it is.
fn live(handle: Handle) -> Result<&'static Context> {
    let context = if handle == 0 { context::top().ok_or(CUresult::INVALID_CONTEXT) } else { context::get(handle) }?;
    require(context.is_live(), CUresult::CONTEXT_IS_DESTROYED).map(|()| context)
}

exports! {
    fn cuCtxCreate | cuCtxCreate_v2(created: Out<Handle>, flags: c_uint, device: c_int) {
        create(created, 0, flags, device)
    }

    fn cuCtxCreate_v3(created: Out<Handle>, _affinities: Handle, count: c_int, flags: c_uint, device: c_int) {
        create(created, count, flags, device)
    }

    fn cuCtxCreate_v4(created: Out<Handle>, params: In<CreateParams>, flags: c_uint, device: c_int) {
        let params = params.get().ok();
        if params.is_some_and(|params| params.graphics != 0) {
            return Err(CUresult::NOT_SUPPORTED.because("a context cannot be shared with a graphics API"));
        }
        let affinities = params.filter(|params| params.affinities != 0);
        create(created, affinities.map_or(0, |params| params.affinity_count), flags, device)
    }

    fn cuCtxDestroy | cuCtxDestroy_v2(handle: Handle) {
        require(handle != 0, CUresult::INVALID_VALUE)?;
        let context = context::get(handle)?;
        require(context.is_live() && handle != primary(context.device.ordinal)?.handle(), CUresult::INVALID_CONTEXT)?;
        context.end()?;
        if context::top().is_some_and(|top| top.handle() == handle) {
            context::pop()?;
        }
        Ok(())
    }

    fn cuCtxGetCurrent(current: Out<Handle>) {
        current.put(context::top().map_or(0, Context::handle))
    }

    fn cuCtxSetCurrent(handle: Handle) {
        match (handle, context::top()) {
            (0, None) => Ok(()),
            (0, Some(_)) => context::pop().map(drop),
            _ => context::replace_top(Some(context::get(handle)?)),
        }
    }

    fn cuCtxPushCurrent | cuCtxPushCurrent_v2(handle: Handle) {
        require(handle != 0, CUresult::INVALID_VALUE)?;
        context::push(context::get(handle)?)
    }

    fn cuCtxPopCurrent | cuCtxPopCurrent_v2(popped: Out<Handle>) {
        popped.put_if_wanted(context::pop()?.handle());
        Ok(())
    }

    fn cuCtxGetDevice(device: Out<c_int>) {
        device.put(live(0)?.device.ordinal)
    }

    fn cuCtxGetDevice_v2(device: Out<c_int>, handle: Handle) {
        device.put(live(handle)?.device.ordinal)
    }

    fn cuCtxGetId(handle: Handle, id: Out<u64>) {
        id.put(live(handle)?.id())
    }

    fn cuCtxGetApiVersion(handle: Handle, version: Out<c_uint>) {
        // The version that gave contexts 64-bit addresses, as on NVIDIA.
        live(handle).and_then(|_| version.put(3020))
    }

    fn cuCtxGetFlags(flags: Out<c_uint>) {
        flags.put(live(0)?.options().flags)
    }

    fn cuCtxSetFlags(flags: c_uint) {
        set_flags(context::current()?, flags)
    }

    fn cuCtxSynchronize() {
        context::current()?.wait(hipDeviceSynchronize)
    }

    fn cuCtxSynchronize_v2(handle: Handle) {
        context::get_or_current(handle)?.wait(hipDeviceSynchronize)
    }

    fn cuDevicePrimaryCtxRetain(retained: Out<Handle>, device: c_int) {
        let context = primary(device)?;
        retained.check()?;
        let mut references = lock(&RETAINED);
        references.push(device);
        if !context.is_live() {
            context.begin();
        }
        retained.put(context.handle())
    }

    fn cuDevicePrimaryCtxRelease | cuDevicePrimaryCtxRelease_v2(device: c_int) {
        let context = primary(device)?;
        let mut references = lock(&RETAINED);
        let position = references.iter().position(|&held| held == device).ok_or(CUresult::INVALID_CONTEXT)?;
        references.swap_remove(position);
        if references.contains(&device) { Ok(()) } else { context.end() }
    }

    fn cuDevicePrimaryCtxReset | cuDevicePrimaryCtxReset_v2(device: c_int) {
        let _references = lock(&RETAINED);
        primary(device)?.end()
    }

    fn cuDevicePrimaryCtxGetState(device: c_int, flags: Out<c_uint>, active: Out<c_int>) {
        let context = primary(device)?;
        flags.put(context.options().flags)?;
        active.put(context.is_live().into())
    }

    fn cuDevicePrimaryCtxSetFlags | cuDevicePrimaryCtxSetFlags_v2(device: c_int, flags: c_uint) {
        set_flags(primary(device)?, flags)
    }
}
