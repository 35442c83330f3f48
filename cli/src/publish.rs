use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};

use anyhow::Context;
use docent_kb::cache::Cache;
use docent_kb::exhibition::Exhibition;
use docent_kb::t;
use docent_publish::Keys;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use crate::build::build;

#[derive(clap::Args)]
pub struct Options {
    /// The exhibition folder; without it, the demo
    dir: Option<PathBuf>,
    /// Write the site as a zip file, and upload nothing
    #[arg(long, value_name = "FILE", conflicts_with = "hall")]
    zip: Option<PathBuf>,
    /// Serve the site on the hall's Wi-Fi and show its address as a QR code, and upload nothing
    #[arg(long)]
    hall: bool,
    /// The hall's port, which printed codes depend on
    #[arg(long, value_name = "N", default_value_t = 8080, requires = "hall")]
    port: u16,
    /// This computer's address in the hall, if it is on several networks
    #[arg(long, value_name = "ADDRESS", requires = "hall")]
    host: Option<IpAddr>,
    /// As for `docent serve`
    #[arg(long, value_name = "FILE", requires = "hall")]
    questions: Option<PathBuf>,
    /// As for `docent build`
    #[arg(long, value_name = "DIR")]
    models: Option<PathBuf>,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let work = tempfile::Builder::new().prefix("docent-publish-").tempdir()?;
    let site = work.path().join("site");
    match &options.zip {
        Some(out) => write_zip(options, &site, out),
        None if options.hall => serve_hall(options, &site),
        None => upload(options, &site),
    }
}

fn exhibition(options: &Options) -> anyhow::Result<Exhibition> {
    Ok(Exhibition::open(options.dir.as_deref(), &Cache::of_user())?)
}

fn build_site(options: &Options, site: &Path) -> anyhow::Result<()> {
    eprintln!("{}", build(options.dir.as_deref(), site, options.models.as_deref())?);
    Ok(())
}

fn warn(warning: &str) {
    eprintln!("{}", t!("提醒：{warning}", "warning: {warning}"));
}

fn upload(options: &Options, site: &Path) -> anyhow::Result<()> {
    let Exhibition { about, bucket, .. } = exhibition(options)?;
    let bucket = bucket.with_context(|| {
        t!(
            "没有可上传的存储桶；请指定展览文件夹，并在它的 exhibition.toml 末尾写上 [publish] 及 endpoint 和 bucket，或改用 --zip 或 --hall",
            "there is no bucket to upload to; name a folder whose exhibition.toml ends in [publish] with endpoint and bucket, or use --zip or --hall"
        )
    })?;
    let keys = Keys::find(&bucket).with_context(|| {
        t!(
            "没有这个存储桶的密钥；请在 Studio 里填写，或设置环境变量 DOCENT_S3_KEY_ID 和 DOCENT_S3_SECRET",
            "there are no keys for the bucket; enter them in the Studio, or set DOCENT_S3_KEY_ID and DOCENT_S3_SECRET"
        )
    })?;
    build_site(options, site)?;
    let report = docent_publish::upload(site, &bucket, &keys, about.address.as_deref(), &|note| eprintln!("{note}"))?;
    Ok(writeln!(std::io::stdout(), "{report}")?)
}

fn write_zip(options: &Options, site: &Path, out: &Path) -> anyhow::Result<()> {
    build_site(options, site)?;
    docent_publish::zip(site, out)?;
    for warning in docent_publish::host_warnings(site)? {
        warn(&warning);
    }
    Ok(writeln!(std::io::stdout(), "{}", t!("已写入 {}", "wrote {}", out.display()))?)
}

fn serve_hall(options: &Options, site: &Path) -> anyhow::Result<()> {
    let mut published = vec![site];
    published.extend(options.dir.as_deref());
    let inbox = options.questions.as_deref().map(|file| crate::serve::inbox(file, &published, false)).transpose()?;
    let host = options.host.unwrap_or(Ipv4Addr::UNSPECIFIED.into());
    let listener = TcpListener::bind((host, options.port))
        .with_context(|| t!("无法使用 {host} 的端口 {}", "could not listen on {host}, port {}", options.port))?;
    let port = listener.local_addr()?.port();
    let address = if host.is_unspecified() {
        docent_publish::hall_address(port).with_context(|| {
            t!("这台电脑没有联网；请先连上展厅的 Wi-Fi", "this computer is on no network; join the hall's Wi-Fi first")
        })?
    } else {
        format!("http://{}/", SocketAddr::new(host, port))
    };
    build_site(options, site)?;
    if exhibition(options)?.about.address.as_deref() != Some(address.as_str()) {
        warn(&t!(
            "要让展签指向这台电脑，请在 exhibition.toml 里写 address = \"{address}\"",
            "for labels to lead to this computer, put address = \"{address}\" into exhibition.toml"
        ));
    }
    let mut router = docent_relay::files::router(site);
    if let Some(inbox) = inbox {
        router = router.merge(inbox.router());
    }

    // Most terminals write light on dark, so the code's light parts are the ones drawn.
    let code = QrCode::new(&address).map_err(anyhow::Error::msg)?;
    let drawn = code.render::<Dense1x2>().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    writeln!(std::io::stdout(), "{address}\n{drawn}")?;
    eprintln!(
        "{}",
        t!(
            "连着同一个 Wi-Fi 的手机扫码即可打开；打不开时，请让防火墙放行端口 {port}。按 Ctrl+C 停止。",
            "Phones on the same Wi-Fi can scan this code. If they get no page, let port {port} through the firewall. Ctrl+C stops the server."
        )
    );
    crate::with_network(async { anyhow::Ok(docent_relay::server::run(listener, router).await?) })
}
