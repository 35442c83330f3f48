//! Bytes as text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::problem::Problem;
use crate::t;

/// Those of Chinese and English texts. A guess at any other means that the file is too short to tell.
const ENCODINGS: [&Encoding; 6] = [UTF_8, UTF_16LE, UTF_16BE, GBK, BIG5, WINDOWS_1252];
/// Guessing is slow, so it sees only so much after the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 8192;

/// In the encoding that its byte-order mark names, or else the likeliest one. Lines end in `\n`.
pub fn decode(path: &str, bytes: &[u8]) -> Result<String, Problem> {
    let sample = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample], sample == bytes.len());
    let (text, encoding, is_malformed) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if is_malformed || !ENCODINGS.contains(&encoding) || text.contains('\0') {
        let cause = t!(
            "无法确定文字的编码；请另存为 UTF-8，表格也可另存为 .xlsx",
            "its encoding can't be told; save it as UTF-8 or, if it is a table, as .xlsx"
        );
        return Err(Problem::new(path, None, cause));
    }
    // Old programs end a file with Ctrl+Z.
    Ok(text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n"))
}
