//! Reads an exhibition folder, and writes a site, labels and exports of it.

pub mod cache;
pub mod classifiers;
pub mod costume;
pub mod english;
pub mod exhibition;
pub mod export;
pub mod folder;
mod html;
pub mod labels;
pub mod language;
pub mod ocr;
mod office;
pub mod practice;
mod problem;
pub mod site;
pub mod starter;
pub mod translations;
