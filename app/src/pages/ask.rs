use leptos::prelude::*;

use crate::language::t;
use crate::parts::chat::Chat;

#[component]
pub fn AskPage() -> impl IntoView {
    view! {
        <div class="page narrow">
            <h1>{t("向展览提问", "Ask the exhibition")}</h1>
            <p class="lead">
                {t(
                    "问一位传承人、一门手艺，或历代服饰。答案只来自展览资料，每条都注明出处。",
                    "Ask about a person, a craft or historical dress. Answers come from the exhibition's records alone, each with its source.",
                )}
            </p>
            <Chat />
        </div>
    }
}
