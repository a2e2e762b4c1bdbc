//! The text of one puzzle, under the defaults of its file, while a gesture changes it.

use slide_check::{Document, Entry, first_error};
use slide_model::{BlockId, Game, Puzzle};
use slide_syntax::tree::Statement;
use slide_syntax::{Edit, Keyword, Span, apply_edits, printable, with_line_feeds};
use slide_write::{insertion_after, removal};

use super::gesture::Spot;

/// The error is a sentence that says why the gesture cannot be made.
pub type Outcome<T = ()> = Result<T, String>;

pub const FROM_DEFAULTS: &str =
    "That comes from the lines above the first puzzle, which other puzzles share. Change it there.";

pub struct Draft(pub Document);

impl Draft {
    pub fn new(text: String) -> Self {
        Self(Document::new(text, ""))
    }

    pub fn text(&self) -> &str {
        self.0.text()
    }

    pub fn own(&self) -> &[Statement] {
        self.0.statements(0)
    }

    pub fn own_of(&self, family: &[Keyword]) -> impl Iterator<Item = &Statement> {
        self.own().iter().filter(|statement| family.iter().any(|&it| statement.is(it)))
    }

    pub fn entry(&self) -> Entry {
        self.0.entry(0)
    }

    pub fn puzzle(&self) -> Outcome<Puzzle> {
        let entry = self.entry();
        let why = printable(first_error(&entry, &[])).into_owned();
        entry.puzzle.ok_or_else(|| format!("That would not be a valid puzzle: {why}."))
    }

    pub fn edit(&mut self, edits: Vec<Edit>) {
        *self = Self::new(apply_edits(self.text(), &edits));
    }

    /// A rule goes after the others, and a target after them and before any claim.
    pub fn add(&mut self, statement: &str) {
        let is_target =
            statement.get(.."target".len()).is_some_and(|it| Keyword::Target.matches(it));
        let later = [Keyword::Expect, Keyword::Solution, Keyword::Target, Keyword::Or];
        let later = if is_target { &later[..2] } else { &later };
        let before = self.own().iter().rfind(|it| !later.iter().any(|&keyword| it.is(keyword)));
        let edit = insertion_after(
            self.text(),
            before.unwrap_or(&self.own()[0]).span,
            &with_line_feeds(statement),
        );
        self.edit(vec![edit]);
    }

    /// Replaces a statement by others, or by none. The comments within it stay.
    pub fn replacement(&self, statement: &Statement, lines: &[String]) -> Edit {
        let comments =
            self.0.comments_within(statement.span).iter().map(|&it| self.text()[it].to_owned());
        match Vec::from_iter(comments.chain(lines.iter().cloned())) {
            none if none.is_empty() => removal(self.text(), statement.span),
            all => Edit::replace(statement.span, all.join("\n")),
        }
    }

    /// One edit for these, which lie within the statement. If it was laid out as the formatter would, it stays so.
    pub fn rewording(&self, statement: &Statement, edits: Vec<Edit>) -> Edit {
        let (start, old) = (statement.span.start, &self.text()[statement.span]);
        let within = |Edit { span, text }| {
            Edit::replace(Span::new(span.start - start, span.end - start), text)
        };
        let new =
            with_line_feeds(&apply_edits(old, &Vec::from_iter(edits.into_iter().map(within))));
        let formatted = |text: &str| {
            Some(slide_syntax::format(text, &slide_syntax::parse(text))?.trim_end().to_owned())
        };
        let old = with_line_feeds(old);
        let tidy = formatted(&new).filter(|_| formatted(&old).is_some_and(|it| it == old));
        Edit::replace(statement.span, tidy.unwrap_or(new))
    }
}

pub fn block_at(puzzle: &Puzzle, spot: Spot) -> Outcome<BlockId> {
    Game::new(puzzle).occupant(spot.cell()).ok_or_else(|| "There is no block there.".to_owned())
}
