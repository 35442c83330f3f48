//! Questions on one thing under two conditions, as in "文官和武官的补子有什么不同".

use std::collections::HashSet;
use std::ops::Range;

use docent_shared::model::ModelError;

use super::answer::{Answerer, Told};
use super::asked::{Asked, Role};
use super::lexicon::Mention;
use super::parser::units;
use super::wording::AND;
use crate::ask::Language;
use crate::ask::phrases::{found, has};
use crate::ask::replies::Said;
use crate::text::fold_words;

const DIFFERING: &str = "有什么区别|有什么不同|有什么不一样|有什么差别|有啥区别|有啥不|有何|的区别|怎么区分|一样吗";
/// How often both are asked again, without what they turn out to share.
const TRIES: usize = 3;

impl Answerer<'_> {
    /// A question for each condition.
    fn halves(&self, question: &str) -> Option<[String; 2]> {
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
        Some([one, other].map(|own| format!("{before}{}{}是什么", &text[own.clone()], &after[..end])))
    }

    /// `None` unless the question is of this kind, and the graph tells the two apart.
    pub(super) async fn contrast(&self, question: &str) -> Result<Option<Told>, ModelError> {
        let Some([first, second]) = self.halves(question) else { return Ok(None) };
        let (language, mut rejected) = (Language::of(question), self.rejected.to_vec());
        let halves = [Asked::new(self, &first, language).await?, Asked::new(self, &second, language).await?];
        for _ in 0..TRIES {
            let answerer = Answerer { rejected: &rejected, ..*self };
            let (one, other) = (answerer.answer(&halves[0]).await, answerer.answer(&halves[1]).await);
            let Some(both) = one.said.zip(other.said).map(<[Said; 2]>::from) else { break };
            if both[0].citations.first() != both[1].citations.first() {
                let opening = |said: Said| Said {
                    text: said.text.split_inclusive('。').next().unwrap_or_default().into(),
                    ..said
                };
                return Ok(Some(Told { said: Said::joined(both.map(opening).into(), language), ..one }));
            }
            rejected.extend(both[0].citations.iter().filter(|cited| both[1].citations.contains(cited)).cloned());
        }
        Ok(None)
    }
}
