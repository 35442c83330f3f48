use std::net::{IpAddr, Ipv4Addr};
use std::path::{Component, Path, PathBuf};

use anyhow::Context;
use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::CACHE_CONTROL;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::map_request_with_state;
use docent_kb::t;
use percent_encoding::percent_decode_str;
use tokio::net::TcpListener;
use tower_http::services::ServeDir;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::build::build;
use crate::watch;

const USUAL_PORT: u16 = 8080;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long)]
    site: PathBuf,
    /// Without it, 8080, or any free port if that is taken
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// An exhibition folder to build the site from, now and whenever a file changes
    #[arg(long, value_name = "DIR")]
    watch: Option<PathBuf>,
    /// As for `docent build`
    #[arg(long, value_name = "DIR", requires = "watch")]
    models: Option<PathBuf>,
}

/// Whether an address leads to a file within the site that isn't hidden, as `.git` and `.env` are, once links are followed.
fn is_public(site: &Path, address: &str) -> anyhow::Result<bool> {
    let is_plain = |path: &Path| {
        path.components()
            .all(|part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b".")))
    };
    let asked = PathBuf::from(percent_decode_str(address.trim_start_matches('/')).decode_utf8()?.as_ref());
    if !is_plain(&asked) {
        return Ok(false);
    }
    let named = site.join(asked);
    let file = if named.is_dir() { named.join("index.html") } else { named }.canonicalize()?;
    Ok(is_plain(file.strip_prefix(site.canonicalize()?)?))
}

async fn only_public(State(site): State<PathBuf>, request: Request) -> Result<Request, StatusCode> {
    is_public(&site, request.uri().path()).unwrap_or(false).then_some(request).ok_or(StatusCode::NOT_FOUND)
}

pub async fn run(options: Options) -> anyhow::Result<()> {
    if let Some(folder) = options.watch {
        let (site, models) = (options.site.clone(), options.models);
        let built = watch::state(&folder, &site);
        eprintln!("{}", build(Some(&folder), &site, models.as_deref())?);
        std::thread::spawn(move || {
            watch::watch(&folder, &site, built, || build(Some(&folder), &site, models.as_deref()))
        });
    }
    docent_kb::folder::open(&options.site)?;
    let revalidate = SetResponseHeaderLayer::overriding(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    let guard = map_request_with_state(options.site.clone(), only_public);
    let router = Router::new().fallback_service(ServeDir::new(&options.site)).layer(guard).layer(revalidate);
    let port = options.port.unwrap_or(USUAL_PORT);
    let listener = match TcpListener::bind((options.host, port)).await {
        Err(_) if options.port.is_none() => TcpListener::bind((options.host, 0)).await,
        bound => bound,
    };
    let listener = listener
        .with_context(|| t!("无法使用 {} 的端口 {port}", "could not listen on {}, port {port}", options.host))?;
    println!("http://{}/", listener.local_addr()?);
    let elsewhere = if options.host.is_unspecified() {
        t!("，并把其中的 0 换成本机的地址", ", with this machine's own address in the place of the zeros")
    } else {
        String::new()
    };
    eprintln!(
        "{}",
        t!(
            "请用浏览器打开这个网址{elsewhere}。按 Ctrl+C 停止。",
            "Open that address in a browser{elsewhere}. Ctrl+C stops the server."
        )
    );
    Ok(axum::serve(listener, router).await?)
}
