//! The server behind Docent Studio. Its page is in `page/`, and all that the curator decides is kept in the
//! exhibition's own files.

mod commands;
mod failure;
mod guard;
mod hall;
mod jobs;
mod overview;
mod preview;
mod questions;
mod routes;
mod session;
mod workspace;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use docent_shared::answer::Answer;

pub use self::failure::Failure;
use self::session::Session;

/// Takes a line on how slow work is going.
pub type Note<'a> = &'a dyn Fn(&str);

/// An OpenAI-compatible server.
pub struct Llm {
    pub address: String,
    pub model: String,
    pub key: Option<String>,
}

/// What the program lends the Studio, so that this crate links no networks. An error is a message for the curator.
pub struct Tools {
    /// Builds an exhibition folder into a site.
    pub build: fn(&Path, &Path) -> Result<(), String>,
    /// Asks a site one question.
    pub ask: fn(&Path, &str) -> Result<Answer, String>,
    /// Drafts an exhibition's English, and says what it did.
    pub translate: fn(&Path, &Llm, Note<'_>) -> Result<String, String>,
    /// A number that changes with any file of an exhibition folder, leaving out the given site.
    pub fingerprint: fn(&Path, &Path) -> u64,
    /// The page's code.
    pub script: &'static [u8],
    pub wasm: &'static [u8],
}

pub struct Server {
    listener: TcpListener,
    port: u16,
    /// Every path starts with it, so that no other user of this computer gets in.
    secret: String,
    session: Arc<Session>,
}

impl Server {
    /// Listens on loopback. New exhibitions are made in `home`. Without `folder`, the one that was last chosen in the
    /// page is opened, or else one in `home`.
    pub fn start(folder: Option<PathBuf>, home: PathBuf, port: u16, tools: Tools) -> Result<Self, Failure> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let port = listener.local_addr()?.port();
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|cause| Failure::Refused(cause.to_string()))?;
        let secret = format!("{:032x}", u128::from_le_bytes(random));
        Ok(Self { listener, port, secret, session: Arc::new(Session::open(folder, home, tools)?) })
    }

    pub fn address(&self) -> String {
        format!("http://{}:{}/{}/", Ipv4Addr::LOCALHOST, self.port, self.secret)
    }

    /// If no browser starts, the address can still be copied into one.
    pub fn open_browser(&self) {
        let _ = open::that_detached(self.address());
    }

    /// Until Ctrl-C, or until the page says to quit.
    pub async fn run(self) -> io::Result<()> {
        let session = self.session;
        let followed = session.clone();
        std::thread::spawn(move || preview::follow(&followed));
        let router = routes::router(&session, self.port, &self.secret);
        tokio::select! {
            outcome = docent_relay::server::run(self.listener, router) => outcome,
            () = session.quit.notified() => Ok(()),
        }
    }
}
