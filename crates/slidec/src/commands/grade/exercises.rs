//! Finds the puzzle that a row of answers is about.

use std::collections::{BTreeSet, HashMap};

use slide_api::{Document, ImportError, ImportOptions, Puzzle, parse};
use slide_syntax::{closest, normalized, quoted};

#[derive(Default)]
pub struct Exercises {
    by_name: HashMap<String, Vec<Puzzle>>,
    /// What was assumed in reading boards, so that each note is given only once.
    notes: BTreeSet<String>,
    pub new_notes: Vec<String>,
}

impl Exercises {
    pub fn of(document: &Document) -> Self {
        let mut exercises = Self::default();
        for puzzle in document.puzzles() {
            exercises
                .by_name
                .entry(normalized(puzzle.name().trim()).into_owned())
                .or_default()
                .push(puzzle);
        }
        exercises
    }

    /// The error says why there is no such puzzle.
    pub fn find(
        &mut self,
        name: Option<String>,
        board: Option<String>,
        target: Option<String>,
    ) -> Result<Puzzle, String> {
        match (name, board, target) {
            (Some(name), Some(_), _) if self.named(name.trim()).is_ok() => {
                Err("the row has both a `board` and the name of a `puzzle`; leave one empty"
                    .to_owned())
            }
            (_, Some(board), target) => self.import(&board, target),
            (_, None, Some(_)) => Err("a `target` goes with a `board`".to_owned()),
            _ if self.by_name.is_empty() => {
                Err("the row has no `board`, and no file of puzzles was given".to_owned())
            }
            (Some(name), ..) => self.named(name.trim()),
            (None, ..) if self.by_name.len() == 1 => {
                only_one(self.by_name.values().flatten().cloned().collect(), "the file")
            }
            (None, ..) => Err("the row has neither a `puzzle` nor a `board`".to_owned()),
        }
    }

    fn named(&self, name: &str) -> Result<Puzzle, String> {
        match self.by_name.get(normalized(name).as_ref()) {
            Some(puzzles) => only_one(puzzles.clone(), &format!("the name {}", quoted(name))),
            None => {
                let names = BTreeSet::from_iter(self.by_name.keys().map(String::as_str));
                let guess =
                    closest(name, names).map(|it| format!("; did you mean {}?", quoted(it)));
                Err(format!("no puzzle is named {}{}", quoted(name), guess.unwrap_or_default()))
            }
        }
    }

    fn import(&mut self, board: &str, target: Option<String>) -> Result<Puzzle, String> {
        let options = target
            .iter()
            .fold(ImportOptions::default(), |options, it| options.target_from_text(it.trim()));
        let text = match slide_api::import(board, &options.bare(true)) {
            Err(ImportError::AlreadySlide) if target.is_none() => board.to_owned(),
            Err(error) => return Err(format!("the board cannot be read: {error}")),
            Ok(imported) => {
                let notes = imported.notes.into_iter().map(|note| note.message);
                self.new_notes.extend(notes.filter(|note| self.notes.insert(note.clone())));
                imported.text
            }
        };
        only_one(
            parse(&text).map_err(|error| format!("the board has a mistake: {error}"))?,
            "the board",
        )
    }
}

fn only_one(mut puzzles: Vec<Puzzle>, what: &str) -> Result<Puzzle, String> {
    match puzzles.len() {
        1 => Ok(puzzles.remove(0)),
        count => Err(format!("{what} stands for {count} puzzles")),
    }
}
