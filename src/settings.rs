//! The environment variables. They are read at each use, and an empty one counts as unset.

use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, fmt, process};

use crate::worker::protocol::Folders;

pub(crate) fn path(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

pub(crate) fn text(name: &str) -> Option<String> {
    path(name).map(|value| value.to_string_lossy().into_owned())
}

pub(crate) fn tracing() -> bool {
    text("REDRTC_LOG").is_some_and(|value| value != "0")
}

/// Writes a line to standard error if `REDRTC_LOG` asks for it.
pub(crate) fn trace(line: fmt::Arguments) {
    if tracing() {
        say(line);
    }
}

/// Writes a line to standard error.
pub(crate) fn say(line: fmt::Arguments) {
    // A line that cannot be written must not fail the call.
    let _ = io::stderr().write_all(format!("redrtc: {line}\n").as_bytes());
}

impl Folders {
    /// The folders that this process's settings name.
    pub fn current() -> Self {
        // The link also reaches a folder that was deleted, or whose name a message cannot carry.
        let working = env::current_dir().ok().filter(|folder| folder.to_str().is_some());
        let working = working.unwrap_or_else(|| format!("/proc/{}/cwd", process::id()).into());
        let absolute = |folder: PathBuf| working.join(folder);
        Self {
            rocm: Some(absolute(crate::device_libraries::rocm_path())),
            cache: cache_folder().map(absolute),
            dump: path("REDRTC_DUMP").map(absolute),
            working,
        }
    }
}

/// `REDRTC_CACHE=off` names no folder, and leaves precompiled headers in the default one.
fn cache_folder() -> Option<PathBuf> {
    path("REDRTC_CACHE").filter(|folder| folder.as_os_str() != "off").or_else(|| {
        let base = path("XDG_CACHE_HOME").filter(|folder| folder.is_absolute());
        Some(base.or_else(|| Some(env::home_dir()?.join(".cache")))?.join("redrtc"))
    })
}
