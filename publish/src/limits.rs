//! What hosts are known to do badly with a site.

use std::path::Path;

use docent_kb::exhibition::Bucket;
use docent_kb::t;

use crate::error::PublishError;
use crate::provider::{COS, OSS};
use crate::site::Site;

const CLOUDFLARE_PAGES_FILES: usize = 20_000;
const GITHUB_PAGES_BYTES: u64 = 1_000_000_000;

/// The warnings for a site that is uploaded by hand, going by the address that it was built with.
pub fn host_warnings(site: &Path) -> Result<Vec<String>, PublishError> {
    let site = Site::open(site)?;
    Ok(of_host(&site, site.manifest.exhibition.address.as_deref()))
}

pub fn of_host(site: &Site, address: Option<&str>) -> Vec<String> {
    let address = address.unwrap_or_default().to_ascii_lowercase();
    let host = address.split('/').nth(2).unwrap_or_default();
    let is_cloudflare = host.ends_with(".pages.dev");
    let count = site.files.len();
    let mut warnings = Vec::new();
    if address.starts_with("http://") {
        warnings.push(t!(
            "网址不是 HTTPS，观众不能把导览存到手机上离线使用",
            "the address is not HTTPS, so visitors can't store the guide for use offline"
        ));
    }
    if host.ends_with(OSS) || host.ends_with(COS) {
        warnings.push(t!(
            "用存储桶的默认域名时，浏览器可能下载网页而不显示；请绑定自己的域名",
            "under a bucket's default domain, browsers may download a page and not show it; bind a domain of your own"
        ));
    }
    if is_cloudflare && count > CLOUDFLARE_PAGES_FILES {
        warnings.push(t!(
            "Cloudflare Pages 最多接受 {CLOUDFLARE_PAGES_FILES} 个文件，而网站有 {count} 个",
            "Cloudflare Pages takes {CLOUDFLARE_PAGES_FILES} files, and the site has {count}"
        ));
    }
    if is_cloudflare && site.video().is_some() {
        warnings.push(t!(
            "Cloudflare Pages 不支持 Range 请求，iPhone 将无法播放视频",
            "Cloudflare Pages ignores Range requests, so iPhones will play no video"
        ));
    }
    if host.ends_with(".github.io") {
        warnings.push(t!(
            "GitHub Pages 把网页缓存十分钟，却立即删除旧文件，所以更新后网站可能暂时打不开；撤下的记录也会留在仓库的历史里",
            "GitHub Pages caches pages for ten minutes but deletes old files at once, so the site may fail just after an update; the repository's history also keeps what you withdrew"
        ));
        if site.files.iter().map(|file| file.bytes).sum::<u64>() > GITHUB_PAGES_BYTES {
            warnings
                .push(t!("网站超过了 GitHub Pages 允许的 1 GB", "the site is over the 1 GB that GitHub Pages allows"));
        }
    }
    warnings
}

pub fn of_provider(site: &Site, bucket: &Bucket) -> Vec<String> {
    let server = bucket.server();
    let mut warnings = Vec::new();
    if server.ends_with(OSS) && !bucket.folder().is_empty() {
        warnings.push(t!(
            "网站在子目录里；请在 OSS 的静态页面设置中开通“子目录首页”，否则它的网址会打开存储桶根目录的首页",
            "the site is in a subfolder; switch on 子目录首页 in OSS's static page settings, or its address gives the bucket's root page"
        ));
    }
    if (server.ends_with(OSS) || server.ends_with(COS)) && site.manifest.exhibition.icp.is_none() {
        warnings.push(t!(
            "如果存储桶在中国大陆，网站须显示备案号；请在 exhibition.toml 里填写 icp",
            "if the bucket is in mainland China, the site must show its ICP number; give icp in exhibition.toml"
        ));
    }
    warnings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::site::tests::built;

    #[test]
    fn each_host_gets_its_own_warnings() {
        let folder = built(&["media/file-0123456789abcdef0123.mp4"]);
        let mut site = Site::open(folder.path()).unwrap();
        let warned = |address: &str| of_host(&site, Some(address)).concat();
        assert_eq!(warned("https://example.org/a.pages.dev"), "");
        assert!(warned("http://example.org/").contains("HTTPS"));
        assert!(warned("https://hall.oss-cn-hangzhou.aliyuncs.com/").contains("default domain"));
        assert!(warned("https://hall.pages.dev/").contains("no video"));
        assert!(warned("https://hall.github.io/guide/").contains("ten minutes"));
        site.files = vec![site.files[0].clone(); CLOUDFLARE_PAGES_FILES + 1];
        assert!(of_host(&site, Some("https://hall.pages.dev/")).concat().contains("20001"));
    }

    #[test]
    fn oss_needs_a_switch_for_a_subfolder_and_an_icp_number() {
        let folder = built(&[]);
        let site = Site::open(folder.path()).unwrap();
        let bucket =
            Bucket { endpoint: "oss-cn-hangzhou.aliyuncs.com".into(), prefix: "guide".into(), ..Bucket::default() };
        let warnings = of_provider(&site, &bucket).concat();
        assert!(warnings.contains("子目录首页") && warnings.contains("ICP"));
        assert!(of_provider(&site, &Bucket { endpoint: "example.org".into(), ..bucket }).is_empty());
    }
}
