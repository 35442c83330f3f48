use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use docent_kb::cache::Cache;
use docent_kb::exhibition::Exhibition;
use docent_kb::t;
use docent_kb::translations::{self, Messages};
use docent_relay::{LlmError, Relay, Settings};

#[derive(clap::Args)]
pub struct Options {
    /// The exhibition folder. The drafts go into its translations.csv
    dir: PathBuf,
    /// An OpenAI-compatible server, which is sent the published text. Its key goes in DOCENT_LLM_KEY
    #[arg(long, value_name = "URL")]
    llm: String,
    #[arg(long, env = "DOCENT_LLM_MODEL")]
    model: String,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let key = Settings::direct(&options.llm, &options.model).key;
    let report = translate(&options.dir, &options.llm, &options.model, key.as_deref(), &|note| eprintln!("{note}"))?;
    Ok(writeln!(std::io::stdout(), "{report}")?)
}

/// Drafts the English that the folder lacks, and says what came of it. It blocks, so no async task may call it.
/// Nothing is sent while the folder has a problem, since what is public may then be in doubt.
pub fn translate(dir: &Path, llm: &str, model: &str, key: Option<&str>, note: &dyn Fn(&str)) -> anyhow::Result<String> {
    ensure!(
        !llm.trim().is_empty() && !model.trim().is_empty(),
        t!("请填写大模型服务的地址和模型名称", "give the LLM server's address and the model's name")
    );
    let exhibition = Exhibition::open(Some(dir), &Cache::of_user())?;
    let mut settings = Settings::direct(llm.trim(), model.trim());
    settings.key = key.filter(|key| !key.is_empty()).map(str::to_owned);
    let relay = Relay::new(settings, [])?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let reply = |messages: Messages| runtime.block_on(relay.translation(messages)).map_err(|cause| explained(&cause));
    Ok(translations::draft(dir, &exhibition.records, &reply, note)?.to_string())
}

/// The relay speaks English, so a Chinese message says what to do, and has the cause after that.
fn explained(cause: &LlmError) -> String {
    if cause.is_unreachable() {
        t!("连不上大模型服务，请检查接口地址和网络（{cause}）", "{cause}")
    } else if cause.is_key_refused() {
        t!("大模型服务拒绝了请求，请核对密钥（{cause}）", "{cause}")
    } else {
        t!("大模型服务没有给出译文（{cause}）", "{cause}")
    }
}
