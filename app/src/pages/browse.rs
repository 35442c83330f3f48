use docent_catalogue::catalogue::Catalogue;
use docent_shared::record::{Kind, Record};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::labels;
use crate::language::t;
use crate::parts::loading::loaded;
use crate::parts::records;
use crate::regions::Regions;
use crate::route::Route;
use crate::site::site;

const PAGE: usize = 60;

/// It outlives the page, so that going back from a record finds the same list. An empty text allows all.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    query: RwSignal<String>,
    kind: RwSignal<Option<Kind>>,
    category: RwSignal<String>,
    region: RwSignal<String>,
}

impl Filter {
    pub fn show(self, query: String) {
        self.query.set(query);
        self.kind.set(None);
        [self.category, self.region].iter().for_each(|choice| choice.set(String::new()));
        Route::Browse.go();
    }
}

#[component]
pub fn BrowsePage() -> impl IntoView {
    let filter: Filter = expect_context();
    // On a slow link the first records are listed before all can be searched.
    let opening = RwSignal::new(None);
    let load = move || async move {
        let catalogue = site().catalogue_opening(Some(&|first| _ = opening.try_set(Some(first)))).await;
        // A search that was typed meanwhile would else be prepared in the task that draws the menus.
        if let Ok(catalogue) = catalogue
            && !filter.query.read_untracked().is_empty()
        {
            prepare(catalogue).await;
        }
        opening.try_set(None);
        catalogue
    };
    let first_records = move || {
        let catalogue = opening.get().filter(|_| filter.query.read().is_empty())?;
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
                placeholder=t("搜索姓名、项目、地区或编号", "Search by name, craft, place or number")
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

/// A menu of the distinct `values`, each with its place in the menu and its name.
fn menu(
    name: &'static str,
    all: &'static str,
    chosen: RwSignal<String>,
    values: &mut dyn Iterator<Item = &'static str>,
    named: &dyn Fn(&'static str) -> (usize, &'static str),
) -> AnyView {
    let mut distinct: Vec<&str> = Vec::new();
    for value in values {
        distinct.extend((!distinct.contains(&value) && distinct.len() < 200).then_some(value));
    }
    let mut options = Vec::new();
    for value in distinct {
        let (place, label) = named(value);
        let option =
            view! { <option value=value selected=chosen.read_untracked() == value.to_owned()>{label}</option> };
        options.insert(options.partition_point(|(other, _)| *other <= place), (place, option));
    }
    let choose = move |event: leptos::ev::Event| chosen.set(event_target_value(&event));
    let is_worth_showing = options.len() > 1;
    let options = options.into_iter().map(|(_, option)| option).collect_view();
    is_worth_showing.then(|| view! { <select name=name aria-label=labels::caption(name) on:change=choose><option value="">{all}</option>{options}</select> }).into_any()
}

fn results(catalogue: &'static Catalogue, Filter { query, kind, category, region }: Filter) -> impl IntoView {
    let category_of = move |record: &'static Record| {
        record.get("category").or_else(|| catalogue.get(&record.project()?)?.get("category"))
    };
    let (all, regions) = (catalogue.records(), Regions::of(catalogue.records()));
    let menus = [
        menu(
            "category",
            t("全部类别", "All categories"),
            category,
            &mut all.iter().filter_map(category_of),
            &|value| (0, labels::value(value)),
        ),
        menu(
            "region",
            t("全部地区", "All regions"),
            region,
            &mut all.iter().filter_map(|record| regions.holding(record)),
            &|value| regions.name(value),
        ),
    ];
    // Preparing the search is a long task, and a key that comes first must not add the drawing of its results to it.
    let is_prepared = RwSignal::new(!query.read_untracked().is_empty());
    spawn_local(async move {
        prepare(catalogue).await;
        is_prepared.try_set(true);
    });
    let query = Memo::new(move |_| if is_prepared.get() { query.get() } else { String::new() });
    let fitting = move |_: Option<&Vec<&'static Record>>| {
        let (category, region, mut found) = (category.read(), region.read(), catalogue.search(&query.read()));
        found.retain(|record| category.is_empty() || category_of(record) == Some(&category));
        found.retain(|record| region.is_empty() || regions.holding(record) == Some(&region));
        found
    };
    let found = Memo::new_with_compare(fitting, |_, _| true);
    let of_kind = move |kind: Option<Kind>| -> Vec<&'static Record> {
        found.read().iter().copied().filter(|record| kind.is_none_or(|kind| record.is(kind))).collect()
    };
    let shown = RwSignal::new(PAGE);
    Effect::new(move |before: Option<()>| {
        found.track();
        if before.is_some() && shown.get_untracked() != PAGE {
            shown.set(PAGE);
        }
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
        <div class="menus">{Vec::from(menus)}</div>
        <div class="chips">
            {[None].into_iter().chain(kinds).map(chip).collect_view()}
            <a class="chip" href=Route::Saved.href()>{t("我的收藏", "Saved")}</a>
        </div>
        {list}
    }
}
