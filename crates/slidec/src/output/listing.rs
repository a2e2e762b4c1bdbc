//! The colours of listings in a terminal.

use anstyle::{Ansi256Color, Style};
use slide_api::internal::TextStyles;
use slide_render::{CellStyle, Highlight, StyledText};

use super::style::{self, Palette};

const BLACK: Ansi256Color = Ansi256Color(16);
const WHITE: Ansi256Color = Ansi256Color(231);
const GREY: Ansi256Color = Ansi256Color(246);

/// A block sets both its background and its text colour, so it reads the same in any theme.
pub fn style_of(cell: CellStyle) -> Style {
    let CellStyle::Block { colour, highlight } = cell else {
        return if cell == CellStyle::Ground { style::FAINT } else { Style::new() };
    };
    let plain = if colour.is_dark() { WHITE } else { BLACK }.on(Ansi256Color(colour.terminal()));
    match highlight {
        Highlight::None => plain,
        Highlight::Locked => BLACK.on(GREY),
        Highlight::Moving(_) | Highlight::Chosen | Highlight::BeingPlaced => plain.bold(),
    }
}

impl TextStyles for Palette {
    fn title(&self, text: &str) -> String {
        self.paint(style::STRONG, text)
    }

    fn remark(&self, text: &str) -> String {
        self.paint(style::FAINT, text)
    }

    fn diagram(&self, StyledText { text, style }: &StyledText) -> String {
        let is_plain =
            *style == CellStyle::Line || *style == CellStyle::Ground && text.trim().is_empty();
        if is_plain { text.clone() } else { self.paint(style_of(*style), text) }
    }
}
