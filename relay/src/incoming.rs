//! Who sent a request, and its JSON.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Once;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use axum::Json;
use axum::extract::{FromRequest, Request};
use axum::http::{HeaderMap, StatusCode};
use serde::de::DeserializeOwned;

use crate::error::RelayError;

const BODY_TIME: Duration = Duration::from_secs(10);
const PROXY_WARNING: &str = "warning: requests come through a proxy on this machine, so all visitors share one address's limits; \
    start the relay with --behind-proxy";

/// The address that the limits count by. One subscriber has a whole IPv6 /64.
pub fn client(peer: SocketAddr, headers: &HeaderMap, behind_proxy: bool) -> IpAddr {
    static WARNED: Once = Once::new();
    if !behind_proxy && peer.ip().to_canonical().is_loopback() && headers.contains_key("x-forwarded-for") {
        WARNED.call_once(|| eprintln!("{PROXY_WARNING}"));
    }
    match forwarded(headers).filter(|_| behind_proxy).unwrap_or(peer.ip()).to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// The last entry is the one that our own proxy added.
fn forwarded(headers: &HeaderMap) -> Option<IpAddr> {
    headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
}

pub async fn json<T: DeserializeOwned>(request: Request) -> Result<T, RelayError> {
    match tokio::time::timeout(BODY_TIME, Json::<T>::from_request(request, &())).await {
        Ok(Ok(Json(body))) => Ok(body),
        Ok(Err(rejection)) => Err(RelayError::Request(rejection.status(), rejection.body_text())),
        Err(_) => Err(RelayError::Request(StatusCode::REQUEST_TIMEOUT, "the request came too slowly".into())),
    }
}

/// In seconds since 1970, so days are UTC's.
pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_client_is_its_network_and_is_taken_from_a_header_only_behind_a_proxy() {
        let mut headers = HeaderMap::new();
        headers.insert("x-forwarded-for", "192.0.2.9, 192.0.2.1".parse().unwrap());
        let peer: SocketAddr = "[2001:db8::7]:80".parse().unwrap();
        assert_eq!(client(peer, &headers, false).to_string(), "2001:db8::");
        assert_eq!(client(peer, &headers, true).to_string(), "192.0.2.1");
    }
}
