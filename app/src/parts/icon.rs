use leptos::prelude::*;

pub const CAMERA: &str = "M4 8h3l2-3h6l2 3h3v11H4zM12 16.5a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7z";
pub const ALBUM: &str = "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9h.01";
pub const HALL: &str = "M3 10c4 0 7-2 9-5 2 3 5 5 9 5zM6 10v9M18 10v9M4 19h16M10 19v-5h4v5";
pub const BOOK: &str = "M12 7c-2-2-5-2-8-2v13c3 0 6 0 8 2 2-2 5-2 8-2V5c-3 0-6 0-8 2zM12 7v13";
pub const SPEECH: &str = "M4 5h16v11h-9l-4 4v-4H4zM8 9h8M8 12h5";
pub const ROBE: &str = "M9 4 3 8l2 5 3-1v8h8v-8l3 1 2-5-6-4-3 4zM12 8l-4 5";
pub const DOWNLOAD: &str = "M12 4v11M7 10l5 5 5-5M5 20h14";
pub const THUMB: &str = "M4 11h4v9H4zM8 12l4-8c2 0 2.5 1.5 2 3.5L13.5 10H20l-2 10H8";
pub const PEN: &str = "M5 19l1-4L16 5l3 3L9 18zM14 7l3 3";
pub const TICK: &str = "M5 12.5l4.5 4.5L19 7.5";

/// A line drawing on a 24-unit square.
#[component]
pub fn Icon(path: &'static str) -> impl IntoView {
    view! {
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d=path />
        </svg>
    }
}
