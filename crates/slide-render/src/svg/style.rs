//! The board's style sheet.

use crate::colours::{SWATCHES, Swatch};

/// The class of a picture's root. A picture may be set into any page, and its style sheet then applies to
/// all of that page, so each of its rules is confined to this class.
pub(super) const SCOPE: &str = "slidec-picture";

/// Confines each rule to the pictures. A rule must have one selector and a line of its own.
pub(super) fn scoped(rules: &str) -> String {
    rules.lines().map(|rule| format!(".{SCOPE} {rule}\n")).collect()
}

/// The CSS for the boards on a page of our own. Lines take the colour of the text around them.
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
