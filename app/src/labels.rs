//! The words for fields, kinds, values and failures.

use docent_browser::messages::Failure;
use docent_shared::record::{self, Kind};
use docent_shared::scan::{Advice, PhotoError};

use crate::language::t;

/// The values that come from a fixed list.
const VALUES: [(&str, &str); 19] = [
    ("国家级", "National"),
    ("省级", "Provincial"),
    ("州级", "Prefectural"),
    ("市级", "Municipal"),
    ("县级", "County"),
    ("在世", "Living"),
    ("已故", "Deceased"),
    ("男", "Male"),
    ("女", "Female"),
    ("民间文学", "Folk literature"),
    ("传统音乐", "Traditional music"),
    ("传统舞蹈", "Traditional dance"),
    ("传统戏剧", "Traditional opera"),
    ("曲艺", "Storytelling and ballads"),
    ("传统体育、游艺与杂技", "Sports, games and acrobatics"),
    ("传统美术", "Traditional fine arts"),
    ("传统技艺", "Traditional crafts"),
    ("传统医药", "Traditional medicine"),
    ("民俗", "Folk customs"),
];

/// A curator's own column is captioned by its header.
pub fn caption(key: &str) -> &str {
    record::caption(key).map_or(key, |(chinese, english)| t(chinese, english))
}

pub fn value(stored: &str) -> &str {
    VALUES.iter().find(|(chinese, _)| *chinese == stored).map_or(stored, |&(chinese, english)| t(chinese, english))
}

pub fn kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Inheritor => t("传承人", "Inheritor"),
        Kind::Project => t("项目", "Project"),
        Kind::Object => t("展品", "Object"),
        Kind::Article => t("文章", "Article"),
    }
}

pub fn megabytes(bytes: u64) -> String {
    let tenths = bytes.div_ceil(100_000);
    format!("{}.{} MB", tenths / 10, tenths % 10)
}

/// Its name for scripts, and how to take a better photo.
pub fn advice(advice: Advice) -> (&'static str, &'static str) {
    match advice {
        Advice::Blurred => (
            "blurred",
            t(
                "文字不够清楚。请拿稳手机，靠近一些，避开反光，再拍一张。",
                "The text is hard to make out. Hold steady, move closer, avoid glare, and take it again.",
            ),
        ),
        Advice::CutOff => (
            "cut_off",
            t(
                "卡片没有拍全。请退后一些，把四条边都拍进去。",
                "Part of the card is cut off. Step back, so that all four edges are in the picture.",
            ),
        ),
        Advice::SeveralCards => (
            "several_cards",
            t(
                "照片里不止一张卡片。一次只拍一张最准确。",
                "The photo shows more than one card. One at a time reads best.",
            ),
        ),
    }
}

/// What went wrong and what to do, and the technical cause if there is one.
pub fn failure(failure: &Failure) -> (String, Option<String>) {
    let (advice, cause) = match failure {
        Failure::Photo(error) => return (photo_error(error), None),
        Failure::Download(cause) => (
            t(
                "需要的内容还没有下载。请连上网络再试，已下载的部分不会重下。",
                "A part of the guide has not been downloaded. Connect to a network and try again; it goes on where it stopped.",
            ),
            cause,
        ),
        Failure::Engine(cause) => (
            t(
                "这个浏览器没能完成识别。请再试一次，或换用较新的浏览器。",
                "This browser could not finish the work. Try again, or use a newer browser.",
            ),
            cause,
        ),
    };
    (advice.to_owned(), Some(cause.clone()))
}

fn photo_error(error: &PhotoError) -> String {
    match error {
        PhotoError::NotAPicture => t(
            "这个文件不是图片。请选择 JPEG、PNG、WebP 或 HEIC 照片。",
            "This file is not a picture. Choose a JPEG, PNG, WebP or HEIC photo.",
        )
        .into(),
        PhotoError::Heic => t(
            "无法读取这种 HEIC 或 AVIF 图片。请直接拍照，或另存为 JPEG；iPhone 可在“设置 › 相机 › 格式”中选择“兼容性最佳”。",
            "This kind of HEIC or AVIF picture can't be read. Take a new photo here, or save it as JPEG. On an iPhone, choose Settings › Camera › Formats › Most Compatible.",
        )
        .into(),
        PhotoError::Damaged(_) => {
            t("这张图片不完整或已损坏。请重新拍一张。", "This picture is cut short or damaged. Take it again.").into()
        }
        PhotoError::TooManyPixels { width, height, megapixels } => t(
            format!("这张图片有 {width} × {height} 像素，超过了 {} 万像素的上限。请缩小后再试。", megapixels * 100),
            format!("This picture is {width} × {height} pixels, over the limit of {megapixels} megapixels. Use a smaller one."),
        ),
        PhotoError::TooManyBytes { megabytes } => t(
            format!("文件超过了 {megabytes} MB 的上限。请换一张小一些的照片。"),
            format!("The file is over the limit of {megabytes} MB. Use a smaller photo."),
        ),
    }
}
