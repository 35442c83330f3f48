//! The picture that goes with an answer.

use docent_shared::answer::Picture;
use docent_shared::costume::{self, Entity};

use super::graph::Graph;

/// An entity's own, or else a drawing that has it as a part.
pub fn showing<'a>(graph: &'a Graph, name: &str) -> Option<&'a Entity> {
    let own = graph.entity(name).filter(|entity| !entity.drawing.is_empty() || !entity.photos.is_empty());
    let wholes = || graph.costume.entities.iter().filter(|entity| entity.parts().any(|part| part == name));
    own.or_else(|| wholes().min_by_key(|whole| graph.facts(&whole.name, false).all(|fact| fact.tail != name)))
}

/// Of the first of `subjects` that has one, with the parts that `said` names.
pub fn beside(graph: &Graph, subjects: &[String], said: &str) -> Option<Picture> {
    let (subject, shown) = subjects.iter().find_map(|subject| Some((subject, showing(graph, subject)?)))?;
    let said = said.replace(costume::word(&shown.name), " ");
    let is_named = |part: &&str| {
        let aliases = graph.entity(part).into_iter().flat_map(|entity| &entity.aliases);
        *part != shown.name
            && (part == subject
                || (shown.name == *subject
                    && (said.contains(part)
                        || aliases.into_iter().any(|alias| alias.len() > 3 && said.contains(alias)))))
    };
    Some(Picture { record: costume::id(&shown.name), parts: shown.parts().filter(is_named).map(Into::into).collect() })
}
