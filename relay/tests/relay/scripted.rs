//! The relay between a client and a scripted LLM server, all on loopback.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use docent_relay::{Relay, Settings};
use docent_shared::record::{Record, RecordId};
use docent_shared::relay::Event;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;
use tokio::sync::{Barrier, oneshot};

const ORIGIN: &str = "https://guide.example.org";
const OK: &str = "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n";
const DONE: &str = "data: [DONE]\n\n";
/// In a script, where the server waits for the test.
const PAUSE: &str = "⏸";

struct Setup {
    address: String,
    /// What the LLM server was sent, each as its head and its body.
    sent: Arc<Mutex<Vec<(String, Value)>>>,
    pause: Arc<Barrier>,
    stop: oneshot::Sender<()>,
    served: tokio::task::JoinHandle<std::io::Result<()>>,
}

fn says(text: &str) -> String {
    format!("data: {}\n\n", json!({"choices": [{"delta": {"content": text}}]}))
}

/// Each connection gets the next script, or the last again, five bytes at a time.
async fn start(scripts: &[String], pausing: usize, change: fn(&mut Settings)) -> Setup {
    let (llm, sent, pause) = (
        TcpListener::bind("127.0.0.1:0").await.unwrap(),
        Arc::<Mutex<Vec<_>>>::default(),
        Arc::new(Barrier::new(pausing + 1)),
    );
    let mut settings = Settings {
        llm: format!("http://{}/v1/", llm.local_addr().unwrap()),
        model: "m".into(),
        key: Some("secret".into()),
        origins: vec![ORIGIN.into()],
        examples: 1,
        requests_per_minute: 1000,
        tokens_per_day: 1_000_000,
        streams: 256,
        timeout: Duration::from_secs(60),
        behind_proxy: false,
    };
    change(&mut settings);
    let (scripts, log, barrier) = (scripts.to_vec(), sent.clone(), pause.clone());
    tokio::spawn(async move {
        for number in 0.. {
            let mut socket = BufReader::new(llm.accept().await.unwrap().0);
            let (script, log, barrier) = (scripts[number.min(scripts.len() - 1)].clone(), log.clone(), barrier.clone());
            tokio::spawn(async move {
                let mut head = String::new();
                while socket.read_line(&mut head).await.unwrap() > 2 {}
                let mut body =
                    vec![
                        0;
                        head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap().parse().unwrap()
                    ];
                socket.read_exact(&mut body).await.unwrap();
                log.lock().unwrap().push((head, serde_json::from_slice(&body).unwrap()));
                for (index, part) in script.split(PAUSE).enumerate() {
                    if index > 0 {
                        barrier.wait().await;
                    }
                    for bytes in part.as_bytes().chunks(5) {
                        let _ = socket.write_all(bytes).await;
                        tokio::task::yield_now().await;
                    }
                }
            });
        }
    });

    let long = ("染料取自蓝草，".repeat(57) + "。").repeat(24);
    let records = [
        Record::new(
            RecordId("inheritor:1".into()),
            [("name", "林秀芳"), ("birth_date", "1953-07"), ("biography", "八岁随外婆学画蜡。代表作是《百鸟图》。")],
        ),
        Record::new(RecordId("project:1".into()), [("name", "蜡染"), ("description", &long)]),
    ];
    let (listener, (stop, stopped)) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), oneshot::channel());
    let address = format!("http://{}", listener.local_addr().unwrap());
    let served = tokio::spawn(Relay::new(settings, records).unwrap().serve(listener, async { drop(stopped.await) }));
    Setup { address, sent, pause, stop, served }
}

fn question() -> Value {
    json!({"task": "answer", "question": "她跟谁学的？", "passages": [{"record": "inheritor:1", "passage": 1}, {"record": "inheritor:1", "passage": 0}]})
}

impl Setup {
    async fn post(&self, origin: &str, body: &Value) -> reqwest::Response {
        let client = reqwest::Client::builder().no_proxy().build().unwrap();
        client.post(format!("{}/v1/generate", self.address)).header("origin", origin).json(body).send().await.unwrap()
    }

    async fn ask(&self) -> Vec<String> {
        events(self.post(ORIGIN, &question()).await).await
    }
}

async fn events(response: reqwest::Response) -> Vec<String> {
    let describe = |data: &str| match serde_json::from_str(data).unwrap() {
        Event::Sentence(sentence) => format!("{} <- {}", sentence.text, sentence.citations[0].quote),
        Event::Query { text } => text,
        Event::Done { dropped } => format!("done, {dropped} dropped"),
        Event::Error { message } => message,
    };
    response.text().await.unwrap().lines().filter_map(|line| line.strip_prefix("data: ")).map(describe).collect()
}

const LEARNT: &str = "八岁随外婆学画蜡。 <- 八岁随外婆学画蜡。";

#[tokio::test]
async fn supported_sentences_come_through_every_quirk_of_a_stream() {
    let quirks = ": ping\r\n\r\ndata: {\"choices\": []}\n\ndata:{\"choices\": [{\"delta\": {\"reasoning_content\": \"想。[1]\", \"content\": null}}]}\r\n\r\ndata: {\"choices\": [{\"delta\": {\"reasoning\": \"想\"}}]}\n\n";
    let text: String = [
        "<think>八岁随外婆学画蜡。[1]</th",
        "ink>八岁随外婆",
        "学画蜡。",
        "[",
        "1]她得过全国金奖。[1]林秀芳出生于1953年7月[2]。",
    ]
    .map(says)
    .concat();
    let setup = start(&[format!("{OK}{quirks}{text}{DONE}")], 0, |_| ()).await;
    let response = setup.post(ORIGIN, &question()).await;
    assert_eq!(
        [&response.headers()["x-accel-buffering"], &response.headers()["access-control-allow-origin"]],
        ["no", ORIGIN]
    );
    assert_eq!(events(response).await, [LEARNT, "林秀芳出生于1953年7月。 <- 1953-07", "done, 1 dropped"]);

    let (head, body) = setup.sent.lock().unwrap()[0].clone();
    assert!(head.starts_with("POST /v1/chat/completions ") && head.contains("Bearer secret"));
    assert!(body["messages"][3]["content"].as_str().unwrap().starts_with("[1] 林秀芳：八岁随外婆学画蜡。"));
}

#[tokio::test]
async fn each_fault_of_a_server_ends_in_an_error_and_never_in_done() {
    let (error, begun) = (r#"{"error": {"message": "secret"}}"#, says("八岁随外婆学画蜡。[1]代表"));
    let faults = [
        (format!("{OK}{error}"), &["the LLM server reported an error"][..]),
        (format!("{OK}{begun}data: {error}\n\n"), &[LEARNT, "the LLM server reported an error"]),
        (format!("{OK}{begun}"), &[LEARNT, "the LLM server's reply was broken off or not understood"]),
        (format!("{OK}<html>"), &["the LLM server's reply was broken off or not understood"]),
        ("HTTP/1.1 401 No\r\n\r\n".into(), &["the LLM server answered with HTTP 401"]),
        ("HTTP/1.1 429 No\r\nRetry-After: 60\r\n\r\n".into(), &["the LLM server answered with HTTP 429"]),
        (
            "HTTP/1.1 429 No\r\n\r\n{\"error\": {\"code\": \"1113\", \"message\": \"余额不足\"}}".into(),
            &["the LLM account has no balance left"],
        ),
    ];
    for (script, expected) in faults {
        let setup = start(&[script], 0, |_| ()).await;
        assert_eq!(setup.ask().await, expected);
        assert_eq!(setup.sent.lock().unwrap().len(), 1);
    }
    let silent = start(&[format!("{OK}{PAUSE}")], 1, |settings| settings.timeout = Duration::from_millis(50)).await;
    assert_eq!(silent.ask().await, ["the LLM server took too long"]);
}

#[tokio::test]
async fn a_short_wait_is_retried_and_a_reply_may_come_whole() {
    let whole = json!({"choices": [{"message": {"content": "八岁随外婆学画蜡。[1]"}}]});
    let setup = start(&["HTTP/1.1 429 No\r\nRetry-After: 0\r\n\r\n".into(), format!("{OK}{whole:#}")], 0, |_| ()).await;
    assert_eq!(setup.ask().await, [LEARNT, "done, 0 dropped"]);
}

#[tokio::test]
async fn a_rewrite_is_one_line_and_a_long_prompt_loses_its_last_passages() {
    let setup = start(&[format!("{OK}{}{DONE}", says("林秀芳师从谁？\n解释"))], 0, |_| ()).await;
    let rewrite = json!({"task": "rewrite", "question": "她跟谁学的", "history": ["林秀芳是谁"]});
    assert_eq!(events(setup.post(ORIGIN, &rewrite).await).await, ["林秀芳师从谁？", "done, 0 dropped"]);

    let passages: Vec<Value> = (1..=24).map(|passage| json!({"record": "project:1", "passage": passage})).collect();
    events(setup.post(ORIGIN, &json!({"task": "report", "question": "蜡染", "passages": passages})).await).await;
    let prompt = setup.sent.lock().unwrap()[1].1["messages"][1]["content"].as_str().unwrap().to_owned();
    assert!(prompt.contains("[5]") && prompt.chars().count() < 2400 && prompt.ends_with("Subject: 蜡染"));
}

#[tokio::test]
async fn a_request_that_is_refused_never_reaches_the_llm() {
    let setup = start(&[OK.into()], 0, |settings| settings.tokens_per_day = 10).await;
    let with = |key: &str, value: Value| {
        let mut body = question();
        body[key] = value;
        body
    };
    let refused = [
        ("https://other.example.org", question(), 403),
        (ORIGIN, with("messages", json!([])), 422),
        (ORIGIN, with("question", json!("长".repeat(301))), 400),
        (ORIGIN, with("question", json!("长".repeat(9000))), 413),
        (ORIGIN, with("passages", json!([{"record": "inheritor:1", "passage": 9}])), 400),
        (ORIGIN, with("passages", json!([])), 400),
        (ORIGIN, question(), 503),
    ];
    for (origin, body, status) in refused {
        assert_eq!(setup.post(origin, &body).await.status(), status, "{body}");
    }
    assert!(setup.sent.lock().unwrap().is_empty());
}

#[tokio::test]
async fn two_hundred_streams_are_open_at_once_and_a_shutdown_lets_them_end() {
    let setup = start(&[format!("{OK}{PAUSE}{}{DONE}", says("八岁随外婆学画蜡。[1]"))], 200, |settings| {
        settings.streams = 200
    })
    .await;
    let mut open = Vec::new();
    for _ in 0..200 {
        open.push(setup.post(ORIGIN, &question()).await);
    }
    assert_eq!(setup.post(ORIGIN, &question()).await.status(), 503);
    setup.stop.send(()).unwrap();
    setup.pause.wait().await;
    for response in open {
        assert_eq!(events(response).await, [LEARNT, "done, 0 dropped"]);
    }
    setup.served.await.unwrap().unwrap();
}
