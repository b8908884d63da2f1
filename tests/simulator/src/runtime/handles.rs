//! The objects that an application knows by opaque handles.

use super::error::{Error, Result};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

/// Handles grow and are never used again, so a stale one is always refused and iteration is in order of creation.
pub struct Handles<T> {
    pub all: BTreeMap<u64, T>,
    unknown: Error,
}

impl<T> Handles<T> {
    pub fn new(unknown: Error) -> Self {
        Handles { all: BTreeMap::new(), unknown }
    }

    pub fn add(&mut self, object: T) -> u64 {
        static NEXT: AtomicU64 = AtomicU64::new(0x1000);
        let handle = NEXT.fetch_add(16, Ordering::Relaxed);
        self.all.insert(handle, object);
        handle
    }

    pub fn get(&mut self, handle: u64) -> Result<&mut T> {
        self.all.get_mut(&handle).ok_or(self.unknown)
    }

    pub fn remove(&mut self, handle: u64) -> Result<T> {
        self.all.remove(&handle).ok_or(self.unknown)
    }
}
