use docent_shared::record::{Kind, Record};
use docent_shared::site::SiteError;
use leptos::prelude::*;

use crate::language::t;
use crate::parts::chat::Chat;
use crate::parts::loading::loaded;
use crate::site::site;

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
            {loaded(examples, |examples| view! { <Chat examples /> }.into_any())}
        </div>
    }
}

/// The first project that has a short name, and the first inheritor.
async fn examples() -> Result<Vec<&'static Record>, SiteError> {
    let catalogue = site().catalogue().await?;
    let project = catalogue.of_kind(Kind::Project).find(|project| project.name().chars().count() <= 4);
    let mut whole = Vec::new();
    for summary in project.into_iter().chain(catalogue.of_kind(Kind::Inheritor).next()) {
        whole.extend(site().record(&summary.id).await?);
    }
    Ok(whole)
}
