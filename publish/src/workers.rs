//! Makes several requests at once, and keeps the lease while they run.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::client::AT_ONCE;
use crate::error::PublishError;
use crate::lease::Lease;

/// How often progress is told.
const TICK: Duration = Duration::from_secs(2);

/// Does `work` on every item, and gives the results in any order. It starts no more after a failure.
/// `progress` hears now and then how many are done, on the calling thread.
pub fn each<'i, Item: Sync, Done: Send>(
    items: &'i [Item],
    lease: &Lease<'_>,
    progress: &dyn Fn(usize),
    work: impl Fn(&'i Item) -> Result<Done, PublishError> + Sync,
) -> Result<Vec<Done>, PublishError> {
    let (next, has_failed, work) = (&AtomicUsize::new(0), &AtomicBool::new(false), &work);
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..AT_ONCE.min(items.len()) {
            let sender = sender.clone();
            scope.spawn(move || {
                while let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
                    if has_failed.load(Ordering::Relaxed) {
                        break;
                    }
                    let _ = sender.send(lease.keep().and_then(|()| work(item)));
                }
            });
        }
        drop(sender);

        let mut done = Vec::new();
        let mut told = Instant::now();
        loop {
            let step = match receiver.recv_timeout(TICK) {
                Ok(outcome) => outcome.map(|result| done.push(result)),
                // One large file may take longer than a lease lasts.
                Err(RecvTimeoutError::Timeout) => lease.keep(),
                Err(RecvTimeoutError::Disconnected) => return Ok(done),
            };
            if let Err(error) = step {
                has_failed.store(true, Ordering::Relaxed);
                return Err(error);
            }
            if told.elapsed() >= TICK {
                progress(done.len());
                told = Instant::now();
            }
        }
    })
}
