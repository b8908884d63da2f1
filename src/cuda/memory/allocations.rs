//! The program's allocations. HIP knows no contexts, frees any kind with any call, and cuts sizes to 32 bits.

use std::collections::BTreeMap;
use std::ffi::{c_int, c_uint};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::cuda::context::{self, Context};
use crate::cuda::resources::{self, lock};
use crate::cuda::{CUresult, Handle, Result};

hip! {
    safe fn hipFree(address: Handle);
    safe fn hipHostFree(address: Handle);
    safe fn hipHostUnregister(address: Handle);
    safe fn hipMemGetAddressRange(start: &mut Handle, size: &mut usize, address: Handle);
    safe fn hipPointerGetAttributes(attributes: &mut HipPointer, address: Handle);
}

/// `hipPointerAttribute_t`.
#[repr(C)]
#[derive(Default)]
struct HipPointer {
    memory_type: c_int,
    device: c_int,
    addresses: [Handle; 2],
    is_managed: c_int,
    flags: c_uint,
}

/// `hipMemoryTypeHost`.
const HIP_HOST: c_int = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Device,
    Managed,
    /// From this pool. It outlives the context.
    Pooled(Handle),
    Pinned,
    /// GPUs may see it at another address, which is this.
    Registered(Handle),
}

impl Kind {
    pub(super) fn is_host(self) -> bool {
        matches!(self, Self::Pinned | Self::Registered(_))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Allocation {
    pub(super) start: Handle,
    pub(super) size: usize,
    pub(super) kind: Kind,
    pub(super) context: &'static Context,
    /// Those that host memory was asked for with.
    pub(super) flags: c_uint,
    pub(super) id: u64,
    /// `CU_POINTER_ATTRIBUTE_SYNC_MEMOPS`, which changes nothing: copies and fills without a stream always wait.
    pub(super) synchronous: bool,
}

static ALLOCATIONS: Mutex<BTreeMap<Handle, Allocation>> = Mutex::new(BTreeMap::new());

pub(super) fn record(context: &'static Context, start: Handle, size: usize, kind: Kind, flags: c_uint) {
    static NEXT_ID: AtomicU64 = AtomicU64::new(1);
    let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
    lock(&ALLOCATIONS).insert(start, Allocation { start, size, kind, context, flags, id, synchronous: false });
    if !matches!(kind, Kind::Pooled(_)) {
        resources::own(context, start, release);
    }
}

/// A recorded allocation that has some of these bytes.
pub(super) fn overlapping(bytes: Range<Handle>) -> Option<Allocation> {
    let last = lock(&ALLOCATIONS).range(..bytes.end).next_back().map(|(_, allocation)| *allocation);
    last.filter(|allocation| bytes.start < allocation.start + allocation.size)
}

/// The recorded allocation that `address` is in.
pub(super) fn find(address: Handle) -> Option<Allocation> {
    overlapping(address..address.saturating_add(1))
}

/// The same, or else memory that only HIP knows, such as a module's variable.
pub(super) fn describe(address: Handle) -> Option<Allocation> {
    find(address).or_else(|| {
        let (context, mut start, mut size, mut facts) = (context::top()?, 0, 0, HipPointer::default());
        hipMemGetAddressRange(&mut start, &mut size, address).ok()?;
        hipPointerGetAttributes(&mut facts, address).ok()?;
        let kind = match facts {
            HipPointer { is_managed: 1.., .. } => Kind::Managed,
            HipPointer { memory_type: HIP_HOST, .. } => Kind::Pinned,
            _ => Kind::Device,
        };
        Some(Allocation { start, size, kind, context, flags: 0, id: start as u64, synchronous: false })
    })
}

pub(super) fn set_synchronous(address: Handle, synchronous: bool) -> Result {
    let start = describe(address).ok_or(CUresult::INVALID_VALUE)?.start;
    lock(&ALLOCATIONS).entry(start).and_modify(|allocation| allocation.synchronous = synchronous);
    Ok(())
}

/// Forgets an allocation before `free` lets its address be used again, and keeps it if that fails.
pub(super) fn forget(start: Handle, free: impl FnOnce(Option<Kind>) -> Result) -> Result {
    let (known, owner) = (lock(&ALLOCATIONS).remove(&start), resources::disown(start));
    free(known.map(|allocation| allocation.kind)).inspect_err(|_| {
        lock(&ALLOCATIONS).extend(known.map(|allocation| (start, allocation)));
        owner.inspect(|context| resources::own(context, start, release));
    })
}

/// Waits for the GPU, as HIP's calls do.
pub(super) fn release(start: Handle) -> Result {
    forget(start, |kind| match kind {
        Some(Kind::Pinned) => hipHostFree(start),
        Some(Kind::Registered(_)) => hipHostUnregister(start),
        _ => hipFree(start),
    })
}

impl Allocation {
    /// Where GPUs see the byte at `address`.
    pub(super) fn on_device(&self, address: Handle) -> Handle {
        if let Kind::Registered(start) = self.kind { start + (address - self.start) } else { address }
    }
}
