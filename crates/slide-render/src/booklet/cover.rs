//! The title page, with the table of contents.

use std::fmt::Write;

use super::challenge::Challenge;
use super::diagram::Names;
use super::page::{Page, TEXT_WIDTH, reference};
use crate::escape::escaped;
use crate::wrap::wrapped_to_width;

/// `sections` has the section of each page after the title page.
pub fn page(title: &str, challenges: &[Challenge], remarks: &[&str], sections: &[&str]) -> Page {
    const TITLE_HEIGHT: i32 = 60;
    let fits = |&size: &i32| {
        wrapped_to_width(title, size, TEXT_WIDTH).len() as i32 * size * 6 / 5 <= TITLE_HEIGHT
    };
    let size = (4..=15).rev().find(fits).unwrap_or(4);
    let count = match challenges.len() {
        1 => "A sliding puzzle".to_owned(),
        count => format!("{count} challenges"),
    };
    let mut html = format!(
        "<div class=\"cover\">\n<h1 style=\"font-size: {size}mm\">{}</h1>\n<p class=\"count\">{count}</p>\n",
        escaped(title)
    );
    html.extend(challenges.first().map(|first| first.start(Names::WhereNeeded)));
    html.extend(remarks.iter().map(|remark| format!("<p>{}</p>\n", escaped(remark))));
    html += "<ul class=\"contents\">\n";
    let mut number = 2;
    for pages in sections.chunk_by(|a, b| a == b) {
        let _ = writeln!(html, "<li>{} {}</li>", pages[0], reference(number));
        number += pages.len();
    }
    Page { section: "", html: html + "</ul>\n</div>" }
}
