//! The calls into the C library that this program needs for its own process.

use std::ffi::c_short;
use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::sync::LazyLock;
use std::time::Duration;

use object::elf::{FileHeader64, NT_GNU_BUILD_ID};
use object::read::elf::{FileHeader, ProgramHeader};
use object::{LittleEndian, ReadCache};

/// Closes every descriptor above the standard ones.
///
/// # Safety
/// Nothing in this process owns one.
pub unsafe fn close_inherited_descriptors() {
    // SAFETY: the caller's promise.
    unsafe { libc::close_range(3, u32::MAX, 0) };
}

/// Whether one of `events` or a hang-up comes in time.
pub fn poll(file: &impl AsRawFd, events: c_short, within: Duration) -> io::Result<bool> {
    let mut watched = libc::pollfd { fd: file.as_raw_fd(), events, revents: 0 };
    // SAFETY: the call is given one `pollfd`.
    checked(unsafe { libc::poll(&mut watched, 1, within.as_millis().try_into().unwrap_or(i32::MAX)) }).map(|n| n > 0)
}

/// Lowers one of this process's limits. That fails only where a lower one is set already.
pub fn limit(resource: libc::__rlimit_resource_t, most: u64) {
    // SAFETY: the limit outlives the call.
    unsafe { libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most }) };
}

/// Ends the process without running the destructors of LLVM, which another thread is using.
pub fn exit_at_once() -> ! {
    // SAFETY: the call has no conditions.
    unsafe { libc::_exit(0) }
}

pub fn make_standard_output(file: &impl AsRawFd) -> io::Result<()> {
    // SAFETY: descriptor 1 stays open, and nothing owns it.
    checked(unsafe { libc::dup2(file.as_raw_fd(), libc::STDOUT_FILENO) }).map(drop)
}

fn checked(result: i32) -> io::Result<i32> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// The linker's hash of this program, which a copy keeps.
pub fn build_id() -> &'static [u8] {
    static ID: LazyLock<Option<Vec<u8>>> = LazyLock::new(|| {
        let program = &ReadCache::new(File::open("/proc/self/exe").ok()?);
        let segments = FileHeader64::parse(program).ok()?.program_headers(LittleEndian, program).ok()?;
        let mut notes =
            segments.iter().filter_map(|segment| segment.notes(LittleEndian, program).ok()?).flatten().flatten();
        Some(notes.find(|note| note.n_type(LittleEndian) == NT_GNU_BUILD_ID)?.desc().to_vec())
    });
    ID.as_ref().expect("the program is linked with --build-id")
}
