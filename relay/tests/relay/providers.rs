//! The ways in which "OpenAI-compatible" servers differ.

use serde_json::json;

use crate::scripted::{DONE, LEARNT, OK, ORIGIN, ends, events, learnt, refuses, says, start};

const WHOLE: [&str; 2] = [LEARNT, "done, 0 dropped"];
const CUT_OFF: &str = "the LLM's reply was cut off at its limit of tokens";

/// Thinking has used up the reply's tokens.
fn only_thinks() -> String {
    let thinking = json!({"choices": [{"delta": {"reasoning_content": "先想想", "content": ""}}]});
    format!("{OK}data: {thinking}\n\n{}", ends("length"))
}

#[tokio::test]
async fn a_model_is_asked_not_to_think_and_gets_room_if_it_does() {
    let setup = start(&[only_thinks(), learnt()], 0, |_| ()).await;
    assert_eq!(setup.ask().await, WHOLE);
    assert_eq!(setup.ask().await, WHOLE);
    let first = setup.body(0);
    assert_eq!(first["thinking"]["type"], "disabled");
    assert_eq!(first["reasoning_effort"], "none");
    assert_eq!(first["enable_thinking"], false);
    assert_eq!(first["chat_template_kwargs"]["enable_thinking"], false);
    assert_eq!([0, 1, 2].map(|number| setup.body(number)["max_tokens"].as_u64().unwrap()), [300, 4300, 4300]);

    let endless = start(&[only_thinks()], 0, |_| ()).await;
    assert_eq!(endless.ask().await, [CUT_OFF]);
    assert_eq!(endless.calls(), 2);
}

#[tokio::test]
async fn the_fields_that_a_server_refuses_by_name_are_changed_for_good() {
    let fields = ["thinking", "reasoning_effort", "max_tokens", "temperature"];
    let mut scripts = fields.map(|field| refuses(400, json!({"message": "Unsupported", "param": field}))).to_vec();
    scripts.push(learnt());
    let setup = start(&scripts, 0, |_| ()).await;
    assert_eq!(setup.ask().await, WHOLE);
    assert_eq!(setup.ask().await, WHOLE);
    assert_eq!(setup.calls(), 6);
    let last = setup.body(5);
    assert_eq!(last["max_completion_tokens"], 300);
    assert_eq!(last["reasoning_effort"], "low");
    for field in ["thinking", "max_tokens", "temperature"] {
        assert!(last.get(field).is_none(), "{field}");
    }
}

#[tokio::test]
async fn a_refusal_that_names_no_field_gets_a_plain_request_which_is_kept_only_if_it_works() {
    let refusal = refuses(400, json!({"message": "参数有误"}));
    let setup = start(&[refusal.clone(), refusal.clone(), refusal, learnt()], 0, |_| ()).await;
    assert_eq!(setup.ask().await, ["the LLM server answered with HTTP 400"]);
    assert_eq!(setup.ask().await, WHOLE);
    assert_eq!([0, 1, 2, 3].map(|number| setup.body(number).get("thinking").is_some()), [true, false, true, false]);
}

#[tokio::test]
async fn thinking_with_no_opening_tag_never_reaches_a_visitor() {
    let text = ["代表作是《百鸟图》。[1]不对。\n", "</think>\n", "八岁随外婆学画蜡。[1]"].map(says).concat();
    let setup = start(&[format!("{OK}{text}{DONE}")], 0, |_| ()).await;
    assert_eq!(setup.ask().await, WHOLE);
    let rewrite = json!({"task": "rewrite", "question": "她跟谁学的"});
    assert_eq!(events(setup.post(ORIGIN, &rewrite).await).await[0], "八岁随外婆学画蜡。[1]");
}

#[tokio::test]
async fn nothing_is_shown_of_a_reply_that_is_not_whole() {
    let begun = says("八岁随外婆学画蜡。[1]代表作是");
    for (stream, expected) in [
        (format!("{begun}{}", ends("length")), CUT_OFF),
        (format!("{begun}{}", ends("content_filter")), "the LLM server stopped the reply"),
        (format!("{begun}{}", ends("insufficient_system_resource")), "the LLM server stopped the reply"),
        (ends("stop"), "the LLM's reply was empty"),
        (format!("{}{DONE}", says("<think>八岁随外婆学画蜡。[1]")), "the LLM's reply was empty"),
    ] {
        let setup = start(&[format!("{OK}{stream}")], 0, |_| ()).await;
        assert_eq!(setup.ask().await, [expected]);
    }
}

#[tokio::test]
async fn a_quota_for_the_minute_is_retried() {
    let quota = refuses(429, json!({"code": "insufficient_quota", "message": "Allocated quota exceeded"}));
    let setup = start(&[quota, learnt()], 0, |_| ()).await;
    assert_eq!(setup.ask().await, WHOLE);
}

#[tokio::test]
async fn the_operator_is_told_the_cause_without_the_key_or_the_prompt() {
    let scripts = [
        refuses(401, json!({"code": "invalid_api_key", "message": "Wrong key: secret"})),
        refuses(403, json!({"code": 1301, "message": "敏感内容：深衣用麻布做"})),
    ];
    let setup = start(&scripts, 0, |_| ()).await;
    let first = setup.relay.statements("", "深衣用麻布做。").await.map(drop).unwrap_err().to_string();
    assert_eq!(first, "the LLM server answered with HTTP 401: invalid_api_key: Wrong key: [the key]");
    let second = setup.relay.statements("", "深衣用麻布做。").await.map(drop).unwrap_err().to_string();
    assert!(second.contains("403: 1301") && !second.contains("深衣"), "{second}");
}
