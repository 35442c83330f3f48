//! `GET /health`, `POST /v1/generate` and `POST /v1/graph`.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use axum::extract::rejection::JsonRejection;
use axum::extract::{ConnectInfo, DefaultBodyLimit, FromRequest, State};
use axum::http::header::{CONTENT_TYPE, ORIGIN};
use axum::http::{HeaderMap, Method, StatusCode};
use axum::response::sse::{self, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use docent_shared::answer::MAX_QUESTION_CHARACTERS;
use docent_shared::costume::{self, MAX_STEPS, Query, Rows};
use docent_shared::relay::{Event, ROUTE, Request, Task};
use serde::de::DeserializeOwned;
use tokio::sync::mpsc::{Sender, channel};
use tower_http::cors::{AllowOrigin, CorsLayer};

use crate::error::RelayError;
use crate::prompt::Prompt;
use crate::support::{checked, claims, spoken};
use crate::{GraphStore, Relay};

const MAX_BODY_BYTES: usize = 16 << 10;
const BODY_TIME: Duration = Duration::from_secs(10);
const KEEP_ALIVE: Duration = Duration::from_secs(5);
/// Of a reply's text, for a server that ignores `max_tokens`.
const MAX_TEXT_BYTES: usize = 64 << 10;

pub fn router(relay: Arc<Relay>) -> Router {
    let origins = AllowOrigin::list(relay.settings.origins.iter().filter_map(|origin| origin.parse().ok()));
    Router::new()
        .route("/health", get(async || "ok\n"))
        .route(&format!("/{ROUTE}"), post(generate))
        .route(&format!("/{}", costume::ROUTE), post(graph))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(CorsLayer::new().allow_origin(origins).allow_methods([Method::POST]).allow_headers([CONTENT_TYPE]))
        .with_state(relay)
}

/// The client, and its request.
async fn received<T: DeserializeOwned>(
    relay: &Relay,
    peer: SocketAddr,
    request: axum::extract::Request,
) -> Result<(IpAddr, T), RelayError> {
    // A program can leave the header out or forge it, so the limits are what hold against programs.
    if request.headers().get(ORIGIN).is_some_and(|origin| relay.settings.origins.iter().all(|listed| listed != origin))
    {
        return Err(RelayError::Origin);
    }
    let client = forwarded(request.headers()).filter(|_| relay.settings.behind_proxy).unwrap_or(peer.ip());
    let body = tokio::time::timeout(BODY_TIME, Json::<T>::from_request(request, &())).await;
    let body =
        body.map_err(|_| RelayError::Request(StatusCode::REQUEST_TIMEOUT, "the request came too slowly".into()))?;
    let Json(request) =
        body.map_err(|rejection: JsonRejection| RelayError::Request(rejection.status(), rejection.body_text()))?;
    Ok((client, request))
}

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

async fn graph(
    State(relay): State<Arc<Relay>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: axum::extract::Request,
) -> Result<Json<Rows>, RelayError> {
    let (client, query) = received::<Query>(&relay, peer, request).await?;
    if !query.is_within_limits() {
        return Err(RelayError::bad(format!("a query has 1 to {MAX_STEPS} steps")));
    }
    let _place = relay.limits.admit(client, 0, now())?;
    Ok(Json(match relay.graph.as_ref().ok_or(RelayError::Lacking("costume graph"))? {
        GraphStore::Own(graph) => graph.run(&query),
        GraphStore::Neo4j(neo4j) => neo4j.run(&query).await.inspect_err(|error| eprintln!("{error}"))?,
    }))
}

async fn generate(
    State(relay): State<Arc<Relay>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: axum::extract::Request,
) -> Result<Response, RelayError> {
    let (client, request) = received::<Request>(&relay, peer, request).await?;
    relay.llm()?;
    let prompt = Prompt::of(&request, &relay.records, relay.settings.examples)?;
    let stream = relay.limits.admit(client, prompt.most_tokens() as u64, now())?;

    let (events, mut receiver) = channel(16);
    tokio::spawn(async move {
        // A visitor who leaves stops the LLM.
        tokio::select! {
            () = events.closed() => {}
            outcome = relay_reply(&relay, request.task, &prompt, &events) => {
                let last = outcome.inspect_err(|error| eprintln!("{error}")).unwrap_or_else(|error| error.event());
                let _ = events.send(last).await;
            }
        }
        drop(stream);
    });
    let events = futures::stream::poll_fn(move |context| {
        receiver.poll_recv(context).map(|event| event.map(|event| sse::Event::default().json_data(event)))
    });
    Ok(([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::new().interval(KEEP_ALIVE)))
        .into_response())
}

/// The last entry is the one that our own proxy added.
fn forwarded(headers: &HeaderMap) -> Option<IpAddr> {
    headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
}

/// Sends each sentence once the next has begun, and gives the last event.
async fn relay_reply(relay: &Relay, task: Task, prompt: &Prompt, events: &Sender<Event>) -> Result<Event, RelayError> {
    let mut completion = relay.llm()?.complete(prompt).await?;
    let (mut text, mut seen, mut dropped) = (String::new(), 0, 0);
    loop {
        let piece = completion.next().await?;
        text.extend(piece.as_deref());
        if text.len() > MAX_TEXT_BYTES {
            return Err(RelayError::Broken);
        }
        let mut whole = if task == Task::Rewrite { Vec::new() } else { claims(spoken(&text)) };
        if piece.is_some() {
            whole.pop();
        }
        for claim in whole.into_iter().skip(seen) {
            seen += 1;
            match checked(claim, &prompt.passages) {
                Some(sentence) => drop(events.send(Event::Sentence(sentence)).await),
                None => dropped += 1,
            }
        }
        if piece.is_none() {
            break;
        }
    }
    if task == Task::Rewrite {
        let query = spoken(&text).trim().lines().next().unwrap_or_default();
        let _ = events.send(Event::Query { text: query.chars().take(MAX_QUESTION_CHARACTERS).collect() }).await;
    }
    Ok(Event::Done { dropped })
}
