//! The paper, the frame of each page, and the document round them.

use std::fmt::Write;

use crate::escape::escaped;
use crate::svg::style::board_style;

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
    pub fn grid(section: &'static str, [columns, rows]: [usize; 2], cells: &str) -> Self {
        let style = format!("--columns: {columns}; --rows: {rows}");
        Self { section, html: format!("<div class=\"grid\" style=\"{style}\">\n{cells}</div>") }
    }
}

/// A link that reads "page 7".
pub fn reference(page: usize) -> String {
    format!("<a href=\"#page-{page}\">page&nbsp;{page}</a>")
}

pub fn document(title: &str, paper: Paper, pages: impl Iterator<Item = Page>) -> String {
    let (title, [width, height]) = (escaped(title), paper.size());
    let name = if paper == Paper::A4 { "A4" } else { "letter" };
    let mut html = format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n@page {{ size: {name}; margin: 0; }}\n\
         .page {{ width: {width}mm; height: {height}mm; }}\n{}{}</style>\n</head>\n<body>\n",
        board_style(),
        include_str!("booklet.css")
    );
    for (number, Page { section, html: content }) in (1..).zip(pages) {
        let footer = match section {
            "" => String::new(),
            _ => format!("<footer><span>{section}</span><b>{number}</b></footer>\n"),
        };
        let _ = writeln!(
            html,
            "<section class=\"page\" id=\"page-{number}\">\n{content}\n{footer}</section>"
        );
    }
    html + "</body>\n</html>\n"
}
