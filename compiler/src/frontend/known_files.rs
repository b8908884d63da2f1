//! The files that earlier compiles have read. Most of a preamble's headers are only read to see that they are unchanged.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::rc::Rc;
use std::time::{SystemTime, UNIX_EPOCH};

const MOST_BYTES: usize = 16 << 20;
/// Longer than the step of any file system's clock. A file that changed since could change again under the same time.
const SETTLED_SECONDS: i64 = 3;

pub struct Contents {
    /// With a NUL at its end.
    pub text: Vec<u8>,
    pub hash: [u8; 32],
}

/// A device, an inode and a size; and the times of the last write and of any change, which no program can set back.
type Version = ([u64; 3], [i64; 4]);

thread_local! {
    /// With the sum of their sizes.
    static KNOWN: RefCell<(HashMap<Version, Rc<Contents>>, usize)> = RefCell::default();
}

/// Takes an open file, because only opening one makes NFS ask its server.
pub fn read(mut file: File) -> io::Result<Rc<Contents>> {
    let of = file.metadata()?;
    let version = ([of.dev(), of.ino(), of.len()], [of.mtime(), of.mtime_nsec(), of.ctime(), of.ctime_nsec()]);
    if let Some(known) = KNOWN.with_borrow(|(known, _)| known.get(&version).cloned()) {
        return Ok(known);
    }
    let now = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |now| now.as_secs() as i64);
    let mut text = Vec::new();
    file.read_to_end(&mut text)?;
    // The size of a file that the kernel generates says nothing of its text.
    let is_stable = of.is_file() && text.len() as u64 == of.len() && of.ctime().max(of.mtime()) < now - SETTLED_SECONDS;
    let hash = blake3::hash(&text).into();
    text.reserve_exact(1);
    text.push(0);
    let contents = Rc::new(Contents { text, hash });
    KNOWN.with_borrow_mut(|(known, bytes)| {
        if is_stable && contents.text.len() <= MOST_BYTES {
            if *bytes + contents.text.len() > MOST_BYTES {
                (*known, *bytes) = Default::default();
            }
            *bytes += contents.text.len();
            known.insert(version, Rc::clone(&contents));
        }
    });
    Ok(contents)
}
