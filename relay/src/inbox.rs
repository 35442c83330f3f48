//! The questions that visitors chose to send to the museum. They are kept as JSON Lines, with no address, time or
//! identifier, and are given out only for a token.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::extract::{ConnectInfo, DefaultBodyLimit, Request, State};
use axum::http::header::{AUTHORIZATION, CACHE_CONTROL};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use docent_shared::answer::MAX_QUESTION_CHARACTERS;
use docent_shared::relay::{FEEDBACK_ROUTE, Feedback};
use docent_shared::site::sha256;

use crate::error::{FetchError, RelayError, SetupError};
use crate::rate::{DAY, MINUTE, Rate};
use crate::{incoming, outgoing};

/// The environment variable that holds the token for reading.
pub const TOKEN_VARIABLE: &str = "DOCENT_QUESTIONS_TOKEN";
pub const MIN_TOKEN_CHARACTERS: usize = 16;
/// For each address. A hall's visitors may share one.
const PER_MINUTE: u32 = 20;
const PER_DAY: u32 = 500;
const MAX_BODY_BYTES: usize = 4 << 10;
const MAX_ID_CHARACTERS: usize = 200;
const MAX_FILE_BYTES: u64 = 16 << 20;
const FETCH_TIME: Duration = Duration::from_secs(60);

pub struct Inbox {
    pub file: PathBuf,
    /// Without one, nobody can read the questions over the network.
    pub token: Option<String>,
    /// Take the client's address from the last entry of `X-Forwarded-For`.
    pub behind_proxy: bool,
}

struct Running {
    inbox: Inbox,
    per_minute: Rate,
    per_day: Rate,
    appending: Mutex<()>,
}

/// Takes questions, and gives none out.
pub fn router(file: PathBuf) -> Router {
    Inbox { file, token: None, behind_proxy: false }.router()
}

impl Inbox {
    /// Makes the file if there is none, to find out before a visitor does that it can't be written.
    pub fn prepare(&self) -> io::Result<()> {
        open(&self.file).map(drop)
    }

    pub fn router(self) -> Router {
        let running = Running {
            inbox: self,
            per_minute: Rate::new(PER_MINUTE, MINUTE),
            per_day: Rate::new(PER_DAY, DAY),
            appending: Mutex::new(()),
        };
        Router::new()
            .route(&format!("/{FEEDBACK_ROUTE}"), post(take).get(give))
            .route_layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .with_state(Arc::new(running))
    }
}

async fn take(
    State(running): State<Arc<Running>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
) -> Result<StatusCode, RelayError> {
    let client = incoming::client(peer, request.headers(), running.inbox.behind_proxy);
    let feedback: Feedback = incoming::json(request).await?;
    if feedback.question.trim().is_empty() || feedback.question.chars().count() > MAX_QUESTION_CHARACTERS {
        return Err(RelayError::bad(format!("a question must have 1 to {MAX_QUESTION_CHARACTERS} characters")));
    }
    if feedback.about.as_ref().is_some_and(|id| id.0.chars().count() > MAX_ID_CHARACTERS) {
        return Err(RelayError::bad(format!("a record's id has at most {MAX_ID_CHARACTERS} characters")));
    }
    running.per_minute.admit(client, incoming::now())?;
    running.per_day.admit(client, incoming::now())?;
    let _turn = running.appending.lock().unwrap_or_else(PoisonError::into_inner);
    append(&running.inbox.file, &feedback).map_err(|cause| failed(&running.inbox.file, &cause))?;
    Ok(StatusCode::NO_CONTENT)
}

async fn give(
    State(running): State<Arc<Running>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
) -> Result<Response, RelayError> {
    running.per_minute.admit(incoming::client(peer, &headers, running.inbox.behind_proxy), incoming::now())?;
    let token = running.inbox.token.as_ref().ok_or(RelayError::Token)?;
    let given = headers.get(AUTHORIZATION).ok_or(RelayError::Token)?;
    // Comparing hashes takes a time that says nothing about the token.
    if sha256(given.as_bytes()) != sha256(format!("Bearer {token}").as_bytes()) {
        return Err(RelayError::Token);
    }
    let questions = read(&running.inbox.file).map_err(|cause| failed(&running.inbox.file, &cause))?;
    Ok(([(CACHE_CONTROL, "no-store")], Json(questions)).into_response())
}

/// The cause goes to the log alone.
fn failed(file: &Path, cause: &io::Error) -> RelayError {
    eprintln!("{}: {cause}", file.display());
    RelayError::Inbox
}

fn open(file: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    options.read(true).append(true).create(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(file)
}

/// The file is opened each time, so it can be moved or deleted while the server runs.
fn append(file: &Path, feedback: &Feedback) -> io::Result<()> {
    let mut file = open(file)?;
    let mut line = serde_json::to_string(feedback)? + "\n";
    let length = file.metadata()?.len();
    if length + line.len() as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other("the inbox is full; move or delete this file"));
    }
    // A kill may have left half a line, which must not spoil the next.
    if length > 0 {
        let mut last = [0u8];
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
        if last[0] != b'\n' {
            line.insert(0, '\n');
        }
    }
    file.write_all(line.as_bytes())
}

/// Oldest first, and none if there is no file. A line that is no question is passed over.
pub fn read(file: &Path) -> io::Result<Vec<Feedback>> {
    let bytes = match std::fs::read(file) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        other => other?,
    };
    Ok(bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect())
}

/// Reads the inbox of the server at the address `relay`. It blocks, on a thread with or without a runtime.
pub fn fetch(relay: &str, token: &str) -> Result<Vec<Feedback>, FetchError> {
    let on_own_runtime = || -> Result<Vec<Feedback>, FetchError> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(download(relay, token))
    };
    std::thread::scope(|scope| scope.spawn(on_own_runtime).join()).unwrap_or(Err(FetchError::Reply))
}

async fn download(relay: &str, token: &str) -> Result<Vec<Feedback>, FetchError> {
    let segments: Vec<&str> = FEEDBACK_ROUTE.split('/').collect();
    let address = outgoing::address(relay, &segments)?;
    let client = outgoing::client(&address).timeout(FETCH_TIME).build().map_err(SetupError::Client)?;
    let lost = |error: reqwest::Error| FetchError::Unreachable(outgoing::root_cause(error));
    let mut response = client.get(address).bearer_auth(token).send().await.map_err(lost)?;
    match response.status().as_u16() {
        200 => {}
        401 => return Err(FetchError::Token),
        404 => return Err(FetchError::NoInbox),
        status => return Err(FetchError::Status(status)),
    }
    let mut body: Vec<u8> = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(lost)? {
        body.extend(chunk);
        if body.len() as u64 > 2 * MAX_FILE_BYTES {
            return Err(FetchError::Reply);
        }
    }
    serde_json::from_slice(&body).map_err(|_| FetchError::Reply)
}
