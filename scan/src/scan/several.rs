//! Tells the cards of one photo apart. Where the model finds two people, the lines are cut at a gap between them,
//! and each side is labelled by itself.

use docent_shared::card::LabelScores;
use docent_shared::field::Field;
use docent_shared::model::{CardModel, ModelError};

use super::label;
use crate::card::Card;
use crate::card::decode::{self, Values};
use crate::ocr::geometry::Rect;
use crate::ocr::layout::arrange;
use crate::ocr::{Reading, TextLine};

const MOST_CARDS: usize = 6;
/// So many of the widest gaps are tried in each direction.
const GAPS: usize = 3;

pub struct Labelled {
    pub lines: Vec<TextLine>,
    pub scores: Vec<LabelScores>,
    pub values: Values,
}

impl Labelled {
    async fn of(model: &dyn CardModel, lines: Vec<TextLine>) -> Result<Self, ModelError> {
        let card = Card::new(&lines);
        let scores = label(model, &card).await?;
        Ok(Self { values: decode::values(&card, &scores), scores, lines })
    }

    fn rivals(&self) -> usize {
        self.values.iter().filter(|(_, value)| value.has_rival).map(|(&field, _)| weight(field)).sum()
    }

    /// It has two names, and two of other things as well.
    pub fn is_mixed(&self) -> bool {
        self.values.get(&Field::Name).is_some_and(|name| name.has_rival) && self.rivals() >= 4
    }

    fn merit(&self) -> f32 {
        self.values.values().map(|value| if value.has_rival { 0.0 } else { value.certainty }).sum()
    }
}

fn weight(field: Field) -> usize {
    1 + usize::from(field == Field::Name)
}

/// At least one. The fullest and most central comes first.
pub async fn cards(model: &dyn CardModel, reading: &Reading) -> Result<Vec<Labelled>, ModelError> {
    let (mut open, mut cards) = (vec![Labelled::of(model, reading.lines.clone()).await?], Vec::new());
    while let Some(card) = open.pop() {
        let may_be_two = card.rivals() >= 2 && cards.len() + open.len() + 2 <= MOST_CARDS;
        match if may_be_two { halves(model, &card).await? } else { None } {
            Some(halves) => open.extend(halves),
            None => cards.push(card),
        }
    }
    let size = reading.upright_size();
    let prominence = |card: &Labelled| {
        let off = Rect::around(card.lines.iter().flat_map(|line| line.quad.0)).centre() - size * 0.5;
        card.values.len().min(6) as f32 - 10.0 * off.length() / size.length()
    };
    cards.sort_by(|a, b| prominence(b).total_cmp(&prominence(a)));
    Ok(cards)
}

/// The best cut whose sides both give several of the same fields, and disagree on them.
async fn halves(model: &dyn CardModel, whole: &Labelled) -> Result<Option<[Labelled; 2]>, ModelError> {
    let mut best: Option<(f32, [Labelled; 2])> = None;
    for (rank, sides) in cuts(&whole.lines) {
        let [first, second] = sides.map(|side| side.into_iter().map(|line| whole.lines[line].clone()).collect());
        let (first, second) = (Labelled::of(model, first).await?, Labelled::of(model, second).await?);
        let differ = |field: &&Field| second.values.get(field).is_some_and(|other| first.values[field].rivals(other));
        let differences: usize = first.values.keys().filter(differ).map(|&field| weight(field)).sum();
        let merit = first.merit() + second.merit() - 0.3 * rank as f32;
        if differences >= 4 && merit > best.as_ref().map_or(whole.merit(), |best| best.0) {
            best = Some((merit, [first, second]));
        }
    }
    Ok(best.map(|best| best.1))
}

/// Ways to part the lines by a straight gap, each with its rank by width.
fn cuts(lines: &[TextLine]) -> Vec<(usize, [Vec<usize>; 2])> {
    let (mut placed, mut cuts) = (arrange(lines).placed, Vec::new());
    type Span = fn(&Rect) -> (f32, f32);
    let spans: [Span; 2] = [|rect| (rect.left, rect.right), |rect| (rect.top, rect.bottom)];
    for span in spans {
        placed.sort_by(|a, b| span(&a.rect).0.total_cmp(&span(&b.rect).0));
        let (mut gaps, mut reached) = (Vec::new(), f32::MIN);
        for (count, (start, end)) in placed.iter().map(|placed| span(&placed.rect)).enumerate() {
            gaps.extend((start > reached && count > 1 && count + 1 < placed.len()).then_some((start - reached, count)));
            reached = reached.max(end);
        }
        gaps.sort_by(|a, b| b.0.total_cmp(&a.0));
        let order: Vec<usize> = placed.iter().map(|placed| placed.line).collect();
        cuts.extend(
            gaps.iter().take(GAPS).map(|&(_, count)| [order[..count].to_vec(), order[count..].to_vec()]).enumerate(),
        );
    }
    cuts
}
