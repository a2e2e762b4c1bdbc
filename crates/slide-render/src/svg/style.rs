//! The board's style sheet.

use crate::colours::{SWATCHES, Swatch};

/// The CSS for a board, in an SVG file or on a page. Lines take the colour of the text around them.
pub fn board_style() -> String {
    let swatch = |(number, swatch): (usize, &Swatch)| {
        format!(
            ".c{number} {{ fill: #{:06x}; }}\n.k{number} {{ stroke: #{:06x}; }}\n",
            swatch.rgb, swatch.rgb
        )
    };
    include_str!("board.css").to_owned()
        + &SWATCHES.iter().enumerate().map(swatch).collect::<String>()
}
