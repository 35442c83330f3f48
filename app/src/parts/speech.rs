//! Reads a text aloud, where the device has a voice for it. It takes only a voice that the browser calls local,
//! though Chromium on Android calls every voice so.

use docent_browser::property;
use docent_catalogue::wording::is_chinese;
use leptos::prelude::*;
use wasm_bindgen::prelude::{Closure, JsCast};
use web_sys::{SpeechSynthesis, SpeechSynthesisUtterance, SpeechSynthesisVoice};

use crate::language::t;

/// Changes when the browser has found more voices, which it does some time after the start.
#[derive(Clone, Copy)]
pub struct Voices(RwSignal<()>);

fn synthesis() -> Option<SpeechSynthesis> {
    property(&window(), "speechSynthesis").map(JsCast::unchecked_into)
}

impl Voices {
    pub fn watched() -> Self {
        let changed = RwSignal::new(());
        if let Some(synthesis) = synthesis() {
            synthesis.set_onvoiceschanged(Some(
                Closure::<dyn Fn()>::new(move || changed.set(())).into_js_value().unchecked_ref(),
            ));
        }
        Self(changed)
    }
}

fn voice(text: &str) -> Option<SpeechSynthesisVoice> {
    // Cantonese voices are zh-HK.
    let languages = if is_chinese(text) { ["zh-CN", "zh_CN", "cmn", "zh-TW"] } else { ["en"; 4] };
    let voices: Vec<SpeechSynthesisVoice> = synthesis()?.get_voices().iter().map(JsCast::unchecked_into).collect();
    languages
        .iter()
        .find_map(|language| voices.iter().find(|voice| voice.local_service() && voice.lang().starts_with(language)))
        .cloned()
}

fn speak(text: &str, speaking: RwSignal<bool>) -> Option<()> {
    let (synthesis, voice) = (synthesis()?, voice(text)?);
    synthesis.cancel();
    if !speaking.get_untracked() {
        let utterance = SpeechSynthesisUtterance::new_with_text(text).ok()?;
        let ended = Closure::once_into_js(move || _ = speaking.try_set(false));
        utterance.set_voice(Some(&voice));
        utterance.set_lang(&voice.lang());
        utterance.set_onend(Some(ended.unchecked_ref()));
        utterance.set_onerror(Some(ended.unchecked_ref()));
        synthesis.speak(&utterance);
    }
    speaking.update(|speaking| *speaking = !*speaking);
    Some(())
}

#[component]
pub fn ReadAloud(text: String) -> impl IntoView {
    let (Voices(changed), speaking) = (expect_context(), RwSignal::new(false));
    on_cleanup(move || {
        synthesis().filter(|_| speaking.try_get_untracked() != Some(false)).iter().for_each(SpeechSynthesis::cancel)
    });
    move || {
        changed.track();
        let text = text.clone();
        voice(&text).map(|_| {
            view! {
                <button class="chip" data-action="read-aloud" on:click=move |_| { let _ = speak(&text, speaking); }>
                    {move || if speaking.get() { t("停止朗读", "Stop reading") } else { t("朗读", "Read aloud") }}
                </button>
            }
        })
    }
}
