//! The paper, the frame of each page, and the document round them.

use askama::Template;

use crate::svg::style::board_style;

const STYLE: &str = include_str!("booklet.css");

/// These two are in millimetres, as `booklet.css` has them.
const MARGIN: i32 = 15;
const FOOTER: i32 = 8;
/// The width of text that both papers have room for, in millimetres.
pub const TEXT_WIDTH: i32 = 180;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    /// As CSS has it.
    fn name(self) -> &'static str {
        if self == Self::A4 { "A4" } else { "letter" }
    }

    /// The whole millimetres of its width and height. Rounding up would spill onto another sheet.
    fn size(self) -> [i32; 2] {
        match self {
            Self::A4 => [210, 297],
            Self::Letter => [215, 279],
        }
    }

    /// The height that is left within the margins and above the footer, in millimetres.
    pub fn text_height(self) -> i32 {
        self.size()[1] - 2 * MARGIN - FOOTER
    }
}

pub struct Page {
    /// The part of the book that it belongs to. The title page has an empty one.
    pub section: &'static str,
    pub html: String,
}

impl Page {
    /// A page of so many columns and rows of equal cells.
    pub fn grid(section: &'static str, [columns, rows]: [usize; 2], cells: &[String]) -> Self {
        Self { section, html: Grid { columns, rows, cells }.to_string() }
    }
}

#[derive(Template)]
#[template(path = "booklet/grid.html")]
struct Grid<'a> {
    columns: usize,
    rows: usize,
    cells: &'a [String],
}

#[derive(Template)]
#[template(path = "booklet/document.html")]
pub struct Document<'a> {
    pub title: &'a str,
    pub paper: Paper,
    pub pages: Vec<Page>,
}
