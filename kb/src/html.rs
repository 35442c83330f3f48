//! Text in HTML, where it must stay text.

pub use docent_shared::prose::escape;

/// JSON for a script element, which no text of the curator's can then close.
pub fn script(json: &str) -> String {
    json.replace('<', "\\u003c")
}

/// Replaces each `{{name}}`, in one pass, so that a value is never searched for more.
pub fn fill(template: &str, values: &[(&str, String)]) -> String {
    let piece = |piece: &str| {
        let filled = piece
            .split_once("}}")
            .and_then(|(name, rest)| Some(values.iter().find(|(key, _)| *key == name)?.1.clone() + rest));
        filled.unwrap_or_else(|| piece.to_owned())
    };
    template.split("{{").map(piece).collect()
}

/// A file of `public/`.
pub fn public(name: &str) -> &'static [u8] {
    static PUBLIC: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/../public");
    PUBLIC.get_file(name).expect("the names in this crate are of files in public/").contents()
}

pub fn template(name: &str) -> std::borrow::Cow<'static, str> {
    String::from_utf8_lossy(public(name))
}
