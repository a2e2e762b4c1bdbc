//! Positions as the cells of a grid.

use std::collections::{HashMap, HashSet};

use slide_model::{Cell, Claim, Game, Grid, Interval, Label, Position, Puzzle, Shape, Terrain};
use slide_solver::HardestStart;
use slide_syntax::{Edit, Span};

use crate::lower::gap_symbol;
use crate::{Document, Entry, Expectation};

/// The cells of a `board` that shows this position.
pub fn board_cells<'a>(game: &Game<'a>) -> Vec<Vec<&'a str>> {
    let puzzle = game.puzzle();
    cells(puzzle, |cell| Some(puzzle.blocks()[game.occupant(cell)?].name.as_str()))
}

fn cells<'a>(puzzle: &Puzzle, mut name: impl FnMut(Cell) -> Option<&'a str>) -> Vec<Vec<&'a str>> {
    let symbol = |cell| {
        name(cell).unwrap_or(match puzzle.board().terrain(cell) {
            Terrain::Floor => ".",
            Terrain::Wall => "#",
            Terrain::Gate => "-",
        })
    };
    Grid::from_fn(puzzle.board().size(), symbol).rows().map(<[&str]>::to_vec).collect()
}

/// `A A . / B . .`
pub fn one_line(rows: &[Vec<&str>]) -> String {
    rows.iter().map(|row| row.join(" ")).collect::<Vec<String>>().join(" / ")
}

/// `A` to `Z`, `a` to `z`, and then `A2` and so on.
pub fn letter_name(index: usize) -> String {
    let letter = ('A'..='Z').chain('a'..='z').nth(index % 52).unwrap_or_default();
    if index < 52 { letter.into() } else { format!("{letter}{}", index / 52 + 1) }
}

/// Makes the puzzle start from there, and corrects the counts that it expects. `None` if the board
/// is a default.
pub fn restart_edits(
    document: &Document,
    entry: &Entry,
    start: &HardestStart,
) -> Option<Vec<Edit>> {
    let correction = |old: &Expectation| {
        let Claim::Moves(metric, wanted) = &old.claim else { return None };
        let optimum = *start.optima.get(metric)?;
        let is_false = wanted.holds_for(&Interval::exactly(optimum)) == Some(false);
        (is_false && entry.span.covers(old.span))
            .then(|| Edit::replace(old.value, optimum.to_string()))
    };
    let corrections = entry.expectations.iter().filter_map(correction);
    Some([redrawn(document, entry, &start.position)?].into_iter().chain(corrections).collect())
}

/// The board keeps its layout and its comments.
fn redrawn(document: &Document, entry: &Entry, position: &Position) -> Option<Edit> {
    let (puzzle, spans, text) = (entry.puzzle.as_ref()?, entry.cells.as_ref()?, document.text());
    let statement = document.statement_at(spans.values()[0].start)?.span;
    let gap = gap_symbol(spans.values().iter().map(|&span| &text[span]));
    let cells = board_cells(&Game::at(puzzle, position.clone())).concat();
    let edit = |(span, cell): (&Span, &str)| {
        let span = Span::new(span.start - statement.start, span.end - statement.start);
        Edit::replace(span, if cell == "." { gap } else { cell })
    };
    let edits: Vec<Edit> = spans.values().iter().zip(cells).map(edit).collect();
    let redrawn = slide_syntax::apply_edits(&text[statement], &edits);
    let redrawn = redrawn.replace("\r\n", "\n").replace('\r', "\n");
    let formatted = slide_syntax::format(&redrawn, &slide_syntax::parse(&redrawn))?;
    entry.span.covers(statement).then(|| Edit::replace(statement, formatted.trim_end()))
}

/// Writes each state in one way, whichever of its interchangeable blocks stands where.
///
/// Blocks are lettered in reading order. One keeps its name where its shape would not tell its class.
pub struct Anonymizer<'a> {
    puzzle: &'a Puzzle,
    /// By class.
    keeps_names: Vec<bool>,
    letters: Vec<String>,
}

impl<'a> Anonymizer<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let label = |members: &Vec<usize>| puzzle.blocks()[members[0]].label;
        let labels: Vec<Label> = puzzle.members().iter().map(label).collect();
        // For each shape, its classes and its unlabeled classes.
        let mut rivals: HashMap<&Shape, (usize, usize)> = HashMap::new();
        for (class, &label) in puzzle.classes().iter().zip(&labels) {
            let (all, unlabeled) = rivals.entry(&class.shape).or_default();
            *all += 1;
            *unlabeled += usize::from(label == Label::Unlabeled);
        }
        let keeps_names: Vec<bool> = (puzzle.classes().iter().zip(labels))
            .map(|(class, label)| match rivals[&class.shape] {
                (1, _) => false,
                (_, unlabeled) => (label, unlabeled) != (Label::Unlabeled, 1),
            })
            .collect();
        let kept = puzzle.blocks().iter().filter(|block| keeps_names[block.class]);
        let kept: HashSet<&str> = kept.map(|block| block.name.as_str()).collect();
        let letters = (0..).map(letter_name).filter(|letter| !kept.contains(letter.as_str()));
        Self { puzzle, keeps_names, letters: letters.take(puzzle.blocks().len()).collect() }
    }

    /// The position must be tidied.
    pub fn cells(&self, position: &Position) -> Vec<Vec<&str>> {
        let occupants = self.puzzle.occupants(position);
        let (mut names, mut letters) = (vec![None; position.len()], self.letters.iter());
        cells(self.puzzle, |cell| {
            let (id, block) = occupants[cell].map(|id| (id, &self.puzzle.blocks()[id]))?;
            if names[id].is_none() {
                names[id] =
                    if self.keeps_names[block.class] { Some(&block.name) } else { letters.next() };
            }
            names[id].map(String::as_str)
        })
    }
}
