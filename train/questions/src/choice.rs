//! What the scorer and the weigher learn from.

/// Options of which any number may be right. With none right, it is right to choose none.
pub struct Choice {
    /// The features of each, and whether it is right.
    pub options: Vec<(Vec<f32>, bool)>,
    pub weight: f32,
}

impl Choice {
    pub fn has_right(&self) -> bool {
        self.options.iter().any(|(_, is_right)| *is_right)
    }
}
