//! Why publishing stopped, and what the curator can do about it.

use std::path::PathBuf;

use docent_kb::language::listed;
use docent_kb::t;

#[derive(Debug, thiserror::Error)]
pub enum PublishError {
    /// What is wrong with `[publish]`.
    #[error("{0}")]
    Settings(String),
    #[error("{}", t!("{} 不是完整的 Docent 网站；请重新生成", "{} is not a whole Docent site; build it again", .0.display()))]
    NoSite(PathBuf),
    #[error("{}", t!("发布期间网站被重新生成了；请再发布一次", "the site was rebuilt meanwhile; publish again"))]
    Changed,
    #[error("{}", t!("无法读写 {}：{}", "could not read or write {}: {}", .0.display(), .1))]
    Disk(PathBuf, std::io::Error),
    #[error("{}", t!("{} 必须以 .zip 结尾", "{} must end in .zip", .0.display()))]
    ZipName(PathBuf),
    #[error("{}", t!("连不上存储桶；请检查访问域名（endpoint）和网络后再发布一次，已上传的文件不会重传（{}）", "could not reach the bucket ({}); check the network and the endpoint, and publish again to go on from here", .0))]
    Network(String),
    /// The HTTP status, and the server's code and message.
    #[error("{}", refusal(.0, .1, .2))]
    Refused(u16, String, String),
    #[error("{}", t!("endpoint 的回答不像 S3 存储服务；请核对它是不是服务商的地域节点", "the endpoint does not answer as S3 storage does; check that it is the provider's server"))]
    NotS3,
    /// The objects that stand where the site's files would go.
    #[error("{}", occupied(.0))]
    Occupied(Vec<String>),
    /// The minutes after which another computer's upload counts as cut off.
    #[error("{}", busy(.0))]
    Busy(i64),
}

fn refusal(status: &u16, code: &str, message: &str) -> String {
    let advice = match code {
        "InvalidAccessKeyId" | "SignatureDoesNotMatch" => t!("请核对密钥", "check the keys"),
        "NoSuchBucket" | "InvalidBucketName" => t!("请核对存储桶的名称", "check the bucket's name"),
        "RequestTimeTooSkewed" => t!("请校准这台电脑的时间", "set this computer's clock"),
        _ if *status == 401 => t!("请核对密钥", "check the keys"),
        _ if *status == 403 => t!(
            "请核对密钥，并确认它有权列出、读取、写入和删除这个存储桶的文件，endpoint 是它所在的地域，而且这台电脑的时间准确",
            "check that the keys may list, read, write and delete in this bucket, that the endpoint is that of its region, and that this computer's clock is right"
        ),
        _ if *status == 429 || *status >= 500 => t!("请稍后再发布一次", "publish again later"),
        _ => t!("请核对 endpoint、region 和 bucket", "check the endpoint, the region and the bucket"),
    };
    let cause = format!("{status} {code} {message}");
    t!("存储桶拒绝了请求；{advice}（{}）", "the bucket refused ({}); {advice}", cause.trim_end())
}

fn occupied(paths: &[String]) -> String {
    t!(
        "存储桶里已有不属于 Docent 的同名文件：{}。没有改动任何文件；请在 [publish] 里用 prefix 另选一个文件夹，或换一个存储桶",
        "the bucket has files that are not Docent's where the site would go: {}. Nothing was changed; name another folder with prefix in [publish], or another bucket",
        listed(paths, 5)
    )
}

fn busy(minutes: &i64) -> String {
    t!(
        "另一次上传正在写入这个网站；请等它结束后再发布。如果它在别的电脑上中断了，请等 {minutes} 分钟",
        "another upload is writing this site; publish again when it has ended, or in {minutes} minutes if it was cut off on another computer"
    )
}
