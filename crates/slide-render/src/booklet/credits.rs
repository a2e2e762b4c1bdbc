//! Notes, authors and sources. Each stands once: on the title page if it holds for every challenge,
//! and otherwise at the back, with the numbers of its challenges.

use std::collections::HashMap;

use askama::Template;

use super::page::{Page, TEXT_WIDTH};
use crate::listing::Listing;
use crate::wrap::wrapped_to_width;

/// The size of the type, in millimetres, rounded up from that of `booklet.css`.
const FONT_SIZE: i32 = 4;
const LINES_ON_COVER: usize = 8;
const LINES_PER_PAGE: usize = 40;

pub struct Credits<'a> {
    pub on_cover: Vec<&'a str>,
    /// Each paragraph for the back, as its lines.
    at_back: Vec<Vec<String>>,
}

#[derive(Template)]
#[template(path = "booklet/credits.html")]
struct CreditsPage<'a> {
    /// Each line, after its index in its paragraph.
    lines: &'a [(usize, &'a String)],
}

impl<'a> Credits<'a> {
    pub fn new(listings: &'a [Listing]) -> Self {
        let (mut remarks, mut numbers) = (Vec::new(), HashMap::<&str, Vec<usize>>::new());
        for (number, listing) in (1..).zip(listings) {
            for remark in listing.remarks.iter().filter(|it| !it.trim().is_empty()) {
                let known = numbers.entry(remark).or_default();
                remarks.extend(known.is_empty().then_some(remark.as_str()));
                known.extend((known.last() != Some(&number)).then_some(number));
            }
        }
        let (mut credits, mut room) =
            (Self { on_cover: Vec::new(), at_back: Vec::new() }, LINES_ON_COVER);
        let lines = |text: &str| wrapped_to_width(text, FONT_SIZE, TEXT_WIDTH);
        for remark in remarks {
            match room.checked_sub(lines(remark).len()) {
                Some(left) if numbers[remark].len() == listings.len() => {
                    credits.on_cover.push(remark);
                    room = left;
                }
                _ => {
                    credits.at_back.push(lines(&format!("{}: {remark}", ranges(&numbers[remark]))));
                }
            }
        }
        credits
    }

    pub fn pages(&self) -> Vec<Page> {
        let lines = Vec::from_iter(self.at_back.iter().flat_map(|it| it.iter().enumerate()));
        let page =
            |lines| Page { section: "Notes and credits", html: CreditsPage { lines }.to_string() };
        lines.chunks(LINES_PER_PAGE).map(page).collect()
    }
}

/// "Challenge 4", or "Challenges 1–3, 7".
fn ranges(numbers: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    let ranges = Vec::from_iter(numbers.chunk_by(|a, b| a + 1 == *b).map(range));
    format!("Challenge{} {}", if numbers.len() == 1 { "" } else { "s" }, ranges.join(", "))
}
