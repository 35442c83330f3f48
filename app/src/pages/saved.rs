use docent_catalogue::catalogue::Catalogue;
use leptos::prelude::*;

use crate::language::t;
use crate::parts::loading::loaded;
use crate::parts::records;
use crate::saved::Saved;
use crate::site::site;

#[component]
pub fn SavedPage() -> impl IntoView {
    let Saved(ids) = expect_context();
    let list = move |catalogue: &'static Catalogue| {
        let saved: Vec<_> = ids.read().iter().filter_map(|id| catalogue.get(id)).collect();
        if saved.is_empty() {
            return view! { <p class="empty">{t("还没有收藏。在任何一条记录上点“收藏”即可。", "Nothing yet. Tap “Save” on any record.")}</p> }.into_any();
        }
        records::list(&saved, catalogue).into_any()
    };
    view! {
        <div class="page">
            <h1>{t("我的收藏", "Saved records")}</h1>
            <p class="lead">{t("只存在这台设备上。", "They are kept on this device only.")}</p>
            {loaded(|| site().catalogue(), list)}
        </div>
    }
}
