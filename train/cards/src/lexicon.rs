//! The paper's heritage lexicon: the commonest words that Jieba finds, without numbers, marks and particles.

use std::collections::HashMap;
use std::sync::LazyLock;

use docent_catalogue::text::fold_character;
use jieba_rs::Jieba;

static JIEBA: LazyLock<Jieba> = LazyLock::new(Jieba::new);

/// A word of one character has an embedding already, and one that occurs once can't be learnt.
pub fn of<'a>(texts: impl Iterator<Item = &'a str>, size: usize) -> Vec<String> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for text in texts.take_while(|_| size > 0) {
        // A card quotes the start of a text.
        let folded: String = text.chars().take(300).map(fold_character).collect();
        let words = JIEBA.cut(&folded, true).into_iter().map(|token| token.word);
        for word in words
            .filter(|word| word.len() > 2 && word.chars().nth(1).is_some() && word.chars().all(char::is_alphabetic))
        {
            *counts.entry(word.to_owned()).or_default() += 1;
        }
    }
    counts.retain(|_, count| *count > 1);
    crate::lesson::commonest(counts, size).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_are_folded_and_counted_without_numbers_and_particles() {
        let texts = ["蠟染的技藝，1953年。", "蜡染的技艺，1953年。", "蜡染与剪纸"];
        assert_eq!(super::of(texts.into_iter(), 9), ["蜡染", "技艺"]);
    }
}
