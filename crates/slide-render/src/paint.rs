//! The colour in which a block is drawn, as SVG and as a terminal give it.

use anstyle::RgbColor;
use slide_model::Colour;

use crate::colours::SWATCHES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Paint {
    /// One that was chosen for the block. It is an index into the swatches, and has a CSS class.
    Swatch(usize),
    /// The one that its author gave it.
    Own(Colour),
}

impl Paint {
    pub fn rgb(self) -> u32 {
        match self {
            Self::Swatch(index) => SWATCHES[index].rgb,
            Self::Own(colour) => colour.rgb(),
        }
    }

    fn channels(self) -> [u8; 3] {
        let [_, channels @ ..] = self.rgb().to_be_bytes();
        channels
    }

    /// Whether letters on it must be white. The weights are those of luma in Rec. 601.
    pub fn is_dark(self) -> bool {
        let [red, green, blue] = self.channels().map(u32::from);
        299 * red + 587 * green + 114 * blue < 105_000
    }

    /// The square of the distance between two colours.
    pub fn difference(self, other: Self) -> u32 {
        self.channels()
            .into_iter()
            .zip(other.channels())
            .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
            .sum()
    }

    /// The nearest of a terminal's 256 colours.
    pub fn terminal(self) -> u8 {
        let [red, green, blue] = self.channels();
        match self {
            Self::Swatch(index) => SWATCHES[index].terminal,
            Self::Own(_) => anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).0,
        }
    }

    /// The attributes of an SVG element that has this CSS class, and is filled with the colour.
    pub(crate) fn fill(self, class: &str) -> String {
        match self {
            Self::Swatch(index) => format!(r#"class="{class} c{index}""#),
            Self::Own(colour) => format!(r##"class="{class}" fill="#{:06x}""##, colour.rgb()),
        }
    }

    /// The same for its line.
    pub(crate) fn stroke(self, class: &str) -> String {
        match self {
            Self::Swatch(index) => format!(r#"class="{class} k{index}""#),
            Self::Own(colour) => format!(r##"class="{class}" stroke="#{:06x}""##, colour.rgb()),
        }
    }

    /// The CSS classes of a name that is written on it.
    pub(crate) fn name_classes(self) -> &'static str {
        if self.is_dark() { "name on-dark" } else { "name" }
    }
}
