use docent_shared::record::RecordId;
use leptos::prelude::*;

use crate::parts::records::WholeRecord;

#[component]
pub fn RecordPage(id: RecordId) -> impl IntoView {
    view! {
        <div class="page">
            <WholeRecord id titled=true />
        </div>
    }
}
