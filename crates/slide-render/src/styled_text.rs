//! The pieces of a drawing in characters.

use slide_model::Direction;
use unicode_width::UnicodeWidthStr;

use crate::paint::Paint;

/// What a segment of the drawing belongs to. Each front end has its own colours for these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellStyle {
    Line,
    Ground,
    Block { colour: Paint, highlight: Highlight },
}

/// Each highlight also changes the characters, so that it is visible without colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    None,
    Moving(Direction),
    Chosen,
    BeingPlaced,
    Locked,
}

#[derive(Clone, Debug)]
pub struct StyledText {
    pub text: String,
    pub style: CellStyle,
}

pub(crate) fn centred(text: &str, width: usize) -> String {
    let spare = width.saturating_sub(text.width());
    format!("{}{text}{}", " ".repeat(spare.div_ceil(2)), " ".repeat(spare / 2))
}
