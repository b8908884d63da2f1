//! Turns an object file into a loadable code object, touching no file system.

use std::ffi::c_char;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::{AsFd, AsRawFd, FromRawFd};

use llvm_sys::prelude::LLVMMemoryBufferRef;

use super::{c_string, owned_bytes};

unsafe extern "C" {
    fn redrtc_lld(arguments: *const *const c_char, count: usize, succeeded: *mut bool) -> LLVMMemoryBufferRef;
}

pub fn link_shared(object: &[u8]) -> io::Result<Vec<u8>> {
    let (mut input, mut output) = (memory_file()?, memory_file()?);
    input.write_all(object)?;

    let path = format!("/proc/self/fd/{}", input.as_raw_fd());
    let arguments = ["ld.lld", "-shared", "--no-undefined", "--threads=1", "-o", "-", &path].map(c_string);
    let pointers = arguments.each_ref().map(|argument| argument.as_ptr());
    let mut succeeded = false;
    // lld writes `-` to the process's own standard output, which also carries the worker's answers.
    let answers = io::stdout().as_fd().try_clone_to_owned()?;
    make_standard_output(&output)?;
    let messages = owned_bytes(ffi!(redrtc_lld(pointers.as_ptr(), pointers.len(), &mut succeeded)));
    make_standard_output(&answers)?;
    if !succeeded {
        return Err(io::Error::other(String::from_utf8_lossy(&messages)));
    }
    let mut linked = Vec::new();
    output.rewind()?;
    output.read_to_end(&mut linked)?;
    Ok(linked)
}

fn memory_file() -> io::Result<File> {
    let descriptor = ffi!(libc::memfd_create(c"object".as_ptr(), libc::MFD_CLOEXEC));
    if descriptor < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is new, and nothing else owns it.
    Ok(unsafe { File::from_raw_fd(descriptor) })
}

fn make_standard_output(file: &impl AsRawFd) -> io::Result<()> {
    if ffi!(libc::dup2(file.as_raw_fd(), libc::STDOUT_FILENO)) < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
