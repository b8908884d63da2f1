//! Our objects by their handles. No handle is given twice, so a stale one is always an error.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock};

use crate::cuda::{CUresult, Handle, Result};

pub(super) struct Registry<T>(RwLock<BTreeMap<Handle, Arc<T>>>);

/// It is no address, so it cannot collide with one of HIP's handles.
pub(super) fn new_handle() -> Handle {
    static NEXT: AtomicUsize = AtomicUsize::new(1 << 60);
    NEXT.fetch_add(align_of::<u128>(), Ordering::Relaxed)
}

impl<T> Registry<T> {
    pub(super) const fn new() -> Self {
        Self(RwLock::new(BTreeMap::new()))
    }

    pub(super) fn insert(&self, handle: Handle, object: Arc<T>) {
        self.0.write().unwrap_or_else(PoisonError::into_inner).insert(handle, object);
    }

    pub(super) fn get(&self, handle: Handle) -> Result<Arc<T>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(&handle).cloned().ok_or(CUresult::INVALID_HANDLE)
    }

    pub(super) fn find(&self, wanted: impl Fn(&T) -> bool) -> Result<Arc<T>> {
        let objects = self.0.read().unwrap_or_else(PoisonError::into_inner);
        objects.values().find(|object| wanted(object)).cloned().ok_or(CUresult::INVALID_HANDLE)
    }

    pub(super) fn remove(&self, handle: Handle) -> Result<Arc<T>> {
        self.0.write().unwrap_or_else(PoisonError::into_inner).remove(&handle).ok_or(CUresult::INVALID_HANDLE)
    }
}
