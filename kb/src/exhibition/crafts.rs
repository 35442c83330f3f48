//! Where a folder lists only people, each craft that they name becomes a project.

use std::collections::HashMap;

use docent_catalogue::text::fold;
use docent_shared::record::{Kind, Record};

use super::ids::{self, Identity};
use super::records::Listed;
use super::vocabulary::letters;

/// A craft's field, and the column of its people that gives it, if all who have one agree.
const SHARED: [(&str, &str); 7] = [
    ("category", "category"),
    ("level", "项目级别"),
    ("project_number", "project_number"),
    ("applicant", "applicant"),
    ("protection_unit", "protection_unit"),
    ("description", "项目简介"),
    ("description", "项目介绍"),
];

/// Gives each person their craft's id too.
pub fn of(people: &mut [Listed]) -> Vec<Listed> {
    let mut places: HashMap<String, usize> = HashMap::new();
    let mut groups: Vec<Vec<&mut Listed>> = Vec::new();
    for person in people {
        let Some(name) = person.record.get("project_name").map(letters).filter(|name| !name.is_empty()) else {
            continue;
        };
        let place = *places.entry(name).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(person);
    }
    groups.into_iter().map(craft).collect()
}

fn craft(mut people: Vec<&mut Listed>) -> Listed {
    let values = |key: &'static str| people.iter().filter_map(move |person| person.record.get(key));
    // Not the first spelling, which would change when the sheet is sorted.
    let name = values("project_name").min().unwrap_or_default();
    let identity = Identity::from([("name", fold(name))]);
    let mut fields = vec![("name", name)];
    fields.extend(values("project_name_en").next().map(|english| ("name_en", english)));
    for (key, column) in SHARED {
        let agreed = values(column).next().filter(|first| values(column).all(|value| value == *first));
        fields.extend(agreed.map(|value| (key, value)));
    }
    let record = Record::in_order(ids::derived(&identity, Kind::Project, 0), fields);
    for person in &mut people {
        person.record.fields.insert("project_id".into(), record.id.own().into());
    }
    Listed { record, identity, pictures: Vec::new(), sheet: people[0].sheet.clone(), row: people[0].row }
}
