//! The files of a program's opening. It is precompiled in a folder that stands for that of any program's name.

use std::collections::{BTreeSet, HashMap};
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::sync::Arc;

use blake3::{Hash, Hasher};

use super::{Files, PRELUDE_DEVICE, PRELUDE_FOLDER};
use crate::frontend::disk::Entry;
use crate::frontend::precompiled::Precompiled;

pub const FOLDER: &str = "/<opening>";
pub const SOURCE: &str = "/<opening>/<source>";
const PRECOMPILED: &str = "/<opening>/<precompiled>";
pub const FILES: [&str; 2] = [SOURCE, PRECOMPILED];

pub struct Opening {
    /// With a NUL at its end.
    text: Vec<u8>,
    /// `None` while it is being made.
    precompiled: Option<Arc<Precompiled>>,
    asked: BTreeSet<OsString>,
}

impl Files<'_> {
    /// Has clang start from the first `length` bytes of the source as they were precompiled, or else read only those.
    pub fn set_opening(&mut self, length: usize, precompiled: Option<Arc<Precompiled>>) {
        let text = [&self.texts[0].text[..length], &[0]].concat();
        self.opening = Some(Opening { text, precompiled, asked: BTreeSet::new() });
    }

    pub fn clear_opening(&mut self) {
        self.opening = None;
    }

    pub fn is_making_opening(&self) -> bool {
        self.opening.as_ref().is_some_and(|opening| opening.precompiled.is_none())
    }

    /// The length of the opening, if it is precompiled.
    pub fn resumes_at(&self) -> Option<usize> {
        self.opening.as_ref().filter(|opening| opening.precompiled.is_some()).map(|opening| opening.text.len() - 1)
    }

    /// The precompiled header that clang starts from.
    pub fn precompiled_path(&self) -> &'static str {
        if self.resumes_at().is_some() { PRECOMPILED } else { super::PRECOMPILED }
    }

    /// The paths that clang asked for while it made the opening.
    pub fn take_asked(&mut self) -> Vec<OsString> {
        self.opening.iter_mut().flat_map(|opening| std::mem::take(&mut opening.asked)).collect()
    }

    /// Whether a path that was asked for names the program itself.
    pub fn is_source(&self, path: &OsStr) -> bool {
        self.in_program(path.as_bytes()).is_some_and(|path| path == self.path_of(0).as_bytes())
    }

    /// Sums up what is at each path: nothing, a folder, or a file with its content and its other paths.
    pub fn answers(&mut self, paths: &[OsString]) -> Hash {
        let (mut hasher, mut first_paths) = (Hasher::new(), HashMap::new());
        for (index, path) in paths.iter().map(|path| path.as_bytes()).enumerate() {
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

    pub(super) fn note_asked(&mut self, path: &[u8]) {
        if let Some(Opening { asked, precompiled: None, .. }) = &mut self.opening
            && !path.starts_with(PRELUDE_FOLDER.as_bytes())
        {
            asked.insert(OsStr::from_bytes(path).into());
        }
    }

    pub(super) fn opening_file(&self, path: &[u8]) -> Entry<'_> {
        let Some(opening) = &self.opening else { return Entry::Missing };
        match &opening.precompiled {
            _ if path == SOURCE.as_bytes() => Entry::File([PRELUDE_DEVICE, u64::MAX - 3], &opening.text),
            Some(precompiled) => Entry::File([PRELUDE_DEVICE, u64::MAX - 4], precompiled.terminated_bytes()),
            None => Entry::Missing,
        }
    }

    /// What a path in the opening's folder stands for.
    pub(super) fn in_program(&self, path: &[u8]) -> Option<Vec<u8>> {
        if path == SOURCE.as_bytes() {
            return Some(self.path_of(0).into_bytes());
        }
        let rest = path.strip_prefix(FOLDER.as_bytes())?;
        Some([self.source_folder().as_bytes(), rest].concat())
    }

    /// The longer prefix comes last, where it wins.
    pub(super) fn opening_prefixes(&self) -> Vec<(String, String)> {
        let shown = |path: String| path.strip_prefix("/<0>/").unwrap_or_default().to_owned();
        let folder = (format!("{FOLDER}/"), shown(self.source_folder() + "/"));
        if self.opening.is_some() { vec![folder, (SOURCE.into(), shown(self.path_of(0)))] } else { Vec::new() }
    }

    fn source_folder(&self) -> String {
        let path = self.path_of(0);
        path.rsplit_once('/').map_or("", |(folder, _)| folder).trim_end_matches('/').to_owned()
    }
}
