//! Access to another GPU's memory. CUDA grants it between contexts, and HIP between devices.

use std::collections::BTreeSet;
use std::ffi::{c_int, c_uint};
use std::sync::Mutex;

use super::resources::lock;
use super::{CUresult, Handle, Out, Result, context, device, require};

hip! {
    safe fn hipDeviceCanAccessPeer(can: &mut c_int, device: c_int, peer: c_int);
    safe fn hipDeviceEnablePeerAccess(peer: c_int, flags: c_uint);
}

const PERFORMANCE_RANK: c_uint = 1;
const ACCESS_SUPPORTED: c_uint = 2;
const ONLY_PARTIAL_NATIVE_ATOMIC_SUPPORTED: c_uint = 5;

/// The ids of a context and its peer. An id is never used again, so a grant ends with either context.
static GRANTED: Mutex<BTreeSet<(u64, u64)>> = Mutex::new(BTreeSet::new());

fn can_access(device: c_int, peer: c_int) -> Result<bool> {
    let mut can = 0;
    hipDeviceCanAccessPeer(&mut can, device::get(device)?.ordinal, device::get(peer)?.ordinal)?;
    Ok(can != 0)
}

exports! {
    fn cuDeviceCanAccessPeer(can: Out<c_int>, device: c_int, peer: c_int) {
        can.put(can_access(device, peer)?.into())
    }

    fn cuDeviceGetP2PAttribute(value: Out<c_int>, attribute: c_uint, device: c_int, peer: c_int) {
        let can = can_access(device, peer)?;
        require(device != peer, CUresult::INVALID_DEVICE)?;
        require((PERFORMANCE_RANK..=ONLY_PARTIAL_NATIVE_ATOMIC_SUPPORTED).contains(&attribute), CUresult::INVALID_VALUE)?;
        // Neither atomics nor arrays are promised across GPUs, and all links rank alike.
        value.put((attribute == ACCESS_SUPPORTED && can).into())
    }

    fn cuCtxEnablePeerAccess(peer: Handle, flags: c_uint) {
        let (context, peer) = (context::current()?, context::get(peer)?.usable()?);
        require(flags == 0, CUresult::INVALID_VALUE)?;
        require(can_access(context.device.ordinal, peer.device.ordinal)?, CUresult::PEER_ACCESS_UNSUPPORTED)?;
        match hipDeviceEnablePeerAccess(peer.device.ordinal, 0) {
            Ok(()) | Err(CUresult::PEER_ACCESS_ALREADY_ENABLED) => {}
            failure => return failure,
        }
        require(lock(&GRANTED).insert((context.id(), peer.id())), CUresult::PEER_ACCESS_ALREADY_ENABLED)
    }

    /// HIP's grant stays, as other contexts on the two devices may rely on it.
    fn cuCtxDisablePeerAccess(peer: Handle) {
        let pair = (context::current()?.id(), context::get(peer)?.usable()?.id());
        require(lock(&GRANTED).remove(&pair), CUresult::PEER_ACCESS_NOT_ENABLED)
    }
}
