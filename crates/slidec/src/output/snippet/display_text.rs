//! A document's text in a form that ariadne draws correctly.
//!
//! Ariadne prints whole lines as they are, and measures them one code point at a time. So long
//! lines are clipped, control characters are made visible, and a character of several code points,
//! such as an emoji sequence, is encoded as one placeholder of the same width. Every code point
//! keeps its line and its column, since ariadne works out the position that it prints.

use std::collections::HashMap;
use std::iter;
use std::ops::Range;

use ariadne::Source;
use slide_api::Document;
use slide_syntax::printable;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// A line is cut off after this many columns, unless a label is farther along.
const MAX_COLUMNS: usize = 160;
/// How much of a long line is then shown on each side of a label's ends.
const CONTEXT_COLUMNS: usize = 40;
/// Placeholders that are one and two columns wide. Any in the text itself are encoded too.
const PLACEHOLDERS: [Range<u32>; 2] = [0xF0000..0xFFFFE, 0x20000..0x2A6E0];
/// Holds the column of a code point that is not shown. It has no width, and decodes to nothing.
const OMITTED: char = '\u{200B}';

#[derive(Default)]
struct Placeholders {
    originals: Vec<String>,
    indices: HashMap<String, u32>,
}

pub struct DisplayText {
    source: Source,
    placeholders: Placeholders,
}

impl DisplayText {
    /// Every line, each up to [`MAX_COLUMNS`].
    pub fn whole(document: &Document) -> Self {
        Self::new(document.lines().map(|line| (line, Vec::from_iter(iter::once(0..MAX_COLUMNS)))))
    }

    /// Only the parts around these ranges, if any starts too far along its line for [`Self::whole`].
    pub fn around_far_columns(document: &Document, ranges: &[slide_api::Range]) -> Option<Self> {
        ranges.iter().find(|range| range.column as usize > MAX_COLUMNS - CONTEXT_COLUMNS)?;
        let shown = |line: u32| {
            let on_line = ranges.iter().filter(|range| range.line == line);
            let ends = on_line
                .flat_map(|it| [Some(it.column), (it.end_line == line).then_some(it.end_column)]);
            let around = |at: usize| at.saturating_sub(CONTEXT_COLUMNS)..at + CONTEXT_COLUMNS;
            Vec::from_iter(ends.flatten().map(|column| around(column as usize - 1)))
        };
        let last_line = ranges.iter().map(|range| range.line).max()?;
        Some(Self::new(document.lines().zip(1..=last_line).map(|(text, line)| (text, shown(line)))))
    }

    /// Takes each line with the columns to show, counted from 0.
    fn new<'a>(lines: impl Iterator<Item = (&'a str, Vec<Range<usize>>)>) -> Self {
        let (mut text, mut placeholders) = (String::new(), Placeholders::default());
        for (line, shown) in lines {
            let (end, mut column) = (shown.iter().map(|it| it.end).max().unwrap_or(0), 0);
            let mut was_shown = true;
            for character in line.graphemes(true).take_while(|_| end > 0) {
                let is_shown = shown.iter().any(|range| range.contains(&column));
                text.push(match (is_shown, std::mem::replace(&mut was_shown, is_shown)) {
                    (true, _) => placeholders.encode(&printable(character)),
                    (false, true) => '…',
                    (false, false) => OMITTED,
                });
                if column >= end {
                    break;
                }
                let code_points = character.chars().count();
                text.extend(std::iter::repeat_n(OMITTED, code_points - 1));
                column += code_points;
            }
            // A label at the very end of the line needs a character to point at.
            text += " \n";
        }
        Self { source: Source::from(text), placeholders }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The part of the range that is on its first line, as offsets in code points. It is not empty.
    pub fn span(&self, range: slide_api::Range) -> Range<usize> {
        let line = self.source.line(range.line as usize - 1).map_or(0..2, |line| line.span());
        let (space, at) = (line.end - 2, |column: u32| line.start + column as usize - 1);
        let start = at(range.column).min(space);
        let end = if range.end_line == range.line { at(range.end_column) } else { space };
        start..end.min(space).max(start + 1)
    }

    /// Any other text that ariadne is to print, in a form that [`Self::decode`] restores.
    pub fn encode(&mut self, text: &str) -> String {
        printable(text)
            .graphemes(true)
            .map(|character| self.placeholders.encode(character))
            .collect()
    }

    pub fn decode(&self, text: &str) -> String {
        let mut decoded = String::with_capacity(text.len());
        for character in text.chars().filter(|&character| character != OMITTED) {
            match self.placeholders.original(character) {
                Some(original) => decoded += original,
                None => decoded.push(character),
            }
        }
        decoded
    }
}

impl Placeholders {
    fn encode(&mut self, character: &str) -> char {
        let mut code_points = character.chars();
        match (code_points.next(), code_points.next(), character.width()) {
            (_, _, 0) => char::REPLACEMENT_CHARACTER,
            (Some(only), None, _) if Self::index(only).is_none() => only,
            (_, _, width) => {
                let index = *self.indices.entry(character.to_owned()).or_insert_with(|| {
                    self.originals.push(character.to_owned());
                    self.originals.len() as u32 - 1
                });
                let code = PLACEHOLDERS[usize::from(width > 1)].clone().nth(index as usize);
                code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
            }
        }
    }

    fn original(&self, placeholder: char) -> Option<&str> {
        self.originals.get(Self::index(placeholder)?).map(String::as_str)
    }

    fn index(character: char) -> Option<usize> {
        let range = PLACEHOLDERS.iter().find(|range| range.contains(&character.into()))?;
        Some((u32::from(character) - range.start) as usize)
    }
}
