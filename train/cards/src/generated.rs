//! Generated cards as a lesson, and a model's scores on others like them.

use docent_scan::card::{Card, decode};
use docent_shared::card::{Label, LabelScores};
use docent_shared::field::Field;
use docent_shared::model::ModelError;
use docent_shared::record::Record;

use crate::curves::Curves;
use crate::layout::{self, Family};
use crate::lesson::{Boxes, Labeller, Lesson};
use crate::score::{Reading, Score};
use crate::simulate::simulate;
use crate::{Dice, Source, SourceError, lexicon};

const NOTICE_SHARE: f32 = 0.16;
const PAIR_SHARE: f32 = 0.015;
/// Validation cards come from a series of their own, whatever the run's seed.
const VALIDATION_SEED: u64 = u64::MAX;

pub struct Generated {
    training: Source,
    /// Of other people.
    validation: Source,
    cards: u64,
}

impl Generated {
    /// It is measured on so many `cards`. Some family must remain beside those `left_out`.
    pub fn new(records: &[Record], left_out: &[Family], cards: u64) -> Result<Self, SourceError> {
        let (mut training, mut validation) = Source::split(records)?;
        training.families.retain(|family| !left_out.contains(family));
        validation.families.clone_from(&training.families);
        Ok(Self { training, validation, cards })
    }

    /// On the given families, or with none on those of training. The truth is what the true labels give, so misread
    /// characters don't count.
    pub fn measure(&self, model: &dyn Labeller, families: &[Family]) -> Result<(Score, Curves), ModelError> {
        let mut source = self.validation.clone();
        if !families.is_empty() {
            source.families = families.to_vec();
        }
        let (mut score, mut curves) = (Score::default(), Curves::default());
        for number in 0..self.cards {
            let dice = &mut Dice::new(VALIDATION_SEED, number);
            let boxes = simulate(&layout::card(&source, dice), &source, dice);
            let card = Card::new(&boxes.lines);
            let (labels, scores) = (boxes.labels_of(&card), scores(model, &card)?);
            let certain: Vec<LabelScores> = labels.iter().copied().map(Label::certain).collect();
            score.add(&reading(&card, &certain), &reading(&card, &scores));
            curves.add(&labels, &scores);
        }
        Ok((score, curves))
    }
}

pub(crate) fn scores(model: &dyn Labeller, card: &Card) -> Result<Vec<LabelScores>, ModelError> {
    Ok(model.scores(card.graph(&card.edges(model.neighbours())))?.as_chunks().0.to_vec())
}

pub(crate) fn reading(card: &Card, scores: &[LabelScores]) -> Reading {
    let fields = decode::values(card, scores).into_iter().map(|(field, value)| (field, value.text()));
    Reading { fields: fields.collect(), record: None }
}

impl Lesson for Generated {
    fn classes(&self) -> usize {
        Label::COUNT
    }

    fn page(&self, dice: &mut Dice) -> Boxes<usize> {
        let source = &self.training;
        let mut page =
            if dice.chance(NOTICE_SHARE) { layout::notice(source, dice) } else { layout::card(source, dice) };
        if dice.chance(PAIR_SHARE) {
            page = page.beside(layout::card(source, dice), dice);
        }
        simulate(&page, source, dice).map(Label::index)
    }

    /// Every field counts alike in the score, but most characters are prose.
    fn weight(&self, class: usize) -> f32 {
        match Label::of(class) {
            Label::Begin(_) => 2.0,
            Label::Inside(Field::Description) => 0.3,
            Label::Inside(_) => 1.0,
            Label::Other | Label::Caption(_) => 0.6,
        }
    }

    fn lexicon(&self, size: usize) -> Vec<String> {
        lexicon::of(self.training.texts(), size)
    }

    fn validate(&self, model: &dyn Labeller) -> Result<f64, ModelError> {
        Ok(self.measure(model, &[])?.0.macro_f1())
    }
}
