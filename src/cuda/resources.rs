//! What each context owns. HIP has no contexts, so we keep the list, and release it when the context ends.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::context::Context;
use super::{Handle, Result};

struct Resource {
    context: &'static Context,
    release: fn(Handle) -> Result,
}

/// Handles and allocations are all addresses in one space, so they cannot collide.
static OWNED: Mutex<BTreeMap<Handle, Resource>> = Mutex::new(BTreeMap::new());

/// Locks a mutex whose contents a panic cannot leave half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has `release` called with `handle` when `context` ends.
pub(crate) fn own(context: &'static Context, handle: Handle, release: fn(Handle) -> Result) {
    lock(&OWNED).insert(handle, Resource { context, release });
}

/// Forgets a handle, and returns whose it was. Call it before the release, after which the address may be used again.
pub(crate) fn disown(handle: Handle) -> Option<&'static Context> {
    lock(&OWNED).remove(&handle).map(|resource| resource.context)
}

pub(crate) fn owner(handle: Handle) -> Option<&'static Context> {
    lock(&OWNED).get(&handle).map(|resource| resource.context)
}

pub(super) fn release_all(context: &Context) {
    let mut theirs = Vec::new();
    lock(&OWNED).retain(|&handle, resource| {
        let is_theirs = std::ptr::eq(resource.context, context);
        theirs.extend(is_theirs.then_some((handle, resource.release)));
        !is_theirs
    });
    for (handle, release) in theirs {
        // The context ends whatever becomes of one of its parts.
        _ = release(handle);
    }
}
