//! `docent-train card`, with a tiny model on the demo's catalogue.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

const SETTINGS: &str = "format = 1\nseed = 3\nsteps = 60\nbatch = 4\nlearning_rate = 0.01\nwarmup_steps = 2
node_masking = 0.05\nedge_deletion = 0.05\nvocabulary = 300\ncheckpoint_every = 10\nvalidate_every = 100\nvalidation_cards = 4
[model]\nhidden = 8\ngraph_layers = 2\ngraph_heads = 2\nneighbours = 4\nencoder = { layers = 1, width = 8, heads = 2, feed_forward = 8 }";

fn train(folder: &Path, settings: &str) -> Command {
    std::fs::write(folder.join("settings.toml"), settings).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_docent-train"));
    command.args([
        "card",
        "--config",
        "settings.toml",
        "--out",
        "run",
        "--data",
        concat!(env!("CARGO_MANIFEST_DIR"), "/../kb/demo"),
    ]);
    command.current_dir(folder).env("RAYON_NUM_THREADS", "1");
    command
}

fn log(mut command: Command) -> String {
    String::from_utf8(command.output().unwrap().stderr).unwrap()
}

#[test]
fn a_killed_run_goes_on_to_the_weights_of_an_unbroken_one() {
    let [whole, broken] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let unbroken = log(train(whole.path(), SETTINGS));
    let losses: Vec<f32> =
        unbroken.split("loss ").skip(1).map(|rest| rest.split(',').next().unwrap().parse().unwrap()).collect();
    assert!(losses[5] < 0.8 * losses[0], "{unbroken}");

    let mut run = train(broken.path(), SETTINGS).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(run.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    run.kill().unwrap();
    run.wait().unwrap();
    assert!(log(train(broken.path(), &SETTINGS.replace("seed = 3", "seed = 4"))).contains("other settings"));
    assert!(log(train(broken.path(), SETTINGS)).starts_with("resuming after step"));

    let [whole, broken] = [whole, broken].map(|folder| std::fs::read(folder.path().join("run/card.bin")).unwrap());
    assert!(whole == broken, "the weights differ");
}
