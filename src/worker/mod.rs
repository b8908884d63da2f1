//! The compile worker, as the libraries see it: a pool of `redrtc worker` processes, one for each concurrent request.

mod locate;
pub mod lookup;
mod process;
pub mod protocol;

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use process::Worker;
use protocol::{Request, Response};

/// Why a request got no answer.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WorkerError {
    #[error("cancelled")]
    Cancelled,
    /// The worker was gone before it read the request.
    #[error("{0}")]
    Gone(String),
    #[error("{0}")]
    Failed(String),
}

/// Has a worker answer `request`, and asks `cancelled` now and then meanwhile.
pub(crate) fn ask(request: &Request, cancelled: &mut dyn FnMut() -> bool) -> Result<Response, WorkerError> {
    if cancelled() {
        return Err(WorkerError::Cancelled);
    }
    let program = locate::program().map_err(WorkerError::Failed)?;
    let pool = Pool::current();
    // LLVM's options hold for a whole process.
    let is_shared = !matches!(request, Request::Link(link) if !link.options.machine_options.is_empty());
    loop {
        let idle = if is_shared { pool.idle().pop() } else { None };
        let reused = idle.is_some();
        let mut worker = match idle {
            Some(worker) if worker.program() == program => worker,
            Some(_) => continue,
            None => Worker::start(&program)
                .map_err(|why| WorkerError::Failed(format!("cannot start {}: {why}", program.display())))?,
        };
        match worker.exchange(request, cancelled) {
            Ok(response) => {
                if is_shared {
                    pool.idle().push(worker);
                }
                return Ok(response);
            }
            Err(WorkerError::Gone(_)) if reused => {}
            Err(error) => return Err(error),
        }
    }
}

/// The idle workers of one process.
///
/// A forked child chains a new pool to the one it inherited and never touches that again: another thread may have
/// held its lock, and its descriptors may since have been closed and reused.
struct Pool {
    owner: u32,
    idle: Mutex<Vec<Worker>>,
    after_fork: OnceLock<Box<Pool>>,
}

impl Pool {
    fn current() -> &'static Self {
        static FIRST: OnceLock<Box<Pool>> = OnceLock::new();
        let owner = std::process::id();
        let mut link = &FIRST;
        loop {
            let pool =
                link.get_or_init(|| Box::new(Self { owner, idle: Mutex::default(), after_fork: OnceLock::new() }));
            if pool.owner == owner && pool.after_fork.get().is_none() {
                return pool;
            }
            link = &pool.after_fork;
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
