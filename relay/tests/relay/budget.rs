//! Who may spend the day's tokens.

use std::time::Duration;

use docent_relay::Settings;
use serde_json::json;

use crate::scripted::{DONE, LEARNT, OK, PAUSE, Setup, question, refuses, says, start};

/// Room for one request's reservation, and then for no second one.
fn small_budget(settings: &mut Settings) {
    settings.tokens_per_day = 2500;
    settings.tokens_per_address = 1200;
    settings.behind_proxy = true;
}

/// A reply for which the server counts 1,000 tokens.
fn costly() -> String {
    let usage = json!({"choices": [], "usage": {"total_tokens": 1000}});
    format!("{OK}{}data: {usage}\n\n{DONE}", says("八岁随外婆学画蜡。[1]"))
}

/// The status of a question that a proxy passes on for `client`, once its reply has ended.
async fn status_for(setup: &Setup, client: &str) -> u16 {
    let request = setup.client.post(format!("{}/v1/generate", setup.address)).header("x-forwarded-for", client);
    let response = request.json(&question()).send().await.unwrap();
    let status = response.status().as_u16();
    response.text().await.unwrap();
    status
}

#[tokio::test]
async fn one_address_cannot_spend_the_day() {
    let setup = start(&[costly()], 0, small_budget).await;
    for (client, status) in [("192.0.2.1", 200), ("192.0.2.1", 429), ("192.0.2.2", 200), ("192.0.2.3", 503)] {
        assert_eq!(status_for(&setup, client).await, status, "{client}");
    }
}

#[tokio::test]
async fn a_call_that_times_out_or_breaks_off_keeps_its_reservation() {
    for script in [PAUSE.to_owned(), format!("{OK}{PAUSE}"), OK.to_owned()] {
        let impatient = |settings: &mut Settings| {
            small_budget(settings);
            settings.timeout = Duration::from_millis(50);
        };
        // The pause never ends, since fewer than so many calls come.
        let setup = start(std::slice::from_ref(&script), 100, impatient).await;
        for _ in 0..3 {
            status_for(&setup, "192.0.2.1").await;
        }
        assert_eq!(status_for(&setup, "192.0.2.1").await, 429, "{script}");
    }
}

#[tokio::test]
async fn a_call_that_never_connects_is_not_charged() {
    // It holds a port, and does not listen.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let unreachable = |settings: &mut Settings| {
        small_budget(settings);
        settings.llm = format!("http://{}/v1/", socket.local_addr().unwrap());
    };
    let setup = start(&[costly()], 0, unreachable).await;
    for _ in 0..5 {
        assert_eq!(setup.ask().await, ["the LLM server could not be reached"]);
    }
}

#[tokio::test]
async fn a_refused_call_is_not_charged() {
    let mut scripts = vec![refuses(500, json!("overloaded")); 5];
    scripts.push(costly());
    let setup = start(&scripts, 0, small_budget).await;
    for _ in 0..5 {
        assert_eq!(setup.ask().await, ["the LLM server answered with HTTP 500"]);
    }
    assert_eq!(setup.ask().await[0], LEARNT);
}

#[tokio::test]
async fn a_restart_goes_on_from_the_ledger_which_holds_no_address() {
    let folder = tempfile::tempdir().unwrap();
    let ledger = folder.path().join("ledger.json");
    for status in [200, 429] {
        let setup = start(&[costly()], 0, small_budget).await;
        setup.relay.keep_ledger(&ledger).unwrap();
        assert_eq!(status_for(&setup, "192.0.2.1").await, status);
    }
    assert!(!std::fs::read_to_string(&ledger).unwrap().contains("192.0"));
}
