//! How alike two texts are. A Chinese character is a token, and so is a word of any other script.

use std::collections::HashMap;

use docent_catalogue::indexes::terms::runs;
use docent_catalogue::text::{fold_words, is_han};

pub fn tokens(text: &str) -> Vec<String> {
    let split = |run: Vec<char>| {
        if is_han(run[0]) { run.iter().map(char::to_string).collect() } else { vec![String::from_iter(run)] }
    };
    runs(&fold_words(text)).into_iter().flat_map(split).collect()
}

/// The longest common subsequence or, if it must be `unbroken`, substring.
fn common(a: &[String], b: &[String], unbroken: bool) -> usize {
    let (mut row, mut longest) = (vec![0; b.len() + 1], 0);
    for token in a {
        let above = row.clone();
        for (at, other) in b.iter().enumerate() {
            let skipped = if unbroken { 0 } else { row[at].max(above[at + 1]) };
            row[at + 1] = if token == other { above[at] + 1 } else { skipped };
            longest = longest.max(row[at + 1]);
        }
    }
    longest
}

fn f1(shared: usize, given: &[String], right: &[String]) -> f32 {
    2.0 * shared as f32 / (given.len() + right.len()).max(1) as f32
}

/// CMRC's F1.
pub fn span_f1(given: &[String], right: &[String]) -> f32 {
    f1(common(given, right, true), given, right)
}

pub fn rouge_l(given: &[String], right: &[String]) -> f32 {
    f1(common(given, right, false), given, right)
}

/// BLEU-4, without smoothing.
pub fn bleu(given: &[String], right: &[String]) -> f32 {
    let precision = |length: usize| {
        let mut left: HashMap<&[String], usize> = HashMap::new();
        right.windows(length).for_each(|run| *left.entry(run).or_default() += 1);
        let found = given
            .windows(length)
            .filter(|run| left.get_mut(run).filter(|count| **count > 0).map(|count| *count -= 1).is_some());
        found.count() as f32 / given.windows(length).len().max(1) as f32
    };
    let brevity = (1.0 - right.len() as f32 / given.len().max(1) as f32).exp().min(1.0);
    brevity * (1..=4).map(precision).product::<f32>().powf(0.25)
}

/// With exact matches only, aligned greedily, and the usual α = 0.9, β = 3 and γ = 0.5.
pub fn meteor(given: &[String], right: &[String]) -> f32 {
    let mut free = vec![true; right.len()];
    let (mut matches, mut chunks, mut next) = (0.0f32, 0.0f32, None);
    for token in given {
        let fits = |&at: &usize| right.get(at) == Some(token) && free[at];
        let place = next.filter(fits).or_else(|| (0..right.len()).find(fits));
        if let Some(place) = place {
            free[place] = false;
            (matches, chunks) = (matches + 1.0, chunks + f32::from(Some(place) != next));
        }
        next = place.map(|place| place + 1);
    }
    let mean = matches / (0.9 * right.len() as f32 + 0.1 * given.len() as f32).max(0.1);
    mean * (1.0 - 0.5 * (chunks / matches.max(1.0)).powi(3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_measures_agree_with_sums_worked_out_apart() {
        let (given, right) = (tokens("甲乙丙丁，戊庚"), tokens("甲乙丙丁戊己庚 Silk"));
        let bleu_by_hand = (1.0f32 - 8.0 / 6.0).exp() * (4.0f32 / 5.0 * 3.0 / 4.0 * 2.0 / 3.0).powf(0.25);
        let expected = [10.0 / 14.0, 12.0 / 14.0, bleu_by_hand, 6.0 / 7.8 * (1.0 - 0.5 / 27.0)];
        for (measure, expected) in [span_f1, rouge_l, bleu, meteor].into_iter().zip(expected) {
            assert!((measure(&given, &right) - expected).abs() < 1e-5, "{expected}");
            assert_eq!(measure(&[], &right), 0.0);
        }
    }
}
