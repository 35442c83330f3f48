//! A record's text, with its media.

use docent_catalogue::wording::is_chinese;
use docent_shared::prose;
use docent_shared::record::{Medium, Record};
use leptos::prelude::*;

use super::media::medium;
use crate::language::wording;
use crate::route::Route;

/// With `quote` marked. A quote from the other language's text brings that text with it.
pub fn prose(record: &'static Record, quote: &str) -> AnyView {
    let (own, key) = (wording().prose(record), record.prose_key());
    let texts = [Some(own), record.get(key), record.english(key)];
    let text = texts.into_iter().flatten().find(|text| text.contains(quote)).unwrap_or(own);
    let language = if is_chinese(text) { "zh-Hans" } else { "en" };
    let mut caveat = wording().caveat(record);
    let piece = |(number, (html, after)): (usize, (String, Option<&'static Medium>))| {
        let zoomed = Route::Picture(record.id.clone(), number).href();
        let caveat = caveat.take_if(|_| !html.is_empty()).map(|caveat| view! { <p class="caveat">{caveat}</p> });
        view! { {caveat} <div lang=language inner_html=html></div> {after.map(|after| medium(after, zoomed))} }
    };
    prose::html(text, quote, &record.media).into_iter().enumerate().map(piece).collect_view().into_any()
}
