//! Runs a router so that it can be left alone: no client holds a connection by doing nothing, and a signal stops it.

use std::io;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio_io_timeout::TimeoutWriter;
use tower_http::timeout::RequestBodyTimeoutLayer;

/// Further clients wait in the system's queue.
const MAX_CONNECTIONS: usize = 4096;
/// After a failure to accept, as when the process has no file descriptor left.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub struct Timeouts {
    /// For a request's whole head, on a new or an idle connection, and for each piece of its body.
    pub reading: Duration,
    /// For a client that takes none of its response.
    pub writing: Duration,
    /// For the open responses, once the server is told to stop.
    pub stopping: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self { reading: Duration::from_secs(15), writing: Duration::from_secs(60), stopping: Duration::from_secs(2) }
    }
}

/// Serves until Ctrl+C or SIGTERM. Handlers can extract `ConnectInfo<SocketAddr>`. Dropping the future closes the
/// listener and every connection.
pub async fn run(listener: std::net::TcpListener, router: Router) -> io::Result<()> {
    run_until(listener, router, Timeouts::default(), stop_signal()?).await
}

/// As [`run`], until `stop` is ready.
pub async fn run_until(
    listener: std::net::TcpListener,
    router: Router,
    timeouts: Timeouts,
    stop: impl Future<Output = ()>,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?;
    let router = router.layer(RequestBodyTimeoutLayer::new(timeouts.reading));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(timeouts.reading);
    let shutdown = GracefulShutdown::new();
    let mut connections: JoinSet<()> = JoinSet::new();
    let mut stop = std::pin::pin!(stop);
    loop {
        let has_room = connections.len() < MAX_CONNECTIONS;
        let accepted = tokio::select! {
            () = &mut stop => break,
            Some(_) = connections.join_next() => continue,
            accepted = listener.accept(), if has_room => accepted,
        };
        let Ok((socket, peer)) = accepted else {
            tokio::time::sleep(ACCEPT_PAUSE).await;
            continue;
        };
        let mut socket = TimeoutWriter::new(socket);
        socket.set_timeout(Some(timeouts.writing));
        let routes = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request: hyper::Request<Incoming>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            routes.call(request)
        });
        let connection = shutdown.watch(http.serve_connection(TokioIo::new(Box::pin(socket)), service));
        connections.spawn(async move {
            // A client that leaves or times out is no fault of the server's.
            let _ = connection.await;
        });
    }
    drop(listener);
    let _ = tokio::time::timeout(timeouts.stopping, shutdown.shutdown()).await;
    Ok(())
}

/// Ctrl+C, or the signal that a service manager sends.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
