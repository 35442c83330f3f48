//! Seeded chance, in the few shapes that the generator needs.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub struct Dice(ChaCha8Rng);

impl Dice {
    /// The dice for one card of a seeded series. Any card can be made without those before it.
    pub fn new(seed: u64, card: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(card);
        Self(rng)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.random::<f32>() < probability
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    /// Between `-reach` and `reach`, and more often near zero.
    pub fn jitter(&mut self, reach: f32) -> f32 {
        self.between(0.0, reach) - self.between(0.0, reach)
    }

    /// Both ends included.
    pub fn count(&mut self, low: usize, high: usize) -> usize {
        self.0.random_range(low as u32..=high.max(low) as u32) as usize
    }

    /// `items` must not be empty.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.count(0, items.len() - 1)]
    }

    pub fn weighted<T: Copy>(&mut self, items: &[(T, f32)]) -> T {
        let mut left = self.between(0.0, items.iter().map(|(_, weight)| weight).sum());
        let passed = items.iter().take_while(|(_, weight)| {
            left -= weight;
            left > 0.0
        });
        items[passed.count().min(items.len() - 1)].0
    }

    /// One of the words that `|` separates.
    pub fn word<'a>(&mut self, words: &'a str) -> &'a str {
        let at = self.count(0, words.matches('|').count());
        words.split('|').nth(at).unwrap_or_default()
    }

    /// One line of `text`.
    pub fn line<'a>(&mut self, text: &'a str) -> &'a str {
        let at = self.count(0, text.lines().count().saturating_sub(1));
        text.lines().nth(at).unwrap_or_default()
    }

    /// As [`Dice::word`], but the earlier a word stands the likelier it is.
    pub fn usual_word<'a>(&mut self, words: &'a str) -> &'a str {
        let at = self.between(0.0, 1.0).powf(1.8) * (words.matches('|').count() + 1) as f32;
        words.split('|').nth(at as usize).unwrap_or_default()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        rand::seq::SliceRandom::shuffle(items, &mut self.0);
    }
}
