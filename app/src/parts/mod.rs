//! The pieces that pages are made of.

pub mod answer;
pub mod camera;
pub mod chat;
pub mod entity;
pub mod explorer;
pub mod feedback;
pub mod fields;
pub mod frame;
pub mod gesture;
pub mod hall;
pub mod icon;
pub mod lineage;
pub mod loading;
pub mod media;
pub mod number;
pub mod photo;
pub mod plan;
pub mod prose;
pub mod record;
pub mod records;
pub mod speech;
pub mod stages;
pub mod storage;
pub mod turn;
pub mod written;
