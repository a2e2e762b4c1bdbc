//! The colours that an author can give to blocks. They change only how a puzzle looks.

use serde::{Deserialize, Serialize};

/// Each colour's word, and a shade of it that is light enough for black letters.
const WORDS: [(&str, u32); 10] = [
    ("red", 0xF2_5C54),
    ("orange", 0xFF_A23A),
    ("yellow", 0xF7_E04A),
    ("green", 0x4F_C36A),
    ("cyan", 0x6B_E3E8),
    ("blue", 0x55_9BF5),
    ("purple", 0xB0_84F0),
    ("pink", 0xFF_A8D2),
    ("brown", 0xB9_8A5E),
    ("grey", 0xBD_BDBD),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Colour {
    /// An index into [`Colour::words`].
    Named(u8),
    Rgb(u32),
}

impl Colour {
    pub fn words() -> impl Iterator<Item = &'static str> + Clone {
        WORDS.into_iter().map(|(word, _)| word)
    }

    /// Reads a word in any letter case, `#rgb` or `#rrggbb`.
    pub fn from_name(name: &str) -> Option<Self> {
        let Some(digits) = name.strip_prefix('#') else {
            let name = if name.eq_ignore_ascii_case("gray") { "grey" } else { name };
            let index = Self::words().position(|word| word.eq_ignore_ascii_case(name));
            return index.map(|index| Self::Named(index as u8));
        };
        let mut values = digits.chars().map(|digit| digit.to_digit(16));
        let rgb = match digits.len() {
            3 => values.try_fold(0, |rgb, value| Some((rgb << 8) | (value? * 0x11))),
            6 => values.try_fold(0, |rgb, value| Some((rgb << 4) | value?)),
            _ => None,
        };
        rgb.map(Self::Rgb)
    }

    pub fn rgb(self) -> u32 {
        match self {
            Self::Named(index) => WORDS[usize::from(index)].1,
            Self::Rgb(rgb) => rgb,
        }
    }
}

/// "red", or "#1e90ff".
impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Named(index) => f.write_str(WORDS[usize::from(index)].0),
            Self::Rgb(rgb) => write!(f, "#{rgb:06x}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_to_write_a_colour_is_read() {
        let read = |name| Colour::from_name(name).map(|colour| colour.to_string());
        assert_eq!(read("Gray").as_deref(), Some("grey"));
        assert_eq!(read("#1E90ff").as_deref(), Some("#1e90ff"));
        assert_eq!(read("#f0a").as_deref(), Some("#ff00aa"));
        assert_eq!(
            ["mauve", "#12345", "#+12", "#", "#ééé"].map(read),
            [None, None, None, None, None]
        );
    }
}
