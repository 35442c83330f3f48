//! Reads an exhibition folder, and writes a site, labels and exports of it.

pub mod costume;
pub mod exhibition;
pub mod export;
pub mod folder;
mod html;
pub mod labels;
pub mod ocr;
pub mod practice;
pub mod site;
pub mod starter;
