//! Requests for each client, tokens for each day, and open streams. They count for one relay alone.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::Settings;
use crate::error::RelayError;

/// Beyond this many clients in a minute, new ones wait for the next, so the table stays small.
const MAX_CLIENTS: usize = 100_000;

#[derive(Default)]
struct Counts {
    minute: u64,
    requests: HashMap<IpAddr, u32>,
    day: u64,
    tokens: u64,
}

pub struct Limits {
    requests_per_minute: u32,
    tokens_per_day: u64,
    streams: Arc<Semaphore>,
    counts: Mutex<Counts>,
}

impl Limits {
    pub fn new(settings: &Settings) -> Self {
        let streams = Arc::new(Semaphore::new(settings.streams.min(Semaphore::MAX_PERMITS)));
        Self {
            requests_per_minute: settings.requests_per_minute,
            tokens_per_day: settings.tokens_per_day,
            streams,
            counts: Mutex::default(),
        }
    }

    /// Charges `tokens`, the most that the request can cost. `now` is in seconds since 1970, so days are UTC's.
    pub fn admit(&self, client: IpAddr, tokens: u64, now: u64) -> Result<OwnedSemaphorePermit, RelayError> {
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        if counts.minute != now / 60 {
            (counts.minute, counts.requests) = (now / 60, HashMap::new());
        }
        if counts.day != now / 86_400 {
            (counts.day, counts.tokens) = (now / 86_400, 0);
        }
        // One subscriber has a whole /64.
        let client = match client.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let made = counts.requests.get(&client).copied();
        if made.unwrap_or(0) >= self.requests_per_minute || (made.is_none() && counts.requests.len() >= MAX_CLIENTS) {
            return Err(RelayError::Rate(60 - now % 60));
        }
        if counts.tokens.saturating_add(tokens) > self.tokens_per_day {
            return Err(RelayError::Budget);
        }
        let stream = self.streams.clone().try_acquire_owned().map_err(|_| RelayError::Full)?;
        *counts.requests.entry(client).or_default() += 1;
        counts.tokens += tokens;
        Ok(stream)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits(streams: usize) -> Limits {
        Limits {
            requests_per_minute: 2,
            tokens_per_day: 100,
            streams: Arc::new(Semaphore::new(streams)),
            counts: Mutex::default(),
        }
    }

    #[test]
    fn a_client_waits_for_the_next_minute_and_everyone_for_the_next_day() {
        let limits = limits(9);
        let refusal = |client: &str, tokens, now| limits.admit(client.parse().unwrap(), tokens, now).err();
        assert_eq!([refusal("2001:db8::1", 1, 0), refusal("2001:db8::2", 1, 5)], [None, None]);
        assert_eq!([refusal("2001:db8::3", 1, 15), refusal("192.0.2.1", 1, 15)], [Some(RelayError::Rate(45)), None]);
        assert_eq!([refusal("2001:db8::3", 97, 60), refusal("192.0.2.1", 1, 61)], [None, Some(RelayError::Budget)]);
        assert_eq!(refusal("192.0.2.1", 100, 86_400), None);
    }

    #[test]
    fn a_stream_holds_its_place_until_it_ends() {
        let (limits, client) = (limits(1), "192.0.2.1".parse().unwrap());
        let open = limits.admit(client, 1, 0).unwrap();
        assert_eq!(limits.admit(client, 1, 0).err(), Some(RelayError::Full));
        drop(open);
        assert!(limits.admit(client, 1, 0).is_ok());
    }
}
