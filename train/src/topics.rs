//! `docent-train topics`.

use std::collections::HashMap;
use std::path::PathBuf;

use burn::backend::{Autodiff, Flex};
use burn::module::Param;
use burn::optim::{AdaGradConfig, GradientsParams, Optimizer};
use burn::prelude::Tensor;
use burn::tensor::IndexingUpdateOp;
use burn::tensor::activation::{log_sigmoid, log_softmax};
use docent_answer::ask::topics::{Cues, Topics, cues};
use docent_cards::Dice;
use docent_models::operators::cpu::values;
use docent_models::tensors::{floats, indices};
use docent_questions::corpus::Corpus;
use docent_questions::topics::Example;

use crate::checkpoint::replace;

type Training = Autodiff<Flex>;

/// One in so many examples is held out for the report.
const HELD_OUT: usize = 12;
const BATCH: usize = 256;
/// The commonest so many cues are tried.
const TRIED: usize = 30_000;
/// How often a cue is hidden, so that no single one decides.
const DROPOUT: f32 = 0.25;
const LEARNING_RATE: f64 = 0.5;

#[derive(clap::Args)]
pub struct Options {
    /// A folder with an exhibition under `heritage/` and, if it is to be used, `reading/`
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// Holds `topics/`
    #[arg(long, value_name = "DIR", default_value = "train/questions")]
    questions: PathBuf,
    /// Gets topics.bin
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

/// A linear classifier's task.
struct Task {
    classes: usize,
    /// An example has one class, and not any number.
    is_exclusive: bool,
    /// How many weights are kept.
    kept: usize,
    epochs: usize,
}

impl Task {
    fn loss(&self, logits: Tensor<Training, 2>, right: Tensor<Training, 2>) -> Tensor<Training, 1> {
        if self.is_exclusive {
            -(log_softmax(logits, 1) * right).sum()
        } else {
            -log_sigmoid(logits * (right * 2.0 - 1.0)).sum()
        }
    }

    /// Learns a weight for every cue and class, keeps those that matter most, and then learns those further.
    fn train(&self, examples: &[&Example], seed: u64) -> Cues {
        let (mut counts, device) = (HashMap::<String, usize>::new(), Default::default());
        let cued: Vec<Vec<String>> = examples.iter().map(|example| cues(&example.text)).collect();
        cued.iter().flatten().for_each(|cue| *counts.entry(cue.clone()).or_default() += 1);
        let mut tried: Vec<(String, usize)> = counts.into_iter().collect();
        tried.sort_by(|a, b| (b.1, &a.0).cmp(&(a.1, &b.0)));
        tried.truncate(TRIED);
        let rows: HashMap<&String, usize> = tried.iter().map(|(cue, _)| cue).zip(0..).collect();

        let shape = [tried.len(), self.classes];
        let mut table = Param::from_tensor(Tensor::<Training, 2>::zeros(shape, &device));
        // The epsilon keeps a cue that was seen twice from getting the weight of one that was seen often.
        let mut optimiser = AdaGradConfig::new().with_epsilon(0.4).init();
        let (mut order, mut dice) = (Vec::from_iter(0..examples.len()), Dice::new(seed, 0));
        let mut mask: Option<Tensor<Training, 2>> = None;
        for epoch in 0..self.epochs {
            if epoch == self.epochs / 2 {
                mask = Some(floats(self.mask(&values(table.val().inner()), &tried), shape, &device));
            }
            dice.shuffle(&mut order);
            for batch in order.chunks(BATCH) {
                let (mut own, mut owners, mut right) = (Vec::new(), Vec::new(), vec![0.0; batch.len() * self.classes]);
                for (row, &number) in batch.iter().enumerate() {
                    let shown = cued[number].iter().filter(|cue| cue.is_empty() || !dice.chance(DROPOUT));
                    own.extend(shown.filter_map(|cue| rows.get(cue)));
                    owners.resize(own.len(), row);
                    examples[number].classes.iter().for_each(|class| right[row * self.classes + class] = 1.0);
                }
                let weights = mask.iter().fold(table.val(), |weights, mask| weights * mask.clone());
                let logits = Tensor::zeros([batch.len(), self.classes], &device).select_assign(
                    0,
                    indices(&owners, &device),
                    weights.select(0, indices(&own, &device)),
                    IndexingUpdateOp::Add,
                );
                let loss = self.loss(logits, floats(right, [batch.len(), self.classes], &device));
                let gradients = GradientsParams::from_grads(loss.backward(), &table);
                table = optimiser.step(LEARNING_RATE, table, gradients);
            }
        }
        let weights = values(mask.into_iter().fold(table.val(), |weights, mask| weights * mask).inner());
        let of_class = |class: usize| {
            let own = tried.iter().zip(weights[class..].iter().step_by(self.classes));
            own.filter(|(_, weight)| **weight != 0.0)
                .map(|((cue, _), weight)| (cue.clone(), weight * if cue.is_empty() { 1.0 } else { 1.0 - DROPOUT }))
                .collect()
        };
        (0..self.classes).map(of_class).collect()
    }

    /// 1 for each weight that is kept: the largest, counting a common cue's for more, and every bias.
    fn mask(&self, weights: &[f32], tried: &[(String, usize)]) -> Vec<f32> {
        let worth = |(at, weight): (usize, &f32)| match &tried[at / self.classes] {
            (cue, _) if cue.is_empty() => f32::MAX,
            // A cue that speaks for a topic tells more than one of the many that speak against it.
            (_, count) => weight.max(-0.5 * weight) * (*count as f32).ln().min(5.0),
        };
        let worths: Vec<f32> = weights.iter().enumerate().map(worth).collect();
        let mut sorted = worths.clone();
        let (_, &mut least, _) = sorted.select_nth_unstable_by(self.kept.min(worths.len() - 1), |a, b| b.total_cmp(a));
        worths.into_iter().map(|worth| f32::from(worth > least)).collect()
    }
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let own = Corpus::read(crate::catalogue(&options.data)?, &options.questions, &options.data)?.topics;
    let (questions, sentences, count) = (own.questions(), own.sentences(), own.all.len());
    anyhow::ensure!(!questions.is_empty() && !sentences.is_empty(), "{} has no topics/", options.questions.display());
    let train = |task: Task, examples: &[Example]| {
        let kept = examples.iter().enumerate().filter(|(number, _)| number % HELD_OUT > 0);
        task.train(&kept.map(|(_, example)| example).collect::<Vec<_>>(), options.seed)
    };
    let classifiers = rayon::join(
        || train(Task { classes: count + 1, is_exclusive: true, kept: 22_000, epochs: 30 }, &questions),
        || train(Task { classes: count, is_exclusive: false, kept: 20_000, epochs: 12 }, &sentences),
    );
    let file = Topics::file(own.all.iter().map(|topic| topic.shipped.clone()).collect(), classifiers.into())?;
    replace(&options.out, "topics.bin", &file)?;

    let topics = Topics::from_bytes(&file)?;
    let accuracy = |examples: &[Example], likeliest: &dyn Fn(&str) -> usize| {
        let on_topics: Vec<&Example> =
            examples.iter().step_by(HELD_OUT).filter(|own| own.classes.iter().any(|&class| class < count)).collect();
        let right = on_topics.iter().filter(|example| example.classes.contains(&likeliest(&example.text))).count();
        format!("{right} of {}", on_topics.len())
    };
    println!(
        "The likeliest topic is right for {} held-out questions, and for {} held-out sentences that tell of one.",
        accuracy(&questions, &|text| topics.asked(text).likeliest().0),
        accuracy(&sentences, &|text| topics.told(text).likeliest().0)
    );
    Ok(())
}
