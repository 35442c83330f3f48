//! The visitor's questions, their answers and thumbs. They stay on the device, for all its tabs, until they are cleared.

mod improving;
mod keeping;

use docent_browser::memory::{self, Thumb};
use docent_browser::messages::Failure;
use docent_shared::answer::{Answer, Question};
use docent_shared::record::RecordId;
use futures::future::{AbortHandle, abortable, join};
use js_sys::Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, JsValue};

use crate::online::{Online, Written};
use crate::{answering, local, renewal};

#[derive(Clone, Default)]
pub struct Turn {
    /// A later turn has a greater one, in whichever tab.
    pub id: u64,
    /// The record on whose page it was asked.
    pub about: Option<RecordId>,
    pub question: String,
    pub reply: ArcRwSignal<Option<Result<Answer, Failure>>>,
    pub closer: ArcRwSignal<Closer>,
    pub thumb: ArcRwSignal<Option<Thumb>>,
    pub written: ArcRwSignal<Written>,
    pub is_sent: ArcRwSignal<bool>,
    running: ArcStoredValue<Option<AbortHandle>>,
}

/// The second reading of a question that was first answered by keywords.
#[derive(Clone, Default, PartialEq)]
pub enum Closer {
    #[default]
    NotNeeded,
    /// So many bytes of models.
    Downloading(u64),
    Failed(Failure),
}

#[derive(Clone, Copy)]
pub struct Conversation {
    turns: RwSignal<Vec<Turn>>,
    online: Online,
}

impl Turn {
    /// Ends whatever is still being fetched for it.
    pub fn stop(&self) {
        self.running.write_value().take().inspect(AbortHandle::abort);
        self.closer.set(Closer::NotNeeded);
        if self.written.get_untracked() == Written::Writing {
            self.written.set(Written::Nothing);
        }
    }

    /// For a page of a newer version to take up.
    fn task(&self) -> JsValue {
        let about = self.about.as_ref().map_or("", |about| &about.0);
        Array::of2(&self.question.as_str().into(), &about.into()).into()
    }
}

impl Conversation {
    /// The one that all pages share. It is made when the first of them needs it, and lasts as long as the app.
    pub fn shared() -> Self {
        thread_local! {
            static SHARED: Conversation = crate::outliving_pages(Conversation::new);
        }
        SHARED.with(|shared| *shared)
    }

    fn new() -> Self {
        let conversation = Self { turns: RwSignal::default(), online: expect_context() };
        conversation.read_stored();
        local::watch(move || conversation.read_stored());
        Effect::new(move || {
            if !conversation.online.0.get() {
                conversation.drop_written();
            }
        });
        if let Some(task) = renewal::unfinished().and_then(|task| task.dyn_into::<Array>().ok()) {
            let [question, about] = [0, 1].map(|index| task.get(index).as_string().unwrap_or_default());
            conversation.ask(question, (!about.is_empty()).then_some(RecordId(about)));
        }
        conversation
    }

    fn drop_written(self) {
        for turn in self.turns.get_untracked().iter().filter(|turn| turn.written.get_untracked() != Written::Nothing) {
            if turn.written.get_untracked() == Written::Writing {
                turn.stop();
            }
            turn.written.set(Written::Nothing);
            self.save(turn);
        }
    }

    pub fn is_empty(self) -> bool {
        self.turns.read().is_empty()
    }

    pub fn about(self, record: Option<&RecordId>) -> Vec<Turn> {
        self.turns.read().iter().filter(|turn| turn.about.as_ref() == record).cloned().collect()
    }

    /// A second tap takes a thumb back. A thumb down asks again, away from that answer.
    pub fn rate(self, turn: &Turn, thumb: Thumb) {
        turn.thumb.update(|own| *own = Some(thumb).filter(|_| *own != Some(thumb)));
        self.save(turn);
        if turn.thumb.get_untracked() == Some(Thumb::Down) {
            self.answer(self.begin(turn.question.clone(), turn.about.clone()), turn.id);
        }
    }

    pub fn ask(self, question: String, about: Option<RecordId>) {
        self.retry(self.begin(question, about));
    }

    pub fn retry(self, turn: Turn) {
        let end = turn.id;
        self.answer(turn, end);
    }

    /// A question that has no answer yet is taken back.
    pub fn cancel(self, turn: &Turn) {
        turn.stop();
        if turn.reply.get_untracked().is_none() {
            self.turns.write().retain(|other| other.id != turn.id);
        }
    }

    fn begin(self, question: String, about: Option<RecordId>) -> Turn {
        // The device's clock may have been set back.
        let last = self.turns.read_untracked().last().map_or(0, |turn| turn.id).max(keeping::cleared());
        let turn = Turn { id: local::now().max(last + 1), about, question, ..Turn::default() };
        self.turns.write().push(turn.clone());
        turn
    }

    /// The turns before the id `end` are its history.
    fn answer(self, turn: Turn, end: u64) {
        let earlier = untrack(|| self.about(turn.about.as_ref())).into_iter().filter(|earlier| earlier.id < end);
        let (mut history, mut context) = (Vec::new(), String::new());
        for earlier in earlier {
            let Some(Ok(answer)) = earlier.reply.get_untracked() else { continue };
            context = answer.context;
            history.push(earlier.question);
        }
        let memory: Vec<_> = self.turns.read_untracked().iter().filter_map(Turn::remembered).collect();
        let rejected = memory::rejected(&memory, &turn.question, turn.about.as_ref());
        let question =
            Question { question: turn.question.clone(), context, history, about: turn.about.clone(), rejected };
        turn.stop();
        if let Some(Err(_)) = turn.reply.get_untracked() {
            turn.reply.set(None);
        }
        let (work, handle) = abortable(self.work(turn.clone(), question));
        turn.running.set_value(Some(handle));
        spawn_local(async { work.await.unwrap_or_default() });
    }

    /// The offline answer comes first, and stays whatever the relay does.
    async fn work(self, turn: Turn, question: Question) {
        let (is_online, is_retry) = (self.online.0.get_untracked(), turn.reply.read_untracked().is_some());
        let (first, bytes) = match answering::now(&question, is_online).await {
            Ok(answered) => answered,
            Err(failure) => {
                renewal::after(&failure, &turn.task()).await;
                return turn.reply.set(Some(Err(failure)));
            }
        };
        // An answer that has a thumb stays as it was judged.
        let show = |answer: Answer| {
            if turn.thumb.get_untracked().is_none() {
                turn.reply.set(Some(Ok(answer)));
                self.save(&turn);
            }
        };
        show(first.clone());
        let closer = async {
            if bytes == 0 {
                return;
            }
            turn.closer.set(Closer::Downloading(bytes));
            let outcome = answering::closely(&question, is_online).await.map(show);
            // The visitor has an answer and may be elsewhere by now, so the page moves only at their own tap.
            if let Some(failure) = outcome.as_ref().err().filter(|_| is_retry) {
                renewal::after(failure, &JsValue::NULL).await;
            }
            turn.closer.set(outcome.map_or_else(Closer::Failed, |()| Closer::NotNeeded));
        };
        let online = async {
            if is_online {
                improving::improve(question.clone(), first, &turn.written).await;
                self.save(&turn);
            }
        };
        join(closer, online).await;
    }
}
