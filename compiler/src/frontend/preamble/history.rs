//! Which preambles earlier programs had, so that only those that recur are precompiled.

use std::sync::{Mutex, PoisonError};

use blake3::Hash;
use redrtc_core::cache::{Category, Store};
use redrtc_core::worker::protocol;

const REMEMBERED: usize = 512;

/// For a worker that cannot use the disk.
static IN_MEMORY: Mutex<Vec<(u64, Status)>> = Mutex::new(Vec::new());

/// What is known of one preamble.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Status {
    /// Not precompiled. That would have saved clang from reading this many bytes so far.
    Candidate(usize),
    /// It was precompiled, or found unsuitable for that. Of a macro: that headers use it.
    Tried,
}

/// A hint only: a lost update costs time.
pub struct History<'a> {
    stored_at: Option<(&'a Store, Hash)>,
    /// The latest last.
    entries: Vec<(u64, Status)>,
    changed: bool,
}

impl<'a> History<'a> {
    /// The history of programs whose options hash to `configuration`.
    pub fn load(store: Option<&'a Store>, configuration: Hash) -> Self {
        let stored = store.and_then(|store| store.get(Category::Headers, &configuration));
        let stored = stored.and_then(|bytes| protocol::receive(&mut &bytes[..]).ok());
        let entries = stored.unwrap_or_else(|| IN_MEMORY.lock().unwrap_or_else(PoisonError::into_inner).clone());
        Self { stored_at: store.zip(Some(configuration)), entries, changed: false }
    }

    pub fn get(&self, key: &Hash) -> Status {
        let short = shorten(key);
        let known = self.entries.iter().rfind(|(known, _)| *known == short);
        known.map_or(Status::Candidate(0), |&(_, status)| status)
    }

    pub fn set(&mut self, key: &Hash, status: Status) {
        let short = shorten(key);
        self.entries.retain(|(known, _)| *known != short);
        if self.entries.len() >= REMEMBERED {
            let oldest = self.entries.iter().take(REMEMBERED / 2).position(|(_, old)| *old != Status::Tried);
            self.entries.remove(oldest.unwrap_or(0));
        }
        self.entries.push((short, status));
        self.changed = true;
    }

    pub fn save(self) {
        if !self.changed {
            return;
        }
        let mut bytes = Vec::new();
        if let Some((store, configuration)) = self.stored_at
            && protocol::send(&mut bytes, &self.entries).is_ok()
        {
            store.put(Category::Headers, &configuration, &bytes);
        }
        *IN_MEMORY.lock().unwrap_or_else(PoisonError::into_inner) = self.entries;
    }
}

fn shorten(key: &Hash) -> u64 {
    key.as_bytes()[..8].iter().fold(0, |short, &byte| short << 8 | u64::from(byte))
}
