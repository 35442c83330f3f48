//! What each stage made of a question, for `docent ask --explain`.

use docent_shared::answer::Question;

use super::features::Features;
use super::plan::asks;
use super::{Guide, refusal};
use crate::library::AskError;

impl Guide<'_> {
    /// Lines of text. It tries every route, where an answer stops at a sure one.
    pub async fn explain(&self, question: &Question) -> Result<Vec<String>, AskError> {
        if refusal(question).is_some() {
            return Ok(Vec::new());
        }
        let (scorer, topics) = (&self.classifiers.scorer, &self.classifiers.topics);
        let parsed = self.parse(question, &self.context(question).await?).await?;
        let (query, plan) = (&parsed.query, &parsed.query.plan);
        let mut lines = Vec::new();
        for named in query.people.iter().chain(&query.works) {
            let ids: Vec<&str> = named.records.iter().map(|record| record.id.0.as_str()).collect();
            lines.push(format!("mention    {}: {}", named.name, ids.join(" ")));
        }
        lines.extend(query.filters.iter().map(|filter| format!("condition  {}", filter.describe(query.language))));
        let (topic, share) = topics.asked(&query.topic).likeliest();
        lines.push(format!("topic      {} ({share:.2})", topics.all[topic].key));
        let wanted: Vec<&str> = asks().filter(|(ask, _)| plan.wants(*ask)).map(|(_, name)| name).collect();
        lines.push(format!(
            "plan       {:?} ({:.2}), for {}; unexplained: {:?}",
            plan.step,
            plan.step_probability,
            wanted.join(" and "),
            plan.unexplained
        ));
        for candidate in self.propose(&parsed, &|_| false).await?.candidates {
            let confidence = scorer.confidence(&candidate);
            lines.push(format!("candidate  {confidence:.2} {:?}: {}", candidate.route, candidate.said.text));
            let present = Features::NAMES.iter().zip(candidate.features.values()).filter(|(_, value)| *value != 0.0);
            let present: Vec<String> = present.map(|(name, value)| format!("{name}={value:.2}")).collect();
            lines.push(format!("           {}", present.join(" ")));
        }
        lines.push(format!("threshold  {:.2}", self.policy.least_confidence));
        Ok(lines)
    }
}
