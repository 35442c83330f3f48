//! The day's tokens, in all and for each address. A call first reserves the most that it should cost, and is then
//! charged what it did cost. A ledger file carries the sums over a restart.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use docent_catalogue::indexes::terms::hash;
use serde::{Deserialize, Serialize};

use crate::error::RelayError;
use crate::rate::DAY;

#[derive(Default, Serialize, Deserialize)]
struct Ledger {
    /// Since 1970, in UTC.
    day: u64,
    /// Tokens by account. An account is 16 bits of a hash of day and address, so the file holds no address.
    accounts: BTreeMap<u16, u64>,
    #[serde(skip)]
    file: Option<PathBuf>,
}

pub struct Budget {
    per_day: u64,
    per_address: u64,
    ledger: Mutex<Ledger>,
}

/// One that is never settled stays charged, as when a visitor leaves while the LLM works.
pub struct Reservation {
    day: u64,
    account: u16,
    tokens: u64,
}

impl Ledger {
    fn write(&self, file: &Path) -> io::Result<()> {
        let mut new = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(file))?;
        new.write_all(&serde_json::to_vec(self)?)?;
        new.persist(file)?;
        Ok(())
    }

    /// The sums in memory still hold if the disk fails.
    fn save(&self) {
        if let Some(file) = &self.file
            && let Err(cause) = self.write(file)
        {
            eprintln!("could not write {}: {cause}", file.display());
        }
    }
}

impl Budget {
    pub fn new(per_day: u64, per_address: u64) -> Self {
        Self { per_day, per_address, ledger: Mutex::default() }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Goes on from the sums in `file`, and keeps them there. A file that holds something else is left alone.
    pub fn keep_in(&self, file: &Path) -> io::Result<()> {
        let file = std::path::absolute(file)?;
        std::fs::create_dir_all(file.parent().unwrap_or(&file))?;
        let json = if file.exists() { std::fs::read(&file)? } else { Vec::new() };
        let mut ledger: Ledger = if json.is_empty() { Ledger::default() } else { serde_json::from_slice(&json)? };
        ledger.write(&file)?;
        ledger.file = Some(file);
        *self.ledger() = ledger;
        Ok(())
    }

    /// `now` is in seconds since 1970.
    pub fn reserve(&self, client: IpAddr, tokens: u64, now: u64) -> Result<Reservation, RelayError> {
        let day = now / DAY;
        let account = hash(&format!("{day} {client}")) as u16;
        let mut ledger = self.ledger();
        if ledger.day != day {
            ledger.day = day;
            ledger.accounts.clear();
        }
        let total = ledger.accounts.values().fold(tokens, |sum, spent| sum.saturating_add(*spent));
        if total > self.per_day {
            return Err(RelayError::Budget);
        }
        let own = ledger.accounts.get(&account).copied().unwrap_or(0).saturating_add(tokens);
        if own > self.per_address {
            return Err(RelayError::Share);
        }
        ledger.accounts.insert(account, own);
        ledger.save();
        Ok(Reservation { day, account, tokens })
    }

    pub fn settle(&self, reservation: Reservation, spent: u64) {
        let mut ledger = self.ledger();
        if ledger.day != reservation.day {
            return;
        }
        let before = ledger.accounts.remove(&reservation.account).unwrap_or(0);
        let after = before.saturating_sub(reservation.tokens).saturating_add(spent);
        if after > 0 {
            ledger.accounts.insert(reservation.account, after);
        }
        ledger.save();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_has_its_share_and_everyone_waits_for_the_next_day() {
        let budget = Budget::new(100, 60);
        let reserve = |client: &str, tokens: u64, now: u64| budget.reserve(client.parse().unwrap(), tokens, now);
        let first = reserve("192.0.2.1", 60, 0).unwrap();
        assert_eq!(reserve("192.0.2.1", 1, 0).err(), Some(RelayError::Share));
        assert_eq!(reserve("192.0.2.2", 41, 0).err(), Some(RelayError::Budget));
        budget.settle(first, 50);
        let yesterdays = reserve("192.0.2.2", 50, 0).unwrap();
        assert!(reserve("192.0.2.2", 60, DAY).is_ok());
        budget.settle(yesterdays, 0);
        assert_eq!(reserve("192.0.2.2", 1, DAY).err(), Some(RelayError::Share));
    }

    #[test]
    fn a_file_that_is_no_ledger_is_not_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("notes.txt");
        std::fs::write(&file, "notes").unwrap();
        assert!(Budget::new(1, 1).keep_in(&file).is_err());
        assert_eq!(std::fs::read_to_string(&file).unwrap(), "notes");
    }
}
