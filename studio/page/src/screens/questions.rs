//! The questions that visitors have sent in.

use docent_shared::studio::{Asked, Command};
use leptos::prelude::*;
use serde_json::Value;

use super::Screen;
use crate::controls::{button, card, heading, hint, input, live, toggle};
use crate::language::t;
use crate::ruling;
use crate::studio::Studio;

pub fn screen(studio: Studio) -> Vec<AnyView> {
    let collecting = live(move || {
        let is_on = studio.setting(&["collect_questions"]).as_bool() == Some(true);
        let set = move |is_on: bool| studio.set(&["collect_questions"], Value::from(is_on));
        vec![toggle(t("让观众把问题发给馆里", "Let visitors send in questions"), is_on, set)]
    });
    let advice = hint(t(
        "打开后请再发布一次。只有发布到展厅 Wi-Fi，或者请技术人员架设了中继，才收得到。",
        "Publish again after you turn it on. Questions arrive on the hall's Wi-Fi, or through a relay.",
    ));
    let token = RwSignal::new(String::new());
    let fetch = move || studio.send(Command::FetchQuestions { token: token.get_untracked() });
    let relay = view! {
        <div hidden=move || studio.text(&["relay"]).is_empty()>
            {input(t("中继的口令", "The relay's token"), "password", "", token)}
            {button(t("从中继取回问题", "Fetch from the relay"), fetch)}
        </div>
    };
    let none = live(move || {
        let is_empty = studio.overview.with(|overview| overview.questions.is_empty());
        Vec::from_iter(is_empty.then(|| hint(t("没有待处理的问题。", "No questions are waiting."))))
    });
    let waiting = view! {
        <For
            each=move || studio.overview.with(|overview| overview.questions.clone())
            key=|own: &Asked| own.question.clone()
            children=move |own: Asked| asked(studio, own.question)
        />
    };
    let lead = t(
        "没得到回答或觉得答错了，观众可以自愿把那一个问题发来，不带任何身份信息。问得多的排在前面。",
        "A visitor who gets no answer, or a wrong one, may send you that one question, with nothing that identifies them. The most asked come first.",
    );
    vec![
        heading(Screen::Questions.name(), lead),
        card(t("收集", "Collecting"), vec![collecting, advice, relay.into_any()]),
        card(t("待处理", "Waiting"), vec![none, waiting.into_any()]),
        ruling::list(studio),
    ]
}

fn asked(studio: Studio, question: String) -> AnyView {
    let form = ruling::form(studio, RwSignal::new(question.clone()), drop::<String>);
    let command = Command::Dismiss(question.clone());
    let dismiss = button(t("忽略，不公开", "Dismiss, and publish nothing"), move || studio.send(command.clone()));
    let key = question.clone();
    let counts = move || {
        let own = studio.overview.with(|overview| overview.questions.iter().find(|own| own.question == key).cloned());
        let Asked { unanswered, wrong, .. } = own.unwrap_or_default();
        t(format!("{unanswered} 次没答上，{wrong} 次答错"), format!("{unanswered} unanswered, {wrong} wrong"))
    };
    view! { <details class="asked"><summary><b>{question}</b><small>{counts}</small></summary>{form}{dismiss}</details> }
        .into_any()
}
