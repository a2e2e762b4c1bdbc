//! The state that every importer shares: its options, and what it has assumed or left out.

use std::collections::HashSet;

use crate::labels::states_goal;
use crate::line_message::LineMessage;
use crate::lines::{Line, MAX_TITLE_LINES, number};
use crate::options::Options;

/// Whether a block may have this name. It must accept names made of letters and digits.
pub type NameTest = fn(&str) -> bool;

pub struct ImportContext<'a> {
    pub options: &'a Options,
    pub is_name: NameTest,
    pub notes: Vec<LineMessage>,
    /// The errors of lines that the format could neither use nor leave out.
    pub unread: Vec<LineMessage>,
    assumptions: HashSet<String>,
}

impl<'o> ImportContext<'o> {
    pub fn new(options: &'o Options, is_name: NameTest) -> Self {
        Self {
            options,
            is_name,
            notes: Vec::new(),
            unread: Vec::new(),
            assumptions: HashSet::new(),
        }
    }

    /// Notes an assumption once, however many puzzles of a collection it is made for.
    pub fn assume(&mut self, note: LineMessage) {
        if self.assumptions.insert(note.message.clone()) {
            self.notes.push(note);
        }
    }

    /// The lines without blank ones, comments, any title above the first line that looks like
    /// data, or later titles that are numbered like that one.
    pub fn data_lines<'a>(
        &mut self,
        lines: &'a [Line],
        is_data: impl Fn(&Line) -> bool,
    ) -> Vec<&'a Line> {
        let (comments, mut data): (Vec<&Line>, Vec<&Line>) =
            lines.iter().filter(|line| !line.is_blank()).partition(|line| line.is_comment());
        let may_be_title = |line: &Line| !is_data(line) && line.may_be_title();
        // Column headings have the shape of a row too, but they hold no number.
        let is_title = |pair: &&[&Line]| {
            let has_number = pair[0].words().iter().any(|word| number(word).is_some());
            may_be_title(pair[0]) && !(has_number && pair[0].has_shape_of(pair[1]))
        };
        let count = data.windows(2).take(MAX_TITLE_LINES).take_while(is_title).count();
        let mut titles = Vec::from_iter(data.drain(..count));
        if let Some(&first) = titles.last() {
            titles.extend(data.extract_if(.., |line| line.repeats(first) && may_be_title(line)));
        }
        comments.into_iter().chain(titles).for_each(|heading| self.skip_heading(heading));
        data
    }

    /// Leaves out a title or a comment. A comment is noted only if it has nothing but numbers.
    pub fn skip_heading(&mut self, line: &Line) {
        if !line.is_comment() {
            self.skip_title(line);
        } else if line.text.contains(char::is_numeric) && !line.text.contains(char::is_alphabetic) {
            self.assume(line.message("this line was taken for a comment, and left out"));
        }
    }

    /// Leaves out a title, unless it states a goal, without which the puzzle would be another.
    pub fn skip_title(&mut self, title: &Line) {
        match states_goal(title) {
            true => self.unread.push(title.message(
                "this goal cannot be read; remove the line only if the format's own goal is meant",
            )),
            false => {
                self.notes.push(title.message("this line was taken for a title, and left out"));
            }
        }
    }
}
