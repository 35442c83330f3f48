//! The ten fields of an inheritor's card.

use serde::{Deserialize, Serialize};

/// A field, in the paper's order. The order is part of the card model's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    ProjectNumber,
    ProjectName,
    Region,
    Name,
    Gender,
    Occupation,
    BirthDate,
    WorkUnit,
    Applicant,
    Description,
}

impl Field {
    pub const ALL: [Field; 10] = [
        Field::ProjectNumber,
        Field::ProjectName,
        Field::Region,
        Field::Name,
        Field::Gender,
        Field::Occupation,
        Field::BirthDate,
        Field::WorkUnit,
        Field::Applicant,
        Field::Description,
    ];

    /// In the order in which a visitor looks for them.
    pub const SHOWN: [Field; 10] = [
        Field::Name,
        Field::Gender,
        Field::BirthDate,
        Field::Region,
        Field::ProjectName,
        Field::ProjectNumber,
        Field::Applicant,
        Field::Occupation,
        Field::WorkUnit,
        Field::Description,
    ];

    /// The field's name in JSON and in `data-field`.
    pub fn key(self) -> &'static str {
        match self {
            Field::ProjectNumber => "project_number",
            Field::ProjectName => "project_name",
            Field::Region => "region",
            Field::Name => "name",
            Field::Gender => "gender",
            Field::Occupation => "occupation",
            Field::BirthDate => "birth_date",
            Field::WorkUnit => "work_unit",
            Field::Applicant => "applicant",
            Field::Description => "description",
        }
    }
}
