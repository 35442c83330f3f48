//! `docent-train planner`.

use std::path::PathBuf;

use burn::backend::{Autodiff, Flex};
use burn::module::Param;
use burn::optim::{AdaGradConfig, GradientsParams, Optimizer};
use burn::prelude::Tensor;
use burn::tensor::IndexingUpdateOp;
use burn::tensor::activation::{log_sigmoid, log_softmax, relu};
use docent_answer::ask::plan::{self, ASK, OUTPUTS, PERSON, PICK, PICKS, Planner, STEPS};
use docent_cards::Dice;
use docent_models::operators::cpu::values;
use docent_models::tensors::{floats, indices};
use docent_questions::corpus::Corpus;
use docent_questions::planner;
use docent_questions::plans::{self, Example};

type Training = Autodiff<Flex>;

const BATCH: usize = 256;
/// Of the features' rows, and of the hidden layer's weights in and out.
const LEARNING_RATES: [f64; 3] = [0.15, 0.06, 0.06];
/// How often a feature is hidden, so that no single word decides.
const DROPOUT: f32 = 0.5;
/// One in so many templates and questions is held out for the report.
const HELD_OUT: usize = 25;

#[derive(clap::Args)]
pub struct Options {
    /// An exhibition folder, or a folder with one under `heritage/`
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// Holds the templates under `plans/` and the labelled questions under `reading/`
    #[arg(long, value_name = "DIR", default_value = "train/questions")]
    questions: PathBuf,
    /// Gets planner.bin
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// One step and one pick are right. The asks are judged both ways: against each other, and each by itself, since several
/// may be right.
fn loss(logits: Tensor<Training, 2>, batch: &[&Example]) -> Tensor<Training, 1> {
    // For each output: its share of a softmax's target; and its sign, if it is judged by itself.
    let (mut targets, mut signs) = (Vec::new(), Vec::new());
    for Example { labels, .. } in batch {
        let asks: Vec<bool> = plan::asks().map(|(ask, _)| labels.asks.contains(&ask)).collect();
        targets.extend(STEPS.map(|(step, _)| f32::from(step == labels.step)));
        targets.extend(PICKS.map(|(pick, _)| f32::from(pick == labels.pick)));
        targets.extend(asks.iter().map(|&is_right| 0.5 * f32::from(is_right) / labels.asks.len() as f32));
        let sign = |is_right: bool| if is_right { 1.0 } else { -1.0 };
        signs.extend(asks.into_iter().map(sign).chain([labels.person.map_or(0.0, sign)]));
    }
    let (count, device) = (batch.len(), logits.device());
    let groups = [0..PICK, PICK..ASK, ASK..PERSON]
        .map(|group| log_softmax(logits.clone().narrow(1, group.start, group.len()), 1));
    let exclusive = Tensor::cat(groups.into(), 1) * floats(targets, [count, PERSON], &device);
    let alone = log_sigmoid(logits.narrow(1, ASK, OUTPUTS - ASK) * floats(signs, [count, OUTPUTS - ASK], &device));
    -(exclusive.sum() + alone.sum() / 2.0)
}

/// The network of [`Planner::forward`], by AdaGrad.
fn fit(examples: &[(&Example, Vec<u32>)], features: Vec<u32>, hidden: usize, epochs: u64, seed: u64) -> Planner {
    let known = |own: &[u32]| own.iter().filter_map(|key| features.binary_search(key).ok()).collect::<Vec<usize>>();
    let mut inputs: Vec<(&Example, Vec<usize>)> =
        examples.iter().map(|(example, own)| (*example, known(own))).collect();
    let (mut dice, device) = (Dice::new(seed, 0), Default::default());
    let mut parts = [(features.len(), 0.02), (hidden, 0.3), (hidden, 0.1)].map(|(rows, reach)| {
        let values = (0..rows * OUTPUTS).map(|_| dice.between(-reach, reach)).collect();
        Param::from_tensor(floats::<Training, 2>(values, [rows, OUTPUTS], &device))
    });
    let mut optimiser = AdaGradConfig::new().with_epsilon(0.4).init();
    for epoch in 0..epochs {
        dice.shuffle(&mut inputs);
        for batch in inputs.chunks(BATCH) {
            let (mut shown, mut owners) = (Vec::new(), Vec::new());
            for (row, (_, own)) in batch.iter().enumerate() {
                shown.extend(own.iter().filter(|_| !dice.chance(DROPOUT)));
                owners.resize(shown.len(), row);
            }
            let [table, inward, outward] = parts.each_ref().map(Param::val);
            let rows = table.select(0, indices(&shown, &device));
            let empty = Tensor::zeros([batch.len(), OUTPUTS], &device);
            let sums = empty.select_assign(0, indices(&owners, &device), rows, IndexingUpdateOp::Add);
            let logits = relu(sums.clone().matmul(inward.transpose())).matmul(outward) + sums;
            let mut gradients = loss(logits, &batch.iter().map(|(example, _)| *example).collect::<Vec<_>>()).backward();
            for (part, rate) in parts.iter_mut().zip(LEARNING_RATES) {
                let own = GradientsParams::from_module(&mut gradients, part);
                *part = optimiser.step(rate * (1.0 - 0.8 * epoch as f64 / epochs as f64), part.clone(), own);
            }
        }
    }
    let [table, inward, outward] = parts.map(|part| part.val().inner());
    let rows = [table * (1.0 - DROPOUT), inward, outward].map(|part| values(part).as_chunks().0.to_vec());
    Planner { features, frame: Vec::new(), rows }
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let corpus = Corpus::read(crate::catalogue(&options.data)?, &options.questions, &options.data)?;
    let examples = plans::examples(&corpus, &options.questions, options.seed)?;
    let (held_out, rest): (Vec<&Example>, Vec<&Example>) =
        examples.iter().partition(|example| example.source.is_multiple_of(HELD_OUT));
    let planner = planner::train(&rest, &|examples, features, hidden, epochs| {
        fit(examples, features, hidden, epochs, options.seed)
    });
    let [step, pick, asks] = planner::accuracy(&planner, &held_out);
    crate::checkpoint::replace(&options.out, "planner.bin", &planner.into_bytes()?)?;
    println!(
        "{} examples; of {} held-out ones, {step:.3} of steps, {pick:.3} of picks and {asks:.3} of asks are right",
        examples.len(),
        held_out.len()
    );
    Ok(())
}
