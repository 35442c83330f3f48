//! Signed requests to the site's folder in a bucket. Paths are from the top of the site.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use docent_kb::exhibition::Bucket;
use rusty_s3::Method;
use ureq::Agent;
use ureq::config::ConfigBuilder;
use ureq::http::{HeaderMap, Request};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;

use crate::error::PublishError;
use crate::keys::Keys;
use crate::listing::{self, Object};
use crate::{provider, site};

/// No file of a site is larger, so nothing larger is downloaded.
pub const MAX_BYTES: u64 = 256 << 20;
/// The most requests that run together.
pub const AT_ONCE: usize = 6;
/// Of a thousand objects each.
const MAX_PAGES: usize = 1000;
/// A request that the network or the server fails is tried again after each of these pauses, in seconds.
const PAUSES: [u64; 3] = [1, 2, 4];
const SIGNATURE_SECONDS: u64 = 900;
/// OSS and COS may give this header back with their own name in the place of `amz`.
const LABEL: &str = "x-amz-meta-docent";

pub struct Client {
    agent: Agent,
    bucket: rusty_s3::Bucket,
    folder: String,
    keys: Keys,
}

struct Reply {
    status: u16,
    headers: HeaderMap,
    body: Vec<u8>,
}

/// A slow line may take any time over a file, but a silent one is given up.
pub fn agent_settings() -> ConfigBuilder<AgentScope> {
    let wait = Some(Duration::from_secs(20));
    let silence = Some(Duration::from_secs(60));
    Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .http_status_as_error(false)
        .timeout_resolve(wait)
        .timeout_connect(wait)
        .timeout_per_read(silence)
        .timeout_per_write(silence)
}

impl Client {
    pub fn new(bucket: &Bucket, keys: &Keys) -> Result<Self, PublishError> {
        let settings = agent_settings().max_redirects(0).max_idle_connections_per_host(AT_ONCE);
        // A key that was pasted often has a space at its end.
        let keys = Keys { id: keys.id.trim().to_owned(), secret: keys.secret.trim().to_owned() };
        Ok(Self {
            agent: settings.build().new_agent(),
            bucket: provider::locate(bucket)?,
            folder: bucket.folder(),
            keys,
        })
    }

    /// The address of the site's folder on the provider's server.
    pub fn place(&self) -> String {
        self.bucket.object_url(&self.folder).to_string()
    }

    /// The objects whose path starts so, and has no slash after that.
    pub fn list(&self, start: &str) -> Result<Vec<Object>, PublishError> {
        let prefix = self.key(start);
        let mut objects = Vec::new();
        let mut marker: Option<String> = None;
        for _ in 0..MAX_PAGES {
            let mut query = vec![("delimiter", "/")];
            query.extend(marker.as_deref().map(|marker| ("marker", marker)));
            query.push(("prefix", prefix.as_str()));
            let reply = self.send(Method::Get, "", &query, &[], &[])?;
            let page = listing::page(&reply.body, &self.folder).ok_or(PublishError::NotS3)?;
            objects.extend(page.objects);
            if page.next.is_none() {
                return Ok(objects);
            }
            marker = page.next;
        }
        Err(PublishError::NotS3)
    }

    pub fn get(&self, path: &str) -> Result<Vec<u8>, PublishError> {
        Ok(self.send(Method::Get, &self.key(path), &[], &[], &[])?.body)
    }

    /// The label that `put` gave an object, if it did.
    pub fn label(&self, path: &str) -> Result<Option<String>, PublishError> {
        self.header(path, "-meta-docent")
    }

    /// An object is replaced whole or not at all, and the server refuses content that was damaged on the way.
    pub fn put(&self, path: &str, content: &[u8], label: &str) -> Result<(), PublishError> {
        let checksum = STANDARD.encode(md5::compute(content).0);
        let headers = [
            ("cache-control", site::cache_control(path)),
            ("content-md5", checksum.as_str()),
            ("content-type", site::content_type(path)),
            (LABEL, label),
        ];
        self.send(Method::Put, &self.key(path), &[], &headers, content).map(drop)
    }

    pub fn delete(&self, path: &str) -> Result<(), PublishError> {
        match self.send(Method::Delete, &self.key(path), &[], &[], &[]) {
            Ok(_) | Err(PublishError::Refused(404, _, _)) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// Whether the bucket keeps old versions, or once did. Keys that may not ask that still see an object's version.
    pub fn is_versioned(&self) -> bool {
        match self.send(Method::Get, "", &[("versioning", "")], &[], &[]) {
            Ok(reply) => matches!(listing::value(&reply.body, "Status").as_str(), "Enabled" | "Suspended"),
            Err(_) => self.header("index.html", "-version-id").ok().flatten().is_some_and(|id| id != "null"),
        }
    }

    fn key(&self, path: &str) -> String {
        format!("{}{path}", self.folder)
    }

    /// The object's header whose name ends so.
    fn header(&self, path: &str, end: &str) -> Result<Option<String>, PublishError> {
        let reply = self.send(Method::Head, &self.key(path), &[], &[], &[])?;
        let found = reply.headers.iter().find(|(name, _)| name.as_str().ends_with(end));
        Ok(found.and_then(|(_, value)| value.to_str().ok()).map(String::from))
    }

    /// An empty key means the bucket itself. The signature needs `query` and `headers` sorted by name.
    fn send(
        &self,
        method: Method,
        key: &str,
        query: &[(&str, &str)],
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Reply, PublishError> {
        let mut outcome = self.attempt(method, key, query, headers, body);
        for pause in PAUSES {
            if outcome.as_ref().is_ok_and(|reply| !matches!(reply.status, 408 | 429 | 500 | 502..=504)) {
                break;
            }
            std::thread::sleep(Duration::from_secs(pause));
            outcome = self.attempt(method, key, query, headers, body);
        }
        let reply = outcome.map_err(|cause| PublishError::Network(cause.to_string()))?;
        if (200..300).contains(&reply.status) {
            return Ok(reply);
        }
        let code = listing::value(&reply.body, "Code");
        Err(PublishError::Refused(reply.status, code, listing::value(&reply.body, "Message")))
    }

    fn attempt(
        &self,
        method: Method,
        key: &str,
        query: &[(&str, &str)],
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Reply, ureq::Error> {
        let address = rusty_s3::signing::sign(
            &jiff::Timestamp::now(),
            method,
            self.bucket.object_url(key),
            &self.keys.id,
            &self.keys.secret,
            None,
            self.bucket.region(),
            SIGNATURE_SECONDS,
            query.iter().copied(),
            headers.iter().copied(),
        );
        let mut request = Request::builder().method(method.to_str()).uri(address.as_str());
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        let response = if method == Method::Put {
            self.agent.run(request.body(body)?)?
        } else {
            self.agent.run(request.body(())?)?
        };
        let (head, content) = response.into_parts();
        let body = content.into_with_config().limit(MAX_BYTES + 1).read_to_vec()?;
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, body })
    }
}
