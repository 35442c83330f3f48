//! Chinese or English. It is the server's language, is set before anything is drawn, and changes only with a reload.

use std::cell::Cell;

use leptos::prelude::document;

thread_local! {
    static IS_CHINESE: Cell<bool> = const { Cell::new(true) };
}

pub fn set(is_chinese: bool) {
    IS_CHINESE.set(is_chinese);
    document().set_title(t("Docent 工作台", "Docent Studio"));
    if let Some(root) = document().document_element() {
        let _ = root.set_attribute("lang", t("zh-Hans", "en"));
    }
}

/// The one in the curator's language.
pub fn t<T>(chinese: T, english: T) -> T {
    if IS_CHINESE.get() { chinese } else { english }
}
