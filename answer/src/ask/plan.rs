//! What a question wants: which records, counted from those it names, and what of them.
//!
//! A small network decides, from the runs of characters in the question once its names and conditions are
//! replaced by marks. It is small enough to be a part of the engine, so a field needs no download.

use docent_catalogue::indexes::terms::hash;
use docent_catalogue::sound::syllable;
use docent_catalogue::text::is_han;
use docent_shared::weights::{Array, Weights, WeightsError};
use serde::{Deserialize, Serialize};

use super::facts::{FACTS, Fact};
use crate::phrases::{topical, units};
use crate::probability::{sigmoid, softmax};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Step {
    /// Those that are named.
    Own,
    /// The named people's projects.
    Project,
    Inheritors,
    Projects,
    /// The other inheritors of a person's project, and all of them.
    Fellows,
    Team,
    /// The same project in other places, and other projects of the same body or the same place.
    Places,
    Body,
    Area,
    /// A person's teacher, pupil, parent or child.
    Relative,
    /// Whichever the question describes.
    #[default]
    Search,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pick {
    #[default]
    All,
    Oldest,
    Youngest,
    Earliest,
    Latest,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ask {
    Names,
    Count,
    /// The years between two.
    Gap,
    About,
    Prose,
    Field(&'static Fact),
}

pub const STEPS: [(Step, &str); 11] = [
    (Step::Own, "own"),
    (Step::Project, "project"),
    (Step::Inheritors, "inheritors"),
    (Step::Projects, "projects"),
    (Step::Fellows, "fellows"),
    (Step::Team, "team"),
    (Step::Places, "places"),
    (Step::Body, "body"),
    (Step::Area, "area"),
    (Step::Relative, "relative"),
    (Step::Search, "search"),
];
pub const PICKS: [(Pick, &str); 5] = [
    (Pick::All, "-"),
    (Pick::Oldest, "oldest"),
    (Pick::Youngest, "youngest"),
    (Pick::Earliest, "earliest"),
    (Pick::Latest, "latest"),
];
const OTHER_ASKS: [(Ask, &str); 5] =
    [(Ask::Names, "names"), (Ask::Count, "count"), (Ask::Gap, "gap"), (Ask::About, "about"), (Ask::Prose, "prose")];

pub fn asks() -> impl Iterator<Item = (Ask, &'static str)> {
    OTHER_ASKS.into_iter().chain(FACTS.iter().map(|fact| (Ask::Field(fact), fact.key)))
}

/// Where each group of the network's outputs starts. The last says that a described record is a person.
pub const PICK: usize = STEPS.len();
pub const ASK: usize = PICK + PICKS.len();
pub const PERSON: usize = ASK + OTHER_ASKS.len() + FACTS.len();
pub const OUTPUTS: usize = PERSON + 1;

pub type Row = [f32; OUTPUTS];

#[derive(Clone, Default)]
pub struct Plan {
    pub step: Step,
    pub pick: Pick,
    /// Likeliest first, and never empty.
    pub asks: Vec<Ask>,
    /// How likely it is that a described record is a person.
    pub person: f32,
    /// The planner's probability for its step, and its log-odds for its likeliest ask and for [`Ask::Prose`].
    pub step_probability: f32,
    pub ask_odds: f32,
    pub prose_odds: f32,
    /// The words that no question on a field or a list has, with spaces between them.
    pub unexplained: String,
}

/// A question as the planner sees it.
pub struct Shape {
    /// Folded, with marks for its names and conditions.
    pub text: String,
    /// How many people and how many projects it names.
    pub people: usize,
    pub works: usize,
}

/// The rows of a question's features are summed, and one hidden layer corrects that sum.
#[derive(Default, Serialize, Deserialize)]
pub struct Planner {
    /// Sorted, as is the next.
    pub features: Vec<u32>,
    /// The pairs of units that questions on fields and lists are worded with.
    pub frame: Vec<u32>,
    /// A row for each feature; for each hidden unit, its weights in; and its weights out.
    #[serde(skip)]
    pub rows: [Vec<Row>; 3],
}

impl Shape {
    /// The hashes of its pairs of units, in order.
    pub fn pairs(&self) -> Vec<u32> {
        units(&self.text).windows(2).map(|pair| hash(&pair.join(" "))).collect()
    }

    /// Sorted, and each once.
    pub fn features(&self) -> Vec<u32> {
        let (units, named) = (units(&self.text), format!("{}{}", self.people.min(2), self.works.min(2)));
        let last_clause = units.iter().rposition(|unit| unit == ",").unwrap_or(0).max(units.len().saturating_sub(8));
        let mut features = vec![hash(&format!("#{named}")), hash(&format!("#{named} {}", units.len().min(40) / 3))];
        for length in 1..=3 {
            for (at, run) in units.windows(length).map(|run| run.join(" ")).enumerate() {
                features.push(hash(&run));
                features.extend((length < 3).then(|| hash(&format!("#{named}#{run}"))));
                features.extend((length < 3 && at >= last_clause).then(|| hash(&format!("#end#{run}"))));
            }
        }
        // A wrong character of the right sound leaves these as they were.
        let sounds: Vec<&str> =
            units.iter().map(|unit| unit.chars().next().and_then(syllable).unwrap_or(unit)).collect();
        features.extend(
            (2..=3).flat_map(|length| sounds.windows(length)).map(|run| hash(&format!("#sound#{}", run.join(" ")))),
        );
        for gap in 2..=3 {
            features.extend(units.iter().zip(units.iter().skip(gap)).map(|(a, b)| hash(&format!("{a}#_#{b}"))));
        }
        features.sort_unstable();
        features.dedup();
        features
    }

    /// Whether the step can be taken from what is named.
    pub fn allows(&self, step: Step) -> bool {
        match step {
            Step::Project | Step::Fellows | Step::Team | Step::Relative => self.people > 0 || self.works == 0,
            _ => true,
        }
    }
}

impl Planner {
    pub fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        let Weights { model, tensors } = Weights::<Self>::from_bytes(file)?;
        let rows: Vec<Vec<Row>> = tensors.iter().map(|tensor| tensor.values.as_chunks().0.to_vec()).collect();
        let rows = <[Vec<Row>; 3]>::try_from(rows).ok().filter(|rows| rows[0].len() == model.features.len());
        Ok(Self { rows: rows.ok_or(WeightsError::Damaged)?, ..model })
    }

    pub fn into_bytes(self) -> Result<Vec<u8>, WeightsError> {
        let array = |rows: &Vec<Row>| Array {
            shape: vec![rows.len(), OUTPUTS],
            values: rows.concat(),
            narrow: true,
            ..Array::default()
        };
        Weights { tensors: self.rows.iter().map(array).collect(), model: self }.to_bytes()
    }

    /// The sum of the rows at `places`, each hidden unit's value, and the logits.
    pub fn forward(&self, places: impl Iterator<Item = usize>) -> (Row, Vec<f32>, Row) {
        let [table, inward, outward] = &self.rows;
        let add = |sum: Row, (row, scale): (&Row, f32)| std::array::from_fn(|output| sum[output] + scale * row[output]);
        let sum = places.map(|place| (&table[place], 1.0)).fold([0.0; OUTPUTS], add);
        let hidden: Vec<f32> =
            inward.iter().map(|row| row.iter().zip(sum).map(|(a, b)| a * b).sum::<f32>().max(0.0)).collect();
        let logits = outward.iter().zip(hidden.iter().copied()).fold(sum, add);
        (sum, hidden, logits)
    }

    pub fn plan(&self, shape: &Shape) -> Plan {
        let (_, _, mut logits) =
            self.forward(shape.features().iter().filter_map(|key| self.features.binary_search(key).ok()));
        // A list that should have been one record is less wrong than the reverse.
        logits[PICK] += 0.5;
        let steps = STEPS.iter().zip(&logits).filter(|((step, _), _)| shape.allows(*step));
        let step = steps.max_by(|a, b| a.1.total_cmp(b.1)).map(|((step, _), _)| *step).unwrap_or_default();
        let pick = PICKS.iter().zip(&logits[PICK..]).max_by(|a, b| a.1.total_cmp(b.1)).map(|((pick, _), _)| *pick);
        let mut asked: Vec<(Ask, f32)> = asks().map(|(ask, _)| ask).zip(logits[ASK..].iter().copied()).collect();
        asked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let asks = asked.iter().enumerate().filter(|(place, (_, logit))| *place == 0 || *logit > 0.0);
        let unexplained = self.unexplained(shape);
        Plan {
            step,
            pick: pick.unwrap_or_default(),
            asks: asks.map(|(_, (ask, _))| *ask).collect(),
            person: sigmoid(logits[PERSON]),
            step_probability: softmax(&logits[..PICK]).into_iter().fold(0.0, f32::max),
            ask_odds: asked[0].1,
            prose_odds: asked.iter().find(|(ask, _)| *ask == Ask::Prose).map_or(0.0, |(_, odds)| *odds),
            unexplained: unexplained.into_iter().filter(|word| word.chars().count() > 1).collect::<Vec<_>>().join(" "),
        }
    }

    fn unexplained(&self, shape: &Shape) -> Vec<String> {
        let framing = |pair: &u32| self.frame.binary_search(pair).is_ok();
        let framed: Vec<bool> = shape.pairs().iter().map(framing).collect();
        let word = |(unit, beside): (&String, &[bool])| match unit.chars().next() {
            Some(c) if beside.contains(&true) || !c.is_alphabetic() => " ".into(),
            Some(c) if is_han(c) => unit.clone(),
            _ => format!(" {unit} "),
        };
        let words: String = units(&shape.text).iter().skip(1).zip(framed.windows(2)).map(word).collect();
        topical(&words).split(' ').map(str::to_owned).collect()
    }
}

impl Plan {
    pub fn wants(&self, ask: Ask) -> bool {
        self.asks.contains(&ask)
    }

    pub fn wants_prose(&self) -> bool {
        self.asks.first() == Some(&Ask::Prose)
    }

    pub fn fields(&self) -> impl Iterator<Item = &'static Fact> {
        self.asks.iter().filter_map(|ask| if let Ask::Field(fact) = ask { Some(*fact) } else { None })
    }
}
