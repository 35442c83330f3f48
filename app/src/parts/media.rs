//! Pictures, sound and video. The service worker gives those that are stored, so they are there offline.

use docent_shared::record::{Medium, MediumKind};
use leptos::prelude::*;

use crate::language::{self, t, wording};

/// Its size is stated, so that nothing moves when it comes.
pub fn image(Medium { path, alt, size: [width, height], .. }: &'static Medium) -> AnyView {
    view! { <img loading="lazy" src=path.as_str() alt=language::of(alt) width=*width height=*height /> }.into_any()
}

/// A picture leads to `zoomed`.
pub fn medium(medium: &'static Medium, zoomed: String) -> AnyView {
    let (path, alt, credit) = (medium.path.as_str(), language::of(&medium.alt), wording().text(&medium.credit));
    let player = match medium.kind {
        MediumKind::Picture => {
            let caption = [credit, t("点图可放大", "Tap to zoom")].join(" · ");
            return view! { <figure><a href=zoomed data-action="zoom">{image(medium)}</a><figcaption>{caption}</figcaption></figure> }.into_any();
        }
        MediumKind::Sound => view! { <audio src=path controls preload="none" aria-label=alt></audio> }.into_any(),
        MediumKind::Video => {
            view! { <video src=path controls playsinline preload="none" aria-label=alt></video> }.into_any()
        }
    };
    let need = (!medium.is_stored).then_some(t("播放需要联网", "needs a network to play"));
    let caption = docent_catalogue::wording::joined(&[Some(alt), Some(credit), need]);
    view! { <figure>{player}<figcaption>{caption}</figcaption></figure> }.into_any()
}
