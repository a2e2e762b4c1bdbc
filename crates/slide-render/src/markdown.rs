//! Solutions as a Markdown document. Users' text is escaped, so that it is never read as markup.

use std::fmt::Write;

use crate::instructions::{COORDINATES_NOTE, Instruction, instructions};
use crate::listing::Listing;
use crate::outline::OUTLINE_HEADING;
use crate::scene::Scene;
use crate::styled_text::StyledText;
use crate::terminal::Page;

const COLUMNS: usize = 72;
const DEFAULT_DIAGRAM_INTERVAL: usize = 20;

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

pub fn document(title: &str, listings: &[Listing], every: Option<usize>) -> String {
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

/// An author's name for a stage may have backticks, and must not end the block of code that it is in.
fn fence_for(code: &str) -> String {
    let longest_run = code.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(longest_run.max(2) + 1)
}

/// One puzzle's part of the document. Names of blocks contain no backticks, so they cannot end a code fence.
fn chapter(level: &str, listing: &Listing, every: Option<usize>) -> String {
    let (page, scene) = (
        Page { columns: COLUMNS, every, paint: &|it: &StyledText| it.text.clone() },
        Scene::new(&listing.puzzle),
    );
    let mut text =
        format!("{level} {}\n\n**{}**\n", escaped(&listing.title), escaped(&listing.summary));
    text.extend(listing.details().iter().map(|line| format!("\n{}\n", paragraph(line))));
    let _ = write!(text, "\n```text\n{}```\n", page.start_and_target(&scene));
    let Some(solution) = &listing.solution else { return text };
    if let Some(outline) = page.outline(&scene, solution) {
        let fence = fence_for(&outline);
        let _ = write!(text, "\n{level}# {OUTLINE_HEADING}\n\n{fence}text\n{outline}{fence}\n");
    }
    let interval = solution.interval_in_words(&listing.puzzle, every, DEFAULT_DIAGRAM_INTERVAL);
    text.extend(interval.notice().map(|notice| format!("\n{notice}\n")));
    for instruction in instructions(listing, solution, interval) {
        let _ = match instruction {
            Instruction::CoordinatesNote => writeln!(text, "\n{COORDINATES_NOTE}"),
            Instruction::Stage(name) => writeln!(text, "\n{level}# {}\n", escaped(&name)),
            Instruction::ListStart => writeln!(text),
            Instruction::Move(number, words) => writeln!(text, "{number}. {}", escaped(&words)),
            Instruction::Board(keyframe) => {
                write!(text, "\n```text\n{}```\n", page.keyframe_diagram(&scene, &keyframe))
            }
        };
    }
    text
}
