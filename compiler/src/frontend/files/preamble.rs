//! The files of a program's preamble. It is precompiled under a fixed path, so that programs of any name can share it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use blake3::{Hash, Hasher};
use serde_bytes::ByteBuf;

use super::{Files, PRELUDE_DEVICE, PRELUDE_FOLDER};
use crate::frontend::disk::Entry;
use crate::frontend::precompiled::Precompiled;

const FOLDER: &str = "/<preamble>";
pub const SOURCE: &str = "/<preamble>/<source>";
const PRECOMPILED: &str = "/<preamble>/<precompiled>";
pub const FILES: [&str; 2] = [SOURCE, PRECOMPILED];

#[derive(Default)]
pub struct Preamble {
    /// With a NUL at its end.
    text: Vec<u8>,
    /// `None` while it is being made.
    precompiled: Option<Arc<Precompiled>>,
    looked_up: BTreeSet<ByteBuf>,
    /// How many bytes of the source it stands for.
    length: usize,
    /// What it leaves out of those.
    moved_lines: String,
}

impl Files<'_> {
    /// Makes clang read only this text, in order to precompile it.
    pub fn start_preamble(&mut self, text: &[u8]) {
        self.preamble = Some(Preamble { text: [text, &[0]].concat(), ..Preamble::default() });
    }

    /// Makes clang load `text` from `precompiled`, and read `moved_lines`, in place of the first `length` bytes of the source.
    pub fn use_preamble(&mut self, text: &[u8], precompiled: Arc<Precompiled>, length: usize, moved_lines: String) {
        let (text, precompiled) = ([text, &[0]].concat(), Some(precompiled));
        self.preamble = Some(Preamble { text, precompiled, length, moved_lines, ..Preamble::default() });
    }

    pub fn clear_preamble(&mut self) {
        self.preamble = None;
    }

    pub fn is_making_preamble(&self) -> bool {
        self.preamble.as_ref().is_some_and(|preamble| preamble.precompiled.is_none())
    }

    /// The length of the preamble, if it is precompiled.
    pub fn preamble_length(&self) -> Option<usize> {
        self.preamble.as_ref().filter(|preamble| preamble.precompiled.is_some()).map(|preamble| preamble.length)
    }

    /// What clang must read between a precompiled preamble and the rest of the source.
    pub fn moved_lines(&self) -> Option<&str> {
        self.preamble.as_ref().map(|preamble| &*preamble.moved_lines)
    }

    /// The precompiled header that clang starts from.
    pub fn precompiled_path(&self) -> &'static str {
        if self.preamble_length().is_some() { PRECOMPILED } else { super::PRECOMPILED }
    }

    /// The paths that clang looked up while it made the preamble.
    pub fn take_looked_up(&mut self) -> Vec<ByteBuf> {
        self.preamble.iter_mut().flat_map(|preamble| std::mem::take(&mut preamble.looked_up)).collect()
    }

    /// Whether a path that was looked up names the program itself.
    pub fn is_source(&self, path: &[u8]) -> bool {
        self.in_program(path).is_some_and(|path| path == self.path_of(0).as_bytes())
    }

    /// Hashes what is at each path: nothing, a folder, or a file with its content and its other paths.
    pub fn fingerprint(&mut self, paths: &[ByteBuf]) -> Hash {
        let (mut hasher, mut first_paths) = (Hasher::new(), HashMap::new());
        for (index, path) in paths.iter().enumerate() {
            let entry = self.find(path);
            let Entry::File(identity, text) = entry else {
                hasher.update(&[u8::from(matches!(entry, Entry::Missing))]);
                continue;
            };
            let in_memory = (identity[0] == super::MEMORY_DEVICE).then(|| blake3::hash(text).into());
            hasher.update(&[2]).update(&in_memory.or(self.disk.hash_of(identity)).unwrap_or_default());
            hasher.update(&first_paths.entry(identity).or_insert(index).to_le_bytes());
            // The `__FILE__` of a header beside the source holds the source's folder.
            if path.starts_with(FOLDER.as_bytes()) {
                hasher.update(self.source_folder().as_bytes()).update(&[0]);
            }
        }
        hasher.finalize()
    }

    pub(super) fn record_lookup(&mut self, path: &[u8]) {
        if let Some(Preamble { looked_up, precompiled: None, .. }) = &mut self.preamble
            && !path.starts_with(PRELUDE_FOLDER.as_bytes())
        {
            looked_up.insert(ByteBuf::from(path));
        }
    }

    pub(super) fn preamble_file(&self, path: &[u8]) -> Entry<'_> {
        let Some(preamble) = &self.preamble else { return Entry::Missing };
        match &preamble.precompiled {
            _ if path == SOURCE.as_bytes() => Entry::File([PRELUDE_DEVICE, u64::MAX - 3], &preamble.text),
            Some(precompiled) => Entry::File([PRELUDE_DEVICE, u64::MAX - 4], precompiled.terminated_bytes()),
            None => Entry::Missing,
        }
    }

    /// What a path in the preamble's folder stands for.
    pub(super) fn in_program(&self, path: &[u8]) -> Option<Vec<u8>> {
        if path == SOURCE.as_bytes() {
            return Some(self.path_of(0).into_bytes());
        }
        let rest = path.strip_prefix(FOLDER.as_bytes())?;
        Some([self.source_folder().as_bytes(), rest].concat())
    }

    /// The longer prefix comes last, where it wins.
    pub(super) fn preamble_prefixes(&self) -> Vec<(String, String)> {
        let shown = |path: String| path.strip_prefix("/<0>/").unwrap_or_default().to_owned();
        let folder = (format!("{FOLDER}/"), shown(self.source_folder() + "/"));
        if self.preamble.is_some() { vec![folder, (SOURCE.into(), shown(self.path_of(0)))] } else { Vec::new() }
    }

    fn source_folder(&self) -> String {
        let path = self.path_of(0);
        path.rsplit_once('/').map_or("", |(folder, _)| folder).trim_end_matches('/').to_owned()
    }
}
