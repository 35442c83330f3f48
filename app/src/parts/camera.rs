//! Getting a photo. It comes through a file input, which works where a live camera does not.

use leptos::html::Input;
use leptos::prelude::*;

use super::icon::{self, Icon};
use crate::language::t;
use crate::scanning::{Scanning, Source};

#[derive(Clone, Copy, Default)]
pub struct Picker(NodeRef<Input>);

impl Picker {
    /// With `capture`, a phone opens its camera; without it, the album.
    fn open(self, camera: bool) {
        if let Some(input) = self.0.get_untracked() {
            let _ =
                if camera { input.set_attribute("capture", "environment") } else { input.remove_attribute("capture") };
            input.click();
        }
    }
}

/// The one input, which every page shares.
#[component]
pub fn PhotoInput() -> impl IntoView {
    let (Picker(input), scanning) = (expect_context(), expect_context::<Scanning>());
    let chosen = move |_| {
        let Some(input) = input.get_untracked() else { return };
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            scanning.start(Source::File(file));
        }
        // Or choosing the same file again would be no change.
        input.set_value("");
    };
    view! { <input type="file" accept="image/*,.heic" hidden node_ref=input on:change=chosen /> }
}

#[component]
pub fn PhotoButtons(#[prop(optional)] again: bool) -> impl IntoView {
    let picker: Picker = expect_context();
    view! {
        <div class="buttons">
            <button class="button primary" data-action="camera" disabled=!crate::has_simd() on:click=move |_| picker.open(true)>
                <Icon path=icon::CAMERA />
                {if again { t("再拍一张", "New photo") } else { t("拍摄卡片", "Take a photo") }}
            </button>
            <button class="button" data-action="album" disabled=!crate::has_simd() on:click=move |_| picker.open(false)>
                <Icon path=icon::ALBUM />
                {t("从相册选择", "From album")}
            </button>
        </div>
        {(!crate::has_simd()).then(|| view! { <p class="aside" data-no-simd="">{crate::labels::no_simd()}</p> })}
    }
}
