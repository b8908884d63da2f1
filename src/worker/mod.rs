//! The compile worker, as the libraries see it: a pool of `redrtc worker` processes, one for each concurrent request.

mod channel;
mod descriptor;
mod locate;
pub mod lookup;
mod pool;
mod process;
pub mod protocol;
mod toolchain;

use std::time::Duration;

use pool::Pool;
use process::Worker;
use protocol::{Request, Response};
pub use toolchain::Stamp;
pub(crate) use toolchain::Toolchain;

use crate::cache::Results;
use crate::limits::Exceeded;
use crate::settings;

/// Names the source that this library was built from. A worker of another build might misread its requests.
pub const BUILD: &str = env!("REDRTC_BUILD");

/// How long a worker waits for another request before it ends.
pub fn idle_time() -> Duration {
    settings::seconds("REDRTC_WORKER_IDLE").unwrap_or(Duration::from_secs(60))
}

/// Why a request got no answer.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WorkerError {
    #[error("cancelled")]
    Cancelled,
    #[error(transparent)]
    Exceeded(#[from] Exceeded),
    /// The worker was gone before it read the request.
    #[error("{0}")]
    Gone(String),
    #[error("{0}")]
    Failed(String),
}

/// Answers `request` from the cache or has a worker do so, and asks `cancelled` now and then meanwhile.
pub(crate) fn ask(request: &Request, cancelled: &mut dyn FnMut() -> bool) -> Result<Response, WorkerError> {
    if cancelled() {
        return Err(WorkerError::Cancelled);
    }
    let toolchain = Toolchain::of(request).map_err(WorkerError::Failed)?;
    let pool = Pool::current();
    pool.collect_ended();
    let results = Results::of(request, &toolchain);
    if let Some(response) = results.as_ref().and_then(Results::find) {
        return Ok(response);
    }
    let response = ask_worker(pool, &toolchain, request, cancelled)?;
    if let Some(results) = results {
        results.keep(&response);
    }
    Ok(response)
}

fn ask_worker(
    pool: &Pool,
    toolchain: &Toolchain,
    request: &Request,
    cancelled: &mut dyn FnMut() -> bool,
) -> Result<Response, WorkerError> {
    // LLVM's options hold for a whole process.
    let is_shared = !matches!(request, Request::Link(link) if !link.options.machine_options.is_empty());
    loop {
        let idle = if is_shared { pool.take() } else { None };
        let reused = idle.is_some();
        let mut worker = match idle {
            Some(worker) => worker,
            None => Worker::start(toolchain)
                .map_err(|why| WorkerError::Failed(format!("cannot start {}: {why}", toolchain.program.display())))?,
        };
        if !worker.toolchain().extend(toolchain) {
            continue;
        }
        match worker.exchange(request, cancelled) {
            Ok(response) => {
                if is_shared {
                    pool.give_back(worker);
                }
                return Ok(response);
            }
            Err(WorkerError::Gone(_)) if reused => {}
            Err(error) => return Err(error),
        }
    }
}
