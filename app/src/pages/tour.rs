//! The tour: all its stops on the floor plan, and each stop's own page.

use docent_shared::hall::Stop;
use leptos::prelude::*;

use crate::language::{self, t};
use crate::parts::hall::{thumbnail, tour_button};
use crate::parts::plan::{self, Marker};
use crate::parts::record::WholeRecord;
use crate::parts::records::NoSuchRecord;
use crate::route::Route;
use crate::saved;
use crate::site::site;

fn marker(number: usize, stop: &'static Stop, href: Option<String>) -> Option<Marker> {
    Some(Marker { at: stop.at?, label: (number + 1).to_string(), name: language::of(&stop.entry.name), href })
}

pub fn overview() -> AnyView {
    let (hall, last) = (&site().manifest.hall, saved::last_stop());
    if hall.tour.is_empty() {
        return NoSuchRecord().into_any();
    }
    super::set_title(Some(t("导览路线", "The tour")));
    let row = |(number, stop): (usize, &'static Stop)| {
        view! {
            <li>
                <a href=Route::Stop(number).href() aria-current=(last == Some(number)).then_some("step")>
                    <span class="pin">{number + 1}</span>
                    {thumbnail(&stop.entry.id, &stop.entry.name.zh, &stop.entry.thumbnail)}
                    <span><strong>{language::of(&stop.entry.name)}</strong><small>{language::of(&stop.place)}</small></span>
                </a>
            </li>
        }
    };
    let stops = || hall.tour.iter().enumerate();
    let markers = stops().filter_map(|(number, stop)| marker(number, stop, Some(Route::Stop(number).href())));
    let route = hall
        .route
        .clone()
        .map(|id| view! { <a class="button" href=Route::Record(id).href()>{t("路线说明", "About the route")}</a> });
    view! {
        <div class="page narrow tour">
            <h1>{t("导览路线", "The tour")}</h1>
            <div class="buttons">{tour_button()}{route}</div>
            {plan::with(markers.collect())}
            <ol class="records">{stops().map(row).collect_view()}</ol>
        </div>
    }
    .into_any()
}

pub fn stop(number: usize) -> AnyView {
    let tour = &site().manifest.hall.tour;
    let Some(stop) = tour.get(number) else { return NoSuchRecord().into_any() };
    saved::reach_stop(Some(&stop.entry.id));
    let way = move || {
        let before = number.checked_sub(1).map(|before| {
            view! { <a class="button before" data-action="previous-stop" href=Route::Stop(before).href()>{t("上一站", "Back")}</a> }
        });
        let after = match tour.get(number + 1) {
            Some(next) => {
                let label = format!("{}{}", t("下一站：", "Next: "), language::of(&next.entry.name));
                view! { <a class="button primary after" data-action="next-stop" href=Route::Stop(number + 1).href()>{label}</a> }.into_any()
            }
            None => view! {
                <a class="button primary" data-action="end-tour" href=Route::Home.href() on:click=|_| saved::reach_stop(None)>{t("结束导览", "End the tour")}</a>
            }
            .into_any(),
        };
        let plan = plan::with(Vec::from_iter(marker(number, stop, None)));
        view! { <div class="buttons onwards">{before}{after}</div> {plan} }.into_any()
    };
    let (count, place) = (tour.len(), language::of(&stop.place));
    view! {
        <div class="page" data-stop=number + 1>
            <p class="stop">
                <a href=Route::Tour.href()>{t(format!("第 {} 站，共 {count} 站", number + 1), format!("Stop {} of {count}", number + 1))}</a>
                <span>{place}</span>
            </p>
            <WholeRecord id=stop.entry.id.clone() way=Callback::new(move |()| way()) />
        </div>
    }
    .into_any()
}
