//! What to send and to delete, and in which order. It follows from the site and the bucket alone, so an upload that was
//! cut off needs no record of how far it came.

use std::collections::{BTreeMap, HashMap};

use docent_kb::site::{FILES, FOLDERS};
use docent_kb::t;

use crate::client::Client;
use crate::error::PublishError;
use crate::lease::Lease;
use crate::listing::Object;
use crate::ownership::{self, Finding};
use crate::site::{File, RECORDS, Site};
use crate::workers;

/// The last file that an upload sends.
const LAST: &str = FILES[FILES.len() - 1];

/// Each step must be whole before the next starts, and all sending before any deleting.
#[derive(Debug)]
pub struct Plan {
    pub sending: Vec<Vec<File>>,
    pub deleting: Vec<Vec<Object>>,
    /// Other people's objects in the site's folders.
    pub foreign: Vec<String>,
}

pub fn make(site: &Site, client: &Client, lease: &Lease<'_>, note: &dyn Fn(&str)) -> Result<Plan, PublishError> {
    let mut objects = Vec::new();
    for folder in FOLDERS {
        // A console makes a folder as an empty object whose name ends in a slash.
        objects.extend(client.list(&format!("{folder}/"))?.into_iter().filter(|object| !object.path.ends_with('/')));
    }
    for name in FILES {
        objects.extend(client.list(name)?.into_iter().filter(|object| object.path == name));
    }
    // Once an upload has reached its end here, the same content also has the right headers.
    let was_finished = objects.iter().any(|object| object.path == LAST) && client.label(LAST)?.is_some();

    let files: HashMap<&str, &File> = site.files.iter().map(|file| (file.path.as_str(), file)).collect();
    let total = objects.len();
    let progress = |done: usize| note(&t!("已比较 {done} / {total} 个文件", "compared {done} of {total} files"));
    let findings = workers::each(objects.as_slice(), lease, &progress, |object| {
        let file = files.get(object.path.as_str()).copied();
        let is_current = was_finished && file.is_some_and(|file| file.md5 == object.etag);
        let finding = if is_current { Finding::Current } else { ownership::inspect(client, object, file)? };
        Ok((object.clone(), finding))
    })?;
    from_findings(&site.files, findings)
}

fn from_findings(files: &[File], findings: Vec<(Object, Finding)>) -> Result<Plan, PublishError> {
    let mut found: BTreeMap<String, (Object, Finding)> =
        findings.into_iter().map(|(object, finding)| (object.path.clone(), (object, finding))).collect();
    let mut sending: BTreeMap<usize, Vec<File>> = BTreeMap::new();
    let mut occupied = Vec::new();
    for file in files {
        match found.remove(&file.path).map(|(_, finding)| finding) {
            Some(Finding::Current) => {}
            Some(Finding::Foreign) => occupied.push(file.path.clone()),
            finding => sending.entry(sending_step(&file.path, finding.is_none())).or_default().push(file.clone()),
        }
    }
    if !occupied.is_empty() {
        return Err(PublishError::Occupied(occupied));
    }

    let mut deleting: BTreeMap<usize, Vec<Object>> = BTreeMap::new();
    let mut foreign = Vec::new();
    for (path, (object, finding)) in found {
        if finding == Finding::Foreign {
            foreign.push(path);
        } else {
            deleting.entry(deleting_step(&path)).or_default().push(object);
        }
    }
    Ok(Plan { sending: sending.into_values().collect(), deleting: deleting.into_values().collect(), foreign })
}

/// A file goes before those that name it: what is named by its content, new records, the records that may link to them,
/// the lists of records, and then the files at the top one by one.
fn sending_step(path: &str, is_new: bool) -> usize {
    if let Some(place) = FILES.into_iter().position(|name| name == path) {
        return 4 + place;
    }
    match path.strip_prefix(RECORDS) {
        None => 0,
        Some(name) if name.starts_with("index.") || name.starts_with("sitemap") => 3,
        Some(_) if is_new => 1,
        Some(_) => 2,
    }
}

/// Records go before the pictures that they show.
fn deleting_step(path: &str) -> usize {
    usize::from(!path.starts_with(RECORDS))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn planned(paths: &[&str], found: &[(&str, Finding)]) -> Result<Plan, PublishError> {
        let file = |path: &str| File { path: path.into(), bytes: 1, md5: String::new() };
        let object = |path: &str| Object { path: path.into(), bytes: 1, etag: String::new(), modified: 0 };
        let files: Vec<File> = paths.iter().copied().map(file).collect();
        from_findings(&files, found.iter().map(|&(path, finding)| (object(path), finding)).collect())
    }

    #[test]
    fn no_file_goes_before_one_that_it_names() {
        let order = [
            "chunks/new",
            "records/b.html",
            "records/a.html",
            "records/index.html",
            "docent.json",
            "index.html",
            "sw.js",
        ];
        let mut paths = [&order[..], &["chunks/same"][..]].concat();
        paths.sort_unstable();
        let plan =
            planned(&paths, &[("records/a.html", Finding::Outdated), ("chunks/same", Finding::Current)]).unwrap();
        assert!(plan.sending.iter().all(|step| step.len() == 1));
        assert_eq!(plan.sending.iter().map(|step| step[0].path.as_str()).collect::<Vec<_>>(), order);
        assert!(plan.deleting.is_empty());
    }

    #[test]
    fn only_what_is_ours_is_deleted_or_replaced() {
        let found = [
            ("chunks/old", Finding::Outdated),
            ("media/logo.png", Finding::Foreign),
            ("records/a.html", Finding::Outdated),
        ];
        let plan = planned(&[], &found).unwrap();
        let deleted: Vec<&str> = plan.deleting.iter().map(|step| step[0].path.as_str()).collect();
        assert_eq!(deleted, ["records/a.html", "chunks/old"]);
        assert_eq!(plan.foreign, ["media/logo.png"]);
        let refused = planned(&["index.html"], &[("index.html", Finding::Foreign)]);
        assert!(matches!(refused, Err(PublishError::Occupied(paths)) if paths == ["index.html"]));
    }
}
