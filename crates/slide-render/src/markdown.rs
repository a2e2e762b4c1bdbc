//! A booklet of solutions, in Markdown in which users' text stays text.

use std::fmt::Write;

use crate::parts::{BEARINGS, Part, parts};
use crate::terminal::Page;
use crate::{Listing, Scene, StyledText};

const COLUMNS: usize = 72;
const USUAL_PACE: usize = 20;

/// The text must be on one line.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if "\\`*_[]<>#|&~!$:@".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// A paragraph must not turn into a list, a rule or code either.
fn paragraph(text: &str) -> String {
    let text = escaped(text.trim());
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    match text[digits..].starts_with(['-', '+', '=', '.', ')']) {
        true => format!("{}\\{}", &text[..digits], &text[digits..]),
        false => text,
    }
}

pub fn booklet(title: &str, listings: &[Listing], every: Option<usize>) -> String {
    if let [only] = listings {
        return chapter("#", only, every);
    }
    let mut text = format!("# {}\n\n", escaped(title));
    for (number, Listing { title, summary, .. }) in (1..).zip(listings) {
        let _ = writeln!(
            text,
            "{number}. [{}](#puzzle-{number}): {}",
            escaped(title),
            escaped(summary)
        );
    }
    for (number, listing) in (1..).zip(listings) {
        let _ =
            write!(text, "\n<a id=\"puzzle-{number}\"></a>\n\n{}", chapter("##", listing, every));
    }
    text
}

/// Names hold no backtick, so they cannot end a fence.
fn chapter(level: &str, listing: &Listing, every: Option<usize>) -> String {
    let (page, scene) = (
        Page { columns: COLUMNS, every, paint: &|it: &StyledText| it.text.clone() },
        Scene::new(&listing.puzzle),
    );
    let mut text =
        format!("{level} {}\n\n**{}**\n", escaped(&listing.title), escaped(&listing.summary));
    text.extend(listing.about.iter().map(|about| format!("\n{}\n", paragraph(about))));
    let _ = write!(text, "\n```text\n{}```\n", page.start_and_target(&scene));
    let Some(solution) = &listing.solution else { return text };
    let pace = solution.pace(&listing.puzzle, every, USUAL_PACE);
    text.extend(pace.remark().map(|remark| format!("\n{remark}\n")));
    for part in parts(listing, solution, pace) {
        let _ = match part {
            Part::Bearings => writeln!(text, "\n{BEARINGS}"),
            Part::Stage(name) => writeln!(text, "\n{level}# {}\n", escaped(&name)),
            Part::Break => writeln!(text),
            Part::Move(number, words) => writeln!(text, "{number}. {}", escaped(&words)),
            Part::Board(frame) => write!(text, "\n```text\n{}```\n", page.still(&scene, &frame)),
        };
    }
    text
}
