//! Serves a site to the hall's Wi-Fi, on a port of its own. It has none of the Studio's routes.

use std::net::{Ipv4Addr, TcpListener};
use std::thread::JoinHandle;

use docent_kb::exhibition::editing;
use docent_kb::t;
use docent_relay::{files, inbox, server};
use docent_shared::studio::Hall;
use tokio::sync::oneshot;

use crate::session::{Session, locked};
use crate::{Failure, questions};

/// Printed codes hold the port, so it is the same each time if it can be.
const USUAL_PORT: u16 = 8080;

pub struct Served {
    pub hall: Hall,
    /// Dropping it stops the server.
    stop: oneshot::Sender<()>,
    thread: JoinHandle<()>,
}

/// Serves the site in the workspace's hall folder, in place of any that was served before.
pub fn open(session: &Session, folder_stamp: String) -> Result<(), Failure> {
    close(session);
    let bind = |port: u16| TcpListener::bind((Ipv4Addr::UNSPECIFIED, port));
    let listener = bind(USUAL_PORT).or_else(|_| bind(0))?;
    let address = docent_publish::hall_address(listener.local_addr()?.port()).ok_or_else(|| {
        Failure::Refused(t!(
            "这台电脑没有联网；请先连上展厅的 Wi-Fi",
            "this computer is on no network; join the hall's Wi-Fi first"
        ))
    })?;
    let folder = session.folder();
    let mut router = files::router(&session.workspace.hall());
    if editing::current(&folder)["collect_questions"].as_bool() == Some(true) {
        router = router.merge(inbox::router(questions::inbox(&folder)));
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (stop, stopped) = oneshot::channel::<()>();
    let thread = std::thread::spawn(move || {
        runtime.block_on(async move {
            tokio::select! {
                outcome = server::run(listener, router) => outcome.unwrap_or_else(|cause| eprintln!("docent: {cause}")),
                _ = stopped => {}
            }
        });
    });
    let code = docent_kb::labels::code(&address).unwrap_or_default();
    *locked(&session.hall) = Some(Served { hall: Hall { address, code, folder_stamp }, stop, thread });
    Ok(())
}

/// Returns when the port is free again.
pub fn close(session: &Session) {
    let served = locked(&session.hall).take();
    if let Some(Served { stop, thread, .. }) = served {
        drop(stop);
        let _ = thread.join();
    }
}
