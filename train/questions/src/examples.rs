//! The reader's examples: for each question an excerpt that answers it, and often one that nearly does.

use docent_cards::Dice;
use docent_engine::reader::excerpt::{self, CHARACTERS, heading};
use docent_engine::reader::input::Input;
use docent_engine::search::search;
use docent_engine::text::fold_words;
use docent_engine::tokens::Tokenizer;
use docent_shared::reading::Marked;
use docent_shared::record::Record;

use crate::corpus::{Corpus, Expected, Labelled, Reference, prose};
use crate::typos::Typos;

/// How many of the records that keywords find may serve as wrong ones.
const RIVALS: usize = 4;
/// How often a question loses a character to one of the same sound.
const TYPOS: f32 = 0.06;

pub struct Example {
    pub marked: Marked,
    pub answers: bool,
    /// The first and last token of each place where the answer stands.
    pub spans: Vec<[usize; 2]>,
}

/// What an excerpt is to hold.
#[derive(Clone, Copy)]
enum Holding<'a> {
    Answer(&'a str),
    /// Whatever is likeliest, for a question that describes the record.
    Description,
    AllBut(&'a str),
    NoAnswer,
}

struct Maker<'a> {
    tokenizer: &'a Tokenizer,
    dice: Dice,
    examples: Vec<Example>,
    typos: &'a Typos,
}

/// Every step's examples. Those of a step are of about one length, so that little is padding.
pub fn batches(
    corpus: &Corpus,
    tokenizer: &Tokenizer,
    seed: u64,
    epochs: usize,
    size: usize,
) -> anyhow::Result<Vec<Vec<Example>>> {
    let site = docent_engine::memory::site(corpus.catalogue.records());
    let mut rivals = Vec::new();
    for (labelled, record) in corpus.labelled() {
        // The same project in another place often has the same words.
        let unlike = |other: &Record| other.id.kind() == record.id.kind() && other.name() != record.name();
        let hits = pollster::block_on(search(&site, &fold_words(&labelled.question), RIVALS, &unlike))?;
        rivals.push(hits.iter().filter_map(|hit| corpus.catalogue.get(&hit.record.id)).collect::<Vec<_>>());
    }
    let typos = Typos::of(corpus);

    let mut batches = Vec::new();
    for epoch in 0..epochs {
        let dice = Dice::new(seed, epoch as u64);
        let mut maker = Maker { tokenizer, dice, examples: Vec::new(), typos: &typos };
        corpus
            .labelled()
            .zip(&rivals)
            .for_each(|((labelled, record), rivals)| maker.heritage(corpus, labelled, record, rivals));
        // The last of several epochs is nearer to what visitors ask.
        let share = if epoch > 0 && epoch + 1 == epochs { 0.4 } else { 1.0 };
        for passage in &corpus.cmrc {
            for (asked, answer) in passage.qas.iter().filter_map(|asked| Some((asked, asked.answers.first()?.text()))) {
                for (holding, chance) in [(Holding::Answer(&answer), share), (Holding::AllBut(&answer), share / 5.0)] {
                    if maker.dice.chance(chance) {
                        maker.push(&asked.question, &passage.title, &passage.context, holding);
                    }
                }
            }
        }
        let Maker { mut dice, mut examples, .. } = maker;
        dice.shuffle(&mut examples);
        examples.sort_by_key(|example| example.marked.tokens.len());
        let mut examples = examples.into_iter().peekable();
        let first = batches.len();
        while examples.peek().is_some() {
            batches.push(examples.by_ref().take(size).collect());
        }
        dice.shuffle(&mut batches[first..]);
    }
    Ok(batches)
}

impl Maker<'_> {
    fn heritage(&mut self, corpus: &Corpus, labelled: &Labelled, record: &Record, rivals: &[&Record]) {
        let question = self.typos.in_some(&labelled.question, TYPOS, &mut self.dice);
        let linked = corpus.linked(record, &labelled.question);
        let own = heading(record, linked.filter(|_| labelled.reference == Reference::Via));
        let holding = match &labelled.expected {
            Expected::Span(answer) => Holding::Answer(answer),
            Expected::Field(_) => Holding::Description,
            Expected::Nothing => Holding::NoAnswer,
        };
        self.push(&question, &own, prose(record), holding);

        let wrong = if let Holding::Answer(answer) = holding { Holding::AllBut(answer) } else { Holding::NoAnswer };
        let described = labelled.reference == Reference::Described;
        if matches!(holding, Holding::Answer(_)) && self.dice.chance(0.25) {
            self.push(&question, &own, prose(record), wrong);
        }
        if let Some(linked) = linked.filter(|_| !described && self.dice.chance(0.18)) {
            let via = Some(record).filter(|_| labelled.question.contains(record.name()));
            self.push(&question, &heading(linked, via), prose(linked), wrong);
        }
        let chance = match labelled.reference {
            Reference::Described => 1.0,
            Reference::Named => 0.08,
            Reference::Via | Reference::Pronoun => 0.0,
        };
        if !rivals.is_empty() && self.dice.chance(chance) {
            let rival = *self.dice.pick(rivals);
            self.push(&question, &heading(rival, None), prose(rival), wrong);
        }
    }

    fn push(&mut self, question: &str, heading: &str, prose: &str, holding: Holding) {
        let pieces = excerpt::pieces(prose);
        let mut scores = excerpt::overlaps(question, &pieces);
        let holders =
            |answer: &str| (0..pieces.len()).filter(|&piece| pieces[piece].contains(answer)).collect::<Vec<_>>();
        match holding {
            Holding::Answer(answer) => {
                let likeliest = holders(answer).into_iter().max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
                let Some(likeliest) = likeliest else { return };
                scores[likeliest] = f32::MAX;
            }
            Holding::AllBut(answer) => holders(answer).into_iter().for_each(|piece| scores[piece] = f32::NEG_INFINITY),
            Holding::Description | Holding::NoAnswer => {}
        }
        scores.iter_mut().for_each(|score| *score += self.dice.between(0.0, 1.0));
        let characters = self.dice.count(CHARACTERS / 2, CHARACTERS);
        let text: String =
            excerpt::choose(&pieces, &scores, characters).into_iter().map(|piece| pieces[piece]).collect();
        let Input { marked, first, bytes } = Input::new(self.tokenizer, question, heading, &text);
        let token = |byte: usize| bytes.iter().position(|token| token.contains(&byte)).map(|token| first + token);
        let spans: Vec<[usize; 2]> = match holding {
            Holding::Answer(answer) => text
                .match_indices(answer)
                .filter_map(|(at, _)| Some([token(at)?, token(at + answer.len() - 1)?]))
                .collect(),
            _ => Vec::new(),
        };
        let answers = matches!(holding, Holding::Description) || !spans.is_empty();
        if !text.is_empty() && (answers || !matches!(holding, Holding::Answer(_))) {
            self.examples.push(Example { marked, answers, spans });
        }
    }
}
