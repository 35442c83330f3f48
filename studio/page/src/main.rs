//! Docent Studio's page. It decides nothing: it shows what the server reads in the folder, and sends it commands.

mod controls;
mod frame;
mod intake;
mod language;
mod ruling;
mod screens;
mod server;
mod studio;

use docent_shared::studio::Status;
use leptos::task::spawn_local;

use crate::studio::Studio;

fn main() {
    leptos::mount::mount_to_body(|| {
        let studio = Studio::new();
        spawn_local(async move {
            if let Ok(status) = server::get::<Status>("status").await {
                language::set(status.is_chinese);
            }
            studio.follow().await;
        });
        intake::listen(studio);
        frame::frame(studio)
    });
}
