//! `[publish]` in `exhibition.toml`: the S3-compatible bucket that a site is uploaded to. Its keys are never there.

use serde::{Deserialize, Serialize};

use crate::t;

const MAX_BYTES: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bucket {
    /// The provider's server, such as `https://oss-cn-hangzhou.aliyuncs.com`.
    pub endpoint: String,
    /// If it is empty, it is worked out from the endpoint.
    pub region: String,
    #[serde(rename = "bucket")]
    pub name: String,
    /// The site's folder within the bucket, if it has one.
    pub prefix: String,
}

impl Bucket {
    /// The endpoint with its scheme, which providers' consoles leave out, and without a last slash.
    pub fn server(&self) -> String {
        let scheme = if self.endpoint.contains("://") { "" } else { "https://" };
        format!("{scheme}{}", self.endpoint.trim_end_matches('/')).to_ascii_lowercase()
    }

    /// What the name of each of the site's objects starts with: nothing, or a folder and a slash.
    pub fn folder(&self) -> String {
        match self.prefix.trim_matches('/') {
            "" => String::new(),
            folder => format!("{folder}/"),
        }
    }

    /// The first setting that is wrong, and what to do. No value is repeated, since it may be a key pasted by mistake.
    pub fn fault(&self) -> Option<(&'static str, String)> {
        let server = self.server();
        if server.contains('@') {
            return Some(("endpoint", keys_go_elsewhere()));
        }
        let host = server.strip_prefix("https://").or(server.strip_prefix("http://")).unwrap_or_default();
        if !host.splitn(2, ':').all(is_plain) {
            let cause = t!(
                "[publish] 的 endpoint 应是服务商的地域节点，不带路径，如 https://oss-cn-hangzhou.aliyuncs.com",
                "endpoint in [publish] must be the provider's server, with no path, such as https://oss-cn-hangzhou.aliyuncs.com"
            );
            return Some(("endpoint", cause));
        }
        if !is_plain(&self.name) {
            let cause = t!(
                "[publish] 的 bucket 应是存储桶的名称，只含英文字母、数字和 - _ .",
                "bucket in [publish] must be the bucket's name, in letters, digits and - _ ."
            );
            return Some(("bucket", cause));
        }
        if !self.region.is_empty() && !is_plain(&self.region) {
            let cause = t!(
                "[publish] 的 region 应写成 cn-hangzhou 这样，也可以不写",
                "region in [publish] must be a name such as cn-hangzhou, or be left out"
            );
            return Some(("region", cause));
        }
        if self.prefix.len() > MAX_BYTES || !self.folder().split_terminator('/').all(is_plain) {
            let cause = t!(
                "[publish] 的 prefix 应是 guide 或 halls/east 这样的文件夹名，只含英文字母、数字和 - _ .",
                "prefix in [publish] must be a folder such as guide or halls/east, in letters, digits and - _ ."
            );
            return Some(("prefix", cause));
        }
        None
    }
}

fn is_plain(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    !name.is_empty() && !name.starts_with('.') && name.len() <= MAX_BYTES && name.chars().all(is_allowed)
}

/// Whether a setting that Docent doesn't have looks meant for an access key.
pub fn names_a_key(setting: &str) -> bool {
    let setting = setting.to_lowercase();
    let cues = ["key", "secret", "token", "password", "credential", "密钥", "密码"];
    ["id", "ak", "sk"].contains(&setting.as_str()) || cues.iter().any(|cue| setting.contains(cue))
}

pub fn keys_go_elsewhere() -> String {
    t!(
        "密钥不能写在展览文件夹里，因为文件夹会被复制和转发；请删去它，改在 Studio 里填写，或设置环境变量 DOCENT_S3_KEY_ID 和 DOCENT_S3_SECRET",
        "keys must not be in the exhibition, which gets copied and passed on; delete this, and enter them in the Studio or set DOCENT_S3_KEY_ID and DOCENT_S3_SECRET"
    )
}
