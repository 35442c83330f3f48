//! Reads an exhibition folder and writes a site.

pub mod costume;
pub mod exhibition;
pub mod folder;
pub mod ocr;
pub mod practice;
pub mod site;
