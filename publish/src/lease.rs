//! Lets one upload at a time write a site, since each deletes what the other sends.
//!
//! An upload puts an empty marker with its computer's id into the bucket, and then looks for others. Of two that start
//! together, at least one sees the other and gives way. That needs no conditional write, which not every provider has.
//! A killed upload leaves its marker: the same computer goes on at once, and any other when the marker has lapsed.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use docent_kb::cache::{user_folder, variable};
use docent_shared::site::content_hash;

use crate::client::Client;
use crate::error::PublishError;
use crate::listing::Object;

const LAPSE_MINUTES: i64 = 5;
const RENEWAL: Duration = Duration::from_secs(30);
const MARKER: &str = ".docent-upload-";
const ID_DIGITS: usize = 16;

pub struct Lease<'a> {
    client: &'a Client,
    marker: String,
    /// By the wall clock, which goes on while the computer sleeps.
    renewed: Mutex<SystemTime>,
    /// Keeps out this computer's other uploads, which have the same id.
    _lock: File,
}

impl<'a> Lease<'a> {
    pub fn take(client: &'a Client) -> Result<Self, PublishError> {
        let folder = variable("DOCENT_CACHE").unwrap_or_else(user_folder).join("uploads");
        let (lock, id) = own_id(&folder, &client.place())?;
        // Before anything is written, this shows that the server is one of S3 and takes the keys.
        client.list(MARKER)?;
        let lease =
            Self { client, marker: format!("{MARKER}{id}"), renewed: Mutex::new(SystemTime::now()), _lock: lock };
        lease.claim()?;
        Ok(lease)
    }

    /// Renews the marker if that is due. Fails if another upload has taken over meanwhile.
    pub fn keep(&self) -> Result<(), PublishError> {
        let mut renewed = self.renewed.lock().unwrap_or_else(PoisonError::into_inner);
        if renewed.elapsed().is_ok_and(|age| age < RENEWAL) {
            return Ok(());
        }
        let now = SystemTime::now();
        if self.client.list(&self.marker)?.is_empty() {
            return Err(PublishError::Busy(LAPSE_MINUTES));
        }
        self.claim()?;
        *renewed = now;
        Ok(())
    }

    fn claim(&self) -> Result<(), PublishError> {
        self.client.put(&self.marker, &[], "upload")?;
        let markers = self.client.list(MARKER)?;
        for marker in lapsed(&markers, &self.marker)? {
            self.client.delete(&marker.path)?;
        }
        Ok(())
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        // A marker that can't be removed now lapses.
        let _ = self.client.delete(&self.marker);
    }
}

fn is_id(text: &str) -> bool {
    text.len() == ID_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The other uploads' markers, if all of them have lapsed. Only the server's clock is used, as computers' may be wrong.
fn lapsed<'m>(markers: &'m [Object], own: &str) -> Result<Vec<&'m Object>, PublishError> {
    let now = markers.iter().find(|marker| marker.path == own).ok_or(PublishError::Busy(LAPSE_MINUTES))?.modified;
    let is_other = |marker: &&Object| marker.path != own && marker.path.strip_prefix(MARKER).is_some_and(is_id);
    let others: Vec<&Object> = markers.iter().filter(is_other).collect();
    if others.iter().all(|marker| now - marker.modified > LAPSE_MINUTES * 60) {
        Ok(others)
    } else {
        Err(PublishError::Busy(LAPSE_MINUTES))
    }
}

/// This computer's random id for one site, and the file that holds it, locked until it is closed.
fn own_id(folder: &Path, place: &str) -> Result<(File, String), PublishError> {
    let disk = |cause: std::io::Error| PublishError::Disk(folder.to_owned(), cause);
    fs::create_dir_all(folder).map_err(disk)?;
    let path = folder.join(content_hash(place.as_bytes()));
    let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(disk)?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(PublishError::Busy(LAPSE_MINUTES));
    }
    let mut id = String::new();
    if file.read_to_string(&mut id).is_err() || !is_id(&id) {
        id = format!("{:016x}", RandomState::new().hash_one(place));
        file.set_len(0).map_err(disk)?;
        file.rewind().map_err(disk)?;
        file.write_all(id.as_bytes()).map_err(disk)?;
    }
    Ok((file, id))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marker(id: &str, modified: i64) -> Object {
        Object { path: format!("{MARKER}{id}"), bytes: 0, etag: String::new(), modified }
    }

    #[test]
    fn another_upload_is_waited_for_until_its_marker_lapses() {
        let own = marker("aaaaaaaaaaaaaaaa", 1000);
        let fresh = [own.clone(), marker("bbbbbbbbbbbbbbbb", 900)];
        assert!(matches!(lapsed(&fresh, &own.path), Err(PublishError::Busy(_))));
        let old = [own.clone(), marker("bbbbbbbbbbbbbbbb", 600), marker("notes.txt", 1000)];
        assert_eq!(lapsed(&old, &own.path).unwrap(), [&old[1]]);
        assert!(matches!(lapsed(&old[1..], &own.path), Err(PublishError::Busy(_))));
    }

    #[test]
    fn a_computer_keeps_its_id_and_runs_one_upload_to_a_site() {
        let folder = tempfile::tempdir().unwrap();
        let (lock, id) = own_id(folder.path(), "site").unwrap();
        assert!(matches!(own_id(folder.path(), "site"), Err(PublishError::Busy(_))));
        assert_ne!(own_id(folder.path(), "other").unwrap().1, id);
        drop(lock);
        assert_eq!(own_id(folder.path(), "site").unwrap().1, id);
    }
}
