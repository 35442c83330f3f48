//! A site as one zip file, for a host that takes those or for whoever runs the museum's server.

use std::fs;
use std::io::Write;
use std::path::Path;

use ::zip::write::SimpleFileOptions;
use ::zip::{CompressionMethod, ZipWriter};

use crate::error::PublishError;
use crate::site::Site;

/// `index.html` is at the top of the archive. An earlier `out` is replaced only when the new one is whole.
pub fn zip(site: &Path, out: &Path) -> Result<(), PublishError> {
    // A slip must not overwrite a register.
    if !out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
        return Err(PublishError::ZipName(out.to_owned()));
    }
    let disk = |cause: std::io::Error| PublishError::Disk(out.to_owned(), cause);
    let opened = Site::open(site)?;
    let target = std::path::absolute(out).map_err(disk)?;
    let beside = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target)).map_err(disk)?;

    let mut archive = ZipWriter::new(beside);
    for file in &opened.files {
        let is_packed = file.path.ends_with(".bin") || file.path.starts_with("media/");
        let method = if is_packed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        let options = SimpleFileOptions::default().compression_method(method);
        archive.start_file(file.path.as_str(), options).map_err(|cause| disk(cause.into()))?;
        archive.write_all(&opened.content(file)?).map_err(disk)?;
    }
    let whole = archive.finish().map_err(|cause| disk(cause.into()))?;
    // A temporary file is private, and the archive should be as readable as the site.
    let permissions = fs::metadata(site.join("index.html")).map_err(disk)?.permissions();
    let _ = whole.as_file().set_permissions(permissions);
    whole.persist(&target).map_err(|cause| disk(cause.error))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::site::tests::built;

    #[test]
    fn a_zip_holds_the_site_and_nothing_that_lies_beside_it() {
        let site = built(&["records/object-1.html", "register.xlsx"]);
        let out = site.path().join("site.zip");
        zip(site.path(), &out).unwrap();
        let mut archive = ::zip::ZipArchive::new(fs::File::open(&out).unwrap()).unwrap();
        let page = std::io::read_to_string(archive.by_name("records/object-1.html").unwrap()).unwrap();
        assert_eq!(page, "records/object-1.html");
        assert!(archive.by_name("register.xlsx").is_err());

        let register = site.path().join("register.xlsx");
        assert!(matches!(zip(site.path(), &register), Err(PublishError::ZipName(_))));
        assert_eq!(fs::read_to_string(register).unwrap(), "register.xlsx");
    }
}
