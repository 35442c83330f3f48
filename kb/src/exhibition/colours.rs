//! An exhibition's two colours, kept dark enough for the text that stands on them or in them.

use std::fmt;

use serde::Deserialize;

/// WCAG's least contrast for text, with a little to spare.
const CONTRAST: f32 = 4.6;
/// The darkest text on the primary colour, and the darkest ground of text in the accent.
const GOLD: Colour = Colour([0xe8, 0xb9, 0x6a]);
const WASH: Colour = Colour([0xf1, 0xe6, 0xd0]);
const DARK_WASH: Colour = Colour([0x2c, 0x2c, 0x2e]);

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour([u8; 3]);

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Colours {
    /// Of the masthead.
    pub primary: Colour,
    /// Of buttons and links.
    pub accent: Colour,
}

impl Default for Colours {
    fn default() -> Self {
        Self { primary: Colour([0x1d, 0x2f, 0x4f]), accent: Colour([0xa5, 0x33, 0x1f]) }
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
        let [_, channels @ ..] = digits
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .ok_or_else(|| crate::t!("颜色请写成 \"#1d2f4f\" 这样", "a colour is written as \"#1d2f4f\""))?
            .to_be_bytes();
        Ok(Self(channels))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

impl Colour {
    fn luminance(self) -> f32 {
        let linear = |value: f32| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
        self.0
            .iter()
            .zip([0.2126, 0.7152, 0.0722])
            .map(|(&channel, share)| share * linear(f32::from(channel) / 255.0))
            .sum()
    }

    /// The nearest colour on the way to the grey `end` that stands out from `other`.
    fn against(self, other: Colour, end: f32) -> Self {
        let mixed =
            |step: u8| Self(self.0.map(|own| (f32::from(own) + (end - f32::from(own)) * f32::from(step) / 50.0) as u8));
        let ratio = |colour: &Self| ((colour.luminance() + 0.05) / (other.luminance() + 0.05)).ln().abs().exp();
        (0..=50).map(mixed).find(|colour| ratio(colour) >= CONTRAST).unwrap_or(self)
    }
}

impl Colours {
    pub fn legible(self) -> Self {
        Self { primary: self.primary.against(GOLD, 0.0), accent: self.accent.against(WASH, 0.0) }
    }

    pub fn css(self) -> String {
        let (Self { primary, accent }, light) = (self, self.accent.against(DARK_WASH, 255.0));
        format!(
            ":root{{--primary:{primary};--button:{accent};--accent:{accent}}}@media screen and (prefers-color-scheme:dark){{:root{{--accent:{light}}}}}\n"
        )
    }
}
