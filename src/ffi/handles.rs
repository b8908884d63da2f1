//! Handles that a C caller may get wrong. They are numbers that are never reused, so a stale one finds nothing.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The live objects of one kind.
pub(crate) struct Handles<T>(Mutex<BTreeMap<usize, Arc<Mutex<T>>>>);

impl<T> Handles<T> {
    pub(crate) const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    pub(crate) fn insert<H>(&self, object: T) -> *mut H {
        // No address looks like this, and neither does a handle of another kind.
        static NEXT: AtomicUsize = AtomicUsize::new(0x7264 << 48);
        let number = NEXT.fetch_add(16, Ordering::Relaxed);
        lock(&self.0).insert(number, Arc::new(Mutex::new(object)));
        std::ptr::without_provenance_mut(number)
    }

    /// Works on one object, while other threads may work on the others.
    pub(crate) fn with<H, R>(&self, handle: *mut H, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        let object = lock(&self.0).get(&handle.addr()).cloned()?;
        Some(work(&mut lock(&object)))
    }

    pub(crate) fn remove<H>(&self, handle: *mut H) -> Option<()> {
        lock(&self.0).remove(&handle.addr()).map(drop)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
