//! What the relay makes of a page's requests.

use std::time::Duration;

use serde_json::{Value, json};

use crate::scripted::{DONE, LEARNT, OK, ORIGIN, PAUSE, events, question, says, start};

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
        (format!("{OK}{begun}data: {error}\n\n"), &["the LLM server reported an error"]),
        (format!("{OK}{begun}"), &["the LLM server's reply was broken off or not understood"]),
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

#[tokio::test]
async fn a_rewrite_knows_the_open_page_and_keeps_the_visitors_language() {
    let scripts = ["Who is Lin Xiufang?", "林秀芳是谁？"].map(|text| format!("{OK}{}{DONE}", says(text)));
    let setup = start(&scripts, 0, |_| ()).await;
    let mut request = json!({"task": "rewrite", "question": "Who is she?", "about": "inheritor:1", "english": true});
    assert_eq!(events(setup.post(ORIGIN, &request).await).await[0], "Who is Lin Xiufang?");
    assert!(setup.body(0)["messages"][0]["content"].as_str().unwrap().ends_with("in English."));
    assert_eq!(setup.body(0)["messages"][1]["content"], "Open page: Lin Xiufang\nQuestion: Who is she?");

    request["about"] = json!("inheritor:2");
    assert_eq!(events(setup.post(ORIGIN, &request).await).await[0], "Who is she?");
    assert_eq!(setup.body(1)["messages"][1]["content"], "Question: Who is she?");
}

#[tokio::test]
async fn english_is_checked_against_its_passage_and_is_only_for_an_english_visitor() {
    let reply = "She learnt from her grandmother at eight. [1] She is a famous astronaut. [1] 八岁随外婆学画蜡。[1]";
    let setup = start(&[format!("{OK}{}{DONE}", says(reply))], 0, |_| ()).await;
    assert_eq!(setup.ask().await, [LEARNT, "done, 2 dropped"]);
    let mut request = question();
    request["english"] = json!(true);
    assert_eq!(
        events(setup.post(ORIGIN, &request).await).await,
        ["She learnt from her grandmother at eight. <- 八岁随外婆学画蜡。", "done, 2 dropped"]
    );
}

#[tokio::test]
async fn a_withdrawn_record_is_no_longer_sent_to_the_llm() {
    let setup = start(&[OK.into()], 0, |_| ()).await;
    setup.relay.replace_site(Vec::new(), None);
    assert_eq!(setup.post(ORIGIN, &question()).await.status(), 400);
    assert_eq!(setup.calls(), 0);
}
