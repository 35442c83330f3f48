//! Visitors' questions, from the page to the curator.

use axum::Router;
use docent_relay::FetchError;
use docent_relay::inbox::{self, Inbox};
use docent_relay::server::run_until;
use docent_shared::record::RecordId;
use docent_shared::relay::{Feedback, Reason};
use serde_json::{Value, json};

use crate::scripted::{PATIENT, client};

const TOKEN: &str = "a-token-for-the-tests";

fn serve(router: Router) -> String {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(run_until(listener, router, PATIENT, std::future::pending::<()>()));
    address
}

async fn send(address: &str, body: &Value) -> u16 {
    client().post(format!("{address}/v1/questions")).json(body).send().await.unwrap().status().as_u16()
}

async fn fetch(address: &str, token: &'static str) -> Result<Vec<Feedback>, FetchError> {
    let address = address.to_owned();
    tokio::task::spawn_blocking(move || inbox::fetch(&address, token)).await.unwrap()
}

fn unanswered() -> Value {
    json!({"question": "多少钱", "reason": "unanswered"})
}

#[tokio::test]
async fn a_question_is_kept_by_itself_even_after_a_torn_line() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("questions.jsonl");
    assert!(inbox::read(&file).unwrap().is_empty());
    std::fs::write(&file, "{\"ques").unwrap();
    let address = serve(inbox::router(file.clone()));
    assert_eq!(send(&address, &json!({"question": "谁\n做的", "about": "object:1", "reason": "wrong"})).await, 204);
    let line = r#"{"question":"谁\n做的","about":"object:1","reason":"wrong"}"#;
    assert_eq!(std::fs::read_to_string(&file).unwrap(), format!("{{\"ques\n{line}\n"));
    let about = Some(RecordId("object:1".into()));
    assert_eq!(inbox::read(&file).unwrap(), [Feedback { question: "谁\n做的".into(), about, reason: Reason::Wrong }]);
}

#[tokio::test]
async fn what_is_over_a_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("questions.jsonl");
    let address = serve(inbox::router(file.clone()));
    for (key, value, status) in [
        ("question", " ".to_owned(), 400),
        ("question", "长".repeat(301), 400),
        ("question", "长".repeat(2000), 413),
        ("about", "a".repeat(201), 400),
        ("reason", "other".to_owned(), 422),
        ("visitor", "1".to_owned(), 422),
    ] {
        let mut body = unanswered();
        body[key] = json!(value);
        assert_eq!(send(&address, &body).await, status, "{key}");
    }
    assert!(!file.exists());

    std::fs::File::create(&file).unwrap().set_len(16 << 20).unwrap();
    assert_eq!(send(&address, &unanswered()).await, 503);
    std::fs::remove_file(&file).unwrap();

    let mut taken: usize = 0;
    while send(&address, &unanswered()).await == 204 {
        taken += 1;
    }
    assert!((19..=500).contains(&taken), "{taken}");
    assert_eq!(inbox::read(&file).unwrap().len(), taken);
}

#[tokio::test]
async fn only_the_token_reads_them() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("questions.jsonl");
    let address = serve(Inbox { file: file.clone(), token: Some(TOKEN.into()), behind_proxy: false }.router());
    assert_eq!(send(&address, &unanswered()).await, 204);
    assert_eq!(fetch(&address, TOKEN).await.unwrap()[0].question, "多少钱");
    assert!(matches!(fetch(&address, "another").await, Err(FetchError::Token)));
    assert_eq!(client().get(format!("{address}/v1/questions")).send().await.unwrap().status(), 401);
    assert!(matches!(fetch(&serve(inbox::router(file)), TOKEN).await, Err(FetchError::Token)));
    assert!(matches!(fetch(&serve(Router::new()), TOKEN).await, Err(FetchError::NoInbox)));
}
