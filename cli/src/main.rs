//! The `docent` command. Results go to standard output, and all else to standard error. It exits with
//! 0 on success, 1 on bad input and 2 on bad usage.

mod ask;
mod build;
mod check;
mod export;
mod grow;
mod init;
mod labels;
mod publish;
mod relay;
mod report;
mod scan;
mod serve;
mod studio;
mod translate;
mod watch;

use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueEnum};

#[derive(Parser)]
#[command(name = "docent", version, about = "A museum guide that reads heritage inheritors' cards, offline")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The language of messages; without it, the system's
    #[arg(long, global = true, env = "DOCENT_LANG")]
    lang: Option<Language>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Language {
    Zh,
    En,
}

#[derive(Subcommand)]
enum Command {
    /// Prepare and publish an exhibition in the browser
    Studio(studio::Options),
    /// Start an exhibition folder with examples
    Init(init::Options),
    /// List an exhibition folder's problems, and what it makes public
    Check(check::Options),
    /// Build a static site from an exhibition folder
    Build(build::Options),
    /// Serve a site
    Serve(serve::Options),
    /// Build an exhibition and upload it to its bucket, or write a zip, or serve the hall's Wi-Fi
    Publish(publish::Options),
    /// Make a printable sheet of labels with QR codes
    Labels(labels::Options),
    /// Read the fields of card photos
    Scan(scan::Options),
    /// Answer a question from a site's records
    Ask(ask::Options),
    /// Print a report on an inheritor or a project, as Markdown
    Report(report::Options),
    /// Write an exhibition's data to standard output
    #[command(subcommand)]
    Export(export::What),
    /// Propose costume entities and facts from a text, for review
    Grow(grow::Options),
    /// Have an LLM draft English for an exhibition's published text
    Translate(translate::Options),
    /// Relay a site's questions to an LLM, and its graph queries to Neo4j
    Relay(relay::Options),
}

fn with_network(command: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(command)
}

fn main() -> ExitCode {
    let Arguments { command, lang } =
        if studio::is_double_click() { Arguments::parse_from(["docent", "studio"]) } else { Arguments::parse() };
    let is_system_chinese = || sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh"));
    docent_kb::language::set_chinese(lang.map_or_else(is_system_chinese, |language| language == Language::Zh));
    let outcome = match command {
        Command::Studio(options) => with_network(studio::run(options)),
        Command::Init(options) => init::run(&options),
        Command::Labels(options) => labels::run(&options),
        Command::Check(options) => check::run(&options),
        Command::Export(what) => export::run(&what),
        Command::Grow(options) => with_network(grow::run(&options)),
        Command::Translate(options) => translate::run(&options),
        Command::Build(options) => build::run(&options),
        Command::Serve(options) => with_network(serve::run(options)),
        Command::Publish(options) => publish::run(&options),
        Command::Scan(options) => pollster::block_on(scan::run(&options)),
        Command::Ask(options) => pollster::block_on(ask::run(&options)),
        Command::Report(options) => pollster::block_on(report::run(&options)),
        Command::Relay(options) => with_network(relay::run(options)),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // As when the output is piped to `head`.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("docent: {error:#}");
            studio::keep_console_open();
            ExitCode::FAILURE
        }
    }
}
