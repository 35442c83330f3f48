use std::io::Write;
use std::path::PathBuf;

use anyhow::bail;
use docent_kb::cache::Cache;
use docent_kb::exhibition::Exhibition;
use docent_kb::t;

#[derive(clap::Args)]
pub struct Options {
    /// The exhibition folder; without it, the demo
    dir: Option<PathBuf>,
}

pub fn warn(exhibition: &Exhibition) {
    let warnings = exhibition.warnings.iter().map(ToString::to_string).chain(exhibition.emptiness());
    warnings.for_each(|warning| eprintln!("{}", t!("提醒：{warning}", "warning: {warning}")));
}

pub fn counts(exhibition: &Exhibition) -> String {
    let about = &exhibition.about;
    let articles = exhibition.records.len() - about.inheritors - about.projects - about.objects;
    t!(
        "{} 位传承人，{} 个项目，{} 件展品，{articles} 篇文章",
        "{} inheritors, {} projects, {} objects, {articles} articles",
        about.inheritors,
        about.projects,
        about.objects
    )
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let (exhibition, problems) = Exhibition::survey(options.dir.as_deref(), &Cache::of_user())?;
    warn(&exhibition);
    let mut out = std::io::stdout();
    problems.iter().try_for_each(|problem| writeln!(out, "{problem}"))?;
    if problems.is_empty() && exhibition.emptiness().is_none() {
        let (entities, facts) = (exhibition.costume.graph.entities.len(), exhibition.costume.graph.facts.len());
        let graph = t!("，{entities} 个服饰实体，{facts} 条事实", ", {entities} costume entities, {facts} facts");
        writeln!(out, "ok: {}{graph}", counts(&exhibition))?;
    }
    writeln!(out, "\n{}", exhibition.disclosure)?;
    match (problems.len(), exhibition.emptiness()) {
        (0, None) => Ok(()),
        (0, Some(_)) => bail!(t!("没有可以公开的记录", "there are no records to publish")),
        (count, _) => bail!(t!(
            "发现 {count} 个问题，列在最前面；改正后才能生成网站",
            "problems found: {count}; they are listed first"
        )),
    }
}
