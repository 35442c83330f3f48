use docent_engine::catalogue::Catalogue;
use docent_shared::record::{Kind, Record};
use leptos::prelude::*;

use crate::labels;
use crate::language::t;
use crate::parts::loading::loaded;
use crate::parts::records;
use crate::site::site;

const PAGE: usize = 60;

/// It outlives the page, so that going back from a record finds the same list.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    query: RwSignal<String>,
    kind: RwSignal<Option<Kind>>,
}

#[component]
pub fn BrowsePage() -> impl IntoView {
    let filter: Filter = expect_context();
    view! {
        <div class="page">
            <h1>{t("浏览展览", "Browse the exhibition")}</h1>
            <input
                class="search"
                type="search"
                maxlength="100"
                aria-label=t("搜索", "Search")
                placeholder=t("搜索姓名、项目、地区或编号", "Search by name, craft, place or number")
                bind:value=filter.query
            />
            {loaded(|| site().catalogue(), move |catalogue| results(catalogue, filter).into_any())}
        </div>
    }
}

fn results(catalogue: &'static Catalogue, Filter { query, kind }: Filter) -> impl IntoView {
    let found = Memo::new_with_compare(move |_| catalogue.search(&query.read()), |_, _| true);
    let of_kind = move |kind: Option<Kind>| -> Vec<&'static Record> {
        found.read().iter().copied().filter(|record| kind.is_none_or(|kind| record.is(kind))).collect()
    };
    let shown = RwSignal::new(PAGE);
    Effect::new(move || {
        found.track();
        shown.set(PAGE);
    });

    let chip = move |choice: Option<Kind>| {
        view! {
            <button class="chip" aria-pressed=move || (kind.get() == choice).to_string() on:click=move |_| kind.set(choice)>
                {choice.map_or(t("全部", "All"), labels::kind)}
                <small>{move || of_kind(choice).len()}</small>
            </button>
        }
    };
    let kinds = Kind::ALL.into_iter().filter(|&kind| catalogue.of_kind(kind).next().is_some()).map(Some);
    let list = move || {
        let all = of_kind(kind.get());
        let more = move |_| *shown.write() += PAGE;
        view! {
            {records::list(&all[..shown.get().min(all.len())], catalogue)}
            {all.is_empty().then(|| view! { <p class="empty" role="status">{t("没有找到。试试少输几个字。", "Nothing found. Try fewer words.")}</p> })}
            {(all.len() > shown.get()).then(|| view! { <button class="button more" on:click=more>{t("显示更多", "Show more")}</button> })}
        }
    };
    view! {
        <div class="chips">{[None].into_iter().chain(kinds).map(chip).collect_view()}</div>
        {list}
    }
}
