//! Keeps the turns on the device, and follows what other tabs do to them.

use docent_browser::memory::{MAX_TURNS, Remembered};
use leptos::prelude::*;

use super::{Conversation, Turn};
use crate::local::{self, Shelf};
use crate::online::Written;

/// Each turn by its id, as JSON.
const MEMORY: Shelf = Shelf("memory");
const CLEARED: Shelf = Shelf("cleared");

/// All turns up to this id have been cleared, also those that another tab is still answering.
pub fn cleared() -> u64 {
    CLEARED.get("turns").and_then(|id| id.parse().ok()).unwrap_or(0)
}

/// Those of a version 1 array that are not stored yet, with ids after all that are.
fn missing_turns(array: &[u8]) -> Vec<(String, String)> {
    let mut turns: Vec<Remembered> = serde_json::from_slice(array).unwrap_or_default();
    let mut last = cleared();
    for (id, json) in MEMORY.items() {
        let Ok(stored) = serde_json::from_slice::<Remembered>(json.as_bytes()) else { continue };
        let is_same = |turn: &Remembered| {
            (&turn.question, &turn.about, &turn.answer.answer)
                == (&stored.question, &stored.about, &stored.answer.answer)
        };
        turns.retain(|turn| !is_same(turn));
        last = last.max(id.parse().unwrap_or(0));
    }
    let item = |(id, turn): (u64, &Remembered)| Some((id.to_string(), serde_json::to_string(turn).ok()?));
    (last + 1..).zip(&turns).filter_map(item).collect()
}

impl Turn {
    /// `None` until it has an answer.
    pub(super) fn remembered(&self) -> Option<Remembered> {
        Some(Remembered {
            question: self.question.clone(),
            about: self.about.clone(),
            answer: self.reply.get_untracked()?.ok()?,
            thumb: self.thumb.get_untracked(),
            written: if let Written::Whole(sentences) = self.written.get_untracked() { sentences } else { Vec::new() },
            is_sent: self.is_sent.get_untracked(),
        })
    }

    /// Only what differs is set, so that nothing else is drawn again.
    fn take(&self, Remembered { answer, thumb, written, is_sent, .. }: Remembered) {
        fn change<T: PartialEq + Send + Sync + 'static>(signal: &ArcRwSignal<T>, value: T) {
            if *signal.read_untracked() != value {
                signal.set(value);
            }
        }
        change(&self.reply, Some(Ok(answer)));
        change(&self.thumb, thumb);
        change(&self.is_sent, is_sent);
        if !written.is_empty() {
            change(&self.written, Written::Whole(written));
        }
    }
}

impl Conversation {
    pub(super) fn read_stored(self) {
        MEMORY.migrate(missing_turns);
        let (cleared, mut turns) = (cleared(), self.turns.get_untracked());
        let before: Vec<u64> = turns.iter().map(|turn| turn.id).collect();
        for (key, json) in MEMORY.items() {
            let (Ok(id), Ok(stored)) = (key.parse(), serde_json::from_slice::<Remembered>(json.as_bytes())) else {
                continue;
            };
            let at = turns.partition_point(|turn| turn.id < id);
            if turns.get(at).is_none_or(|turn| turn.id != id) {
                turns.insert(
                    at,
                    Turn { id, about: stored.about.clone(), question: stored.question.clone(), ..Turn::default() },
                );
            }
            turns[at].take(stored);
        }
        let gone = turns.partition_point(|turn| turn.id <= cleared).max(turns.len().saturating_sub(MAX_TURNS));
        for turn in turns.drain(..gone) {
            MEMORY.drop_version_1();
            turn.stop();
            MEMORY.set(&turn.id.to_string(), None);
        }
        if !turns.iter().map(|turn| turn.id).eq(before) {
            self.turns.set(turns);
        }
    }

    /// Where storage is full or refused, a turn lasts as long as the page.
    pub fn save(self, turn: &Turn) {
        if let Some(json) = turn.remembered().and_then(|turn| serde_json::to_string(&turn).ok()) {
            MEMORY.set(&turn.id.to_string(), Some(&json));
        }
        if turn.id <= cleared() || self.turns.read_untracked().len() > MAX_TURNS {
            self.read_stored();
        }
    }

    pub fn clear(self) {
        self.read_stored();
        MEMORY.drop_version_1();
        let turns = std::mem::take(&mut *self.turns.write());
        for turn in &turns {
            turn.stop();
            MEMORY.set(&turn.id.to_string(), None);
        }
        CLEARED.set("turns", Some(&turns.last().map_or(0, |turn| turn.id).max(local::now()).to_string()));
    }
}
