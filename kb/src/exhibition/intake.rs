//! Takes an office's files into an exhibition: tables to the top, texts to `articles/`, and the rest to `media/`.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

use docent_catalogue::text::fold;
use docent_shared::inventory::Role;

use super::files::{MAX_DEPTH, is_hidden};
use super::inventory::role;
use super::vocabulary::MARKS;
use super::{marks, settings};
use crate::t;

/// What lies in one of these already stays as it lies.
const OWN_FOLDERS: [&str; 4] = ["articles", "media", "costume", "samples"];
/// A file that is replaced is kept in here.
const REPLACED: &str = ".replaced";
const MAX_NAME_BYTES: usize = 255;
const WINDOWS_DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

#[derive(Debug, thiserror::Error)]
pub enum IntakeError {
    #[error("{0}")]
    Unfit(String),
    #[error("{}", t!("已有一个同名但内容不同的文件", "a different file of this name is there already"))]
    Differs,
    #[error("{}", t!("无法保存（{}）；如果它正在 WPS 里打开，请先关闭", "it can't be saved ({}); if it is open in WPS, close it", .0))]
    Io(#[from] io::Error),
}

/// Whether a name means the same plain file on every system.
fn is_plain(name: &str) -> bool {
    let start = name.split('.').next().unwrap_or_default().to_lowercase();
    let is_device = WINDOWS_DEVICES.contains(&start.trim_end().trim_end_matches(|c: char| c.is_ascii_digit()));
    let has_odd_mark = name.contains(|c: char| c.is_control() || "\\:*?\"<>|".contains(c));
    !name.is_empty() && name.len() <= MAX_NAME_BYTES && !name.ends_with(['.', ' ']) && !is_device && !has_odd_mark
}

/// Says why, if a file of this path can't be a part of an exhibition.
fn check(path: &str) -> Result<(), String> {
    if is_hidden(path) {
        Err(t!("是隐藏文件或临时文件", "a hidden or temporary file"))
    } else if !path.split('/').all(is_plain) {
        Err(t!("名称太长或含有特殊符号；请改名", "its name is too long, or has a special character; rename it"))
    } else if path.split('/').count() > MAX_DEPTH {
        Err(t!("所在的文件夹层数太多", "it lies too many folders deep"))
    } else if role(path) == Role::Other && path.rsplit('/').next() != Some(settings::FILE) {
        Err(t!(
            "不读取这种文件；文章请存为 Word，图片请存为 JPEG，音频和视频请存为 MP3 和 MP4",
            "this kind of file is not read; save a text as Word, a picture as JPEG, and sound and video as MP3 and MP4"
        ))
    } else {
        Ok(())
    }
}

fn is_private(folder: &str) -> bool {
    let folded = fold(folder);
    marks::is_doubtful(folder)
        || [&MARKS.administration, &MARKS.paperwork, &MARKS.papers].iter().any(|words| words.occur_in(&folded))
}

/// Whether a file's name, or that of a folder that it lies in, marks it as private or as paperwork.
pub(super) fn is_private_file(path: &str) -> bool {
    // Neither an office's own name nor a passport-style portrait is a mark.
    let path = path.replace("办公室", "").replace("证件照", "");
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path.as_str()));
    folders.split('/').any(is_private) || marks::is_doubtful(name) || MARKS.paperwork.occur_in(&fold(name))
}

/// For each dropped file, its path in the exhibition, or why it is not taken.
pub fn places(paths: &[String]) -> Vec<Result<String, String>> {
    // A dropped folder with a table in it stands for the whole exhibition, so its name goes, unless that is a mark.
    let tables = paths.iter().filter(|path| role(path) == Role::Table);
    let mut tops: HashSet<&str> = tables.filter_map(|path| Some(path.split_once('/')?.0)).collect();
    // 办公 marks a list of the office's own, but the whole folder may well be called 办公室.
    tops.retain(|top| !is_private(&top.replace("办公", "")) && !OWN_FOLDERS.contains(top));
    let mut places = Vec::new();
    for path in paths {
        let inner = path.split_once('/').filter(|(top, _)| tops.contains(top)).map_or(path.as_str(), |(_, rest)| rest);
        places.push(check(path).map(|()| place(inner)));
    }
    for depth in 1..MAX_DEPTH {
        part_namesakes(paths, &mut places, depth);
    }
    places
}

/// Files that would take one place keep their folders' names. A table gets the last `depth` of them in front of its own.
fn part_namesakes(paths: &[String], places: &mut [Result<String, String>], depth: usize) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for own in places.iter().flatten() {
        *counts.entry(own.to_lowercase()).or_default() += 1;
    }
    for (path, outcome) in paths.iter().zip(places) {
        let Some(own) = outcome.as_ref().ok().filter(|own| counts[&own.to_lowercase()] > 1) else { continue };
        let parts: Vec<&str> = path.split('/').collect();
        let parted = match role(path) {
            Role::Table if !own.contains('/') => parts[parts.len().saturating_sub(depth + 1)..].join("-"),
            // Settings and costume tables are read in one place only, so she is asked which to keep.
            Role::Table | Role::Other => continue,
            _ => place(path),
        };
        *outcome = check(&parted).map(|()| parted);
    }
}

fn place(path: &str) -> String {
    let mut folders: Vec<&str> = path.split('/').collect();
    let name = folders.pop().unwrap_or_default();
    if folders.first().is_some_and(|top| OWN_FOLDERS.contains(top)) {
        return path.into();
    }
    match role(path) {
        // Only tables at the top are read, so this one keeps its mark and is held back.
        Role::Table if folders.iter().any(|folder| is_private(folder)) => path.into(),
        Role::Table => name.into(),
        Role::Other => path.into(),
        Role::Article => {
            // Any text in articles/ is taken to be for visitors, but for those under a `_`.
            let mark = |folder: &str| if is_private(folder) && !folder.starts_with('_') { "_" } else { "" };
            let marked: Vec<String> = folders.iter().map(|folder| format!("{}{folder}/", mark(folder))).collect();
            format!("articles/{}{name}", marked.concat())
        }
        Role::Picture | Role::Sound | Role::Video => format!("media/{path}"),
    }
}

/// Writes a file whole or not at all. One that it replaces is kept in a hidden folder.
pub fn store(folder: &Path, path: &str, bytes: &[u8], may_replace: bool) -> Result<(), IntakeError> {
    check(path).map_err(IntakeError::Unfit)?;
    let file = folder.join(path);
    let is_there = file.symlink_metadata().is_ok();
    if is_there && file.metadata()?.len() == bytes.len() as u64 && fs::read(&file)? == bytes {
        return Ok(());
    }
    if is_there && !may_replace {
        return Err(IntakeError::Differs);
    }
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    if is_there {
        let moment = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let kept = folder.join(REPLACED).join(moment.to_string()).join(path);
        fs::create_dir_all(kept.parent().unwrap_or(folder))?;
        fs::copy(&file, kept)?;
    }
    fs::create_dir_all(file.parent().unwrap_or(folder))?;
    draft.persist(&file).map_err(io::Error::from)?;
    Ok(())
}
