//! Precompiles the prelude once for each set of options that affects it, and keeps it in memory and on disk.

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::{env, fs};

use blake3::{Hash, Hasher};
use redrtc::options::Options;
use redrtc::worker::protocol::Failure;

use super::bridge::{Dialect, Job};
use super::files::Files;
use super::{arguments, macros};
use crate::log::Log;

/// The name and text of each header of the prelude.
pub static HEADERS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/prelude.rs"));

const KEPT_IN_MEMORY: usize = 8;
const KEPT_ON_DISK: usize = 32;

/// A precompiled header as it is stored: its bytes, a NUL, and the checksum of both.
pub struct Precompiled(Vec<u8>);

impl Precompiled {
    fn new(mut bytes: Vec<u8>, key: &Hash) -> Self {
        bytes.push(0);
        let checksum = blake3::keyed_hash(key.as_bytes(), &bytes);
        bytes.extend(checksum.as_bytes());
        Self(bytes)
    }

    /// Clang trusts what it is given, so a damaged file must not reach it.
    fn load(path: &Path, key: &Hash) -> Option<Self> {
        let stored = fs::read(path).ok()?;
        let (bytes, checksum) = stored.split_last_chunk()?;
        (blake3::keyed_hash(key.as_bytes(), bytes) == *checksum).then_some(Self(stored))
    }

    /// The bytes and their NUL.
    pub fn terminated_bytes(&self) -> &[u8] {
        &self.0[..self.0.len() - blake3::OUT_LEN]
    }
}

/// The prelude for these options.
pub fn precompiled(options: &Options, cache: Option<&Path>, log: &mut Log) -> Result<Arc<Precompiled>, Failure> {
    let mut arguments = arguments::for_language(options);
    let key = key(&arguments, macros::for_prelude(options, "").as_bytes());
    cached(key, cache, || {
        let files = &mut Files::of_prelude();
        arguments.push(files.main_path().into());
        let dialect = Dialect::Nvrtc(&|clangs| macros::for_prelude(options, clangs));
        Job { arguments, dialect, options: &Options::default(), files }.precompile(log).ok_or(Failure::Internal)
    })
}

/// The precompiled header with this key, from memory, from the disk or from `build`.
pub fn cached(
    key: Hash,
    cache: Option<&Path>,
    build: impl FnOnce() -> Result<Vec<u8>, Failure>,
) -> Result<Arc<Precompiled>, Failure> {
    static RECENT: Mutex<Vec<(Hash, Arc<Precompiled>)>> = Mutex::new(Vec::new());
    let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    let prelude = match recent.iter().position(|(known, _)| *known == key) {
        Some(index) => recent.remove(index).1,
        None => Arc::new(load_or_build(&key, cache, build)?),
    };
    recent.insert(0, (key, Arc::clone(&prelude)));
    recent.truncate(KEPT_IN_MEMORY);
    Ok(prelude)
}

/// Tells apart what this build of redrtc makes of clang's arguments and of some more input.
pub fn key(arguments: &[OsString], input: &[u8]) -> Hash {
    static BUILD: LazyLock<Hasher> = LazyLock::new(|| {
        let mut hasher = Hasher::new();
        for (name, text) in HEADERS {
            hasher.update(name.as_bytes()).update(text.as_bytes());
        }
        if let Ok(program) = env::current_exe().and_then(fs::metadata) {
            hasher.update(format!("{} {} {}", program.size(), program.mtime(), program.mtime_nsec()).as_bytes());
        }
        hasher
    });
    let mut hasher = BUILD.clone();
    for argument in arguments {
        hasher.update(argument.as_bytes()).update(&[0]);
    }
    hasher.update(input).finalize()
}

fn load_or_build(
    key: &Hash,
    cache: Option<&Path>,
    build: impl FnOnce() -> Result<Vec<u8>, Failure>,
) -> Result<Precompiled, Failure> {
    let folder = cache.map(|cache| cache.join("preludes"));
    let name = format!("{key}.pch");
    if let Some(stored) = folder.as_ref().and_then(|folder| Precompiled::load(&folder.join(&name), key)) {
        return Ok(stored);
    }
    let prelude = Precompiled::new(build()?, key);
    if let Some(folder) = folder {
        // Without the file, the next worker is only slower.
        _ = store(&folder, &name, &prelude);
    }
    Ok(prelude)
}

fn store(folder: &Path, name: &str, prelude: &Precompiled) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&prelude.0)?;
    file.persist(folder.join(name))?;

    let dated = |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
    let mut stored: Vec<_> = fs::read_dir(folder)?.flatten().filter_map(dated).collect();
    stored.sort();
    stored.iter().rev().skip(KEPT_ON_DISK).try_for_each(|(_, path)| fs::remove_file(path))
}
