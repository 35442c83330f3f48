//! A graph to wander through, by touch, mouse or keyboard, and the same as a list.

use docent_answer::costume::graph::Graph;
use docent_answer::costume::layout::{Layout, Link, Node};
use docent_shared::costume::{Entity, word};
use docent_shared::ontology::Relation;
use leptos::ev::{PointerEvent, WheelEvent};
use leptos::prelude::*;

use super::entity;
use crate::language::{self, t};

const ZOOM: [f32; 2] = [0.3, 2.5];
/// A pointer that has moved further than this many pixels is dragging, and not tapping.
const SLIP: f32 = 8.0;
const LABEL_CHARACTERS: [usize; 2] = [6, 14];

/// Where the graph's origin is, in pixels from the middle, and its scale.
#[derive(Clone, Copy)]
struct View {
    at: [f32; 2],
    zoom: f32,
}

/// The pointers that are down, and how far they have moved.
#[derive(Default)]
struct Gesture {
    pointers: Vec<(i32, [f32; 2])>,
    moved: f32,
}

impl View {
    fn scale(&mut self, factor: f32) {
        let zoom = (self.zoom * factor).clamp(ZOOM[0], ZOOM[1]);
        (self.at, self.zoom) = (self.at.map(|own| own * zoom / self.zoom), zoom);
    }
}

fn distance([a, b]: [f32; 2], [c, d]: [f32; 2]) -> f32 {
    ((a - c) * (a - c) + (b - d) * (b - d)).sqrt()
}

fn position(event: &PointerEvent) -> [f32; 2] {
    [event.client_x() as f32, event.client_y() as f32]
}

impl Gesture {
    /// One pointer pans, and two also zoom.
    fn follow(&mut self, event: &PointerEvent, view: &mut View) {
        let Some(own) = self.pointers.iter().position(|(id, _)| *id == event.pointer_id()) else { return };
        let (now, count) = (position(event), self.pointers.len() as f32);
        let before = std::mem::replace(&mut self.pointers[own].1, now);
        self.moved += distance(before, now);
        view.at = [0, 1].map(|axis| view.at[axis] + (now[axis] - before[axis]) / count);
        if let [_, _] = self.pointers[..] {
            let other = self.pointers[1 - own].1;
            view.scale(distance(now, other).max(1.0) / distance(before, other).max(1.0));
        }
    }
}

fn relation(name: &'static str) -> &'static str {
    Relation::named(name).map_or(name, |relation| t(relation.name, relation.english))
}

/// Whole pixels, which also keeps the formatting of floats out of the page's code.
fn moved([x, y]: [f32; 2]) -> String {
    format!("translate({} {})", x as i32, y as i32)
}

#[component]
pub fn Explorer(graph: &'static Graph, entity: &'static Entity) -> impl IntoView {
    let (layout, chosen) = (RwSignal::new(Layout::around(graph, &entity.name)), RwSignal::new(0));
    let (view, gesture) = (RwSignal::new(View { at: [0.0; 2], zoom: 1.0 }), StoredValue::new(Gesture::default()));
    let entity_at = move |node: usize| graph.entity(layout.read_untracked().nodes[node].name).unwrap_or(entity);
    let expand = move |node: usize| {
        layout.write().expand(graph, node);
        chosen.set(node);
    };
    let lift = move |event: PointerEvent| gesture.write_value().pointers.retain(|(id, _)| *id != event.pointer_id());
    let press = move |event: PointerEvent| {
        let mut gesture = gesture.write_value();
        gesture.moved *= f32::from(!gesture.pointers.is_empty());
        gesture.pointers.push((event.pointer_id(), position(&event)));
    };
    // A plain wheel scrolls the page. A touchpad's pinch comes as a wheel with Ctrl.
    let wheel = move |event: WheelEvent| {
        if event.ctrl_key() {
            event.prevent_default();
            view.write().scale(if event.delta_y() < 0.0 { 1.1 } else { 0.9 });
        }
    };

    let link = move |Link { ends, relation: name }: Link<'static>| {
        let [head, tail] = ends.map(|end| layout.read_untracked().nodes[end].at);
        let (path, between) = (
            format!("M{} {}L{} {}", head[0] as i32, head[1] as i32, tail[0] as i32, tail[1] as i32),
            [0, 1].map(|axis| (head[axis] + tail[axis]) / 2.0),
        );
        view! { <g class="link" class:own=move || ends.contains(&chosen.get())><path d=path /><text transform=moved(between)>{relation(name)}</text></g> }
    };
    let node = move |(place, Node { at, .. }): (usize, Node<'static>)| {
        let (own, most) = (entity_at(place), t(LABEL_CHARACTERS[0], LABEL_CHARACTERS[1]));
        let name = word(language::called(own));
        let label: String = name
            .chars()
            .take(most - usize::from(name.chars().count() > most))
            .chain((name.chars().count() > most).then_some('…'))
            .collect();
        let tap = move |_| {
            if gesture.read_value().moved < SLIP {
                expand(place);
                view.update(|view| view.at = at.map(|own| -own * view.zoom));
            }
        };
        view! {
            <g class="node" class:thing=own.class.is_thing() class:chosen=move || chosen.get() == place data-node=own.name.as_str() transform=moved(at) on:click=tap>
                <rect x="-45" y="-17" width="90" height="34" rx="17" />
                <text font-size=t("14", "11")>{label}</text>
            </g>
        }
    };
    let row = move |Link { ends, relation: name }: Link<'static>| {
        let further = move |end: usize| {
            let is_open = move || layout.read().hidden(graph, end).is_empty();
            let label = format!("{}{}", t("展开", "Expand "), language::called(entity_at(end)));
            view! { {entity::link(entity_at(end))}<button class="expand" aria-label=label aria-disabled=move || is_open().to_string() on:click=move |_| expand(end)>"+"</button> }
        };
        view! { <li>{further(ends[0])}<span class="scope">{relation(name)}</span>{further(ends[1])}</li> }
    };
    let zoom = move |sign: &'static str, label: &'static str, factor: f32| view! { <button class="button" aria-label=label on:click=move |_| view.write().scale(factor)>{sign}</button> };
    let links = move || layout.read().links.clone();
    view! {
        <section class="explorer">
            <h2>{t("关系图", "Connections")}</h2>
            <div class="canvas">
                <svg
                    aria-hidden="true"
                    on:pointerdown=press
                    on:pointermove=move |event| gesture.write_value().follow(&event, &mut view.write())
                    on:pointerup=lift
                    on:pointercancel=lift
                    on:pointerleave=lift
                    on:wheel=wheel
                >
                    <svg x="50%" y="50%">
                        <g data-view="" transform=move || format!("{} scale({}e-3)", moved(view.get().at), (1000.0 * view.get().zoom) as u32)>
                            <g><For each=links key=|link| link.ends children=link /></g>
                            <g><For each=move || layout.read().nodes.clone().into_iter().enumerate() key=|(place, _)| *place children=node /></g>
                        </g>
                    </svg>
                </svg>
                <div class="zoom">{zoom("+", t("放大", "Zoom in"), 1.3)}{zoom("−", t("缩小", "Zoom out"), 0.77)}</div>
            </div>
            <p class="note">
                {t("拖动、双指缩放，点一下展开。当前：", "Drag, pinch, and tap to expand. Chosen: ")}
                {move || entity::link(entity_at(chosen.get()))}
            </p>
            <details>
                <summary>{t("以列表查看", "View as a list")}</summary>
                <ul aria-live="polite"><For each=links key=|link| link.ends children=row /></ul>
            </details>
        </section>
    }
}
