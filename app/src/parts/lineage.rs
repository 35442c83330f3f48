//! A person's teachers and pupils as a tree. It is made of lists, so a screen reader and a narrow screen take it too.

use docent_catalogue::catalogue::{Catalogue, Lineage, Pupil};
use docent_shared::record::{Kind, Record};
use leptos::prelude::*;

use super::hall::thumbnail;
use crate::language::{t, wording};
use crate::route::Route;

fn person(record: &'static Record, role: &'static str) -> AnyView {
    let details = docent_catalogue::wording::joined(&[Some(role), wording().years(record).as_deref()]);
    view! {
        <a class="person" href=Route::Record(record.id.clone()).href()>
            {thumbnail(&record.id, record.name(), &record.thumbnail)}
            <span><strong>{wording().name(record)}</strong><small>{details}</small></span>
        </a>
    }
    .into_any()
}

fn pupils(own: &[Pupil<'static>], role: &'static str) -> AnyView {
    let branch = |pupil: &Pupil<'static>| {
        view! { <li>{person(pupil.record, role)}{pupils(&pupil.pupils, t("再传弟子", "Pupil's pupil"))}</li> }
    };
    (!own.is_empty()).then(|| view! { <ul>{own.iter().map(branch).collect_view()}</ul> }).into_any()
}

/// Nothing for someone without a teacher or a pupil.
pub fn lineage(record: &'static Record, catalogue: &'static Catalogue) -> AnyView {
    let Lineage { teachers, pupils: taught } = catalogue.lineage(record);
    // A teacher without a record stands as the sheet has them.
    let named = wording().field(record, "teacher").filter(|_| teachers.is_empty());
    if !record.is(Kind::Inheritor) || (teachers.is_empty() && taught.is_empty() && named.is_none()) {
        return ().into_any();
    }
    let portrait = catalogue.get(&record.id).map_or("", |summary| &summary.thumbnail);
    let mut tree = view! {
        <span class="person" aria-current="true">{thumbnail(&record.id, record.name(), portrait)}<strong>{wording().name(record)}</strong></span>
        {pupils(&taught, t("徒弟", "Pupil"))}
    }
    .into_any();
    let under = |elders: AnyView, tree: AnyView| view! { {elders}<ul><li>{tree}</li></ul> }.into_any();
    if let Some(name) = named {
        tree = under(view! { <span class="person"><span><strong>{name}</strong><small>{t("师承", "Teacher")}</small></span></span> }.into_any(), tree);
    }
    for (distance, generation) in teachers.iter().rev().enumerate() {
        let role = if distance == 0 { t("师傅", "Teacher") } else { t("前辈", "Earlier teacher") };
        tree = under(generation.iter().map(|teacher| person(teacher, role)).collect_view().into_any(), tree);
    }
    view! { <h2>{t("师承谱系", "Lineage")}</h2><div class="lineage">{tree}</div> }.into_any()
}
