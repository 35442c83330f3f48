//! A room: its wall text, its objects case by case, and the way on.

use docent_catalogue::catalogue::Catalogue;
use docent_shared::hall::Room;
use docent_shared::record::{Kind, Record};
use docent_shared::site::SiteError;
use leptos::prelude::*;

use crate::language::{self, t, wording};
use crate::parts::loading::loaded;
use crate::parts::plan::{self, Marker};
use crate::parts::prose::prose;
use crate::parts::records::{self, NoSuchRecord};
use crate::route::Route;
use crate::site::site;

pub fn page(number: usize) -> AnyView {
    let rooms = &site().manifest.hall.rooms;
    let Some(room) = rooms.get(number) else { return NoSuchRecord().into_any() };
    super::set_title(Some(language::of(&room.title)));
    let load = move || async move {
        let text = match &room.text {
            Some(id) => site().record(id).await?,
            None => None,
        };
        Ok::<_, SiteError>((text, site().catalogue().await?))
    };
    let show = move |(text, catalogue): (Option<&'static Record>, &'static Catalogue)| {
        view! { <div class="prose">{text.map(|text| prose(text, ""))}</div> {objects(room, catalogue)} }.into_any()
    };
    let onwards = |other: Option<usize>, class: &'static str| {
        let (other, title) = (other?, language::of(&rooms.get(other?)?.title));
        Some(view! { <a class=class href=Route::Room(other).href()>{title}</a> })
    };
    let marker = room.at.map(|at| Marker { at, label: "●".into(), name: language::of(&room.title), href: None });
    view! {
        <div class="page narrow room" data-room=room.name.as_str()>
            <p class="eyebrow">{t("展厅", "Room")}</p>
            <h1>{language::of(&room.title)}</h1>
            {loaded(load, show)}
            {marker.map(|marker| plan::with(vec![marker]))}
            <div class="buttons onwards">{onwards(number.checked_sub(1), "button before")}{onwards(Some(number + 1), "button after")}</div>
        </div>
    }
    .into_any()
}

/// Those that stand in no case come last.
fn objects(room: &'static Room, catalogue: &'static Catalogue) -> AnyView {
    let own: Vec<&Record> =
        catalogue.of_kind(Kind::Object).filter(|object| object.get("room") == Some(&room.name)).collect();
    let cases = room.cases.iter().map(|case| Some(case.as_str())).chain([None]);
    let ordered: Vec<&Record> =
        cases.flat_map(|case| own.iter().copied().filter(move |object| object.get("case") == case)).collect();
    let details = |object: &'static Record| {
        docent_catalogue::wording::joined(&["case", "period"].map(|key| wording().field(object, key)))
    };
    (!ordered.is_empty())
        .then(|| view! { <h2>{t("展品", "On show")}</h2> {records::list_with(&ordered, &details)} })
        .into_any()
}
