//! The language of messages to the curator. It is one for the whole process, and English until it is set.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_CHINESE: AtomicBool = AtomicBool::new(false);

pub fn set_chinese(is_chinese: bool) {
    IS_CHINESE.store(is_chinese, Ordering::Relaxed);
}

pub fn is_chinese() -> bool {
    IS_CHINESE.load(Ordering::Relaxed)
}

/// Formats a message, given in Chinese and then in English, in the curator's language.
#[macro_export]
macro_rules! t {
    ($chinese:literal, $english:literal $(, $argument:expr)* $(,)?) => {
        if $crate::language::is_chinese() {
            std::fmt::format(format_args!($chinese $(, $argument)*))
        } else {
            std::fmt::format(format_args!($english $(, $argument)*))
        }
    };
}

/// The first `most` of `items` between commas, and how many more there are.
pub fn listed(items: impl IntoIterator<Item = impl ToString>, most: usize) -> String {
    let mut items = items.into_iter();
    let named: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    let named = named.join(&t!("、", ", "));
    match items.count() {
        0 => named,
        more => t!("{named}（另有 {more} 处）", "{named} and {more} more"),
    }
}
