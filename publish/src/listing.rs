//! The XML that an S3 server answers with.

use roxmltree::{Document, Node};

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// From the top of the site.
    pub path: String,
    pub bytes: u64,
    /// The content's MD5, unless the object was encrypted or uploaded in parts.
    pub etag: String,
    /// In seconds since 1970, by the server's clock.
    pub modified: i64,
}

pub struct Page {
    pub objects: Vec<Object>,
    /// The key after which the next page starts, if there is one.
    pub next: Option<String>,
}

fn field<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.children().find(|child| child.tag_name().name() == name)?.text()
}

/// One page of a bucket's list, whose keys all start with `folder`.
pub fn page(xml: &[u8], folder: &str) -> Option<Page> {
    let text = String::from_utf8_lossy(xml);
    let document = Document::parse(&text).ok()?;
    let root = document.root_element();
    if root.tag_name().name() != "ListBucketResult" {
        return None;
    }
    let mut objects = Vec::new();
    let mut last_key = None;
    for entry in root.children().filter(|child| child.tag_name().name() == "Contents") {
        let key = field(entry, "Key")?;
        last_key = Some(key);
        objects.push(Object {
            path: key.strip_prefix(folder)?.to_owned(),
            bytes: field(entry, "Size")?.parse().ok()?,
            etag: field(entry, "ETag").unwrap_or_default().trim_matches('"').to_ascii_lowercase(),
            modified: field(entry, "LastModified")?.parse::<jiff::Timestamp>().ok()?.as_second(),
        });
    }
    let is_truncated = field(root, "IsTruncated") == Some("true");
    let next = if is_truncated { Some(field(root, "NextMarker").or(last_key)?.to_owned()) } else { None };
    Some(Page { objects, next })
}

/// The start of one field of an answer, such as an error's `Code`, without anything that a terminal would obey.
pub fn value(xml: &[u8], name: &str) -> String {
    let text = String::from_utf8_lossy(xml);
    let Ok(document) = Document::parse(&text) else { return String::new() };
    let found = field(document.root_element(), name).unwrap_or_default();
    found.chars().filter(|c| !c.is_control()).take(200).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_gives_its_objects_and_where_to_go_on() {
        let xml = br#"<ListBucketResult xmlns="http://s3.amazonaws.com/doc/2006-03-01/"><IsTruncated>true</IsTruncated>
            <Contents><Key>guide/sw.js</Key><ETag>&#34;5D41&#34;</ETag><Size>5</Size>
            <LastModified>1970-01-01T00:01:00.000Z</LastModified></Contents></ListBucketResult>"#;
        let Page { objects, next } = page(xml, "guide/").unwrap();
        assert_eq!(objects, [Object { path: "sw.js".into(), bytes: 5, etag: "5d41".into(), modified: 60 }]);
        assert_eq!(next.as_deref(), Some("guide/sw.js"));
        assert!(page(xml, "other/").is_none());
    }

    #[test]
    fn a_web_page_is_not_an_empty_bucket() {
        assert!(page(b"<html><body>Welcome</body></html>", "").is_none());
        assert!(page(b"", "").is_none());
        assert_eq!(value(b"<Error><Code>No\nSuchBucket</Code></Error>", "Code"), "NoSuchBucket");
        assert_eq!(value(b"Bad gateway", "Code"), "");
    }
}
