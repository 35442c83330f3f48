//! The words for sizes, advice and failures.

use docent_browser::messages::Failure;
use docent_shared::scan::{Advice, PhotoError};

use crate::language::t;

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

pub fn no_simd() -> &'static str {
    t(
        "这个浏览器太旧，不能识别照片，所以不会下载模型。可以输入展签上的编号，浏览和提问也照常。",
        "This browser is too old to read photos, so no model is downloaded. You can type a label's number, browse and ask.",
    )
}

/// What went wrong and what to do, and the technical cause if there is one.
pub fn failure(failure: &Failure) -> (String, Option<String>) {
    let (advice, cause) = match failure {
        Failure::Photo(error) => return (photo_error(error), None),
        Failure::Silent => {
            let advice = t(
                "信号太弱，下载停住了。换个位置再试，已下载的部分不会重下。",
                "The signal is too weak, and the download has stalled. Try again from another spot; it goes on where it stopped.",
            );
            return (advice.into(), None);
        }
        Failure::NoSimd => return (no_simd().into(), None),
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
