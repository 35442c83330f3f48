//! A relay in front of a scripted LLM server.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use docent_relay::server::{Timeouts, run_until};
use docent_relay::{Relay, Settings};
use docent_shared::record::{Record, RecordId};
use docent_shared::relay::Event;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;
use tokio::sync::{Barrier, oneshot};

pub const ORIGIN: &str = "https://guide.example.org";
pub const OK: &str = "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n";
pub const DONE: &str = "data: [DONE]\n\n";
/// In a script, where the server waits for the test.
pub const PAUSE: &str = "⏸";
const HOUR: Duration = Duration::from_secs(3600);
/// So that no test depends on the machine's speed.
pub const PATIENT: Timeouts = Timeouts { reading: HOUR, writing: HOUR, stopping: HOUR };

pub struct Setup {
    pub relay: Arc<Relay>,
    pub client: reqwest::Client,
    pub address: String,
    /// What the LLM server was sent, each as its head and its body.
    pub sent: Arc<Mutex<Vec<(String, Value)>>>,
    pub pause: Arc<Barrier>,
    pub stop: oneshot::Sender<()>,
    pub served: tokio::task::JoinHandle<std::io::Result<()>>,
}

pub fn says(text: &str) -> String {
    format!("data: {}\n\n", json!({"choices": [{"delta": {"content": text}}]}))
}

pub fn ends(reason: &str) -> String {
    format!("data: {}\n\n{DONE}", json!({"choices": [{"delta": {}, "finish_reason": reason}]}))
}

/// A whole reply that its passage supports.
pub fn learnt() -> String {
    format!("{OK}{}{}", says("八岁随外婆学画蜡。[1]"), ends("stop"))
}

pub fn refuses(status: u16, error: Value) -> String {
    format!("HTTP/1.1 {status} No\r\nConnection: close\r\nRetry-After: 0\r\n\r\n{}", json!({"error": error}))
}

/// Each connection gets the next script, or the last again, five bytes at a time.
pub async fn start(scripts: &[String], pausing: usize, change: impl FnOnce(&mut Settings)) -> Setup {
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
        tokens_per_address: 1_000_000,
        thinks: false,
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
    let relay = Arc::new(Relay::new(settings, records).unwrap());
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let (stop, stopped) = oneshot::channel::<()>();
    let stopped = async move {
        let _ = stopped.await;
    };
    let served = tokio::spawn(run_until(listener, relay.clone().router(None), PATIENT, stopped));
    Setup { relay, client: client(), address, sent, pause, stop, served }
}

/// It reuses no connection, since the server closes one whose body it refused.
pub fn client() -> reqwest::Client {
    reqwest::Client::builder().no_proxy().pool_max_idle_per_host(0).build().unwrap()
}

pub fn question() -> Value {
    json!({"task": "answer", "question": "她跟谁学的？", "passages": [{"record": "inheritor:1", "passage": 1}, {"record": "inheritor:1", "passage": 0}]})
}

impl Setup {
    pub async fn post(&self, origin: &str, body: &Value) -> reqwest::Response {
        self.client
            .post(format!("{}/v1/generate", self.address))
            .header("origin", origin)
            .json(body)
            .send()
            .await
            .unwrap()
    }

    /// The body of a request that the LLM server got.
    pub fn body(&self, number: usize) -> Value {
        self.sent.lock().unwrap()[number].1.clone()
    }

    pub fn calls(&self) -> usize {
        self.sent.lock().unwrap().len()
    }

    pub async fn ask(&self) -> Vec<String> {
        events(self.post(ORIGIN, &question()).await).await
    }
}

pub async fn events(response: reqwest::Response) -> Vec<String> {
    let describe = |data: &str| match serde_json::from_str(data).unwrap() {
        Event::Sentence(sentence) => format!("{} <- {}", sentence.text, sentence.citations[0].quote),
        Event::Query { text } => text,
        Event::Done { dropped } => format!("done, {dropped} dropped"),
        Event::Error { message } => message,
    };
    response.text().await.unwrap().lines().filter_map(|line| line.strip_prefix("data: ")).map(describe).collect()
}

pub const LEARNT: &str = "八岁随外婆学画蜡。 <- 八岁随外婆学画蜡。";
