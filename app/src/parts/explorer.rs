//! A graph to wander through, by touch, mouse or keyboard, and the same as a list.

use docent_answer::costume::graph::Graph;
use docent_answer::costume::layout::{Layout, Link, Node};
use docent_shared::costume::{Entity, word};
use docent_shared::ontology::Relation;
use leptos::ev::{PointerEvent, WheelEvent};
use leptos::prelude::*;

use super::entity;
use super::gesture::Gesture;
use crate::language::{self, t};
use crate::place::kept;

const ZOOM: [f32; 2] = [0.3, 2.5];
/// Half the width and the height of a node's box, with a little room.
const HALF_NODE: [f32; 2] = [47.0, 19.0];
/// What the page's margins take of the window's width.
const MARGINS: f32 = 44.0;
const LABEL_CHARACTERS: [usize; 2] = [6, 14];

/// Where the graph's origin is, in pixels from the middle, and its scale.
#[derive(Clone, Copy)]
struct View {
    at: [f32; 2],
    zoom: f32,
}

fn numbers(text: RwSignal<String>) -> Vec<i32> {
    text.read_untracked().split(' ').filter_map(|number| number.parse().ok()).collect()
}

impl View {
    /// One that shows every node. The canvas is as wide as the page, and 0.6 of the window's height.
    fn whole(layout: &Layout) -> Self {
        let window = [window().inner_width(), window().inner_height()];
        let [width, height] = window.map(|length| length.ok().and_then(|length| length.as_f64()).unwrap_or(0.0) as f32);
        let room = [width - MARGINS, (0.6 * height).min(416.0)];
        let reach =
            |axis: usize| layout.nodes.iter().map(|node| node.at[axis].abs()).fold(0.0, f32::max) + HALF_NODE[axis];
        let zoom = (room[0] / reach(0)).min(room[1] / reach(1)) / 2.0;
        Self { at: [0.0; 2], zoom: zoom.clamp(ZOOM[0], 1.0) }
    }

    fn scale(&mut self, factor: f32) {
        let zoom = (self.zoom * factor).clamp(ZOOM[0], ZOOM[1]);
        (self.at, self.zoom) = (self.at.map(|own| own * zoom / self.zoom), zoom);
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
    // The nodes that the visitor has expanded, in order, which lays the graph out the same again after Back.
    let (expanded, looked_at) = (kept("expanded"), kept("view"));
    let (mut opened, mut last) = (Layout::around(graph, &entity.name), 0);
    for node in numbers(expanded).into_iter().map(|node| node as usize) {
        if node < opened.nodes.len() {
            opened.expand(graph, node);
            last = node;
        }
    }
    let view = RwSignal::new(match numbers(looked_at)[..] {
        [x, y, zoom] => View { at: [x as f32, y as f32], zoom: zoom as f32 / 1000.0 },
        _ => View::whole(&opened),
    });
    Effect::new(move || {
        let View { at: [x, y], zoom } = view.get();
        looked_at.set(format!("{} {} {}", x as i32, y as i32, (1000.0 * zoom) as i32));
    });
    let (layout, chosen, gesture) = (RwSignal::new(opened), RwSignal::new(last), StoredValue::new(Gesture::default()));
    let entity_at = move |node: usize| graph.entity(layout.read_untracked().nodes[node].name).unwrap_or(entity);
    let expand = move |node: usize| {
        layout.write().expand(graph, node);
        chosen.set(node);
        expanded.write().push_str(&format!("{node} "));
    };
    let lift = move |event: PointerEvent| gesture.write_value().lift(&event);
    let follow = move |event: PointerEvent| {
        let Some(step) = gesture.write_value().follow(&event) else { return };
        view.update(|view| {
            view.at = [0, 1].map(|axis| view.at[axis] + step.shift[axis]);
            view.scale(step.factor);
        });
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
        // The arrow ends at the edge of the tail's box, which would else cover it.
        let along = [0, 1].map(|axis| tail[axis] - head[axis]);
        let inside = (HALF_NODE[0] / along[0].abs()).min(HALF_NODE[1] / along[1].abs());
        let point = |share: f32| [0, 1].map(|axis| head[axis] + share * along[axis]);
        let ([x, y], mut between) = (point(1.0 - inside), point(0.5));
        // Little of a level link shows between its boxes, so its word stands clear of it, on the side away from the head.
        if along[0].abs() > along[1].abs() {
            between[1] += HALF_NODE[1].copysign(along[1]);
        }
        let path = format!("M{} {}L{} {}", head[0] as i32, head[1] as i32, x as i32, y as i32);
        view! { <g class="link" class:own=move || ends.contains(&chosen.get())><path d=path marker-end="url(#arrow)" /><text transform=moved(between)>{relation(name)}</text></g> }
    };
    let node = move |(place, Node { at, .. }): (usize, Node<'static>)| {
        let (own, most) = (entity_at(place), t(LABEL_CHARACTERS[0], LABEL_CHARACTERS[1]));
        let name = word(&language::called(own)).to_owned();
        let label: String = name
            .chars()
            .take(most - usize::from(name.chars().count() > most))
            .chain((name.chars().count() > most).then_some('…'))
            .collect();
        let tap = move |_| {
            if gesture.read_value().is_tap() {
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
        view! { <li>{further(ends[0])}<span class="scope">{relation(name)}" →"</span>{further(ends[1])}</li> }
    };
    let zoom = move |sign: &'static str, label: &'static str, factor: f32| view! { <button class="button" aria-label=label on:click=move |_| view.write().scale(factor)>{sign}</button> };
    let links = move || layout.read().links.clone();
    view! {
        <section class="explorer">
            <h2>{t("关系图", "Connections")}</h2>
            <div class="canvas">
                <svg
                    aria-hidden="true"
                    on:pointerdown=move |event| gesture.write_value().press(&event)
                    on:pointermove=follow
                    on:pointerup=lift
                    on:pointercancel=lift
                    on:pointerleave=lift
                    on:wheel=wheel
                >
                    <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="9" markerHeight="9" orient="auto"><path d="M0 0 8 4 0 8z" /></marker>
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
                {t("顺着箭头读。可拖动、双指缩放，点一下展开。当前：", "Read along the arrows. Drag, pinch, and tap to expand. Chosen: ")}
                {move || entity::link(entity_at(chosen.get()))}
            </p>
            <details>
                <summary>{t("以列表查看", "View as a list")}</summary>
                <ul aria-live="polite"><For each=links key=|link| link.ends children=row /></ul>
            </details>
        </section>
    }
}
