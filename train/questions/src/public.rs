//! Questions that people wrote and labelled: CMRC 2018, DRCD, XQuAD, KdConv and CrossWOZ.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use anyhow::Context;
use docent_cards::archive::Archive;
use docent_shared::record::{Kind, Record, RecordId};
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub const CMRC: &str = "benchmarks/cmrc2018.tar.gz";

/// A text, with questions that a span of it answers.
#[derive(Clone, Deserialize)]
pub struct Passage {
    #[serde(default)]
    pub title: String,
    pub context: String,
    pub qas: Vec<Question>,
    /// XQuAD's is the language.
    #[serde(default)]
    split: String,
}

#[derive(Clone, Deserialize)]
pub struct Question {
    pub question: String,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Deserialize)]
pub struct Answer {
    /// A few are numbers in the file.
    text: serde_json::Value,
    /// In characters. Some of CMRC's are wrong.
    pub answer_start: i64,
}

impl Answer {
    pub fn text(&self) -> String {
        self.text.as_str().map_or_else(|| self.text.to_string(), str::to_owned)
    }
}

impl Passage {
    pub fn record(&self) -> Record {
        let title = self.title.replace('_', " ");
        Record::new(RecordId::new(Kind::Article, &title), [("name", &title[..]), ("description", &self.context)])
    }
}

/// `set` is `train`, `trial` or `dev`.
pub fn cmrc(path: &Path, set: &str) -> anyhow::Result<Vec<Passage>> {
    #[derive(Deserialize)]
    struct File {
        data: Vec<Article>,
    }

    #[derive(Deserialize)]
    struct Article {
        title: String,
        paragraphs: Vec<Passage>,
    }

    let text = Archive::open(path)?.text(&format!("cmrc2018/cmrc2018_{set}.json"))?;
    let File { data } = serde_json::from_str(&text).with_context(|| format!("could not read {}", path.display()))?;
    let titled = |Article { title, paragraphs }: Article| {
        paragraphs.into_iter().map(move |passage| Passage { title: title.clone(), ..passage })
    };
    Ok(data.into_iter().flat_map(titled).collect())
}

/// The lines of `reading/NAME.jsonl.gz`, and none if it isn't there.
fn lines<T: DeserializeOwned>(data: &Path, name: &str) -> anyhow::Result<Vec<T>> {
    let path = data.join(format!("reading/{name}.jsonl.gz"));
    if !path.exists() {
        return Ok(Vec::new());
    }
    let read = || {
        let mut text = String::new();
        flate2::read::GzDecoder::new(std::fs::File::open(&path)?).read_to_string(&mut text)?;
        anyhow::Ok(text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
    };
    read().with_context(|| format!("could not read {}", path.display()))
}

/// Whichever of the sets that may be trained on `data` holds. CMRC's `dev` is kept for measuring.
pub fn passages(data: &Path) -> anyhow::Result<Vec<Passage>> {
    let mut passages = lines(data, "drcd-simplified")?;
    if data.join(CMRC).exists() {
        passages.extend(cmrc(&data.join(CMRC), "train")?);
        passages.extend(cmrc(&data.join(CMRC), "trial")?);
    }
    let (chinese, english): (Vec<Passage>, Vec<Passage>) =
        lines(data, "xquad-zh-en")?.into_iter().partition(|passage: &Passage| passage.split == "zh");
    // The two languages are parallel, so an English question can be set on the Chinese text.
    for (chinese, english) in chinese.iter().zip(&english) {
        let mut crossed = chinese.clone();
        crossed.qas.iter_mut().zip(&english.qas).for_each(|(own, other)| own.question.clone_from(&other.question));
        passages.push(crossed);
    }
    passages.extend(chinese.into_iter().chain(english));
    Ok(passages)
}

/// Questions on visiting, each after the topic that it asks about.
pub fn visiting(data: &Path) -> anyhow::Result<Vec<(&'static str, String)>> {
    #[derive(Deserialize)]
    struct Line {
        question: String,
        /// CrossWOZ names what is asked. KdConv gives the facts of the reply: a sight, what is asked, and its value.
        #[serde(default)]
        asks: Vec<String>,
        #[serde(default)]
        facts: Vec<[String; 3]>,
    }

    let topics = BTreeMap::from([
        ("门票", "ticket"),
        ("开放时间", "opening"),
        ("建议游玩时间", "visit_time"),
        ("游玩时间", "visit_time"),
        ("地址", "address"),
        ("电话", "telephone"),
    ]);
    let mut all: Vec<Line> = lines(data, "kdconv-travel-questions")?;
    all.extend(lines(data, "crosswoz-attraction-questions")?);
    let of_one_topic = |Line { question, mut asks, facts }: Line| {
        asks.extend(facts.into_iter().map(|[_, asked, _]| asked));
        let [asked] = &asks[..] else { return None };
        // A longer turn first answers the other speaker.
        Some((*topics.get(&asked[..])?, question)).filter(|(_, question)| question.chars().count() <= 20)
    };
    Ok(all.into_iter().filter_map(of_one_topic).collect())
}
