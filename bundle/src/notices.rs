//! The licences and copyright lines of every crate in the web bundles, as `Cargo.lock` has them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use serde::Deserialize;

/// How the names of a crate's legal files begin.
const FILES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "NOTICE", "UNLICENSE"];
/// How the Apache License's own text begins. A site carries it once.
const APACHE: &str = "Apache License Version 2.0, January 2004";

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    /// Docent's own crates have none.
    source: Option<String>,
    license: Option<String>,
    authors: Vec<String>,
    manifest_path: PathBuf,
}

fn cargo(arguments: &[&str]) -> anyhow::Result<String> {
    let output = Command::new("cargo").args(arguments).arg("--locked").output().context("could not run cargo")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn legal_texts(folder: &Path) -> anyhow::Result<Vec<String>> {
    let mut paths: Vec<PathBuf> = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<_>>()?;
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        path.is_file() && FILES.iter().any(|start| name.starts_with(start))
    });
    paths.sort();
    paths.iter().map(|path| Ok(String::from_utf8_lossy(&fs::read(path)?).into_owned())).collect()
}

fn is_copyright(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("Copyright") && !line.contains("yyyy") && !line.contains("otice")
}

/// `bundles` are Cargo's arguments that select each. A text that several crates share is given once.
pub fn text(bundles: &[&[&str]], target: &str) -> anyhow::Result<String> {
    let mut linked = BTreeSet::new();
    for bundle in bundles {
        let options = ["tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none"];
        let tree = cargo(&[&options, *bundle].concat())?;
        linked.extend(tree.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")));
    }
    let metadata = cargo(&["metadata", "--format-version", "1", "--all-features", "--filter-platform", target])?;
    let mut packages = serde_json::from_str::<Metadata>(&metadata)?.packages;
    packages.retain(|package| {
        package.source.is_some() && linked.contains(&format!("{} v{}", package.name, package.version))
    });

    let mut notices = String::from("The site's code holds these Rust crates, each under the licence beside it.\n\n");
    let mut terms: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for Package { name, version, license, authors, manifest_path, .. } in &packages {
        let texts = legal_texts(manifest_path.parent().unwrap_or(manifest_path))?;
        let mut holders: BTreeSet<String> = BTreeSet::new();
        for text in &texts {
            holders.extend(text.lines().filter(|line| is_copyright(line)).map(|line| line.trim().to_owned()));
            let words = text.lines().filter(|line| !is_copyright(line)).flat_map(str::split_whitespace);
            let rest = words.collect::<Vec<_>>().join(" ");
            if !rest.contains(APACHE) {
                terms.entry(rest).or_default().insert(name);
            }
        }
        if holders.is_empty() {
            holders.extend(authors.iter().map(|author| author.split(" <").next().unwrap_or(author).to_owned()));
        }
        writeln!(notices, "{name} {version}: {}", license.as_deref().unwrap_or("see its terms below"))?;
        holders.iter().try_for_each(|holder| writeln!(notices, "    {holder}"))?;
    }
    for (text, names) in terms {
        writeln!(notices, "\n---- The terms of {}\n\n{text}", Vec::from_iter(names).join(", "))?;
    }
    Ok(notices)
}
