//! `docent-train card` and `experiment`, with a tiny model on the demo's catalogue.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

const SETTINGS: &str = "format = 1\nseed = 3\nsteps = 60\nbatch = 4\nlearning_rate = 0.01\nwarmup_steps = 2
node_masking = 0.05\nedge_deletion = 0.05\nvocabulary = 300\ncheckpoint_every = 10\nvalidate_every = 100\nvalidation_cards = 4
[model]\nhidden = 8\ngraph_layers = 2\ngraph_heads = 2\nneighbours = 4\nencoder = { layers = 1, width = 8, heads = 2, feed_forward = 8 }";

fn train(folder: &Path, settings: &str) -> Command {
    command(folder, &["card"], settings)
}

fn command(folder: &Path, words: &[&str], settings: &str) -> Command {
    std::fs::write(folder.join("settings.toml"), settings).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_docent-train"));
    command.args(words).args([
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

#[test]
fn a_run_that_gains_nothing_stops_early() {
    let stuck = SETTINGS.replace("0.01", "1e-12").replace("validate_every = 100", "validate_every = 5\npatience = 2");
    let folder = tempfile::tempdir().unwrap();
    let log = log(train(folder.path(), &stuck));
    assert!(log.contains("step 15 of 60") && log.contains("stopped early") && !log.contains("step 20"), "{log}");
}

#[test]
fn bad_settings_name_their_line_and_cause_before_anything_is_written() {
    let folder = tempfile::tempdir().unwrap();
    for (from, to, line, cause) in [
        ("node_masking = 0.05", "node_masking = 5.0", "line 7", "node_masking must be from 0 to 1"),
        ("graph_heads = 2", "graph_heads = 3", "line 16", "graph_heads must divide"),
        ("batch = 4", "bach = 4", "line 4", "unknown field `bach`"),
        ("seed = 3", "seed = 3\nleft_out = ['tabel']", "line 3", "no layout is called tabel"),
    ] {
        let log = log(train(folder.path(), &SETTINGS.replace(from, to)));
        assert!(log.contains(line) && log.contains(cause) && !folder.path().join("run").exists(), "{log}");
    }
}

#[test]
fn each_experiment_writes_its_table_and_its_plots() {
    let folder = tempfile::tempdir().unwrap();
    let settings = SETTINGS.replace("steps = 60", "steps = 2\nlexicon = 50\nleft_out = ['table']");
    let expected = [
        ("ablation", "| No lexicon |", "ablation.svg"),
        ("sweeps", "| depth 4 |", "sweeps.svg"),
        ("fields", "| `name` | ", "roc.svg"),
    ];
    for (name, row, plot) in expected {
        let output = command(folder.path(), &["experiment", name], &settings).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let read = |name: &str| std::fs::read_to_string(folder.path().join("run").join(name)).unwrap();
        assert!(read(&format!("{name}.md")).contains(row) && read(plot).contains("<polyline"), "{name}");
    }
}
