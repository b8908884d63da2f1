//! Turns an object file into a loadable code object, touching no file system.

use std::ffi::c_char;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};

use llvm_sys::prelude::LLVMMemoryBufferRef;

use super::{c_string, owned_bytes};

unsafe extern "C" {
    fn redrtc_lld(arguments: *const *const c_char, count: usize, succeeded: *mut bool) -> LLVMMemoryBufferRef;
}

pub fn link_shared(object: &[u8]) -> io::Result<Vec<u8>> {
    let descriptor = ffi!(libc::memfd_create(c"object".as_ptr(), libc::MFD_CLOEXEC));
    if descriptor < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is new, and nothing else owns it.
    let mut input = unsafe { File::from_raw_fd(descriptor) };
    input.write_all(object)?;

    let path = format!("/proc/self/fd/{}", input.as_raw_fd());
    let arguments = ["ld.lld", "-shared", "--no-undefined", "--threads=1", "-o", "-", &path].map(c_string);
    let pointers = arguments.each_ref().map(|argument| argument.as_ptr());
    let mut succeeded = false;
    let answer = owned_bytes(ffi!(redrtc_lld(pointers.as_ptr(), pointers.len(), &mut succeeded)));
    if succeeded { Ok(answer) } else { Err(io::Error::other(String::from_utf8_lossy(&answer))) }
}
