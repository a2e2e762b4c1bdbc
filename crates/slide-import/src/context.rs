//! The state that every importer shares: its options, and the notes that it has made so far.

use std::collections::HashSet;

use crate::line_message::LineMessage;
use crate::lines::{Line, MAX_TITLE_LINES};
use crate::options::Options;

/// Whether a block may have this name. It must accept names made of letters and digits.
pub type NameTest = fn(&str) -> bool;

pub struct ImportContext<'a> {
    pub options: &'a Options,
    pub is_name: NameTest,
    pub notes: Vec<LineMessage>,
    assumptions: HashSet<String>,
}

impl<'o> ImportContext<'o> {
    pub fn new(options: &'o Options, is_name: NameTest) -> Self {
        Self { options, is_name, notes: Vec::new(), assumptions: HashSet::new() }
    }

    /// Notes an assumption once, however many puzzles of a collection it is made for.
    pub fn assume(&mut self, note: LineMessage) {
        if self.assumptions.insert(note.message.clone()) {
            self.notes.push(note);
        }
    }

    /// The lines without blank ones, comments, or any title above the first line that looks like
    /// data.
    pub fn data_lines<'a>(
        &mut self,
        lines: &'a [Line],
        is_data: impl Fn(&Line) -> bool,
    ) -> Vec<&'a Line> {
        let meaningful = lines.iter().filter(|line| !line.is_blank() && !line.is_comment());
        let mut meaningful: Vec<&Line> = meaningful.collect();
        let is_title = |line: &&&Line| !is_data(line) && line.may_be_title();
        let titles = meaningful.iter().take(MAX_TITLE_LINES).take_while(is_title).count();
        meaningful
            .drain(..titles.min(meaningful.len().saturating_sub(1)))
            .for_each(|line| self.skip_title(line));
        meaningful
    }

    pub fn skip_title(&mut self, title: &Line) {
        self.notes.push(title.message("this line was taken for a title, and left out"));
    }
}
