//! The network that gives a candidate's log-odds against there being no answer.

use std::sync::LazyLock;

use docent_shared::model::ModelError;

use super::weigh::FEATURES;
use crate::perceptron::Perceptron;

pub type Weigher = Perceptron<{ FEATURES + 1 }>;

pub fn shipped() -> Result<&'static Weigher, ModelError> {
    static SHIPPED: LazyLock<Option<Weigher>> =
        LazyLock::new(|| Weigher::from_bytes(include_bytes!("../../../models/weights/weigher.bin")).ok());
    SHIPPED.as_ref().ok_or_else(|| ModelError("weigher.bin was trained on other features".into()))
}
