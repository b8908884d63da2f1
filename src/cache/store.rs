//! The cache folder: checksummed files that appear whole, within a size limit, for one user only.
//!
//! No lock is taken, so a stopped or forked process holds nobody up.

use std::fs::{self, DirBuilder, File, Metadata, OpenOptions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use blake3::Hash;

use crate::ffi::system;
use crate::settings::trace;
use crate::worker::protocol::Folders;

/// Grows by a byte for each block that is stored, so that its length tells when the folder has to be measured.
const TALLY: &str = ".redrtc-tally";
const BLOCK: u64 = 4096;
/// How the name of a file starts until it is whole.
const PARTIAL: &str = ".redrtc-partial-";
/// After this long, the writer of such a file is taken for dead.
const ABANDONED: Duration = Duration::from_secs(600);

/// A kind of file in the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    /// The results of compiles and links.
    Results,
    /// Precompiled headers.
    Headers,
}

impl Shelf {
    const ALL: [Self; 2] = [Self::Results, Self::Headers];

    fn folder_and_ending(self) -> (&'static str, &'static str) {
        match self {
            Self::Results => ("results", ".result"),
            Self::Headers => ("preludes", ".pch"),
        }
    }
}

/// How much a shelf holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Usage {
    /// The number of files.
    pub files: usize,
    /// Their size, each in whole blocks of 4 KiB.
    pub bytes: u64,
}

/// A cache folder. What goes wrong in it costs time only.
#[derive(Clone, Debug)]
pub struct Store {
    root: PathBuf,
    limit: u64,
}

struct Stored {
    path: PathBuf,
    blocks: u64,
    used: SystemTime,
    is_partial: bool,
}

impl Store {
    /// The cache that `folders` name. It is made when something is first put there.
    pub fn of(folders: &Folders) -> Option<Self> {
        Some(Self { root: folders.cache.clone()?, limit: folders.cache_limit })
    }

    /// Its folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The bytes that were put under this key, if they are still there and whole.
    pub fn get(&self, shelf: Shelf, key: &Hash) -> Option<Vec<u8>> {
        check_folder(&self.root).ok()?;
        let mut file = open_own(OpenOptions::new().read(true), &self.path(shelf, key)).ok()?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).ok()?;
        let (body, checksum) = bytes.split_last_chunk()?;
        if blake3::keyed_hash(key.as_bytes(), body) != *checksum {
            return None;
        }
        bytes.truncate(body.len());
        // A cache that cannot be written still serves.
        _ = file.set_modified(SystemTime::now());
        Some(bytes)
    }

    /// Keeps `bytes` if it can, and makes room by deleting what was used longest ago.
    pub fn put(&self, shelf: Shelf, key: &Hash, bytes: &[u8]) {
        if let Err(why) = self.write(shelf, key, bytes) {
            trace(format_args!("nothing is kept in {}: {why}", self.root.display()));
        }
    }

    /// Says why the folder is not used, if it exists and someone else could put code there.
    pub fn check_privacy(&self) -> io::Result<()> {
        let folders = [self.root.clone()].into_iter().chain(Shelf::ALL.map(|shelf| self.folder(shelf)));
        folders.filter(|folder| folder.exists()).try_for_each(|folder| check_folder(&folder))
    }

    /// Makes the folder, and says why nothing can be written there.
    pub fn check_writing(&self) -> io::Result<()> {
        Shelf::ALL.into_iter().try_for_each(|shelf| self.new_file(shelf).map(drop))
    }

    /// How much a shelf holds.
    pub fn usage(&self, shelf: Shelf) -> Usage {
        let stored = self.list(shelf);
        Usage { files: stored.len(), bytes: BLOCK * stored.iter().map(|file| file.blocks).sum::<u64>() }
    }

    /// Deletes the files that redrtc wrote, and no others.
    pub fn clear(&self) -> io::Result<()> {
        self.check_privacy()?;
        let stored = Shelf::ALL.into_iter().flat_map(|shelf| self.list(shelf)).map(|file| file.path);
        stored.chain([self.root.join(TALLY)]).try_for_each(|path| remove(&path))
    }

    fn folder(&self, shelf: Shelf) -> PathBuf {
        self.root.join(shelf.folder_and_ending().0)
    }

    fn path(&self, shelf: Shelf, key: &Hash) -> PathBuf {
        self.folder(shelf).join(format!("{key}{}", shelf.folder_and_ending().1))
    }

    fn new_file(&self, shelf: Shelf) -> io::Result<tempfile::NamedTempFile> {
        let folder = self.folder(shelf);
        for folder in [&self.root, &folder] {
            DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
            check_folder(folder)?;
        }
        tempfile::Builder::new().prefix(PARTIAL).tempfile_in(folder)
    }

    fn write(&self, shelf: Shelf, key: &Hash, bytes: &[u8]) -> io::Result<()> {
        let blocks = ((bytes.len() + blake3::OUT_LEN) as u64).div_ceil(BLOCK);
        // Writing past the process's own limit would raise a signal.
        if blocks * BLOCK > self.limit || (blocks * BLOCK).max(2 * (self.limit / BLOCK)) > system::file_size_limit() {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut file = self.new_file(shelf)?;
        file.write_all(bytes)?;
        file.write_all(blake3::keyed_hash(key.as_bytes(), bytes).as_bytes())?;
        // The kernel's own time stamps are too coarse to order files by.
        file.as_file().set_modified(SystemTime::now())?;
        let mut tally = open_own(OpenOptions::new().append(true).create(true).mode(0o600), &self.root.join(TALLY))?;
        let counted = tally.metadata()?.len();
        file.persist(self.path(shelf, key))?;
        if counted > 0 && (counted + blocks) * BLOCK <= self.limit {
            return tally.write_all(&vec![0; blocks as usize]);
        }
        // What others store meanwhile may be counted twice, which only brings the next trim forward.
        tally.set_len(0)?;
        tally.write_all(&vec![0; self.trim() as usize])
    }

    /// Gives the number of blocks that are left. A fifth of the room is freed, so that this is seldom needed.
    fn trim(&self) -> u64 {
        let mut stored: Vec<_> = Shelf::ALL.into_iter().flat_map(|shelf| self.list(shelf)).collect();
        stored.retain(|file| !file.is_partial || file.used.elapsed().is_ok_and(|age| age > ABANDONED));
        stored.sort_by_key(|file| (!file.is_partial, file.used));
        let (mut blocks, most) = (stored.iter().map(|file| file.blocks).sum::<u64>(), self.limit / BLOCK);
        for (position, file) in stored.iter().enumerate() {
            let wanted = if position + 1 == stored.len() { most } else { most - most / 5 };
            if (file.is_partial || blocks > wanted) && remove(&file.path).is_ok() {
                blocks -= file.blocks;
            }
        }
        blocks
    }

    fn list(&self, shelf: Shelf) -> Vec<Stored> {
        let ours = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let is_partial = name.starts_with(PARTIAL);
            if !is_partial {
                Hash::from_hex(name.strip_suffix(shelf.folder_and_ending().1)?).ok()?;
            }
            let found = entry.metadata().ok().filter(Metadata::is_file)?;
            let (blocks, used) = (found.len().div_ceil(BLOCK), found.modified().ok()?);
            Some(Stored { path: entry.path(), blocks, used, is_partial })
        };
        fs::read_dir(self.folder(shelf)).into_iter().flatten().flatten().filter_map(ours).collect()
    }
}

/// Another process may have been first.
fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|why| if why.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(why) })
}

/// The open file is what is checked, so it does not matter who can rename the folders above it.
fn open_own(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    let file = options.custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(path)?;
    let found = file.metadata()?;
    check_owner(path, &found)?;
    if found.is_file() { Ok(file) } else { Err(io::ErrorKind::InvalidData.into()) }
}

fn check_folder(path: &Path) -> io::Result<()> {
    check_owner(path, &fs::metadata(path)?)
}

fn check_owner(path: &Path, found: &Metadata) -> io::Result<()> {
    let fault = match (found.uid() == system::user(), found.mode() & 0o022) {
        (true, 0) => return Ok(()),
        (true, _) => "others can write to",
        (false, _) => "another user owns",
    };
    Err(io::Error::new(io::ErrorKind::PermissionDenied, format!("{fault} {}", path.display())))
}
