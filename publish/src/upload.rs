//! Brings a bucket to the state of a site, so that the live site works at every moment.

use std::path::Path;

use docent_kb::exhibition::Bucket;
use docent_kb::language::listed;
use docent_kb::t;

use crate::client::Client;
use crate::error::PublishError;
use crate::keys::Keys;
use crate::lease::Lease;
use crate::plan::{self, Plan};
use crate::report::Report;
use crate::site::Site;
use crate::{limits, live, ownership, workers};

/// `address` is where visitors open the site, which is checked at the end. `note` hears what is being done.
/// After an error or a kill, calling it again goes on from where it stopped.
pub fn upload(
    site: &Path,
    bucket: &Bucket,
    keys: &Keys,
    address: Option<&str>,
    note: &dyn Fn(&str),
) -> Result<Report, PublishError> {
    let client = Client::new(bucket, keys)?;
    let site = Site::open(site)?;
    note(&t!("正在与存储桶比较", "comparing with the bucket"));
    let lease = Lease::take(&client)?;
    let plan = plan::make(&site, &client, &lease, note)?;
    let sent = send(&plan, &site, &client, &lease, note)?;
    let removed = delete(&plan, &client, &lease, note)?;
    drop(lease);

    let mut report = Report {
        sent,
        sent_bytes: plan.sending.iter().flatten().map(|file| file.bytes).sum(),
        unchanged: site.files.len() - sent,
        removed,
        checked: None,
        warnings: bucket_warnings(&plan, &client),
    };
    report.warnings.extend(limits::of_host(&site, address));
    report.warnings.extend(limits::of_provider(&site, bucket));
    let Some(address) = address else {
        report.warnings.push(t!(
            "exhibition.toml 里没有 address，所以没有检查线上的网站",
            "exhibition.toml has no address, so the live site was not checked"
        ));
        return Ok(report);
    };
    note(&t!("正在检查 {address}", "checking {address}"));
    let check = live::check(address, &site, &plan);
    report.checked = check.is_current.then(|| address.to_owned());
    report.warnings.extend(check.warnings);
    Ok(report)
}

/// Gives the number of files.
fn send(
    plan: &Plan,
    site: &Site,
    client: &Client,
    lease: &Lease<'_>,
    note: &dyn Fn(&str),
) -> Result<usize, PublishError> {
    let total = plan.sending.iter().flatten().count();
    let mut sent = 0;
    for step in &plan.sending {
        let progress =
            move |done: usize| note(&t!("已上传 {} / {total} 个文件", "sent {} of {total} files", sent + done));
        workers::each(step.as_slice(), lease, &progress, |file| {
            client.put(&file.path, &site.content(file)?, &ownership::label(file))
        })?;
        sent += step.len();
    }
    Ok(sent)
}

/// Gives the number of objects.
fn delete(plan: &Plan, client: &Client, lease: &Lease<'_>, note: &dyn Fn(&str)) -> Result<usize, PublishError> {
    let total = plan.deleting.iter().flatten().count();
    let mut removed = 0;
    for step in &plan.deleting {
        let progress = move |done: usize| {
            note(&t!("已删除 {} / {total} 个旧文件", "removed {} of {total} old files", removed + done))
        };
        workers::each(step.as_slice(), lease, &progress, |object| client.delete(&object.path))?;
        removed += step.len();
    }
    Ok(removed)
}

fn bucket_warnings(plan: &Plan, client: &Client) -> Vec<String> {
    let mut warnings = Vec::new();
    if client.is_versioned() {
        warnings.push(t!(
            "这个存储桶开启过版本控制，撤下的内容仍留在历史版本里；请在服务商的控制台里删除历史版本",
            "this bucket keeps old versions, so what you withdrew is still stored there; delete them in the provider's console"
        ));
    }
    if !plan.foreign.is_empty() {
        let names = listed(plan.foreign.iter().map(|path| path.replace(char::is_control, " ")), 5);
        warnings.push(t!(
            "网站的文件夹里有不属于 Docent 的文件，没有动它们：{names}",
            "files in the site's folders that are not Docent's were left alone: {names}"
        ));
    }
    warnings
}
