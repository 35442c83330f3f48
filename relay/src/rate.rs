//! Limits each client's requests in a period. The counts are in memory alone.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Mutex, PoisonError};

use crate::error::RelayError;

pub const MINUTE: u64 = 60;
pub const DAY: u64 = 86_400;
/// Beyond this many clients in a period, new ones wait for the next, so the table stays small.
const MAX_CLIENTS: usize = 100_000;

#[derive(Default)]
struct Counts {
    period: u64,
    requests: HashMap<IpAddr, u32>,
}

pub struct Rate {
    most: u32,
    seconds: u64,
    counts: Mutex<Counts>,
}

impl Rate {
    pub fn new(most: u32, seconds: u64) -> Self {
        Self { most, seconds, counts: Mutex::default() }
    }

    /// Counts a request, or says how long to wait. `now` is in seconds.
    pub fn admit(&self, client: IpAddr, now: u64) -> Result<(), RelayError> {
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        if counts.period != now / self.seconds {
            *counts = Counts { period: now / self.seconds, requests: HashMap::new() };
        }
        let made = counts.requests.get(&client).copied();
        if made.unwrap_or(0) >= self.most || (made.is_none() && counts.requests.len() >= MAX_CLIENTS) {
            return Err(RelayError::Rate(self.seconds - now % self.seconds));
        }
        *counts.requests.entry(client).or_default() += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_client_waits_for_the_next_period_and_others_do_not() {
        let rate = Rate::new(2, MINUTE);
        let refusal = |client: &str, now: u64| rate.admit(client.parse().unwrap(), now).err();
        assert_eq!([refusal("192.0.2.1", 0), refusal("192.0.2.1", 5)], [None, None]);
        assert_eq!([refusal("192.0.2.1", 15), refusal("192.0.2.2", 15)], [Some(RelayError::Rate(45)), None]);
        assert_eq!(refusal("192.0.2.1", 60), None);
    }
}
