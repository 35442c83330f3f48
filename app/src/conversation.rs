//! The visitor's questions, their answers and thumbs, kept on the device until the visitor clears them.

use docent_browser::memory::{self, MAX_TURNS, Remembered, Thumb};
use docent_browser::messages::Failure;
use docent_shared::answer::{Answer, Question};
use docent_shared::record::RecordId;
use docent_shared::relay::{self, Event, MAX_HISTORY, MAX_PASSAGES, PassageId, Task};
use futures::future::join;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::answering;
use crate::language::{storage, t};
use crate::online::{self, Online, Written};
use crate::site::base;

#[derive(Clone)]
pub struct Turn {
    pub number: usize,
    /// The record on whose page it was asked.
    about: Option<RecordId>,
    pub question: String,
    pub reply: ArcRwSignal<Option<Result<Answer, Failure>>>,
    /// The bytes that are being downloaded for a closer reading.
    pub downloading: ArcRwSignal<u64>,
    pub thumb: ArcRwSignal<Option<Thumb>>,
    pub written: ArcRwSignal<Written>,
}

#[derive(Clone, Copy)]
pub struct Conversation {
    turns: RwSignal<Vec<Turn>>,
    /// How many turns there have been, cleared ones included.
    count: StoredValue<usize>,
    online: Online,
}

impl Conversation {
    pub fn new(online: Online) -> Self {
        let conversation = Self { turns: RwSignal::default(), count: StoredValue::new(0), online };
        let stored = storage().and_then(|storage| storage.get_item(&memory::key(&base())).ok()?);
        let memory: Vec<Remembered> =
            stored.and_then(|json| serde_json::from_slice(json.as_bytes()).ok()).unwrap_or_default();
        for Remembered { question, about, answer, thumb } in memory {
            let turn = conversation.begin(question, about);
            turn.reply.set(Some(Ok(answer)));
            turn.thumb.set(thumb);
        }
        conversation
    }

    fn begin(self, question: String, about: Option<RecordId>) -> Turn {
        *self.count.write_value() += 1;
        let turn = Turn {
            number: self.count.get_value(),
            about,
            question,
            reply: ArcRwSignal::default(),
            downloading: ArcRwSignal::default(),
            thumb: ArcRwSignal::default(),
            written: ArcRwSignal::default(),
        };
        self.turns.write().push(turn.clone());
        turn
    }

    fn memory(self) -> Vec<Remembered> {
        let remembered = |turn: &Turn| {
            let answer = turn.reply.get_untracked()?.ok()?;
            Some(Remembered {
                question: turn.question.clone(),
                about: turn.about.clone(),
                answer,
                thumb: turn.thumb.get_untracked(),
            })
        };
        let turns = self.turns.read_untracked();
        turns[turns.len().saturating_sub(MAX_TURNS)..].iter().filter_map(remembered).collect()
    }

    /// Where storage is full or refused, the memory lasts as long as the page.
    fn save(self) {
        let (Some(storage), memory, key) = (storage(), self.memory(), memory::key(&base())) else { return };
        let _ = match serde_json::to_string(&memory) {
            Ok(json) if !memory.is_empty() => storage.set_item(&key, &json),
            _ => storage.remove_item(&key),
        };
    }

    pub fn is_empty(self) -> bool {
        self.turns.read().is_empty()
    }

    pub fn clear(self) {
        self.turns.write().clear();
        self.save();
    }

    pub fn about(self, record: Option<&RecordId>) -> Vec<Turn> {
        self.turns.read().iter().filter(|turn| turn.about.as_ref() == record).cloned().collect()
    }

    /// A second tap takes a thumb back. A thumb down asks again, away from that answer.
    pub fn rate(self, turn: &Turn, thumb: Thumb) {
        turn.thumb.update(|own| *own = Some(thumb).filter(|_| *own != Some(thumb)));
        self.save();
        if turn.thumb.get_untracked() == Some(Thumb::Down) {
            self.ask_after(turn.question.clone(), turn.about.clone(), turn.number);
        }
    }

    pub fn ask(self, question: String, about: Option<RecordId>) {
        self.ask_after(question, about, usize::MAX);
    }

    /// The turns before the number `end` are its history. The offline answer comes first, and stays
    /// whatever the relay does.
    fn ask_after(self, question: String, about: Option<RecordId>, end: usize) {
        let earlier = untrack(|| self.about(about.as_ref())).into_iter().filter(|turn| turn.number < end);
        let (mut history, mut context) = (Vec::new(), String::new());
        for turn in earlier {
            context = turn.reply.get_untracked().and_then(Result::ok).map(|answer| answer.context).unwrap_or_default();
            history.push(turn.question);
        }
        let rejected = memory::rejected(&self.memory(), &question);
        let turn = self.begin(question.clone(), about.clone());
        spawn_local(async move {
            let (question, is_online) =
                (Question { question, context, history, about, rejected }, self.online.0.get_untracked());
            let (first, bytes) = match answering::now(&question, is_online).await {
                Ok(answered) => answered,
                Err(failure) => return turn.reply.set(Some(Err(failure))),
            };
            turn.downloading.set(bytes);
            turn.reply.set(Some(Ok(first.clone())));
            self.save();
            let closer = async {
                // An answer that has a thumb stays as it was judged.
                if bytes > 0
                    && let Ok(answer) = answering::closely(&question, is_online).await
                    && turn.thumb.get_untracked().is_none()
                {
                    turn.reply.set(Some(Ok(answer)));
                    self.save();
                }
                turn.downloading.set(0);
            };
            let online = async {
                if is_online {
                    improve(question.clone(), first, &turn.written).await;
                }
            };
            join(closer, online).await;
        });
    }
}

fn passages(answer: &Answer) -> impl Iterator<Item = PassageId> {
    answer.trace.iter().flat_map(|round| round.passages.clone())
}

/// Has the LLM answer from what was read. Where that gave nothing, it first puts the question in other words.
async fn improve(question: Question, offline: Answer, written: &ArcRwSignal<Written>) {
    let mut found: Vec<PassageId> = passages(&offline).collect();
    // A field, a list, a count or a fact of the graph is exact already, and the curator has the last word.
    if offline.curated || (found.is_empty() && !offline.abstained) {
        return;
    }
    let history = question.history[question.history.len().saturating_sub(MAX_HISTORY)..].to_vec();
    let mut request = relay::Request {
        task: Task::Rewrite,
        question: question.question.clone(),
        history,
        passages: Vec::new(),
        english: t(false, true),
    };
    if offline.abstained {
        written.set(Written::Writing(Vec::new()));
        let mut rewritten = String::new();
        let hear = |event: Event| {
            if let Event::Query { text } = event {
                rewritten = text;
            }
        };
        if online::stream(&request, hear).await.is_none() {
            return written.set(Written::Failed);
        }
        if let Ok((second, _)) = answering::now(&Question { question: rewritten, ..question }, true).await {
            if second.curated && second.abstained {
                return written.set(Written::Nothing);
            }
            let fields = second
                .citations
                .iter()
                .filter(|citation| citation.record.kind().is_some())
                .map(|citation| PassageId { record: citation.record.clone(), passage: 0 });
            found.splice(..0, passages(&second).chain(fields));
        }
    }
    for passage in found {
        if request.passages.len() < MAX_PASSAGES && !request.passages.contains(&passage) {
            request.passages.push(passage);
        }
    }
    request.task = Task::Answer;
    if request.passages.is_empty() { written.set(Written::Nothing) } else { online::write(&request, written).await }
}
