//! The stages into which comments divide a written solution.

use slide_model::Puzzle;
use slide_syntax::{Edit, Span, apply_edits, printable, with_line_feeds};
use slide_write::{stage_comment, stage_name_in};

use crate::document::Document;
use crate::entry::WrittenSolution;

impl WrittenSolution {
    /// The name and the first step of each. A comment is about the moves on its own line, or else those below.
    pub fn stages(&self, document: &Document) -> Vec<(String, usize)> {
        let line_of = |span: Span| document.lines().line_of(span.start);
        let stage = |&comment: &Span| {
            let name = printable(stage_name_in(&document.text()[comment])?).into_owned();
            let before = self.moves.partition_point(|&(span, _)| line_of(span) < line_of(comment));
            Some((name, self.steps_before(before)))
        };
        document.comments_within(self.braces).iter().filter_map(stage).collect()
    }

    /// Adds a comment above each stage, and leaves the moves as they are spelt. `None` if it is too short
    /// for stages, or has some.
    pub fn edit_to_add_stages(&self, document: &Document, puzzle: &Puzzle) -> Option<Edit> {
        if !self.solves || !self.stages(document).is_empty() {
            return None;
        }
        // A stage that begins within a written word is put off to the next word.
        let first_word = |step: usize| {
            self.moves.partition_point(|&(_, end)| end < step) + usize::from(step > 0)
        };
        let stages = slide_stages::stages(puzzle, &self.route, self.metric);
        let mut starts =
            Vec::from_iter(stages.iter().map(|it| (first_word(it.steps.start), &it.name)));
        starts.dedup_by_key(|&mut (word, _)| word);
        starts.retain(|&(word, _)| word < self.moves.len());
        let text = &document.text()[self.span];
        let comment = |(number, &(word, name)): (usize, &(usize, &String))| {
            let at = (self.moves[word].0.start - self.span.start) as usize;
            let begins_line = text[..at].trim_end_matches([' ', '\t']).ends_with(['\r', '\n']);
            let line_end = if begins_line { "" } else { "\n" };
            Edit::insert(at as u32, format!("{line_end}{}\n", stage_comment(number, name)))
        };
        let staged = apply_edits(text, &Vec::from_iter((1..).zip(&starts).map(comment)));
        let staged = with_line_feeds(&staged);
        let formatted =
            slide_syntax::format_part(&staged, &slide_syntax::parse(&staged), document.tree())?;
        (starts.len() > 1).then(|| Edit::replace(self.span, formatted.trim_end()))
    }

    fn steps_before(&self, word: usize) -> usize {
        word.checked_sub(1).map_or(0, |last| self.moves[last].1)
    }
}
