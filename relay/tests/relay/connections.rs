//! No client holds a connection, or the server's end, by doing nothing.

use std::net::SocketAddr;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::routing::get;
use docent_relay::server::{Timeouts, run_until};
use futures::StreamExt;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::{mpsc, oneshot};

use crate::scripted::PATIENT;

const SHORT: Duration = Duration::from_millis(200);
const GET: &str = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n";

fn listener() -> (std::net::TcpListener, SocketAddr) {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    (listener, address)
}

async fn sending(address: SocketAddr, request: &str) -> TcpStream {
    let mut socket = TcpStream::connect(address).await.unwrap();
    socket.write_all(request.as_bytes()).await.unwrap();
    socket
}

/// A response without end. Its `watcher` is dropped with it.
fn endless(watcher: mpsc::Sender<()>) -> Body {
    Body::from_stream(futures::stream::repeat(Bytes::from(vec![0u8; 1 << 16])).map(move |piece| {
        let _held = &watcher;
        Ok::<Bytes, std::io::Error>(piece)
    }))
}

#[tokio::test]
async fn a_silent_a_stalled_and_an_idle_connection_are_closed() {
    let (listener, address) = listener();
    let router = Router::new().route("/", get(async || "ok").post(|body: String| async move { body }));
    tokio::spawn(run_until(listener, router, Timeouts { reading: SHORT, ..PATIENT }, std::future::pending::<()>()));
    let half_a_body = "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nhalf";
    for (request, is_served) in [("", false), ("GET / HT", false), (half_a_body, false), (GET, true)] {
        let mut reply = String::new();
        sending(address, request).await.read_to_string(&mut reply).await.unwrap();
        assert_eq!(reply.starts_with("HTTP/1.1 200"), is_served, "{request}");
    }
}

#[tokio::test]
async fn a_response_that_nobody_reads_is_given_up() {
    let (listener, address) = listener();
    let (watcher, mut dropped) = mpsc::channel::<()>(1);
    let weak = watcher.downgrade();
    let router = Router::new().route("/", get(move || std::future::ready(endless(weak.upgrade().unwrap()))));
    tokio::spawn(run_until(listener, router, Timeouts { writing: SHORT, ..PATIENT }, std::future::pending::<()>()));
    let mut socket = sending(address, GET).await;
    assert_eq!(socket.read_u8().await.unwrap(), b'H');
    drop(watcher);
    assert_eq!(dropped.recv().await, None);
}

#[tokio::test]
async fn a_server_stops_although_clients_stay() {
    let (listener, address) = listener();
    let (stop, stopped) = oneshot::channel::<()>();
    let stopped = async move {
        let _ = stopped.await;
    };
    let router = Router::new().route("/", get(async || endless(mpsc::channel(1).0)));
    let served = tokio::spawn(run_until(listener, router, Timeouts { stopping: SHORT, ..PATIENT }, stopped));
    let _stalled = sending(address, "GET / HT").await;
    let mut reading = sending(address, GET).await;
    assert_eq!(reading.read_u8().await.unwrap(), b'H');
    stop.send(()).unwrap();
    served.await.unwrap().unwrap();
}
