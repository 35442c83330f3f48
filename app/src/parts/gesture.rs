//! Dragging with one pointer, and pinching with two.

use leptos::ev::PointerEvent;

/// A pointer that has moved further than this many pixels is dragging, and not tapping.
const SLIP: f32 = 8.0;

/// The pointers that are down, and how far they have moved.
#[derive(Default)]
pub struct Gesture {
    pointers: Vec<(i32, [f32; 2])>,
    moved: f32,
}

/// What one move of a pointer does, in the window's pixels.
pub struct Step {
    pub shift: [f32; 2],
    pub factor: f32,
    /// Between the pointers.
    pub centre: [f32; 2],
}

fn distance([a, b]: [f32; 2], [c, d]: [f32; 2]) -> f32 {
    ((a - c) * (a - c) + (b - d) * (b - d)).sqrt()
}

fn position(event: &PointerEvent) -> [f32; 2] {
    [event.client_x() as f32, event.client_y() as f32]
}

impl Gesture {
    pub fn press(&mut self, event: &PointerEvent) {
        if self.pointers.is_empty() {
            self.moved = 0.0;
        }
        self.pointers.push((event.pointer_id(), position(event)));
    }

    pub fn lift(&mut self, event: &PointerEvent) {
        self.pointers.retain(|(id, _)| *id != event.pointer_id());
    }

    pub fn is_tap(&self) -> bool {
        self.moved < SLIP
    }

    /// `None` if the pointer is not down.
    pub fn follow(&mut self, event: &PointerEvent) -> Option<Step> {
        let own = self.pointers.iter().position(|(id, _)| *id == event.pointer_id())?;
        let (now, count) = (position(event), self.pointers.len() as f32);
        let before = std::mem::replace(&mut self.pointers[own].1, now);
        self.moved += distance(before, now);
        let other = (self.pointers.len() == 2).then(|| self.pointers[1 - own].1);
        Some(Step {
            shift: [0, 1].map(|axis| (now[axis] - before[axis]) / count),
            factor: other.map_or(1.0, |other| distance(now, other).max(1.0) / distance(before, other).max(1.0)),
            centre: other.map_or(now, |other| [0, 1].map(|axis| (now[axis] + other[axis]) / 2.0)),
        })
    }
}
