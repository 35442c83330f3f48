//! What an upload did.

use std::fmt;

use docent_kb::t;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub sent: usize,
    pub sent_bytes: u64,
    pub unchanged: usize,
    pub removed: usize,
    /// The site's address, if the new version was found there.
    pub checked: Option<String>,
    pub warnings: Vec<String>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { sent, unchanged, removed, .. } = self;
        let megabytes = self.sent_bytes as f64 / 1e6;
        let mut lines = vec![t!(
            "已上传 {sent} 个文件（{megabytes:.1} MB），{unchanged} 个没有变化，删除了 {removed} 个",
            "sent {sent} files ({megabytes:.1} MB), {unchanged} unchanged, {removed} removed"
        )];
        if let Some(address) = &self.checked {
            lines.push(t!("已检查：{address} 上是新版本", "checked: {address} has the new version"));
        }
        for warning in &self.warnings {
            lines.push(t!("提醒：{warning}", "warning: {warning}"));
        }
        f.write_str(&lines.join("\n"))
    }
}
