//! A report on an inheritor or a project.

use serde::{Deserialize, Serialize};

use crate::answer::Citation;
use crate::record::RecordId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub title: String,
    /// None is empty.
    pub sections: Vec<Section>,
    pub sources_heading: String,
    /// The cited records and their names, in order of first use.
    pub sources: Vec<(RecordId, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub heading: String,
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub text: String,
    pub citation: Citation,
}

impl Report {
    /// The place of a citation's record among the sources, from 1.
    pub fn number(&self, citation: &Citation) -> usize {
        self.sources.iter().take_while(|(record, _)| *record != citation.record).count() + 1
    }

    pub fn markdown(&self) -> String {
        let mut text = format!("# {}\n", escaped(&self.title));
        for Section { heading, statements } in &self.sections {
            text += &format!("\n## {heading}\n\n");
            text.extend(
                statements.iter().map(|statement| {
                    format!("- {} [{}]\n", escaped(&statement.text), self.number(&statement.citation))
                }),
            );
        }
        text += &format!("\n## {}\n\n", self.sources_heading);
        text.extend(
            (1..)
                .zip(&self.sources)
                .map(|(number, (record, name))| format!("{number}. {} ({})\n", escaped(name), escaped(&record.0))),
        );
        text
    }
}

/// A curator's text stays text in Markdown too.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '#' | '&' | '~' | '|' => format!("\\{c}"),
        '\n' => " ".into(),
        _ => c.into(),
    };
    text.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_is_escaped() {
        assert_eq!(super::escaped("<b>[a](x)\n# *"), r"\<b\>\[a\](x) \# \*");
    }
}
