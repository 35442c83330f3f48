//! The site at a phone's size, and a place to try questions on it and to correct its answers.

use docent_shared::answer::{Answer, Citation, MAX_QUESTION_CHARACTERS};
use docent_shared::costume;
use docent_shared::studio::{Change, Command, Reply};
use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Screen;
use crate::controls::{button, card, heading, hint, item_switch, line, live, next};
use crate::language::t;
use crate::studio::Studio;
use crate::{ruling, server};

/// The question that is being tried.
#[derive(Clone, Copy)]
struct Trial {
    studio: Studio,
    asked: RwSignal<String>,
    /// `None` while it is being answered.
    reply: RwSignal<Option<Result<Answer, String>>>,
    has_asked: RwSignal<bool>,
}

impl Trial {
    /// The screen may close before the answer comes, so its signals are only tried.
    fn ask(self, question: String) {
        let _ = self.asked.try_set(question.clone());
        let _ = self.has_asked.try_set(true);
        let _ = self.reply.try_set(None);
        spawn_local(async move {
            let reply = match server::send(&Command::Ask(question)).await {
                Ok(Reply::Answer(answer)) => Ok(*answer),
                Ok(_) => return,
                Err(cause) => Err(cause),
            };
            let _ = self.reply.try_set(Some(reply));
        });
    }

    /// Hides a costume entity or fact, and asks again.
    fn hide(self, name: &str) {
        let command = Command::Edit(vec![Change::new(&["approve", "costume", name], false)]);
        let question = self.asked.get_untracked();
        spawn_local(async move {
            if self.studio.carry_out(command).await {
                self.ask(question);
            }
        });
    }
}

pub fn screen(studio: Studio) -> Vec<AnyView> {
    let lead = t(
        "这就是观众手机上的样子。请翻看几页，确认没有不宜公开的话和照片，再问几个观众常问的问题。",
        "This is what visitors will see. Read a few pages for anything private, and ask what they will ask.",
    );
    let side = vec![asking(studio), ruling::list(studio), live(move || hidden(studio)), next(studio, Screen::Publish)];
    let both = view! { <div class="beside">{phone(studio)}<div class="stack">{side}</div></div> };
    vec![heading(Screen::Preview.name(), lead), both.into_any()]
}

fn phone(studio: Studio) -> AnyView {
    let builds = Memo::new(move |_| studio.status.with(|status| status.preview.builds));
    let site = live(move || match builds.get() {
        0 => Vec::new(),
        builds => {
            let source = format!("preview/?build={builds}");
            vec![view! { <iframe title=t("预览", "Preview") src=source></iframe> }.into_any()]
        }
    });
    let state = move || {
        let preview = studio.status.with(|status| status.preview.clone());
        match preview.failure {
            _ if !preview.is_current => t("正在更新预览……", "Updating the preview…").to_owned(),
            Some(cause) => format!("{}\n{cause}", t("预览没能更新：", "The preview could not be updated:")),
            None => t("预览已是最新", "The preview is up to date").to_owned(),
        }
    };
    view! { <div><div class="phone">{site}</div><p class="hint" role="status">{state}</p></div> }.into_any()
}

fn asking(studio: Studio) -> AnyView {
    let typed = RwSignal::new(String::new());
    let trial = Trial {
        studio,
        asked: RwSignal::new(String::new()),
        reply: RwSignal::new(None),
        has_asked: RwSignal::new(false),
    };
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        trial.ask(typed.get_untracked());
    };
    let reply = live(move || match trial.reply.get() {
        None if trial.has_asked.get() => vec![hint(t("正在查找……", "Looking…"))],
        None => Vec::new(),
        Some(Ok(own)) => vec![answer(trial, own)],
        Some(Err(cause)) => vec![hint(cause)],
    });
    let correction = ruling::form(studio, trial.asked, move |question| trial.ask(question));
    let content = view! {
        <form class="ask" on:submit=submit>
            <input
                type="text"
                aria-label=t("问题", "Question")
                placeholder=t("如：蜡染是怎么做的？", "How is batik made?")
                maxlength=MAX_QUESTION_CHARACTERS.to_string()
                required
                bind:value=typed
            />
            <button type="submit" class="primary">{t("提问", "Ask")}</button>
        </form>
        {reply}
        <div hidden=move || !trial.has_asked.get()>
            <h3>{t("答得不对？", "Not right?")}</h3>
            {correction}
        </div>
    };
    card(t("试着问一问", "Try a question"), vec![content.into_any()])
}

fn answer(trial: Trial, answer: Answer) -> AnyView {
    let per_cent = (answer.confidence * 100.0).round();
    let confidence = if answer.curated {
        t("这是你指定的", "You have set this").to_owned()
    } else if answer.abstained {
        t("没有把握，所以不作答", "Not sure enough to answer").to_owned()
    } else {
        t(format!("把握 {per_cent}%"), format!("Confidence {per_cent}%"))
    };
    let sources: Vec<AnyView> =
        answer.citations.into_iter().chain(answer.closest).map(|own| source(trial, own)).collect();
    let text = answer.answer;
    view! { <div class="answer"><span class="badge">{confidence}</span><p data-answer="">{text}</p>{sources}</div> }
        .into_any()
}

fn source(trial: Trial, citation: Citation) -> AnyView {
    let mut buttons = Vec::new();
    let mut name = trial.studio.overview.with_untracked(|overview| {
        overview.records.iter().find(|record| record.id == citation.record).map(|record| record.name.clone())
    });
    if let Some(entity) = costume::name_of(&citation.record).map(str::to_owned) {
        name = Some(entity.clone());
        // Only a fact has a source, and its quote is its tail.
        if citation.source.is_some() {
            let fact = format!("{entity}/{}", citation.quote);
            buttons.push(button(t("隐藏这一条", "Hide this fact"), move || trial.hide(&fact)));
        }
        buttons.push(button(t("隐藏整个词条", "Hide the whole entry"), move || trial.hide(&entity)));
    }
    let name = name.unwrap_or_default();
    let quote = citation.quote;
    view! { <div class="line"><div class="about"><b>{name}</b><p class="sample">{quote}</p></div>{buttons}</div> }
        .into_any()
}

fn hidden(studio: Studio) -> Vec<AnyView> {
    let items = studio.overview.with(|overview| overview.inventory.hidden_costume.clone());
    let lines: Vec<AnyView> = items.iter().map(|item| line(item, Vec::new(), item_switch(studio, item))).collect();
    if lines.is_empty() { lines } else { vec![card(t("已隐藏的服饰知识", "Hidden costume facts"), lines)] }
}
