//! A GPU is used only once it has proved itself. While the visitor reads the CPU's scan, it scans the same photo, and
//! must give the same fields in less time.

use std::cell::Cell;
use std::rc::Rc;

use docent_browser::messages::{Failure, Outcome, Request};
use docent_shared::scan::Scan;
use futures::future::{AbortHandle, abortable};
use js_sys::{Date, Uint8Array};

use super::backend::Backend;
use super::connection::Connection;
use super::{CONNECTION, Listener};

/// The most of the CPU's time that it may take, since other photos will need further shaders.
const SHARE: f64 = 0.7;

thread_local! {
    static RUNNING: Cell<Option<AbortHandle>> = const { Cell::new(None) };
}

/// The visitor's requests come first. The trial is tried again after the next scan.
pub(super) fn interrupt() {
    RUNNING.take().inspect(AbortHandle::abort);
}

/// `scan` is what the CPU made of `file`, in so many `milliseconds`.
pub async fn hold(file: &Uint8Array, scan: &Scan, milliseconds: f64) {
    // The worker can't open a HEIC photo itself.
    let is_heic = file.subarray(4, 8).to_vec() == b"ftyp";
    if scan.person.fields.is_empty() || is_heic || !Backend::is_untried().await {
        return;
    }
    let (trial, handle) = abortable(async {
        let shared = CONNECTION.with(Rc::clone);
        let mut slot = shared.try_lock()?;
        // A phone has room for one worker's models.
        *slot = None;
        let quiet: Listener = Rc::new(|_, _| ());
        let mut connection = Connection::start(Backend::WebGpu, quiet.clone()).await.ok()?;
        let (mut is_same, mut took) = (true, 0.0);
        // The first round compiles the shaders.
        for _ in 0..2 {
            let started = Date::now();
            is_same = is_same
                && match connection.send(&Request::Scan { early: false }, file, &quiet).await {
                    Ok(Outcome::Scanned(own)) => agree(&own, scan),
                    Err(Failure::Download(_)) => return None,
                    _ => false,
                };
            took = Date::now() - started;
        }
        let better = if is_same && took < SHARE * milliseconds { Backend::WebGpu } else { Backend::Cpu };
        better.remember();
        super::settle_on(better);
        *slot = Some(connection).filter(|_| better == Backend::WebGpu);
        Some(())
    });
    RUNNING.set(Some(handle));
    let _ = trial.await;
}

/// Rounding may tip a doubtful character either way.
fn agree(gpu: &Scan, cpu: &Scan) -> bool {
    let mut sure = cpu.person.fields.iter().filter(|(_, value)| !value.needs_checking());
    gpu.person.link == cpu.person.link
        && sure.all(|(field, value)| gpu.person.fields.get(field).is_some_and(|own| own.text == value.text))
}
