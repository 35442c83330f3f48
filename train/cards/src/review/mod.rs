//! A museum's own cards: labels for people to review, and the reviewed ones as a lesson.

pub mod studio;

use std::collections::BTreeMap;

use docent_scan::card::Card;
use docent_scan::ocr::TextLine;
use docent_scan::ocr::geometry::{Perspective, Quad};
use docent_shared::card::{Label, LabelScores};
use docent_shared::field::Field;
use docent_shared::model::ModelError;

use crate::Dice;
use crate::align::Strand;
use crate::generated::{self, Generated};
use crate::lesson::{Boxes, Labeller, Lesson};
use crate::score::{Reading, Score};

/// The share of a tuning run's pages that are the museum's. The rest are generated, so that nothing is forgotten.
const OWN_SHARE: f32 = 0.4;

/// One line's part of a value.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    pub field: Field,
    pub quad: Quad,
    pub text: String,
}

/// A label for each glyph of each line; `None` outside the values.
pub type Marks = Vec<Vec<Option<Label>>>;

fn unmarked(lines: &[TextLine]) -> Marks {
    lines.iter().map(|line| vec![None; line.glyphs.len()]).collect()
}

/// The glyphs that spell the given values. The longest is looked for first, so that a name is not found inside a description.
pub fn by_text(lines: &[TextLine], fields: &BTreeMap<Field, String>) -> Marks {
    let (mut strand, mut marks) = (Strand::of(&Card::new(lines)), unmarked(lines));
    let mut fields: Vec<(&Field, &String)> = fields.iter().collect();
    fields.sort_by_key(|(_, text)| std::cmp::Reverse(text.len()));
    for (&field, text) in fields {
        strand.mark(strand.find(text), &mut marks, [Label::Begin(field), Label::Inside(field)].map(Some));
    }
    marks
}

/// The glyphs whose middles lie in the regions, and the values that the regions hold.
pub fn by_place(lines: &[TextLine], regions: &[Region]) -> (Marks, BTreeMap<Field, String>) {
    let (card, mut marks) = (Card::new(lines), unmarked(lines));
    let (mut met, mut fields) = (vec![false; regions.len()], BTreeMap::<Field, String>::new());
    for (line, at) in card.nodes.iter().flat_map(|node| node.range.clone().map(|at| (node.line, at))) {
        let (glyph, quad) = (lines[line].glyphs[at], lines[line].quad);
        let holds = |region: &Region| {
            let within = Perspective::onto(&region.quad).inverse().apply(quad.between(glyph.at, glyph.at).centre());
            [within.x, within.y].iter().all(|share| (0.0..=1.0).contains(share))
        };
        let Some(number) = regions.iter().position(holds) else { continue };
        let Region { field, text, .. } = &regions[number];
        // A value that stands twice begins twice.
        let is_repeat = !met[number] && !text.is_empty() && fields.get(field) == Some(text);
        let begins = is_repeat || !fields.contains_key(field);
        marks[line][at] = Some(if begins { Label::Begin(*field) } else { Label::Inside(*field) });
        let value = fields.entry(*field).or_default();
        if text.is_empty() {
            value.push(glyph.character);
        } else if !std::mem::replace(&mut met[number], true) && !is_repeat {
            value.push_str(text);
        }
    }
    // What OCR missed is on the card all the same.
    for (region, _) in regions.iter().zip(met).filter(|(_, met)| !met) {
        fields.entry(region.field).or_default().push_str(&region.text);
    }
    (marks, fields)
}

/// One for each run of marked glyphs.
pub fn regions(lines: &[TextLine], marks: &Marks) -> Vec<Region> {
    let mut regions = Vec::new();
    for line in Card::new(lines).nodes.iter().filter(|node| node.range.start == 0).map(|node| node.line) {
        let (mut start, field) = (0, |mark: &Option<Label>| mark.and_then(Label::value_of));
        for run in marks[line].chunk_by(|a, b| field(a) == field(b)) {
            let range = start..start + run.len();
            let (text, quad) = (docent_scan::ocr::spell(&lines[line].glyphs[range.clone()]), lines[line].part(range));
            regions.extend(field(&run[0]).map(|field| Region { field, quad, text }));
            start += run.len();
        }
    }
    regions
}

/// A card as OCR read it, with its labels.
pub struct Reviewed {
    boxes: Boxes<usize>,
    truth: Reading,
}

impl Reviewed {
    /// People label only values. Which of the other glyphs are captions is left to `model`.
    pub fn new(
        lines: Vec<TextLine>,
        marks: Marks,
        fields: BTreeMap<Field, String>,
        model: &dyn Labeller,
    ) -> Result<Self, ModelError> {
        let card = Card::new(&lines);
        let mut labels: Vec<Vec<usize>> = marks.iter().map(|line| vec![0; line.len()]).collect();
        let places = card.nodes.iter().flat_map(|node| node.range.clone().map(|at| (node.line, at)));
        let caption = |scores: &LabelScores| {
            Field::ALL
                .map(Label::Caption)
                .into_iter()
                .find(|caption| scores[caption.index()] > 0.5)
                .unwrap_or(Label::Other)
        };
        for ((line, at), scores) in places.zip(generated::scores(model, &card)?) {
            labels[line][at] = marks[line][at].unwrap_or_else(|| caption(&scores)).index();
        }
        Ok(Self { boxes: Boxes { lines, labels }, truth: Reading { fields, record: None } })
    }
}

pub fn score(model: &dyn Labeller, cards: &[Reviewed]) -> Result<Score, ModelError> {
    let mut score = Score::default();
    for Reviewed { boxes, truth } in cards {
        let card = Card::new(&boxes.lines);
        score.add(truth, &generated::reading(&card, &generated::scores(model, &card)?));
    }
    Ok(score)
}

pub struct Tuning {
    /// At least one.
    pub own: Vec<Reviewed>,
    pub generated: Generated,
}

impl Lesson for Tuning {
    fn classes(&self) -> usize {
        self.generated.classes()
    }

    fn page(&self, dice: &mut Dice) -> Boxes<usize> {
        if dice.chance(OWN_SHARE) { dice.pick(&self.own).boxes.varied(dice) } else { self.generated.page(dice) }
    }

    fn weight(&self, class: usize) -> f32 {
        self.generated.weight(class)
    }

    fn lexicon(&self, size: usize) -> Vec<String> {
        self.generated.lexicon(size)
    }

    fn validate(&self, model: &dyn Labeller) -> Result<f64, ModelError> {
        self.generated.validate(model)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::documents::line;

    #[test]
    fn values_become_regions_and_regions_give_the_same_labels_and_values_back() {
        let lines = [line("姓名林秀芳单位丹寨县", [0.0, 0.0, 200.0, 20.0]), line("文化馆", [140.0, 30.0, 200.0, 50.0])];
        let fields = BTreeMap::from([(Field::Name, "林秀芳".to_owned()), (Field::WorkUnit, "丹寨县文化馆".to_owned())]);
        let marks = by_text(&lines, &fields);
        let regions = regions(&lines, &marks);
        assert_eq!(regions.iter().map(|region| &region.text[..]).collect::<Vec<_>>(), ["林秀芳", "丹寨县", "文化馆"]);
        assert_eq!(by_place(&lines, &regions), (marks, fields));
    }
}
