//! The lines that differ between two texts, as edits or as a unified diff.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, Hunk, InternedInput};

use crate::edit::{Edit, with_line_feeds};
use crate::line_index::LineIndex;
use crate::span::Span;

/// The unchanged lines that a unified diff shows on each side of a change.
const CONTEXT_LINES: u32 = 3;

pub struct LineDiff<'a> {
    old: Lines<'a>,
    new: Lines<'a>,
    hunks: Vec<Hunk>,
}

/// One line of a unified diff. The lines of the texts keep their line ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiffLine<'a> {
    Header(String),
    Context(&'a str),
    Removed(&'a str),
    Added(&'a str),
}

impl<'a> LineDiff<'a> {
    pub fn new(old: &'a str, new: &'a str) -> Self {
        let (old, new) = (Lines::new(old), Lines::new(new));
        let mut input = InternedInput::default();
        input.update_before(old.each(0..u32::MAX));
        input.update_after(new.each(0..u32::MAX));
        let hunks = Diff::compute(Algorithm::Myers, &input).hunks().collect();
        Self { old, new, hunks }
    }

    /// The edits that turn the old text into the new one.
    pub fn edits(&self) -> Vec<Edit> {
        let edit = |hunk: &Hunk| {
            let added = &self.new.text[self.new.span(hunk.after.clone())];
            Edit::replace(self.old.span(hunk.before.clone()), with_line_feeds(added))
        };
        self.hunks.iter().map(edit).collect()
    }

    pub fn unified(&self) -> Vec<DiffLine<'a>> {
        let are_close = |a: &Hunk, b: &Hunk| b.before.start - a.before.end <= 2 * CONTEXT_LINES;
        self.hunks.chunk_by(are_close).flat_map(|hunks| self.section(hunks)).collect()
    }

    /// A header, and then the hunks with their context.
    fn section(&self, hunks: &[Hunk]) -> Vec<DiffLine<'a>> {
        let leading = hunks[0].before.start.min(CONTEXT_LINES);
        let (old_start, new_start) =
            (hunks[0].before.start - leading, hunks[0].after.start - leading);
        let (mut lines, mut next) = (Vec::new(), old_start);
        for Hunk { before, after } in hunks {
            lines.extend(self.old.each(next..before.start).map(DiffLine::Context));
            lines.extend(self.old.each(before.clone()).map(DiffLine::Removed));
            lines.extend(self.new.each(after.clone()).map(DiffLine::Added));
            next = before.end;
        }
        lines.extend(self.old.each(next..next + CONTEXT_LINES).map(DiffLine::Context));

        let old_count = lines.iter().filter(|it| !matches!(it, DiffLine::Added(_))).count();
        let new_count = lines.iter().filter(|it| !matches!(it, DiffLine::Removed(_))).count();
        // An empty range is numbered by the line before it.
        let range = |start, count| format!("{},{count}", start + u32::from(count > 0));
        let header =
            format!("@@ -{} +{} @@", range(old_start, old_count), range(new_start, new_count));
        lines.insert(0, DiffLine::Header(header));
        lines
    }
}

/// The diff crate's own splitting is not used, since it does not end a line at a lone CR.
struct Lines<'a> {
    text: &'a str,
    index: LineIndex,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, index: LineIndex::new(text) }
    }

    /// Those of the lines that exist, with their line ends.
    fn each(&self, lines: Range<u32>) -> impl Iterator<Item = &'a str> {
        lines.map(|line| &self.text[self.span(line..line + 1)]).take_while(|line| !line.is_empty())
    }

    fn span(&self, lines: Range<u32>) -> Span {
        let start_of = |line| self.index.line(self.text, line).start;
        Span::new(start_of(lines.start), start_of(lines.end))
    }
}

#[cfg(test)]
mod tests {
    use super::DiffLine::{Added, Context, Header, Removed};
    use super::*;

    #[test]
    fn distant_changes_get_a_header_each() {
        let (old, new) = ("a\n1\n2\n3\n4\n5\n6\n7\nb", "1\n2\n3\n4\n5\n6\n7\nb\n");
        let diff = LineDiff::new(old, new);
        let first = [Removed("a\n"), Context("1\n"), Context("2\n"), Context("3\n")];
        let second = [Context("5\n"), Context("6\n"), Context("7\n"), Removed("b"), Added("b\n")];
        let header = |text: &str| [Header(text.to_owned())];
        let expected =
            [&header("@@ -1,4 +1,3 @@")[..], &first, &header("@@ -6,4 +5,4 @@"), &second];
        assert_eq!(diff.unified(), expected.concat());
        assert_eq!(crate::apply_edits(old, &diff.edits()), new);
    }
}
