//! Properties of generated cards, over a seeded series from the demo's catalogue.

use std::collections::BTreeSet;

use docent_cards::layout::Family;
use docent_cards::page::{Condition, Page};
use docent_cards::{Dice, Source, layout};
use docent_kb::exhibition::Exhibition;

fn cards(seed: u64) -> Vec<Page> {
    let source = Source::new(&Exhibition::demo().unwrap().records).unwrap();
    (0..500).map(|card| layout::card(&source, &mut Dice::new(seed, card))).collect()
}

#[test]
fn a_seed_decides_the_cards() {
    let drawn = |seed| format!("{:?}", cards(seed));
    assert!(drawn(1) == drawn(1) && drawn(1) != drawn(2));
}

#[test]
fn the_labelled_characters_spell_each_value() {
    for page in cards(1) {
        for (&field, text) in &page.fields {
            let cells = page.runs.iter().flat_map(|run| &run.cells).filter(|cell| cell.label.value_of() == Some(field));
            let (spelt, text): (String, String) =
                (cells.map(|cell| cell.character).collect(), text.split_whitespace().collect());
            // A panel may print a name or a craft in its headlines, its texts and its photos' captions.
            let most = if ["name", "project_name"].contains(&field.key()) { 5 } else { 2 };
            assert!((1..=most).any(|times| spelt == text.repeat(times)), "{spelt} for {text}");
        }
    }
}

#[test]
fn people_kept_for_tests_never_appear() {
    let ids: Vec<u64> =
        cards(1).iter().filter_map(|page| page.record.as_ref()?.0.split_once(':')?.1.parse().ok()).collect();
    assert!(ids.len() > 100 && ids.iter().all(|id| id % 5 >= 2));
}

#[test]
fn every_family_occurs_and_a_fifth_are_worn() {
    let cards = cards(1);
    assert_eq!(cards.iter().map(|page| page.family).collect::<BTreeSet<_>>().len(), Family::all().count());
    assert!((75..125).contains(&cards.iter().filter(|page| page.condition == Condition::Worn).count()));
}

#[test]
fn a_family_that_is_left_out_never_occurs() {
    let mut source = Source::new(&Exhibition::demo().unwrap().records).unwrap();
    source.families = vec![Family::Prose, "form".parse().unwrap()];
    let drawn = (0..100).map(|card| layout::card(&source, &mut Dice::new(1, card)).family);
    assert_eq!(drawn.collect::<BTreeSet<_>>(), BTreeSet::from(["form", "prose"]));
}
