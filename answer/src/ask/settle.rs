//! The planner decides a step and an ask apart, and without the catalogue. Where the two make no sense
//! together, or with what the question names, this gives the nearest plan that does.

use super::plan::{Ask, Step};
use super::query::Query;
use super::steps::OTHERS;
use crate::phrases::{has, length, topical, without};

const WHO: &str = "谁|位|几个人|传承人|传人|师傅|大夫|who";
const AMONG_WHOM: &str = "里谁|中谁|里面谁|里头谁|里哪位|中哪位|里面哪位|里头哪位";
const OF_CRAFT: &str = "的|项目|手艺|技艺|这|那|它|s|his|her|the";

pub fn settle(query: &mut Query) {
    let (has_people, has_works, rest) = (!query.people.is_empty(), !query.works.is_empty(), &query.rest);
    let is_guess = query.is_guess();
    let plan = &mut query.plan;
    let (unexplained, only_names) = (length(&plan.unexplained), plan.asks == [Ask::Names] && plan.pick.key().is_none());
    plan.step = match plan.step {
        // Nothing is described, or there is nothing to start from.
        Step::Search if unexplained == 0 && (has_people || has_works) => Step::Own,
        Step::Own | Step::Places | Step::Area | Step::Body
            if !has_people && !has_works && unexplained == 0 && !query.filters.is_empty() && !plan.wants_prose() =>
        {
            Step::Projects
        }
        // Two characters of a project's name are in many a description.
        _ if is_guess && unexplained > 3 && !plan.wants_prose() => Step::Search,
        Step::Projects if only_names && has_works && unexplained > 5 => Step::Search,
        // "苏绣里谁擅长绣猫" picks among its people.
        Step::Own | Step::Search if !has_people && has_works && has(rest, AMONG_WHOM) => Step::Inheritors,
        // Nobody asks for a name that they have just given.
        Step::Own if only_names && unexplained > 3 && query.people.len() < 2 && !query.is_adopted => Step::Search,
        Step::Own if only_names && !has_people && has_works && has(rest, WHO) => Step::Inheritors,
        Step::Own
            if !has_people
                && unexplained > 5
                && plan.fields().next().is_some()
                && !query.is_adopted
                && query.text.starts_with('哪') =>
        {
            Step::Search
        }
        Step::Own
            if only_names
                && query.people.len() == 1
                && unexplained == 0
                && has(rest, "传承")
                && has(rest, WHO)
                && (has(rest, OTHERS) || query.filters.len() + query.works.len() > 0) =>
        {
            Step::Fellows
        }
        // "他哪年列入名录" says nothing of his craft.
        Step::Project if !has(rest, OF_CRAFT) && plan.fields().any(|fact| fact.key.starts_with("batch")) => Step::Own,
        Step::Project if only_names && has(rest, WHO) => Step::Team,
        Step::Project if has(rest, OTHERS) && plan.fields().any(|fact| fact.key == "applicant") => Step::Places,
        step => step,
    };

    let is_bare = topical(&without(rest, "叫|名字|同志|两位|现在")).is_empty();
    let last_clause = rest.trim_end_matches(|c: char| !c.is_alphanumeric()).rsplit(',').next().unwrap_or_default();
    let beside: usize = plan.unexplained.split(' ').filter(|word| last_clause.contains(word)).map(length).sum();
    let is_one = query.people.len() == 1 || query.works.iter().map(|work| work.records.len()).sum::<usize>() == 1;
    let ask = match plan.step {
        Step::Own if only_names && has_people && query.filters.is_empty() => {
            if is_bare {
                Ask::About
            } else {
                Ask::Prose
            }
        }
        Step::Own if only_names && has_works && unexplained > 0 => Ask::Prose,
        Step::Own | Step::Projects | Step::Places
            if plan.asks == [Ask::Count]
                && is_one
                && !has(rest, "地方|地区|子项|place|places")
                && !has(rest, "保护|申报") =>
        {
            Ask::Prose
        }
        Step::Own if plan.asks == [Ask::About] && unexplained > 3 && has_people => Ask::Prose,
        Step::Inheritors if plan.wants_prose() && is_bare => Ask::Names,
        // So many other words make it another question than the field's.
        Step::Own | Step::Project if (has_people || has_works) && beside > 5 => Ask::Prose,
        _ if unexplained == 0 && plan.fields().next().is_some() => return plan.asks.retain(|&ask| ask != Ask::Prose),
        _ => return,
    };
    plan.asks = vec![ask];
}
