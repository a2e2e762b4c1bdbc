//! Pictures as SVG: a puzzle, its solution played, or a sheet of diagrams to print.

mod animation;
pub(crate) mod board;
mod outline;
mod paper;
mod sheet;

pub use self::animation::MOST_ANIMATED_STEPS;
pub use self::sheet::{pictures, sheet};
use crate::SWATCHES;

/// The look of a board, in a picture or on a page. Lines take the colour of the text around them.
pub fn board_style() -> String {
    let swatch = |(number, swatch): (usize, &crate::Swatch)| {
        format!(
            ".c{number} {{ fill: #{:06x}; }}\n.k{number} {{ stroke: #{:06x}; }}\n",
            swatch.rgb, swatch.rgb
        )
    };
    include_str!("board.css").to_owned()
        + &SWATCHES.iter().enumerate().map(swatch).collect::<String>()
}

/// For text and for attributes, in XML and in HTML.
pub(crate) fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(&text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}"))
        .into_owned()
}
