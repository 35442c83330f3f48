//! What the calls to other servers have in common: the LLM, Neo4j and a remote inbox.

use std::net::IpAddr;

use reqwest::redirect::Policy;
use reqwest::{Client, ClientBuilder, Url};

use crate::error::SetupError;

/// `segments` under an http or https address.
pub fn address(base: &str, segments: &[&str]) -> Result<Url, SetupError> {
    let bad = || SetupError::Address(base.to_owned());
    let mut url = Url::parse(base).ok().filter(|url| ["http", "https"].contains(&url.scheme())).ok_or_else(bad)?;
    url.path_segments_mut().map_err(|()| bad())?.pop_if_empty().extend(segments);
    Ok(url)
}

/// A client that follows no redirect, which could take a key elsewhere, and reaches this machine without a proxy.
pub fn client(address: &Url) -> ClientBuilder {
    let host = address.host_str().unwrap_or_default().trim_matches(['[', ']']);
    let is_local = host == "localhost" || host.parse::<IpAddr>().is_ok_and(|host| host.is_loopback());
    let builder = Client::builder().redirect(Policy::none());
    if is_local { builder.no_proxy() } else { builder }
}

/// The innermost cause, such as an unknown certificate. It leaves out the address, which may hold a secret.
pub fn root_cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let mut cause: &dyn std::error::Error = &error;
    while let Some(source) = cause.source() {
        cause = source;
    }
    cause.to_string()
}
