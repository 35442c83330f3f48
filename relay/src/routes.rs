//! `GET /health`, `POST /v1/generate` and `POST /v1/graph`, and the origins that may call.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{ConnectInfo, DefaultBodyLimit, State};
use axum::http::Method;
use axum::http::header::{CONTENT_TYPE, ORIGIN};
use axum::middleware::map_request_with_state;
use axum::response::sse::{self, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use docent_shared::costume::{self, MAX_STEPS, Query, Rows};
use docent_shared::relay::{Event, ROUTE, Request};
use futures::StreamExt;
use tokio::sync::OwnedSemaphorePermit;
use tower_http::cors::{AllowOrigin, CorsLayer};

use crate::budget::Reservation;
use crate::error::RelayError;
use crate::inbox::Inbox;
use crate::prompt::Prompt;
use crate::{Relay, incoming, support};

const MAX_BODY_BYTES: usize = 16 << 10;
const KEEP_ALIVE: Duration = Duration::from_secs(5);

impl Relay {
    /// To be run by [`crate::server::run`].
    pub fn router(self: Arc<Self>, inbox: Option<Inbox>) -> Router {
        let origins = AllowOrigin::list(self.settings.origins.iter().filter_map(|origin| origin.parse().ok()));
        let own: Router = Router::new()
            .route("/health", get(async || "ok\n"))
            .route(&format!("/{ROUTE}"), post(generate))
            .route(&format!("/{}", costume::ROUTE), post(graph))
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .with_state(self.clone());
        own.merge(inbox.map(Inbox::router).unwrap_or_default())
            .layer(map_request_with_state(self, only_listed_origins))
            .layer(CorsLayer::new().allow_origin(origins).allow_methods([Method::POST]).allow_headers([CONTENT_TYPE]))
    }

    /// Counts a request, and holds its place among the open ones until the permit is dropped.
    fn admit(&self, client: IpAddr) -> Result<OwnedSemaphorePermit, RelayError> {
        self.rate.admit(client, incoming::now())?;
        self.streams.clone().try_acquire_owned().map_err(|_| RelayError::Full)
    }

    /// Asks the LLM, and charges what that cost.
    async fn events(&self, request: &Request, prompt: &Prompt, reservation: Reservation) -> Vec<Event> {
        let mut spent = 0;
        let outcome = self.charged_text(prompt, &mut spent).await;
        self.budget.settle(reservation, spent);
        match outcome {
            Ok(text) => support::events(request, &prompt.passages, &text),
            Err(failure) => {
                eprintln!("{failure}");
                vec![failure.error.event()]
            }
        }
    }
}

/// A program can leave the header out or forge it, so the limits are what hold against programs.
async fn only_listed_origins(
    State(relay): State<Arc<Relay>>,
    request: axum::extract::Request,
) -> Result<axum::extract::Request, RelayError> {
    let listed = &relay.settings.origins;
    let is_foreign = request.headers().get(ORIGIN).is_some_and(|origin| listed.iter().all(|own| own != origin));
    if is_foreign { Err(RelayError::Origin) } else { Ok(request) }
}

async fn graph(
    State(relay): State<Arc<Relay>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: axum::extract::Request,
) -> Result<Json<Rows>, RelayError> {
    let client = incoming::client(peer, request.headers(), relay.settings.behind_proxy);
    let query: Query = incoming::json(request).await?;
    if !query.is_within_limits() {
        return Err(RelayError::bad(format!("a query has 1 to {MAX_STEPS} steps")));
    }
    let _place = relay.admit(client)?;
    if let Some(neo4j) = &relay.neo4j {
        return Ok(Json(neo4j.run(&query).await.inspect_err(|error| eprintln!("{error}"))?));
    }
    let site = relay.site();
    Ok(Json(site.graph.as_ref().ok_or(RelayError::Lacking("costume graph"))?.run(&query)))
}

async fn generate(
    State(relay): State<Arc<Relay>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: axum::extract::Request,
) -> Result<Response, RelayError> {
    let client = incoming::client(peer, request.headers(), relay.settings.behind_proxy);
    let request: Request = incoming::json(request).await?;
    let llm = relay.llm()?;
    let prompt = Prompt::of(&request, &relay.site().records, relay.settings.examples)?;
    let place = relay.admit(client)?;
    let reservation = relay.budget.reserve(client, llm.most_tokens(&prompt), incoming::now())?;

    // The response drives the call, so a visitor who leaves stops the LLM.
    let call = async move {
        let events = relay.events(&request, &prompt, reservation).await;
        drop(place);
        futures::stream::iter(events)
    };
    let events = futures::stream::once(call).flatten().map(|event: Event| sse::Event::default().json_data(event));
    let stream = Sse::new(events).keep_alive(KeepAlive::new().interval(KEEP_ALIVE));
    Ok(([("x-accel-buffering", "no")], stream).into_response())
}
