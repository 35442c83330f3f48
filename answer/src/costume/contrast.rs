//! Questions on one thing under two conditions, as in "文官和武官的补子有什么不同".

use std::collections::HashSet;
use std::ops::Range;

use docent_catalogue::text::fold_words;
use docent_shared::model::ModelError;

use super::answer::{Answerer, GraphAnswer};
use super::asked::{Asked, Role};
use super::lexicon::Mention;
use super::parser::units;
use super::sentences::Renderer;
use super::weigh::Featuriser;
use super::wording::AND;
use crate::language::{CitedText, Language};
use crate::phrases::{found, has};

const DIFFERING: &str = "有什么区别|有什么不同|有什么不一样|有什么差别|有啥区别|有啥不|有何|的区别|怎么区分|一样吗";

impl Answerer<'_> {
    /// A question for each condition, and that condition.
    fn halves(&self, question: &str) -> Option<[(String, String); 2]> {
        let text = fold_words(question);
        let (units, mentions) = (units(&text), self.graph.index().lexicon.mentions(&text, None));
        let placed = |Mention { units: own, senses }: &Mention| {
            (Role::of(&self.graph.costume.entities[senses[0]]), units[own.start].start..units[own.end - 1].end)
        };
        let named: Vec<(Role, Range<usize>)> = mentions.iter().map(placed).collect();
        let mut pairs =
            named.iter().enumerate().flat_map(|(at, one)| named[at + 1..].iter().map(move |other| (one, other)));
        let ((_, one), (_, other)) = pairs.find(|(one, other)| {
            one.0 == other.0 && one.0 != Role::Thing && has(&text[one.1.end..other.1.start], AND)
        })?;
        let things: HashSet<&str> =
            named.iter().filter(|(role, _)| *role == Role::Thing).map(|(_, bytes)| &text[bytes.clone()]).collect();
        let (before, after) = (&text[..one.start], &text[other.end..]);
        let end = found(after, DIFFERING).into_iter().map(|bytes| bytes.start).min().filter(|_| things.len() < 2)?;
        Some([one, other].map(|own| {
            (format!("{before}{}{}是什么", &text[own.clone()], &after[..end]), text[own.clone()].to_owned())
        }))
    }

    /// `None` unless the question is of this kind, and the graph tells the two apart.
    pub(super) async fn contrast(&self, question: &str) -> Result<Option<GraphAnswer>, ModelError> {
        let Some([(first, one), (second, other)]) = self.halves(question).filter(|_| self.rejected.is_empty()) else {
            return Ok(None);
        };
        let language = Language::of(question);
        let (first, second) = (Asked::new(self, &first, language).await?, Asked::new(self, &second, language).await?);
        let told = self.answer(&first).await?;
        // A description may itself set the two side by side.
        let mut things = first.things().flat_map(|named| &named.senses);
        if let Some(thing) = things.find(|thing| thing.description.contains(&one) && thing.description.contains(&other))
        {
            let featuriser = Featuriser::new(self.graph, &first, None);
            return Ok(Some(GraphAnswer {
                is_sure: true,
                runners_up: Vec::new(),
                said: Some(Renderer::of(&featuriser).describing(thing, true)),
                subjects: vec![thing.name.clone()],
                ..told
            }));
        }
        let both = told
            .said
            .filter(|_| told.is_sure)
            .zip(Some(self.answer(&second).await?).filter(|other| other.is_sure).and_then(|other| other.said))
            .map(<[CitedText; 2]>::from);
        let opening = |said: CitedText| CitedText {
            text: said.text.split_inclusive('。').next().unwrap_or_default().into(),
            ..said
        };
        let said = both
            .filter(|[one, other]| one.citations.first() != other.citations.first())
            .and_then(|both| CitedText::joined(both.map(opening).into(), language));
        Ok(said.map(|said| GraphAnswer { said: Some(said), runners_up: Vec::new(), ..told }))
    }
}
