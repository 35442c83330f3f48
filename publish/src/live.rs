//! Fetches a few files from the site's address without keys, as a visitor would.

use docent_kb::site::FOLDERS;
use docent_kb::t;
use docent_shared::site::{MANIFEST, content_hash};
use ureq::Agent;
use ureq::http::HeaderMap;

use crate::client::{MAX_BYTES, agent_settings};
use crate::listing::Object;
use crate::plan::Plan;
use crate::site::{File, Site, content_type, md5_of, named_hash};

/// So many of each folder's deleted files are asked for.
const DELETED_SAMPLES: usize = 5;

pub struct Check {
    /// Whether each file that was asked for is the new one.
    pub is_current: bool,
    pub warnings: Vec<String>,
}

struct Fetched {
    status: u16,
    headers: HeaderMap,
    md5: String,
    /// As in the name of a file that is named by its content.
    hash: String,
}

impl Fetched {
    fn header(&self, name: &str) -> &str {
        self.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
    }

    /// A host may answer for a missing file with some page of its own, so the content decides. An ETag is not always
    /// an MD5, so a hash in the name comes first.
    fn is_copy_of(&self, object: &Object) -> bool {
        named_hash(&object.path).map_or(self.md5 == object.etag, |hash| hash == self.hash)
    }
}

pub fn check(address: &str, site: &Site, plan: &Plan) -> Check {
    let agent = agent_settings().build().new_agent();
    let address = format!("{}/", address.trim_end_matches('/'));
    for file in samples(site) {
        let url = format!("{address}{}", file.path);
        let warning = match fetch(&agent, &url) {
            Ok(fetched) => fault(&url, file, &fetched),
            Err(cause) => Some(t!(
                "打不开 {url}（{cause}）；请核对 address，以及域名是否已绑定到存储桶",
                "could not open {url} ({cause}); check address, and that its domain is bound to the bucket"
            )),
        };
        if let Some(warning) = warning {
            return Check { is_current: false, warnings: vec![warning] };
        }
    }

    let mut warnings = Vec::new();
    let is_served = |path: &str, md5: &str| fetch(&agent, &format!("{address}{path}")).is_ok_and(|got| got.md5 == md5);
    if !site.file("index.html").is_some_and(|page| is_served("", &page.md5)) {
        warnings.push(t!(
            "{address} 打开的不是导览的首页，而展签指向它；请开启静态网站托管并把 index.html 设为首页，用了 CDN 则请刷新",
            "{address} does not give the guide's first page, and labels lead there; switch on website hosting with index.html as the index page, and refresh any CDN"
        ));
    }
    let is_kept = |object: &&Object| {
        fetch(&agent, &format!("{address}{}", object.path)).is_ok_and(|fetched| fetched.is_copy_of(object))
    };
    if let Some(object) = deleted_samples(plan).into_iter().find(is_kept) {
        warnings.push(t!(
            "{address}{} 已从存储桶删除，但仍能打开；请刷新 CDN 上的整个网站",
            "{address}{} was deleted from the bucket but is still served; refresh the whole site on the CDN",
            object.path
        ));
    }
    if let Some(video) = site.video() {
        let first_bytes = agent.get(format!("{address}{}", video.path)).header("range", "bytes=0-1").call();
        if first_bytes.is_ok_and(|response| response.status().as_u16() == 200) {
            warnings.push(t!(
                "这个主机不支持 Range 请求，iPhone 将无法播放视频",
                "this host ignores Range requests, so iPhones will play no video"
            ));
        }
    }
    Check { is_current: true, warnings }
}

/// The files that name all others, and the smallest script, chunk and record's page.
fn samples(site: &Site) -> Vec<&File> {
    let mut samples: Vec<&File> =
        ["index.html", MANIFEST, "sw.js"].into_iter().filter_map(|path| site.file(path)).collect();
    for (folder, end) in [("app/", ".js"), ("chunks/", ".bin"), ("records/", ".html")] {
        let of_kind = site.files.iter().filter(|file| file.path.starts_with(folder) && file.path.ends_with(end));
        samples.extend(of_kind.min_by_key(|file| file.bytes));
    }
    samples
}

/// Pictures and recordings come first, since they are cached longest.
fn deleted_samples(plan: &Plan) -> Vec<&Object> {
    let mut folders = FOLDERS;
    folders.sort_by_key(|folder| *folder != "media");
    let mut samples = Vec::new();
    for folder in folders {
        let own = plan.deleting.iter().flatten().filter(|object| object.path.split('/').next() == Some(folder));
        samples.extend(own.take(DELETED_SAMPLES));
    }
    samples
}

fn fetch(agent: &Agent, url: &str) -> Result<Fetched, ureq::Error> {
    let (head, content) = agent.get(url).call()?.into_parts();
    let body = content.into_with_config().limit(MAX_BYTES).read_to_vec()?;
    Ok(Fetched { status: head.status.as_u16(), headers: head.headers, md5: md5_of(&body), hash: content_hash(&body) })
}

fn fault(url: &str, file: &File, fetched: &Fetched) -> Option<String> {
    let status = fetched.status;
    if status != 200 {
        return Some(t!(
            "{url} 返回 {status}；请确认存储桶允许公共读，而且 address 与 bucket 和 prefix 相符",
            "{url} answers {status}; check that anyone may read the bucket, and that address fits the bucket and prefix"
        ));
    }
    if fetched.md5 != file.md5 {
        return Some(t!(
            "{url} 不是刚上传的版本；请核对 address，用了 CDN 则请刷新，否则撤下的内容可能还看得到",
            "{url} is not what was uploaded; check address, and refresh any CDN, or what you withdrew may still be seen"
        ));
    }
    let served_as = fetched.header("content-type");
    let has_wrong_type = ["html", "javascript"]
        .into_iter()
        .any(|kind| content_type(&file.path).contains(kind) && !served_as.contains(kind));
    let is_download = file.path.ends_with(".html") && fetched.header("content-disposition").starts_with("attachment");
    (has_wrong_type || is_download).then(|| {
        t!(
            "浏览器会下载 {url} 而不是打开它；请给存储桶绑定自己的域名，并写进 address",
            "browsers will download {url} and not open it; bind a domain of your own to the bucket, and give it in address"
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault_of(status: u16, md5: &str, headers: &[(&'static str, &str)]) -> String {
        let mut fetched = Fetched { status, headers: HeaderMap::new(), md5: md5.into(), hash: String::new() };
        for &(name, value) in headers {
            fetched.headers.insert(name, value.parse().unwrap());
        }
        fault("url", &File { path: "index.html".into(), bytes: 1, md5: "new".into() }, &fetched).unwrap_or_default()
    }

    #[test]
    fn a_closed_bucket_an_old_copy_and_a_forced_download_are_told_apart() {
        let html = ("content-type", "text/html");
        assert_eq!(fault_of(200, "new", &[html]), "");
        assert!(fault_of(403, "", &[]).contains("anyone may read"));
        assert!(fault_of(200, "old", &[html]).contains("refresh"));
        assert!(fault_of(200, "new", &[html, ("content-disposition", "attachment")]).contains("download"));
        assert!(fault_of(200, "new", &[("content-type", "application/octet-stream")]).contains("download"));
    }

    #[test]
    fn a_deleted_picture_is_asked_for_first_and_is_known_by_its_name() {
        let object = |path: String| Object { path, bytes: 1, etag: "in-parts-2".into(), modified: 0 };
        let picture = object(format!("media/picture-{}.jpg", content_hash(b"her face")));
        let pages: Vec<Object> = (0..9).map(|number| object(format!("records/object-{number}.html"))).collect();
        let plan = Plan { sending: Vec::new(), deleting: vec![pages, vec![picture.clone()]], foreign: Vec::new() };
        let samples = deleted_samples(&plan);
        assert_eq!((samples[0], samples.len()), (&picture, 1 + DELETED_SAMPLES));

        let served = |body: &[u8]| Fetched {
            status: 200,
            headers: HeaderMap::new(),
            md5: md5_of(body),
            hash: content_hash(body),
        };
        assert!(served(b"her face").is_copy_of(&picture));
        assert!(!served(b"not found").is_copy_of(&picture));
    }
}
