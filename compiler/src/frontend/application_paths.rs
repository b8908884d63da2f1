//! Gives a path the meaning that it has in the application. `/proc/self` is another folder in each process, and links
//! such as `/dev/fd` and `/dev/stdin` lead through it.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

/// As in Linux.
const MOST_LINKS: u32 = 40;

#[derive(Default)]
pub struct ApplicationPaths {
    process: u32,
    folders: HashMap<OsString, PathBuf>,
}

impl ApplicationPaths {
    pub fn of(process: u32) -> Self {
        Self { process, folders: HashMap::new() }
    }

    /// A path that names here what `path` names in the application.
    pub fn translate(&mut self, path: &Path) -> PathBuf {
        let mut translated = self.follow(path, &mut { MOST_LINKS });
        // A final slash asks for a folder.
        let text = path.as_os_str().as_encoded_bytes();
        if text.ends_with(b"/") || text.ends_with(b"/.") {
            translated.push("");
        }
        translated
    }

    /// Opens what `path` names with one call of the system, and fails if its last part is a link.
    pub fn open_unless_link(&mut self, path: &Path) -> io::Result<File> {
        let text = path.as_os_str().as_bytes();
        let (parent, last) = text.split_at(text.iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1));
        let folder = self.folder(Path::new(OsStr::from_bytes(parent)), &mut { MOST_LINKS });
        File::options().read(true).custom_flags(libc::O_NOFOLLOW).open(folder.join(OsStr::from_bytes(last)))
    }

    fn folder(&mut self, path: &Path, links_left: &mut u32) -> PathBuf {
        self.folders.get(path.as_os_str()).cloned().unwrap_or_else(|| {
            let folder = self.follow(path, links_left);
            self.folders.insert(path.into(), folder.clone());
            folder
        })
    }

    fn follow(&mut self, path: &Path, links_left: &mut u32) -> PathBuf {
        let (Some(parent), Some(last)) = (path.parent(), path.components().next_back()) else { return path.into() };
        let folder = self.folder(parent, links_left);
        let path = folder.join(last);
        match fs::read_link(&path) {
            // Only the kernel can follow the other links there: their text need not be a path.
            Ok(_) if is_in_proc(&folder) => match last.as_os_str().to_str() {
                Some("self" | "thread-self") => folder.join(self.process.to_string()),
                _ => path,
            },
            Ok(target) if *links_left > 0 => {
                *links_left -= 1;
                self.follow(&folder.join(target), links_left)
            }
            _ => path,
        }
    }
}

fn is_in_proc(folder: &Path) -> bool {
    let device = |path: &Path| fs::metadata(path).ok().map(|found| found.dev());
    device(Path::new("/proc/self")).is_some_and(|proc| device(folder) == Some(proc))
}
