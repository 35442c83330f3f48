use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use docent_kb::cache::variable;
use docent_kb::t;
use docent_studio::{Server, Tools};

use crate::{ask, build, translate, watch};

#[derive(clap::Args)]
pub struct Options {
    /// The exhibition folder, which is made if it is missing; without it, one under Documents/Docent
    dir: Option<PathBuf>,
    /// Without it, any free port
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

/// Windows gives a double-click a console of its own. Elsewhere it is told by a desktop with no terminal.
pub fn is_double_click() -> bool {
    let has_desktop = variable("DISPLAY").or_else(|| variable("WAYLAND_DISPLAY")).is_some();
    let has_terminal = std::io::stdin().is_terminal() || std::io::stderr().is_terminal() || variable("TERM").is_some();
    std::env::args_os().len() == 1 && (cfg!(windows) || (has_desktop && !has_terminal))
}

/// A double-click's console closes with the program, before its last message can be read.
pub fn keep_console_open() {
    if is_double_click() && std::io::stdin().is_terminal() {
        eprintln!("{}", t!("按回车键关闭这个窗口。", "Press Enter to close this window."));
        let _ = std::io::stdin().read_line(&mut String::new());
    }
}

fn with_causes(error: anyhow::Error) -> String {
    format!("{error:#}")
}

fn tools() -> Tools {
    Tools {
        build: |folder, site| build::build(Some(folder), site, None).map(drop).map_err(with_causes),
        ask: |site, question| pollster::block_on(ask::answer(site, question)).map_err(with_causes),
        translate: |folder, llm, note| {
            translate::translate(folder, &llm.address, &llm.model, llm.key.as_deref(), note).map_err(with_causes)
        },
        fingerprint: |folder: &Path, site: &Path| {
            BuildHasherDefault::<DefaultHasher>::default().hash_one(watch::state(folder, site))
        },
        script: build::web("studio.js"),
        wasm: build::web("studio_bg.wasm"),
    }
}

pub async fn run(options: Options) -> anyhow::Result<()> {
    let tools = tools();
    anyhow::ensure!(
        !tools.wasm.is_empty(),
        "this binary was compiled without the Studio's page; run `make build` in Docent's source folder"
    );
    let documents = dirs::document_dir().or_else(|| Some(dirs::home_dir()?.join("Documents"))).unwrap_or_default();
    let server = Server::start(options.dir, documents.join("Docent"), options.port.unwrap_or(0), tools)
        .with_context(|| t!("无法打开工作台", "could not start the Studio"))?;
    writeln!(std::io::stdout(), "{}", server.address())?;
    eprintln!(
        "{}",
        t!(
            "Docent 工作台已启动。如果浏览器没有自动打开，请把上面的网址复制到浏览器里。\n使用期间请不要关闭这个窗口；用完后直接关闭即可。",
            "Docent Studio is running. If no browser opens, copy that address into one.\nKeep this window open while you work, and close it when you are done."
        )
    );
    if !options.no_open {
        server.open_browser();
    }
    Ok(server.run().await?)
}
