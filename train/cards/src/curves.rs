//! The confusion matrix and the ROC curves, over characters.

use docent_shared::card::{Label, LabelScores};
use docent_shared::field::Field;

const FIELDS: usize = Field::ALL.len();

#[derive(Default)]
pub struct Curves {
    /// By true field and likeliest field. The last row and column are for no field.
    pub confusion: [[usize; FIELDS + 1]; FIELDS + 1],
    /// For each field, every character's chance of it, and whether it is one of that field.
    chances: [Vec<(f32, bool)>; FIELDS],
}

impl Curves {
    pub fn add(&mut self, labels: &[Label], scores: &[LabelScores]) {
        for (label, scores) in labels.iter().zip(scores) {
            let mut chances = [0.0f32; FIELDS + 1];
            let column = |label: Label| label.value_of().map_or(FIELDS, |field| field as usize);
            scores.iter().enumerate().for_each(|(class, chance)| chances[column(Label::of(class))] += chance);
            let likeliest = (0..=FIELDS).max_by(|&a, &b| chances[a].total_cmp(&chances[b])).unwrap_or(FIELDS);
            self.confusion[column(*label)][likeliest] += 1;
            for (field, all) in self.chances.iter_mut().enumerate() {
                all.push((chances[field], column(*label) == field));
            }
        }
    }

    /// False and true positive rates as the threshold falls, and the area under them.
    pub fn roc(&self, field: Field) -> (Vec<(f64, f64)>, f64) {
        let mut ranked = self.chances[field as usize].clone();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let count = |group: &[(f32, bool)], own: bool| group.iter().filter(|one| one.1 == own).count() as f64;
        let (others, owns) = (count(&ranked, false).max(1.0), count(&ranked, true).max(1.0));
        let (mut points, mut at, mut area) = (vec![(0.0, 0.0)], (0.0, 0.0), 0.0);
        for tied in ranked.chunk_by(|a, b| a.0 == b.0) {
            let next = (at.0 + count(tied, false) / others, at.1 + count(tied, true) / owns);
            (area, at) = (area + (next.0 - at.0) * (at.1 + next.1) / 2.0, next);
            points.push(at);
        }
        (points, area)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_miss_stands_off_the_diagonal_and_ties_count_half() {
        let (name, mut curves) = (Label::Begin(Field::Name), Curves::default());
        curves.add(&[name, name, Label::Other], &[name, Label::Other, Label::Other].map(Label::certain));
        let row = curves.confusion[Field::Name as usize];
        assert_eq!((row[Field::Name as usize], row[FIELDS], curves.roc(Field::Name).1), (1, 1, 0.75));
    }
}
