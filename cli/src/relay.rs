use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use docent_answer::costume::graph::Graph;
use docent_relay::{GraphStore, Neo4j, Relay, Settings};
use tokio::net::TcpListener;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long)]
    site: PathBuf,
    /// An OpenAI-compatible server, such as http://localhost:11434/v1. Its key goes in DOCENT_LLM_KEY
    #[arg(long, env = "DOCENT_LLM_URL", value_name = "URL", requires = "model", required_unless_present = "neo4j")]
    llm: Option<String>,
    #[arg(long, env = "DOCENT_LLM_MODEL")]
    model: Option<String>,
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
    let Options { host, port, origins, requests_per_minute, tokens_per_day, streams, behind_proxy, .. } = options;
    if origins.is_empty() {
        eprintln!("warning: with no --origin, no page can call this relay");
    }
    let (timeout, examples) = (Duration::from_secs(options.timeout.into()), options.examples.into());
    let direct = Settings::direct(&options.llm.unwrap_or_default(), &options.model.unwrap_or_default());
    let settings =
        Settings { origins, examples, requests_per_minute, tokens_per_day, streams, timeout, behind_proxy, ..direct };
    // Secrets are no flags, which other users of the machine could see.
    let user = std::env::var("DOCENT_NEO4J_USER").unwrap_or("neo4j".into());
    let login = std::env::var("DOCENT_NEO4J_PASSWORD").ok().map(|password| (user, password));
    let relay = {
        let site = docent_kb::folder::open(&options.site)?;
        let graph = match &options.neo4j {
            Some(address) => Some(GraphStore::Neo4j(Neo4j::new(address, &options.database, login, timeout)?)),
            None => site.graph().await?.map(|graph| GraphStore::Own(Graph::new(graph.costume.clone()).into())),
        };
        let summaries: Vec<_> = site.catalogue().await?.records().iter().collect();
        Relay::new(settings, site.whole(&summaries).await?.into_iter().cloned())?.with_graph(graph)
    };
    let listener =
        TcpListener::bind((host, port)).await.with_context(|| format!("could not listen on {host}, port {port}"))?;
    let stop = stop()?;
    println!("http://{}/", listener.local_addr()?);
    Ok(relay.serve(listener, stop).await?)
}

/// Ctrl+C, or the signal that a service manager sends.
#[cfg(unix)]
fn stop() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
