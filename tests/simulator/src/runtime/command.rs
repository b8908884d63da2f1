//! Work for a device, as values. All of it passes through `Runtime::submit`, which runs it at once.

use super::Runtime;
use super::error::{Error, Result, require};
use super::launch::Launch;

/// The null, legacy and per-thread streams have the handles up to this one.
const LAST_DEFAULT_STREAM: usize = 2;

#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Stream(usize);

impl Stream {
    pub fn check(self) -> Result {
        require(self.0 <= LAST_DEFAULT_STREAM, Error::InvalidHandle)
    }
}

/// Rows of memory that start `pitch` bytes apart.
#[derive(Clone, Copy)]
pub struct Rows {
    pub start: u64,
    pub pitch: usize,
}

impl Rows {
    fn row(self, index: usize) -> *mut u8 {
        (self.start as usize + index * self.pitch) as *mut u8
    }
}

#[derive(Clone)]
pub enum Command {
    Copy {
        to: Rows,
        from: Rows,
        width: usize,
        height: usize,
    },
    /// `width` counts bytes, not patterns.
    Fill {
        to: Rows,
        pattern: Vec<u8>,
        width: usize,
        height: usize,
    },
    Launch(Launch),
}

impl Runtime {
    /// # Safety
    /// Addresses outside the runtime's allocations must be the application's memory, valid for the whole command.
    pub unsafe fn submit(&mut self, stream: Stream, command: Command) -> Result {
        stream.check()?;
        match command {
            Command::Copy { width: 0, .. } | Command::Fill { width: 0, .. } => {}
            Command::Copy { to, from, width, height } => {
                self.check_rows(to, width, height)?;
                self.check_rows(from, width, height)?;
                for row in 0..height {
                    // SAFETY: each row was checked against its allocation, or is vouched for by the caller.
                    unsafe { std::ptr::copy(from.row(row), to.row(row), width) }
                }
            }
            Command::Fill { to, pattern, width, height } => {
                require(self.memory.find(to.start).is_some(), Error::InvalidValue)?;
                self.check_rows(to, width, height)?;
                let bytes = pattern.repeat(width / pattern.len());
                for row in 0..height {
                    // SAFETY: each row was checked against its allocation.
                    unsafe { std::ptr::copy(bytes.as_ptr(), to.row(row), bytes.len()) }
                }
            }
            Command::Launch(launch) => launch.run(self)?,
        }
        Ok(())
    }

    /// Reports a kernel's fault, once.
    pub fn synchronize(&mut self, device: usize) -> Result {
        self.device(device)?.fault.take().map_or(Ok(()), Err)
    }

    fn check_rows(&self, rows: Rows, width: usize, height: usize) -> Result {
        require(rows.start != 0, Error::InvalidValue)?;
        require(width <= rows.pitch, Error::InvalidPitchValue)?;
        let size = rows.pitch.saturating_mul(height.saturating_sub(1)).saturating_add(width);
        let end = rows.start.saturating_add(size as u64);
        require(self.memory.find(rows.start).is_none_or(|found| end <= found.range().end), Error::InvalidValue)
    }
}
