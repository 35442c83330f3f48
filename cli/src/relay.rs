use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use docent_answer::costume::graph::Graph;
use docent_kb::{cache, t};
use docent_relay::{Neo4j, Relay, Settings, server};
use docent_shared::record::Record;
use docent_shared::site::{MANIFEST, content_hash};

/// Between two looks at the site's manifest.
const PAUSE: Duration = Duration::from_secs(1);
/// In tokens. A tenth of a small budget would not pay for one request.
const LEAST_SHARE: u64 = 10_000;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long)]
    site: PathBuf,
    /// An OpenAI-compatible server, such as http://localhost:11434/v1. Its key goes in DOCENT_LLM_KEY
    #[arg(long, env = "DOCENT_LLM_URL", value_name = "URL", requires = "model", required_unless_present_any = ["neo4j", "questions"])]
    llm: Option<String>,
    #[arg(long, env = "DOCENT_LLM_MODEL")]
    model: Option<String>,
    /// Leave the model room to think from the first request on, for a server that doesn't mark its thinking
    #[arg(long)]
    thinks: bool,
    /// A Neo4j server, such as http://localhost:7474. Its login goes in DOCENT_NEO4J_USER and DOCENT_NEO4J_PASSWORD
    #[arg(long, env = "DOCENT_NEO4J_URL", value_name = "URL")]
    neo4j: Option<String>,
    #[arg(long, value_name = "NAME", default_value = "neo4j")]
    database: String,
    /// The origin of a page that may call, such as https://guide.example.org; may be repeated
    #[arg(long = "origin", value_name = "ORIGIN")]
    origins: Vec<String>,
    #[arg(long, value_name = "N", default_value_t = 8787)]
    port: u16,
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Worked examples in the prompt
    #[arg(long, value_name = "0-3", default_value_t = 2, value_parser = clap::value_parser!(u8).range(0..=3))]
    examples: u8,
    /// For each client. A hall's visitors may share one address
    #[arg(long, value_name = "N", default_value_t = 60)]
    requests_per_minute: u32,
    #[arg(long, value_name = "N", default_value_t = 2_000_000)]
    tokens_per_day: u64,
    /// The most of a day's tokens that one address may spend; without it, a tenth
    #[arg(long, value_name = "N")]
    tokens_per_address: Option<u64>,
    /// Where the day's spending is kept over a restart; without it, in the user's cache folder
    #[arg(long, value_name = "FILE")]
    ledger: Option<PathBuf>,
    /// Keep the questions that visitors send in this file. With DOCENT_QUESTIONS_TOKEN, they can be read remotely
    #[arg(long, value_name = "FILE")]
    questions: Option<PathBuf>,
    /// Open at once
    #[arg(long, value_name = "N", default_value_t = 256)]
    streams: usize,
    /// The longest that the LLM may be silent
    #[arg(long, value_name = "SECONDS", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    timeout: u16,
    /// Take the client's address from X-Forwarded-For
    #[arg(long)]
    behind_proxy: bool,
}

pub async fn run(options: Options) -> anyhow::Result<()> {
    if options.origins.is_empty() {
        eprintln!("warning: with no --origin, no page can call this relay");
    }
    let settings = settings(&options);
    // Secrets are no flags, which other users of the machine could see.
    let user = std::env::var("DOCENT_NEO4J_USER").unwrap_or("neo4j".into());
    let login = std::env::var("DOCENT_NEO4J_PASSWORD").ok().map(|password| (user, password));
    let neo4j = match &options.neo4j {
        Some(address) => Some(Neo4j::new(address, &options.database, login, settings.timeout)?),
        None => None,
    };
    let relay = Arc::new(Relay::new(settings, [])?.with_neo4j(neo4j));
    let loaded = manifest(&options.site);
    load(&relay, &options.site).await?;
    if options.llm.is_some() {
        keep_ledger(&relay, &options)?;
    }
    let inbox = match &options.questions {
        Some(file) => Some(crate::serve::inbox(file, &[options.site.as_path()], options.behind_proxy)?),
        None => None,
    };

    let Options { host, port, site, .. } = options;
    let listener = TcpListener::bind((host, port))
        .with_context(|| t!("无法使用 {host} 的端口 {port}", "could not listen on {host}, port {port}"))?;
    let follower = relay.clone();
    std::thread::spawn(move || follow(&follower, &site, loaded));
    println!("http://{}/", listener.local_addr()?);
    Ok(server::run(listener, relay.router(inbox)).await?)
}

fn settings(options: &Options) -> Settings {
    Settings {
        origins: options.origins.clone(),
        examples: options.examples.into(),
        requests_per_minute: options.requests_per_minute,
        tokens_per_day: options.tokens_per_day,
        tokens_per_address: options.tokens_per_address.unwrap_or((options.tokens_per_day / 10).max(LEAST_SHARE)),
        thinks: options.thinks,
        streams: options.streams,
        timeout: Duration::from_secs(options.timeout.into()),
        behind_proxy: options.behind_proxy,
        ..Settings::direct(options.llm.as_deref().unwrap_or_default(), options.model.as_deref().unwrap_or_default())
    }
}

/// A service's user may have no cache folder, which is worth a warning. A file that was asked for must work.
fn keep_ledger(relay: &Relay, options: &Options) -> anyhow::Result<()> {
    let keep = |file: &Path| {
        let shown = file.display();
        relay
            .keep_ledger(file)
            .with_context(|| t!("无法在 {shown} 记录当天的用量", "could not keep the day's spending in {shown}"))
    };
    if let Some(file) = &options.ledger {
        return keep(file);
    }
    let identity = format!("{} {}", std::path::absolute(&options.site)?.display(), options.port);
    let folder = cache::variable("DOCENT_CACHE").unwrap_or_else(cache::user_folder).join("relays");
    if let Err(error) = keep(&folder.join(format!("{}.json", content_hash(identity.as_bytes())))) {
        eprintln!(
            "{}",
            t!(
                "警告：{error:#}。重启后用量会清零；请用 --ledger 指定一个文件。",
                "warning: {error:#}. A restart will reset the budget; name a file with --ledger."
            )
        );
    }
    Ok(())
}

/// It names every other file of a site by its hash, so it changes whenever any does.
fn manifest(site: &Path) -> Option<Vec<u8>> {
    std::fs::read(site.join(MANIFEST)).ok()
}

async fn load(relay: &Relay, site: &Path) -> anyhow::Result<()> {
    let site = docent_kb::folder::open(site)?;
    let graph = site.graph().await?.map(|graph| Graph::new(graph.costume.clone()));
    let summaries: Vec<&Record> = site.catalogue().await?.records().iter().collect();
    let records: Vec<Record> = site.whole(&summaries).await?.into_iter().cloned().collect();
    relay.replace_site(records, graph);
    Ok(())
}

/// Loads the site whenever its manifest is no longer the `loaded` one. A site that is still being copied fails to
/// load, so it is tried again, and the failure is told once.
fn follow(relay: &Relay, site: &Path, mut loaded: Option<Vec<u8>>) {
    let mut has_warned = false;
    loop {
        std::thread::sleep(PAUSE);
        let current = manifest(site);
        if current == loaded {
            continue;
        }
        match pollster::block_on(load(relay, site)) {
            Ok(()) => {
                loaded = current;
                has_warned = false;
                eprintln!("{}", t!("已载入更新后的网站。", "Loaded the rebuilt site."));
            }
            Err(error) if !has_warned => {
                has_warned = true;
                eprintln!(
                    "{}",
                    t!("{error:#}\n暂时沿用原来的网站。", "{error:#}\nThe earlier site stays in use for now.")
                );
            }
            Err(_) => {}
        }
    }
}
