//! The lines that a diagnostic marks, made fit for ariadne to draw.
//!
//! Ariadne prints whole lines as they are, and measures them a code point at a time. So long lines
//! are clipped, control characters made visible, and each emoji sequence or accented letter of
//! several code points swapped for one of the same width, to be swapped back afterwards.

use std::collections::BTreeMap;
use std::ops::Range;

use slide_check::Document;
use slide_syntax::{Span, printable};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// A line longer than this many bytes is clipped to about half of it around each mark.
const LONGEST_LINE: u32 = 160;
/// Stand-ins one and two columns wide. Any in the text itself are swapped too.
const STAND_INS: [Range<u32>; 2] = [0xF0000..0xFFFFE, 0x20000..0x2A6E0];

#[derive(Default)]
pub struct Excerpt {
    pub text: String,
    /// For each line of the excerpt, its number in the file, from 1.
    pub line_numbers: Vec<u32>,
    /// From offsets in the file to offsets here, at the start of each character.
    offsets: BTreeMap<u32, usize>,
    swapped: Vec<String>,
}

impl Excerpt {
    pub fn new(document: &Document, marks: &[Span]) -> Self {
        let (text, lines) = (document.text(), document.lines());
        let mut ends_by_line: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
        for &mark in marks {
            let mark = Self::on_one_line(document, mark);
            ends_by_line
                .entry(lines.line_of(mark.start))
                .or_default()
                .extend([mark.start, mark.end]);
        }
        let mut excerpt = Self::default();
        for (line, mut ends) in ends_by_line {
            // Ariadne shows a line that has no mark as a gap.
            if excerpt.line_numbers.last().is_some_and(|&last| last != line) {
                excerpt.text += " \n";
                excerpt.line_numbers.push(line);
            }
            ends.sort_unstable();
            excerpt.add_line(text, lines.line(text, line), &ends);
            excerpt.line_numbers.push(line + 1);
        }
        excerpt
    }

    /// Where the mark is in the excerpt. It covers at least one character.
    pub fn place(&self, document: &Document, mark: Span) -> Range<usize> {
        let mark = Self::on_one_line(document, mark);
        let start = self.offsets.range(..=mark.start).next_back().map_or(0, |(_, &here)| here);
        let end = self.offsets.range(mark.end..).next().map_or(start, |(_, &here)| here);
        start..end.max(self.text.ceil_char_boundary(start + 1))
    }

    pub fn restore(&self, drawn: &str) -> String {
        let mut restored = String::new();
        for character in drawn.chars() {
            let range = STAND_INS.iter().find(|range| range.contains(&(character as u32)));
            match range
                .and_then(|range| self.swapped.get((character as u32 - range.start) as usize))
            {
                Some(original) => restored += original,
                None => restored.push(character),
            }
        }
        restored
    }

    /// Any text that ariadne is to print beside the lines, ready for [`Self::restore`].
    pub fn disguise(&mut self, text: &str) -> String {
        printable(text).graphemes(true).map(|character| self.stand_in(character)).collect()
    }

    fn on_one_line(document: &Document, mark: Span) -> Span {
        let line = document.lines().line(document.text(), document.lines().line_of(mark.start));
        Span::new(mark.start.min(line.end), mark.end.min(line.end))
    }

    fn add_line(&mut self, text: &str, line: Span, ends: &[u32]) {
        let reach =
            if line.end - line.start > LONGEST_LINE { LONGEST_LINE / 4 } else { LONGEST_LINE };
        let mut copied = line.start;
        for &end in ends {
            let from = text.floor_char_boundary(end.saturating_sub(reach).max(copied) as usize);
            let to = text.ceil_char_boundary((end + reach).min(line.end) as usize);
            if from as u32 > copied {
                self.text.push('…');
            }
            for (at, character) in text[from..to].grapheme_indices(true) {
                self.offsets.insert((from + at) as u32, self.text.len());
                let shown = self.disguise(character);
                self.text += &shown;
            }
            copied = to as u32;
        }
        self.offsets.insert(copied, self.text.len());
        self.text += if copied < line.end { "…\n" } else { " \n" };
    }

    fn stand_in(&mut self, character: &str) -> char {
        let mut code_points = character.chars();
        match (code_points.next(), code_points.next(), character.width()) {
            (_, _, 0) => '\u{FFFD}',
            (Some(only), None, _)
                if !STAND_INS.iter().any(|range| range.contains(&(only as u32))) =>
            {
                only
            }
            (_, _, width) => {
                self.swapped.push(character.to_owned());
                char::from_u32(
                    STAND_INS[usize::from(width > 1)].start + self.swapped.len() as u32 - 1,
                )
                .unwrap_or('\u{FFFD}')
            }
        }
    }
}
