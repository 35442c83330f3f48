//! The typed query as parameterised Cypher, on Neo4j's Query API. No text of a client's enters a statement.

use std::time::Duration;

use docent_shared::costume::{self, Fact, MAX_ROWS, QUALIFIERS, Query, Rows, scope_entry};
use reqwest::{Client, Url};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::error::{RelayError, SetupError};
use crate::outgoing;

/// What a row has of each fact, beside its head and its tail.
const PROPERTIES: [&str; 10] =
    ["relation", "phrase", "english", "dynasty", "rank", "sex", "occasion", "source", "unchecked", "wording"];
const MAX_REPLY_BYTES: usize = 8 << 20;

pub struct Neo4j {
    client: Client,
    address: Url,
    login: Option<(String, String)>,
}

#[derive(Deserialize)]
struct Reply {
    data: Option<Data>,
    #[serde(default)]
    errors: Vec<Failure>,
}

#[derive(Deserialize)]
struct Data {
    #[serde(default)]
    values: Vec<Vec<Value>>,
}

#[derive(Deserialize)]
struct Failure {
    code: String,
}

/// The statement and its parameters, for the graph that `docent export graph` writes.
fn cypher(query: &Query) -> Value {
    let mut parameters = Map::from_iter([("start".into(), costume::id(&query.from).0.into())]);
    let (mut pattern, mut conditions, mut columns, mut order) =
        (String::from("(n0:DocentCostume)"), vec!["n0.key = $start".to_owned()], Vec::new(), Vec::new());
    for (own, step) in (1..).zip(&query.steps) {
        let (before, (left, right)) = (own - 1, if step.backwards { ("<-", "-") } else { ("-", "->") });
        pattern += &format!("{left}[f{own}:FACT]{right}(n{own}:DocentCostume)");
        if let Some(relation) = &step.relation {
            conditions.push(format!("f{own}.relation = $relation{own}"));
            parameters.insert(format!("relation{own}"), relation.as_str().into());
        }
        for (key, name) in QUALIFIERS.into_iter().zip(query.qualifiers()).filter_map(|(key, name)| Some((key, name?))) {
            conditions.push(format!("(f{own}.{key} = '' OR f{own}.scope CONTAINS ${key})"));
            parameters.insert(key.into(), scope_entry(key, name).into());
        }
        // Neo4j sees to this by itself, and other engines don't.
        conditions.extend((1..own).map(|earlier| format!("f{own}.number <> f{earlier}.number")));
        let [head, tail] = if step.backwards { [own, before] } else { [before, own] };
        columns.push(format!("n{head}.name AS head{own}, n{tail}.name AS tail{own}"));
        columns.extend(PROPERTIES.map(|key| format!("f{own}.{key} AS {key}{own}")));
        order.push(format!("f{own}.number"));
    }
    let (conditions, columns, order) = (conditions.join(" AND "), columns.join(", "), order.join(", "));
    json!({"statement": format!("MATCH {pattern} WHERE {conditions} RETURN {columns} ORDER BY {order} LIMIT {MAX_ROWS}"), "parameters": parameters})
}

fn fact(values: &[Value]) -> Option<Fact> {
    let text = |column: usize| Some(values.get(column)?.as_str()?.to_owned());
    Some(Fact {
        head: text(0)?,
        tail: text(1)?,
        relation: text(2)?,
        text: values.get(3)?.as_bool()?,
        english: text(4)?,
        dynasty: text(5)?,
        rank: text(6)?,
        sex: text(7)?,
        occasion: text(8)?,
        source: text(9)?,
        unchecked: values.get(10)?.as_bool()?,
        wording: text(11)?,
    })
}

impl Neo4j {
    /// `address` is the server's, and `login` a user and a password.
    pub fn new(
        address: &str,
        database: &str,
        login: Option<(String, String)>,
        timeout: Duration,
    ) -> Result<Self, SetupError> {
        let address = outgoing::address(address, &["db", database, "query", "v2"])?;
        Ok(Self { client: outgoing::client(&address).timeout(timeout).build()?, address, login })
    }

    pub(crate) async fn run(&self, query: &Query) -> Result<Rows, RelayError> {
        let failed = |cause: &str| RelayError::Graph(cause.into());
        let lost =
            |error: reqwest::Error| failed(if error.is_timeout() { "took too long" } else { "could not be reached" });
        let request = self.client.post(self.address.clone()).header("accept", "application/json").json(&cypher(query));
        let request =
            self.login.iter().fold(request, |request, (user, password)| request.basic_auth(user, Some(password)));
        let (mut response, mut body) = (request.send().await.map_err(lost)?, Vec::new());
        while let Some(chunk) = response.chunk().await.map_err(lost)?.filter(|_| body.len() <= MAX_REPLY_BYTES) {
            body.extend(chunk);
        }
        // A query that fails after it has begun comes back as 202, with `errors`. Their messages may hold parameters.
        let reply = serde_json::from_slice::<Reply>(&body).ok();
        if let Some(Failure { code }) = reply.as_ref().and_then(|reply| reply.errors.first()) {
            return Err(failed(&format!(
                "reported {}",
                code.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '.').take(80).collect::<String>()
            )));
        }
        if !response.status().is_success() {
            return Err(failed(&format!("answered with HTTP {}", response.status().as_u16())));
        }
        let row = |values: &Vec<Value>| {
            values
                .chunks(2 + PROPERTIES.len())
                .map(fact)
                .collect::<Option<Vec<_>>>()
                .filter(|row| row.len() == query.steps.len())
        };
        reply
            .and_then(|reply| reply.data?.values.iter().map(row).collect())
            .ok_or_else(|| failed("sent a reply that was not understood"))
    }
}
