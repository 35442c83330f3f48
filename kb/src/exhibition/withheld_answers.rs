//! A site has each fixed or forbidden question word for word. Those that name a person who is held back stay out.

use docent_shared::record::{Kind, Record};
use docent_shared::ruling::Ruling;

use super::survey::Survey;
use super::vocabulary::letters;
use crate::problem::{Problem, quoted};
use crate::t;

/// Whether a text has this name, other than as a part of a published one: 王秀 is not in 王秀英.
fn mentions(text: &str, name: &str, public: &[String]) -> bool {
    let text = letters(text);
    let longer = public.iter().filter(|own| own.contains(name));
    text.contains(name) && longer.fold(text, |rest, own| rest.replace(own.as_str(), " ")).contains(name)
}

/// Takes those wordings out of the rulings. `records` are the published ones.
pub fn hold_back(rulings: &mut [Ruling], records: &[Record], survey: &mut Survey) {
    let people = survey.withheld_people.clone();
    if people.is_empty() {
        return;
    }
    let public: Vec<String> = records.iter().map(|record| letters(record.name())).collect();
    // An object's name may well have its maker's in it, and is no other person's.
    let others: Vec<String> =
        records.iter().filter(|record| record.is(Kind::Inheritor)).map(|record| letters(record.name())).collect();
    let place = t!("指定的回答", "fixed answers");
    for ruling in rulings {
        let answer = ruling.answer.as_ref().map(|answer| format!("{} {}", answer.zh, answer.en));
        ruling.wordings.retain(|wording| {
            let texts = [wording.text.as_str(), answer.as_deref().unwrap_or_default()];
            let named: Vec<&String> =
                people.iter().filter(|name| texts.iter().any(|text| mentions(text, name, &others))).collect();
            if named.is_empty() {
                return true;
            }
            let cause = t!("写有不予公开的人的姓名", "it names a person who is held back");
            survey.disclosure.hold(&place, Some(quoted(&wording.text)), cause, None);

            // Without its ban, the question may be answered from a record that it names, or that names the person.
            let question = letters(&wording.text);
            let names_public = || public.iter().any(|own| own.len() > 3 && question.contains(own.as_str()));
            let is_told = |text: &String| named.iter().any(|name| mentions(text, name, &others));
            if answer.is_none() && (names_public() || records.iter().any(|record| record.fields.values().any(is_told))) {
                let cause = t!(
                    "这个不回答的问题写有不予公开的人的姓名，不能公开；但去掉它，公开的内容就可能被用来回答。请改成不带这个姓名的问法，或删去它",
                    "this forbidden question names a person who is held back, so it can't be published, but without it a published record might answer; word it without that name, or delete it"
                );
                survey.problems.push(Problem::new(&place, None, cause).with(quoted(&wording.text)));
            }
            false
        });
    }
}
