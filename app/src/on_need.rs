//! Pages whose code is fetched when one of them is first opened. `bundle/src/pages.rs` splits it off.

use std::cell::RefCell;
use std::rc::Rc;

use docent_browser::describe;
use docent_browser::messages::Failure;
use futures::future::try_join_all;
use futures::lock::Mutex;
use js_sys::{Object, Reflect, WebAssembly};
use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::parts::loading::loaded;
use crate::route::Route;
use crate::site::site;
use crate::{language, pages};

type Draw = fn(Route) -> AnyView;

/// Pages that are fetched together.
#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Lists,
    Records,
    Costume,
    Table,
}

thread_local! {
    static GROUPS: RefCell<Vec<(Group, Draw)>> = RefCell::default();
    /// The hashes of the modules that run. Groups share some, and starting one again would reset its data.
    static STARTED: Rc<Mutex<Vec<&'static str>>> = Rc::default();
}

/// All that only `$draw` reaches goes into the part called `$name`.
macro_rules! split_off {
    ($name:ident, $draw:path) => {{
        #[cfg(feature = "split")]
        #[wasm_split_helpers::wasm_split($name)]
        fn $name() -> Draw {
            $draw
        }
        #[cfg(not(feature = "split"))]
        async fn $name() -> Draw {
            $draw
        }
        if cfg!(feature = "split") {
            start(stringify!($name)).await?;
        }
        $name().await
    }};
}

async fn start(name: &str) -> Result<(), Failure> {
    let group = site().manifest.pages.iter().find(|group| group.name == name);
    let assets = group.map_or(&[][..], |group| &group.modules);
    let modules = try_join_all(assets.iter().map(|asset| site().store.read(asset))).await?;
    let started = STARTED.with(Rc::clone);
    let mut started = started.lock().await;
    let imports = Object::new();
    let _ = Reflect::set(&imports, &"__wasm_split".into(), &wasm_bindgen::exports());
    for (asset, module) in assets.iter().zip(modules) {
        let hash = asset.0.first().map_or("", |chunk| &chunk.hash);
        if !started.contains(&hash) {
            let starting = JsFuture::from(WebAssembly::instantiate_buffer(&module, &imports));
            starting.await.map_err(|cause| Failure::Engine(describe(cause)))?;
            started.push(hash);
        }
    }
    Ok(())
}

async fn fetch(group: Group) -> Result<Draw, Failure> {
    if let Some(draw) = at_hand(group) {
        return Ok(draw);
    }
    let draw = match group {
        Group::Lists => split_off!(lists, pages::lists),
        Group::Records => split_off!(records, pages::records),
        Group::Costume => split_off!(costume, pages::costume),
        Group::Table => split_off!(table, pages::table),
    };
    GROUPS.with_borrow_mut(|groups| groups.push((group, draw)));
    Ok(draw)
}

fn at_hand(group: Group) -> Option<Draw> {
    GROUPS.with_borrow(|groups| groups.iter().find(|(own, _)| *own == group).map(|&(_, draw)| draw))
}

pub fn page(group: Group, route: Route) -> AnyView {
    if let Some(draw) = at_hand(group).filter(|_| !language::is_unprepared()) {
        return draw(route);
    }
    let load = move || async move { futures::join!(fetch(group), language::prepare()).0 };
    loaded(load, move |draw| draw(route.clone()))
}
