//! Who taught a person, and whom they taught.

use docent_shared::record::{Kind, Link, Record};

use super::Catalogue;

/// So many generations are followed each way.
const GENERATIONS: usize = 3;

pub struct Lineage<'a> {
    /// The oldest generation first. Each taught the one person in the next.
    pub teachers: Vec<Vec<&'a Record>>,
    pub pupils: Vec<Pupil<'a>>,
}

pub struct Pupil<'a> {
    pub record: &'a Record,
    pub pupils: Vec<Pupil<'a>>,
}

impl Catalogue {
    /// Nobody stands in it twice, even where a sheet has two people teach each other.
    pub fn lineage<'a>(&'a self, person: &'a Record) -> Lineage<'a> {
        let (mut shown, mut teachers, mut pupil) = (vec![person], Vec::new(), person);
        while teachers.len() < GENERATIONS {
            let listed = pupil.linked(Link::Teacher).filter_map(|id| self.get(&id)).collect();
            let generation = unseen(listed, &mut shown);
            let only = (generation.len() == 1).then(|| generation[0]);
            if !generation.is_empty() {
                teachers.insert(0, generation);
            }
            let Some(teacher) = only else { break };
            pupil = teacher;
        }
        Lineage { teachers, pupils: self.pupils(person, GENERATIONS, &mut shown) }
    }

    fn pupils<'a>(&'a self, teacher: &Record, generations: usize, shown: &mut Vec<&'a Record>) -> Vec<Pupil<'a>> {
        if generations == 0 {
            return Vec::new();
        }
        let own = unseen(self.referring_to(&teacher.id, Kind::Inheritor), shown);
        own.into_iter().map(|record| Pupil { record, pupils: self.pupils(record, generations - 1, shown) }).collect()
    }
}

/// Those who are not `shown` yet, and now are.
fn unseen<'a>(mut people: Vec<&'a Record>, shown: &mut Vec<&'a Record>) -> Vec<&'a Record> {
    people.retain(|person| shown.iter().all(|other| other.id != person.id));
    shown.extend(&people);
    people
}

#[cfg(test)]
mod tests {
    use docent_shared::record::RecordId;

    use super::*;

    #[test]
    fn generations_stand_in_order_and_a_circle_ends() {
        let person = |(id, teachers)| Record::new(RecordId::new(Kind::Inheritor, id), [("teacher_ids", teachers)]);
        let catalogue =
            Catalogue::new([("a", "e"), ("b", "a"), ("c", "b"), ("d", "c"), ("e", "d"), ("f", "c")].map(person).into());
        let Lineage { teachers, pupils } = catalogue.lineage(&catalogue.records()[2]);
        assert_eq!(teachers.concat().iter().map(|teacher| teacher.id.own()).collect::<Vec<_>>(), ["e", "a", "b"]);
        assert_eq!(
            pupils.iter().map(|pupil| (pupil.record.id.own(), pupil.pupils.len())).collect::<Vec<_>>(),
            [("d", 0), ("f", 0)]
        );
    }
}
