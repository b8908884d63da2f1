//! One worker process. It is a guest of the application, so it uses no signals and none of descriptors 0 to 2.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use super::protocol::{self, Request, Response};
use super::{BUILD, Toolchain, WorkerError};
use crate::ffi::system;
use crate::settings::trace;

const POLL_INTERVAL: Duration = Duration::from_millis(10);
const MOST_ERROR_BYTES: u64 = 1 << 16;

pub(super) struct Worker {
    toolchain: Toolchain,
    child: Child,
    socket: UnixStream,
    /// Its standard error. A file never fills up as a pipe would.
    errors: File,
}

impl Worker {
    pub(super) fn start(toolchain: &Toolchain) -> io::Result<Self> {
        let program = &toolchain.program;
        // Clones are never below descriptor 3, where an application that closed its standard streams would meet them.
        let (socket, theirs) = UnixStream::pair().and_then(|pair| Ok((pair.0.try_clone()?, pair.1.try_clone()?)))?;
        let errors = system::memory_file(c"redrtc-worker-errors")?.try_clone()?;
        socket.set_read_timeout(Some(POLL_INTERVAL))?;
        socket.set_write_timeout(Some(POLL_INTERVAL))?;
        let child = Command::new(program)
            .args(["worker", "--build", BUILD])
            .stdin(OwnedFd::from(theirs.try_clone()?))
            .stdout(OwnedFd::from(theirs))
            .stderr(errors.try_clone()?)
            // What is injected into the application is not meant for the compiler.
            .env_remove("LD_PRELOAD")
            .env_remove("LD_AUDIT")
            // An application that handles Ctrl-C must not lose its compile to it.
            .process_group(0)
            .spawn()?;
        trace(format_args!("started {} as process {}", program.display(), child.id()));
        Ok(Self { toolchain: toolchain.clone(), child, socket, errors })
    }

    pub(super) fn toolchain(&mut self) -> &mut Toolchain {
        &mut self.toolchain
    }

    /// An error means that the application has collected its status.
    pub(super) fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    pub(super) fn resident_bytes(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let kibibytes = status.split_once("VmRSS:")?.1.split_whitespace().next()?;
        Some(kibibytes.parse::<u64>().ok()? << 10)
    }

    /// Sends a request and waits for its answer. After an error the worker is of no more use.
    pub(super) fn exchange(
        &mut self,
        request: &Request,
        cancelled: &mut dyn FnMut() -> bool,
    ) -> Result<Response, WorkerError> {
        let mut channel = Channel { socket: &self.socket, cancelled, was_cancelled: false };
        match protocol::send(&mut channel, request).and_then(|()| protocol::receive(&mut channel)) {
            Ok(response) => {
                let errors = self.take_errors();
                if !errors.is_empty() {
                    trace(format_args!("the worker wrote: {errors}"));
                }
                Ok(response)
            }
            Err(_) if channel.was_cancelled => Err(WorkerError::Cancelled),
            Err(error) => Err(self.post_mortem(&error)),
        }
    }

    fn post_mortem(&mut self, error: &io::Error) -> WorkerError {
        // A socket is reset only if its other end closed with bytes unread.
        let unread = matches!(error.kind(), ErrorKind::BrokenPipe | ErrorKind::ConnectionReset);
        let cause = match self.stop() {
            _ if !unread && error.kind() != ErrorKind::UnexpectedEof => format!("could not be talked to: {error}"),
            Some(status) => format!("stopped with {status}"),
            None => "stopped".into(),
        };
        let message = format!("the compiler ({}) {cause}\n{}", self.toolchain.program.display(), self.take_errors());
        let message = message.trim_end().to_owned();
        if unread { WorkerError::Gone(message) } else { WorkerError::Failed(message) }
    }

    /// There is no status if the application ignores `SIGCHLD` or has collected it; the ID may then be another's.
    fn stop(&mut self) -> Option<ExitStatus> {
        if self.child.try_wait().ok()?.is_none() {
            self.child.kill().ok()?;
        }
        self.child.wait().ok()
    }

    fn take_errors(&self) -> String {
        let mut bytes = Vec::new();
        let mut file = &self.errors;
        // The worker shares the file's position. What cannot be read is only missing from a message.
        let _ = file.rewind().and_then(|()| file.take(MOST_ERROR_BYTES).read_to_end(&mut bytes));
        let _ = file.set_len(0).and_then(|()| file.rewind());
        String::from_utf8_lossy(&bytes).replace('\0', "")
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The socket, with the caller asked whether to go on each time that it has to wait.
struct Channel<'a> {
    socket: &'a UnixStream,
    cancelled: &'a mut dyn FnMut() -> bool,
    was_cancelled: bool,
}

impl Channel<'_> {
    fn persist(&mut self, mut transfer: impl FnMut(&UnixStream) -> io::Result<usize>) -> io::Result<usize> {
        loop {
            match transfer(self.socket) {
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                result => return result,
            }
            if (self.cancelled)() {
                self.was_cancelled = true;
                return Err(ErrorKind::ConnectionAborted.into());
            }
        }
    }
}

impl Read for Channel<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A message is never read past its end, so the end of the stream always means that the worker has stopped.
        match self.persist(|mut socket| socket.read(buffer))? {
            0 if !buffer.is_empty() => Err(ErrorKind::UnexpectedEof.into()),
            count => Ok(count),
        }
    }
}

impl Write for Channel<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.persist(|socket| system::send_without_signal(socket, bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
