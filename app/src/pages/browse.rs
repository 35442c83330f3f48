use docent_catalogue::catalogue::Catalogue;
use docent_shared::record::{Kind, Record};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::language::{t, wording};
use crate::parts::loading::loaded;
use crate::parts::records;
use crate::place::kept;
use crate::regions::Regions;
use crate::route::Route;
use crate::site::site;

const PAGE: usize = 60;

/// An empty text allows all.
#[derive(Clone, Copy)]
struct Filter {
    query: RwSignal<String>,
    kind: RwSignal<String>,
    category: RwSignal<String>,
    region: RwSignal<String>,
}

#[component]
pub fn BrowsePage() -> impl IntoView {
    let filter =
        Filter { query: kept("query"), kind: kept("kind"), category: kept("category"), region: kept("region") };
    // On a slow link the first records are listed before all can be searched.
    let opening = RwSignal::new(None);
    let load = move || async move {
        let catalogue = site().catalogue_opening(Some(&|first| _ = opening.try_set(Some(first)))).await;
        // A search that was typed meanwhile would else be prepared in the task that draws the menus.
        if let Ok(catalogue) = catalogue
            && filter.query.try_get_untracked().is_some_and(|query| !query.is_empty())
        {
            prepare(catalogue).await;
        }
        opening.try_set(None);
        catalogue
    };
    let first_records = move || {
        let is_whole =
            [filter.query, filter.kind, filter.category, filter.region].iter().all(|own| own.read().is_empty());
        let catalogue = opening.get().filter(|_| is_whole)?;
        Some(records::list(&catalogue.records().iter().take(PAGE).collect::<Vec<_>>(), catalogue))
    };
    view! {
        <div class="page">
            <h1>{t("浏览展览", "Browse the exhibition")}</h1>
            <input
                class="search"
                type="search"
                maxlength="100"
                aria-label=t("搜索", "Search")
                placeholder=t("搜索姓名、项目、地区、拼音或编号", "Name, craft, place, pinyin or number")
                bind:value=filter.query
            />
            {loaded(load, move |catalogue| results(catalogue, filter).into_any())}
            {first_records}
        </div>
    }
}

/// For searching, in a task of its own.
async fn prepare(catalogue: &Catalogue) {
    site().store.pause().await;
    catalogue.searchable();
    site().store.pause().await;
}

/// A menu of the distinct `values`, in their `order`.
fn menu(
    name: &'static str,
    all: &'static str,
    chosen: RwSignal<String>,
    values: &mut dyn Iterator<Item = &'static str>,
    order: &dyn Fn(&str) -> usize,
) -> AnyView {
    let mut distinct: Vec<&str> = Vec::new();
    for value in values {
        if distinct.len() < 200 && !distinct.contains(&value) {
            distinct.insert(distinct.partition_point(|other| order(other) <= order(value)), value);
        }
    }
    let option = |value: &'static str| {
        view! { <option value=value prop:selected=move || *chosen.read() == value>{if value.is_empty() { all } else { wording().text(value) }}</option> }
    };
    let choose = move |event: leptos::ev::Event| chosen.set(event_target_value(&event));
    let is_worth_showing = distinct.len() > 1;
    let options = [""].into_iter().chain(distinct).map(option).collect_view();
    is_worth_showing
        .then(|| view! { <select name=name aria-label=wording().caption(name) on:change=choose>{options}</select> })
        .into_any()
}

fn results(catalogue: &'static Catalogue, Filter { query, kind, category, region }: Filter) -> impl IntoView {
    let category_of = move |record: &'static Record| {
        record.get("category").or_else(|| catalogue.get(&record.project()?)?.get("category"))
    };
    let (all, regions) = (catalogue.records(), Regions::of(catalogue.records()));
    let menus = [
        menu("category", t("全部类别", "All categories"), category, &mut all.iter().filter_map(category_of), &|_| 0),
        menu(
            "region",
            t("全部地区", "All regions"),
            region,
            &mut all.iter().flat_map(|record| regions.holding(record)),
            &|value| regions.order(value),
        ),
    ];
    // Preparing the search is a long task, and a key that comes first must not add the drawing of its results to it.
    let is_prepared = RwSignal::new(!query.read_untracked().is_empty());
    spawn_local(async move {
        prepare(catalogue).await;
        is_prepared.try_set(true);
    });
    let query = Memo::new(move |_| if is_prepared.get() { query.get() } else { String::new() });
    // Pinyin and English are in the phrasebook, which a Chinese page fetches only for them.
    let has_phrasebook = RwSignal::new(site().phrasebook_at_hand().is_some());
    let lacks_phrasebook =
        Memo::new(move |_| !has_phrasebook.get() && query.read().contains(|c: char| c.is_ascii_alphabetic()));
    let phrasebook = move || {
        let load = move || async move { site().phrasebook().await.map(|_| _ = has_phrasebook.try_set(true)) };
        lacks_phrasebook.get().then(|| loaded(load, |()| ().into_any()))
    };
    let search = move |_: Option<&Vec<&'static Record>>| {
        has_phrasebook.track();
        catalogue.search(&query.read(), wording().phrasebook)
    };
    let matching = Memo::new_with_compare(search, |_, _| true);
    let fitting = move |_: Option<&Vec<&'static Record>>| {
        let (category, region, mut found) = (category.read(), region.read(), matching.get());
        found.retain(|record| category.is_empty() || category_of(record) == Some(&category));
        found.retain(|record| region.is_empty() || regions.holding(record).any(|own| own == *region));
        found
    };
    let found = Memo::new_with_compare(fitting, |_, _| true);
    let of_kind = move |kind: &str| -> Vec<&'static Record> {
        found.read().iter().copied().filter(|record| record.id.0.starts_with(kind)).collect()
    };
    let rows = kept("rows");
    let shown = move || rows.read().parse().unwrap_or(PAGE);
    Effect::new(move |before: Option<[String; 4]>| {
        let now = [query.get(), kind.get(), category.get(), region.get()];
        if before.is_some_and(|before| before != now) && !rows.read_untracked().is_empty() {
            rows.set(String::new());
        }
        now
    });

    let chip = move |choice: Option<Kind>| {
        let prefix = choice.map_or("", Kind::prefix);
        view! {
            <button class="chip" aria-pressed=move || (*kind.read() == prefix).to_string() on:click=move |_| kind.set(prefix.into())>
                {choice.map_or(t("全部", "All"), |kind| wording().kind(kind))}
                <small>{move || of_kind(prefix).len()}</small>
            </button>
        }
    };
    let kinds = Kind::ALL.into_iter().filter(|&kind| catalogue.of_kind(kind).next().is_some()).map(Some);
    let list = move || {
        let all = of_kind(&kind.read());
        let hidden = if query.read().trim().is_empty() { 0 } else { matching.read().len() - all.len() };
        let unfilter = move |_| [kind, category, region].iter().for_each(|choice| choice.set(String::new()));
        let more = move |_| rows.set((shown() + PAGE).to_string());
        view! {
            {(hidden > 0).then(|| view! {
                <p class="hidden-matches" role="status">
                    {t(format!("另有 {hidden} 条符合搜索，但被筛选隐藏了。"), format!("Matches that your filters hide: {hidden}. "))}
                    <button class="chip" data-action="unfilter" on:click=unfilter>{t("取消筛选", "Show them")}</button>
                </p>
            })}
            {records::list(&all[..shown().min(all.len())], catalogue)}
            {(all.is_empty() && hidden == 0 && !lacks_phrasebook.get()).then(|| view! { <p class="empty" role="status">{t("没有找到。试试少输几个字。", "Nothing found. Try fewer words.")}</p> })}
            {(all.len() > shown()).then(|| view! { <button class="button more" on:click=more>{t("显示更多", "Show more")}</button> })}
        }
    };
    view! {
        <div class="menus">{Vec::from(menus)}</div>
        <div class="chips">
            {[None].into_iter().chain(kinds).map(chip).collect_view()}
            <a class="chip" href=Route::Saved.href()>{t("我的收藏", "Saved")}</a>
        </div>
        {phrasebook}
        {list}
    }
}
