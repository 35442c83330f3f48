use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use docent_kb::t;
use docent_relay::inbox::{Inbox, MIN_TOKEN_CHARACTERS, TOKEN_VARIABLE};
use docent_relay::{files, server};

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
    /// Keep the questions that visitors send in this file. With DOCENT_QUESTIONS_TOKEN, they can be read remotely
    #[arg(long, value_name = "FILE")]
    questions: Option<PathBuf>,
}

/// An inbox that keeps its questions in `file`, outside the folders whose contents are `published`.
pub fn inbox(file: &Path, published: &[&Path], behind_proxy: bool) -> anyhow::Result<Inbox> {
    let shown = file.display();
    let unwritable = || t!("无法写入 {shown}", "could not write {shown}");
    let absolute = std::path::absolute(file).with_context(unwritable)?;
    let place = absolute.canonicalize().or_else(|_| absolute.parent().unwrap_or(&absolute).canonicalize());
    let place = place.with_context(unwritable)?;
    for folder in published.iter().filter_map(|folder| folder.canonicalize().ok()) {
        let name = folder.display();
        ensure!(
            !place.starts_with(&folder),
            t!(
                "{shown} 在 {name} 之内，观众的问题可能因此公开；请把它放在别处",
                "{shown} is inside {name}, where visitors' questions could be published; keep it elsewhere"
            )
        );
    }
    // A secret is no flag, which other users of the machine could see.
    let token = std::env::var(TOKEN_VARIABLE).ok().filter(|token| !token.is_empty());
    let is_strong = |token: &String| token.len() >= MIN_TOKEN_CHARACTERS && token.chars().all(|c| c.is_ascii_graphic());
    ensure!(
        token.as_ref().is_none_or(is_strong),
        t!(
            "{TOKEN_VARIABLE} 须有至少 {MIN_TOKEN_CHARACTERS} 个英文字母、数字或符号，且不含空格",
            "{TOKEN_VARIABLE} needs at least {MIN_TOKEN_CHARACTERS} ASCII letters, digits or signs, and no space"
        )
    );
    let inbox = Inbox { file: absolute, token, behind_proxy };
    inbox.prepare().with_context(unwritable)?;
    Ok(inbox)
}

pub async fn run(options: Options) -> anyhow::Result<()> {
    if let Some(folder) = options.watch.clone() {
        let (site, models) = (options.site.clone(), options.models);
        let built = watch::state(&folder, &site);
        eprintln!("{}", build(Some(&folder), &site, models.as_deref())?);
        std::thread::spawn(move || {
            watch::watch(&folder, &site, built, || build(Some(&folder), &site, models.as_deref()))
        });
    }
    docent_kb::folder::open(&options.site)?;
    let mut router = files::router(&options.site);
    if let Some(file) = &options.questions {
        let mut published = vec![options.site.as_path()];
        published.extend(options.watch.as_deref());
        router = router.merge(inbox(file, &published, false)?.router());
    }
    let port = options.port.unwrap_or(USUAL_PORT);
    let listener = match TcpListener::bind((options.host, port)) {
        Err(_) if options.port.is_none() => TcpListener::bind((options.host, 0)),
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
    Ok(server::run(listener, router).await?)
}
