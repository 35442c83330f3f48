//! Pictures, which are chunks and so there offline, and sound and video, which load only when they are played.

use docent_shared::record::{Medium, MediumKind};
use docent_shared::site::Asset;
use leptos::prelude::*;

use super::loading::loaded;
use crate::language::{self, t};
use crate::site::site;

pub fn picture(image: &'static Asset, alt: &'static str, credit: &'static str) -> AnyView {
    let show = move |jpeg: Vec<u8>| {
        let address = crate::scanning::blob_address(&jpeg).unwrap_or_default();
        let revoked = address.clone();
        on_cleanup(move || drop(web_sys::Url::revoke_object_url(&revoked)));
        view! { <figure><img src=address alt=alt /><figcaption>{credit}</figcaption></figure> }.into_any()
    };
    loaded(move || site().store.read(image), show)
}

pub fn medium(Medium { kind, path, stored, alt, credit, .. }: &'static Medium) -> AnyView {
    let (path, alt) = (path.as_str(), language::of(alt));
    let player = match kind {
        MediumKind::Picture => return picture(stored, alt, credit),
        MediumKind::Sound => view! { <audio src=path controls preload="none" aria-label=alt></audio> }.into_any(),
        MediumKind::Video => {
            view! { <video src=path controls playsinline preload="none" aria-label=alt></video> }.into_any()
        }
    };
    let caption = [alt, credit, t("播放需要联网", "needs a network to play")].join(" · ");
    view! { <figure>{player}<figcaption>{caption}</figcaption></figure> }.into_any()
}
