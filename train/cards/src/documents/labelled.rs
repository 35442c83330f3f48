//! Joins the labelled characters of a page into entities.

use docent_scan::ocr::TextLine;
use docent_scan::ocr::geometry::Rect;

use super::Value;

/// In heights of a line.
const BESIDE: f32 = 1.6;

/// A model's chances for every glyph of a page, in reading order.
pub struct Labelled<'a> {
    pub lines: &'a [TextLine],
    /// Line, glyph, and the chance of no entity and then of each kind's two classes.
    pub glyphs: Vec<(usize, usize, &'a [f32])>,
}

pub struct Entity {
    pub kind: usize,
    pub places: Vec<(usize, usize)>,
    /// The chance of its kind, summed over its glyphs.
    mass: f32,
    begins: bool,
    /// Of its first word, in reading order.
    order: usize,
}

/// The likeliest kind, with its chance.
pub fn likeliest(chances: &[f32]) -> Option<(usize, f32)> {
    let kinds = chances[1..].chunks(2).map(|pair| pair[0] + pair[1]).enumerate();
    kinds.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|best| best.1 > chances[0])
}

impl Labelled<'_> {
    /// A stretch that begins no entity joins one of its kind: that beside it, since a tilt may put a sum before its
    /// caption; or else the last before it, or the first after.
    pub fn entities(&self) -> Vec<Entity> {
        let (mut entities, rests): (Vec<Entity>, Vec<Entity>) =
            self.stretches().into_iter().partition(|own| own.begins);
        for rest in rests {
            let own = || entities.iter().enumerate().filter(|(_, entity)| entity.kind == rest.kind);
            let beside = own().filter_map(|(index, entity)| Some((index, self.beside(entity, &rest)?)));
            let beside = beside.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index);
            let before = own().rfind(|(_, entity)| entity.order < rest.order);
            match beside.or(before.or(own().next()).map(|(index, _)| index)) {
                Some(index) => {
                    entities[index].places.extend(rest.places);
                    entities[index].mass += rest.mass;
                }
                None => entities.insert(entities.partition_point(|entity| entity.order < rest.order), rest),
            }
        }
        entities
    }

    /// Words of one kind that follow each other in a line. A word has one kind, by its glyphs' mean chances.
    fn stretches(&self) -> Vec<Entity> {
        let glyph = |&(line, at, _): &(usize, usize, &[f32])| self.lines[line].glyphs[at];
        let is_one_word = |a: &_, b: &(usize, usize, &[f32])| {
            b.1 > 0
                && !glyph(b).after_space
                && [a, b].iter().all(|one| glyph(one).character.is_alphanumeric())
                && glyph(a).character.is_numeric() == glyph(b).character.is_numeric()
                // OCR may have lost the space between a count and a price.
                && b.2.iter().skip(1).step_by(2).sum::<f32>() < 0.5
        };
        let mut stretches: Vec<Entity> = Vec::new();
        for (order, word) in self.glyphs.chunk_by(|a, b| is_one_word(a, b)).enumerate() {
            let summed = |class: usize| word.iter().map(|glyph| glyph.2[class]).sum();
            let Some((kind, mass)) = likeliest(&(0..word[0].2.len()).map(summed).collect::<Vec<f32>>()) else {
                continue;
            };
            let (line, _, first) = word[0];
            let (places, begins) =
                (word.iter().map(|glyph| (glyph.0, glyph.1)), first[2 * kind + 1] > first[2 * kind + 2]);
            let same =
                stretches.iter_mut().rev().take_while(|own| own.places[0].0 == line).find(|own| own.kind == kind);
            match same.filter(|_| !begins) {
                Some(stretch) => {
                    stretch.places.extend(places);
                    stretch.mass += mass;
                }
                None => stretches.push(Entity { kind, places: places.collect(), mass, begins, order }),
            }
        }
        stretches
    }

    /// How far `rest` lies above or below the start of `entity`, if it stands to the right within about a line.
    fn beside(&self, entity: &Entity, rest: &Entity) -> Option<f32> {
        let [start, own] = [entity, rest].map(|own| self.bounds(own));
        let offset = (start.top + start.bottom - own.top - own.bottom).abs() / 2.0;
        (own.left >= start.right && offset < BESIDE * start.height().max(own.height())).then_some(offset)
    }

    /// Of the line that it starts in.
    fn bounds(&self, entity: &Entity) -> Rect {
        Rect::around(self.lines[entity.places[0].0].quad.0)
    }

    /// Of all its lines.
    pub fn extent(&self, entity: &Entity) -> Rect {
        Rect::around(entity.places.iter().flat_map(|place| self.lines[place.0].quad.0))
    }

    /// With a space between words and between lines.
    pub fn text(&self, entity: &Entity) -> String {
        let mut text = String::new();
        for &(line, at) in &entity.places {
            let glyph = self.lines[line].glyphs[at];
            text.extend((!text.is_empty() && (at == 0 || glyph.after_space)).then_some(' '));
            text.push(glyph.character);
        }
        text
    }

    /// Of a kind that a page has once. A text that stands in several places has all their votes.
    pub fn best(&self, entities: &[Entity], kind: usize) -> Option<Value> {
        let own: Vec<(String, f32)> = entities
            .iter()
            .filter(|entity| entity.kind == kind)
            .map(|entity| (self.text(entity), entity.mass))
            .collect();
        let votes = |text: &str| own.iter().filter(|one| one.0 == text).map(|one| one.1).sum::<f32>();
        own.iter().max_by(|a, b| votes(&a.0).total_cmp(&votes(&b.0))).map(|(text, _)| (kind, text.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::super::line;
    use super::*;

    #[test]
    fn words_join_into_entities_and_a_repeated_text_wins_the_vote() {
        let lines = [line("ab cd 7", [0.0; 4]), line("ef 9 9", [0.0; 4])];
        let certain: Vec<Vec<f32>> = [1, 0, 2, 2, 3, 2, 2, 3, 3]
            .map(|own| (0..5).map(|class| if class == own { 1.0 - own as f32 / -9.0 } else { 0.0 }).collect())
            .into();
        let places = (0..2).flat_map(|line| (0..5 - line).map(move |at| (line, at)));
        let page = Labelled {
            lines: &lines,
            glyphs: places.zip(&certain).map(|((line, at), own)| (line, at, &own[..])).collect(),
        };
        let best = [0, 1].map(|kind| page.best(&page.entities(), kind).unwrap().1);
        assert_eq!(best, ["ab cd ef", "9"]);
    }

    fn entities(rows: &[(&str, [f32; 4], &[usize])]) -> Vec<String> {
        let lines: Vec<TextLine> = rows.iter().map(|row| line(row.0, row.1)).collect();
        let certain: Vec<Vec<f32>> = (0..5).map(|own| (0..5).map(|class| f32::from(class == own)).collect()).collect();
        let glyphs =
            (0..).zip(rows).flat_map(|(line, row)| (0..).zip(row.2).map(move |(at, &class)| (line, at, class)));
        let page = Labelled {
            lines: &lines,
            glyphs: glyphs.map(|(line, at, class)| (line, at, &certain[class][..])).collect(),
        };
        page.entities().iter().map(|entity| page.text(entity)).collect()
    }

    #[test]
    fn a_sum_that_tilt_puts_first_joins_its_own_caption() {
        let rows = [
            ("a", [0.0, 0.0, 10.0, 10.0], &[1][..]),
            ("7", [90.0, 24.0, 100.0, 34.0], &[2]),
            ("b", [0.0, 30.0, 10.0, 40.0], &[1]),
        ];
        assert_eq!(entities(&rows), ["a", "b 7"]);
    }

    #[test]
    fn two_numbers_that_lost_their_space_are_parted() {
        assert_eq!(entities(&[("250", [0.0; 4], &[1, 3, 4])]), ["2", "50"]);
    }
}
