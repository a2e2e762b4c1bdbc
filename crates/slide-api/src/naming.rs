//! The names and tags of puzzles that are made.

use std::ops::RangeInclusive;

use slide_check::Document;
use slide_syntax::{normalized, printable, quoted};
use slide_write::{PuzzleSource, shell_word};

#[derive(Clone, Debug, Default)]
pub(crate) struct Naming {
    /// A puzzle is called this, and then its number.
    pub name: Option<String>,
    pub tags: Vec<String>,
}

impl Naming {
    /// Says why a file could not hold the name or a tag.
    pub fn check(&self) -> Result<(), String> {
        if let Some(name) = self.name.as_ref().filter(|name| printable(name) != **name) {
            return Err(format!(
                "the name {} has a line end or another control character",
                quoted(&printable(name))
            ));
        }
        let is_readable = |tag: &&String| {
            let document = Document::new(format!("puzzle \"\"\ntag {tag}\n"), "");
            document.all_syntax_errors().is_empty() && document.tags(0) == [normalized(tag)]
        };
        match self.tags.iter().find(|tag| !is_readable(tag)) {
            Some(tag) => Err(format!(
                "{} cannot be a tag; use letters, digits and hyphens",
                quoted(&printable(tag))
            )),
            None => Ok(()),
        }
    }

    /// The index counts from 0.
    pub fn source(
        &self,
        default_name: &str,
        index: usize,
        puzzle: slide_model::Puzzle,
    ) -> PuzzleSource {
        let name = format!("{} {}", self.name.as_deref().unwrap_or(default_name), index + 1);
        PuzzleSource { tags: self.tags.clone(), ..PuzzleSource::new(name, puzzle) }
    }

    /// The flags that give these names and tags, each after a space.
    pub fn flags(&self) -> String {
        let name = self.name.iter().map(|name| format!(" --name {}", shell_word(name)));
        name.chain(self.tags.iter().map(|tag| format!(" --tag {}", shell_word(tag)))).collect()
    }
}

/// "10", "8..12" or "33..".
pub(crate) fn range_text(lengths: &RangeInclusive<u32>) -> String {
    match (*lengths.start(), *lengths.end()) {
        (least, most) if least == most => least.to_string(),
        (least, u32::MAX) => format!("{least}.."),
        (least, most) => format!("{least}..{most}"),
    }
}

/// A number of moves, or a range of them with either end left open.
///
/// # Errors
///
/// If it is neither, or the range is empty.
pub fn range_from_text(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let end = |word: &str, open| match word.trim() {
        "" if text.contains("..") => Ok(open),
        number => number.parse(),
    };
    match (end(least, 0), end(most, u32::MAX)) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        (Ok(_), Ok(_)) => Err("this range is empty; write the smaller number first"),
        _ => Err("expected a number of moves such as 10, or a range such as 8..12"),
    }
}
