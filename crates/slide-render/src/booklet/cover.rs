//! The title page, with the table of contents.

use askama::Template;

use super::challenge::Challenge;
use super::diagram::Names;
use super::page::{Page, TEXT_WIDTH};
use crate::wrap::wrapped_to_width;

#[derive(Template)]
#[template(path = "booklet/cover.html")]
struct Cover<'a> {
    title: &'a str,
    /// In millimetres.
    font_size: i32,
    challenges: &'a [Challenge<'a>],
    remarks: &'a [&'a str],
    /// Each section with its first page.
    contents: Vec<(&'a str, usize)>,
}

/// `sections` has the section of each page after the title page.
pub fn page(title: &str, challenges: &[Challenge], remarks: &[&str], sections: &[&str]) -> Page {
    const TITLE_HEIGHT: i32 = 60;
    let fits = |&size: &i32| {
        wrapped_to_width(title, size, TEXT_WIDTH).len() as i32 * size * 6 / 5 <= TITLE_HEIGHT
    };
    let font_size = (4..=15).rev().find(fits).unwrap_or(4);
    let mut contents = Vec::from_iter(sections.iter().copied().zip(2..));
    contents.dedup_by_key(|(section, _)| *section);
    Page {
        section: "",
        html: Cover { title, font_size, challenges, remarks, contents }.to_string(),
    }
}
