//! A bucket's access keys. They are kept with the user, never with the exhibition or the site.

use std::io::Write;
use std::path::{Path, PathBuf};

use docent_kb::cache::variable;
use docent_kb::exhibition::Bucket;
use docent_shared::site::content_hash;
use serde::{Deserialize, Serialize};

/// It has no `Debug`, so that no log can show it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Keys {
    pub id: String,
    pub secret: String,
}

impl Keys {
    /// Those in Docent's environment variables, or else those saved for this bucket, or else those in AWS's variables.
    pub fn find(bucket: &Bucket) -> Option<Self> {
        Self::in_environment("DOCENT_S3_KEY_ID", "DOCENT_S3_SECRET")
            .or_else(|| Self::read(&user_folder()?, bucket))
            .or_else(|| Self::in_environment("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"))
    }

    /// Keeps them in the user's config folder, for this endpoint and bucket alone.
    pub fn save(&self, bucket: &Bucket) -> std::io::Result<()> {
        let folder = user_folder().ok_or(std::io::ErrorKind::NotFound)?;
        self.write(&folder, bucket)
    }

    fn in_environment(id: &str, secret: &str) -> Option<Self> {
        let value = |name: &str| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
        Some(Self { id: value(id)?, secret: value(secret)? })
    }

    fn read(folder: &Path, bucket: &Bucket) -> Option<Self> {
        serde_json::from_slice(&std::fs::read(folder.join(file_name(bucket))).ok()?).ok()
    }

    fn write(&self, folder: &Path, bucket: &Bucket) -> std::io::Result<()> {
        std::fs::create_dir_all(folder)?;
        // Only its owner may read a temporary file, and it stays so under its new name.
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&serde_json::to_vec(self)?)?;
        file.as_file().sync_all()?;
        file.persist(folder.join(file_name(bucket)))?;
        Ok(())
    }
}

fn file_name(bucket: &Bucket) -> String {
    format!("{}.json", content_hash(format!("{} {}", bucket.server(), bucket.name).as_bytes()))
}

/// `keys` in `DOCENT_CONFIG`, or else `docent/keys` in the user's config folder.
fn user_folder() -> Option<PathBuf> {
    if let Some(folder) = variable("DOCENT_CONFIG") {
        return Some(folder.join("keys"));
    }
    let usual = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".config" };
    let named = variable(if cfg!(windows) { "APPDATA" } else { "XDG_CONFIG_HOME" });
    let config = named.or_else(|| std::env::home_dir().map(|home| home.join(usual)))?;
    Some(config.join("docent").join("keys"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saved_keys_are_private_and_go_to_their_own_bucket_only() {
        let folder = tempfile::tempdir().unwrap();
        let bucket = Bucket { endpoint: "example.org".into(), name: "hall".into(), ..Bucket::default() };
        let keys = Keys { id: "id".into(), secret: "secret".into() };
        keys.write(folder.path(), &bucket).unwrap();

        let respelt = Bucket { endpoint: "https://example.org/".into(), prefix: "east".into(), ..bucket.clone() };
        assert_eq!(Keys::read(folder.path(), &respelt).unwrap().secret, "secret");
        assert!(Keys::read(folder.path(), &Bucket { endpoint: "example.com".into(), ..bucket.clone() }).is_none());
        assert!(Keys::read(folder.path(), &Bucket { name: "other".into(), ..bucket.clone() }).is_none());
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            let mode = folder.path().join(file_name(&bucket)).metadata().unwrap().permissions().mode();
            assert_eq!(mode & 0o077, 0);
        }
    }
}
