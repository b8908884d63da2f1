//! The disk as one compile sees it: each path is looked at once, and what was there is recorded.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::rc::Rc;

use redrtc_core::job::{Found, Lookup};

use super::application_paths::ApplicationPaths;
use super::known_files::{self, Contents};

/// Tells files apart as a device and an inode do.
pub type Identity = [u64; 2];

/// What a path names.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Missing,
    Folder(Identity),
    /// The bytes end in a NUL that is not part of the file.
    File(Identity, &'a [u8]),
}

/// The default has no files at all.
#[derive(Default)]
pub struct Disk<'a> {
    /// What relative paths start from.
    working: Option<&'a Path>,
    paths: ApplicationPaths,
    /// By path, and by whether that is beside the source.
    looked_up: HashMap<(Vec<u8>, bool), Option<Identity>>,
    files: HashMap<Identity, (Rc<Contents>, Found)>,
    lookups: Vec<Lookup>,
}

impl<'a> Disk<'a> {
    pub fn new(working: &'a Path, process: u32) -> Self {
        Self { working: Some(working), paths: ApplicationPaths::of(process), ..Self::default() }
    }

    /// The identity of what is at `path`.
    pub fn look_up(&mut self, path: &[u8], beside_source: bool) -> Option<Identity> {
        let key = (path.to_vec(), beside_source);
        if let Some(&answer) = self.looked_up.get(&key) {
            return answer;
        }
        let answer = self.read(path);
        let found = answer.map_or(Found::Missing, |identity| self.files.get(&identity).map_or(Found::Folder, |f| f.1));
        self.lookups.push(Lookup { path: path.to_vec(), beside_source, found });
        self.looked_up.insert(key, answer);
        answer
    }

    /// What [`Self::look_up`] found. A file's bytes stay where they are for as long as `self` lives.
    pub fn entry(&self, identity: Identity) -> Entry<'_> {
        self.files.get(&identity).map_or(Entry::Folder(identity), |(file, _)| Entry::File(identity, &file.text))
    }

    /// The hash of a file's content, if the file is on the disk.
    pub fn hash_of(&self, identity: Identity) -> Option<[u8; 32]> {
        match self.files.get(&identity)?.1 {
            Found::File { hash, .. } => Some(hash),
            Found::Missing | Found::Folder => None,
        }
    }

    pub fn into_lookups(self) -> Vec<Lookup> {
        self.lookups
    }

    fn read(&mut self, path: &[u8]) -> Option<Identity> {
        let path = self.working?.join(OsStr::from_bytes(path));
        let (metadata, file) = match self.paths.open_unless_link(&path) {
            Ok(file) => (file.metadata().ok()?, Some(file)),
            Err(error) if error.kind() == ErrorKind::NotFound => return None,
            // A link, or a folder that may be searched but not read.
            Err(_) => (fs::metadata(self.paths.translate(&path)).ok()?, None),
        };
        let identity = [metadata.dev(), metadata.ino()];
        if !metadata.is_dir() && !self.files.contains_key(&identity) {
            let file = file.or_else(|| File::open(self.paths.translate(&path)).ok())?;
            let contents = known_files::read(file).ok()?;
            let found = Found::File { hash: contents.hash, first: self.lookups.len() as u32 };
            self.files.insert(identity, (contents, found));
        }
        Some(identity)
    }
}
