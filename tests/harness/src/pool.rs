//! Spreads tests over threads, each with child processes of its own.

use std::collections::hash_map::{Entry, HashMap};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crate::child::Child;
use crate::job::{Job, Outcome};
use crate::platform::Platform;

#[derive(clap::Args, Clone, Debug)]
pub struct Pool {
    /// How many tests run at once
    #[arg(long, short, default_value_t = 2)]
    pub jobs: usize,
    /// Seconds after which a compile, or a program's launches, count as hung
    #[arg(long, default_value_t = 120)]
    pub timeout: u64,
}

impl Pool {
    /// Applies `work` to all items, and returns the results in no particular order. Children are started from
    /// `program`, which must call [`crate::child::serve_if_asked`].
    pub fn map<T: Sync, R: Send>(
        &self,
        program: &Path,
        items: &[T],
        work: impl Fn(&mut Runner, &T) -> R + Sync,
    ) -> Vec<R> {
        let next = AtomicUsize::new(0);
        let drain = || {
            let timeout = Duration::from_secs(self.timeout);
            let mut runner = Runner { program: program.to_owned(), timeout, children: HashMap::new() };
            let items = std::iter::from_fn(|| items.get(next.fetch_add(1, Ordering::Relaxed)));
            items.map(|item| work(&mut runner, item)).collect::<Vec<_>>()
        };
        std::thread::scope(|scope| {
            let threads: Vec<_> = (0..self.jobs.max(1)).map(|_| scope.spawn(drain)).collect();
            threads.into_iter().flat_map(|thread| thread.join().expect("the harness does not panic")).collect()
        })
    }
}

/// Runs one job at a time.
pub struct Runner {
    program: PathBuf,
    timeout: Duration,
    children: HashMap<String, Child>,
}

impl Runner {
    pub fn run(&mut self, platform: &Platform, job: &Job) -> Outcome {
        let child = match self.children.entry(platform.name.clone()) {
            Entry::Occupied(entry) => Ok(entry.into_mut()),
            Entry::Vacant(entry) => {
                Child::start(&self.program, platform, self.timeout).map(|child| entry.insert(child))
            }
        };
        let outcome = child.and_then(|child| child.run(job)).unwrap_or_else(|error| Outcome {
            failure: Some(format!("cannot run {}: {error}", self.program.display())),
            ..Outcome::default()
        });
        if outcome.failure.is_some() {
            // A fault leaves a CUDA context unusable.
            self.children.remove(&platform.name);
        }
        outcome
    }
}
