//! Links to the costume graph's entities, and their pictures.

use docent_answer::costume::graph::Graph;
use docent_shared::costume::{self, Entity, Photograph};
use leptos::prelude::*;

use super::loading::loaded;
use super::records::NoSuchRecord;
use crate::language::{self, t};
use crate::route::Route;
use crate::site::site;

pub fn with_graph(show: impl Fn(&'static Graph) -> AnyView + Send + Sync + 'static) -> AnyView {
    loaded(|| site().graph(), move |graph| graph.map_or_else(|| NoSuchRecord().into_any(), &show))
}

pub fn href(entity: &Entity) -> String {
    Route::Record(costume::id(&entity.name)).href()
}

pub fn link(entity: &'static Entity) -> AnyView {
    view! { <a href=href(entity)>{language::called(entity)}</a> }.into_any()
}

pub fn chips(entities: &[&'static Entity]) -> AnyView {
    let chip = |&entity: &&'static Entity| view! { <a class="chip" href=href(entity)>{language::called(entity)}</a> };
    view! { <div class="chips">{entities.iter().map(chip).collect_view()}</div> }.into_any()
}

pub fn source(name: &str, checked: bool) -> String {
    let name = if name == costume::COMMON_KNOWLEDGE { t(name, "common knowledge") } else { name };
    format!("{name}{}", if checked { "" } else { t("（未核对）", " (unchecked)") })
}

/// The markup is Docent's own: a curator's tables can't supply a drawing.
fn drawing(entity: &Entity, lit: &[String]) -> AnyView {
    let light = |svg: String, part: &String| {
        svg.replace(&format!("data-part=\"{part}\""), &format!("data-part=\"{part}\" data-lit=\"\""))
    };
    let parts = entity.parts().collect::<Vec<_>>().join("、");
    let label = format!("{}{}{parts}", language::called(entity), t("的示意图，标出：", ", a schematic drawing of: "));
    view! { <div class="drawing" class:lit=!lit.is_empty() role="img" aria-label=label inner_html=lit.iter().fold(entity.drawing.clone(), light)></div> }.into_any()
}

pub fn plate(entity: &'static Entity) -> AnyView {
    view! { <a href=href(entity)>{drawing(entity, &[])}{language::called(entity)}</a> }.into_any()
}

fn photograph(photo: &'static Photograph) -> AnyView {
    view! { <figure><img src=photo.path.as_str() alt=photo.alt.as_str() /><figcaption>{photo.credit.as_str()}</figcaption></figure> }.into_any()
}

/// With the parts that are `lit` standing out.
pub fn pictures(entity: &'static Entity, lit: &[String]) -> AnyView {
    let drawn = (!entity.drawing.is_empty()).then(|| {
        view! { <figure>{drawing(entity, lit)}<figcaption>{link(entity)}{t(" · 示意图，只画了一种样式", " · schematic, of one form among several")}</figcaption></figure> }
    });
    view! { <div class="pictures">{drawn}{entity.photos.iter().map(photograph).collect_view()}</div> }.into_any()
}
