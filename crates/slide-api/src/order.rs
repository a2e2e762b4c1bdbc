//! The orders in which puzzles are listed and packed.

use crate::enums::Metric;
use crate::puzzle::Puzzle;
use crate::report::Report;

/// What to sort puzzles by. Those that tie keep their order, unless the whole is reversed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// As they were given.
    #[default]
    File,
    /// By name, where "Level 2" comes before "Level 10".
    Name,
    /// The fewest cells first, and then the fewest blocks.
    Size,
    /// The fewest moves first.
    Difficulty,
    /// For `target all out`, the fewest moves beyond one for each block first.
    ExtraMoves,
}

/// What an [`Order`] needs to know of a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SortKey {
    name: String,
    size: Option<(usize, usize)>,
    /// The optimum, or else its lower bound.
    pub moves: Option<u32>,
    /// The same less the blocks that must leave, for `target all out`.
    pub extra_moves: Option<u32>,
}

impl SortKey {
    /// Moves are counted in this metric, or else in the puzzle's own.
    pub fn new(puzzle: &Puzzle, report: &Report, metric: Option<Metric>) -> Self {
        let metric = metric.unwrap_or(puzzle.metric());
        let moves = report.moves.get(metric).or(report.bounds.get(metric).map(|it| it.lower));
        let cells = report.rows.zip(report.columns).map(|(rows, columns)| rows * columns);
        Self {
            name: report.name.clone(),
            size: cells.zip(report.blocks),
            moves,
            extra_moves: moves
                .zip(puzzle.blocks_to_clear())
                .map(|(all, few)| all.saturating_sub(few)),
        }
    }
}

impl Order {
    /// Every value. A later release may add more.
    pub const ALL: &[Self] =
        &[Self::File, Self::Name, Self::Size, Self::Difficulty, Self::ExtraMoves];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        ["file", "name", "size", "difficulty", "extra-moves"][self as usize]
    }

    /// Whether it goes by the number of moves, which takes a search.
    pub fn needs_counts(self) -> bool {
        matches!(self, Self::Difficulty | Self::ExtraMoves)
    }

    /// Puzzles that lack the count to sort by come last, even in reverse.
    pub fn sort<T>(self, items: &mut [T], is_reversed: bool, key: impl Fn(&T) -> &SortKey) {
        match self {
            Self::File => {}
            Self::Name => {
                items.sort_by(|a, b| natord::compare_ignore_case(&key(a).name, &key(b).name));
            }
            Self::Size => items.sort_by_key(|it| key(it).size),
            Self::Difficulty => items.sort_by_key(|it| key(it).moves),
            Self::ExtraMoves => items.sort_by_key(|it| (key(it).extra_moves, key(it).moves)),
        }
        if is_reversed {
            items.reverse();
        }
        items.sort_by_key(|it| match self {
            Self::Difficulty => key(it).moves.is_none(),
            Self::ExtraMoves => key(it).extra_moves.is_none(),
            Self::File | Self::Name | Self::Size => false,
        });
    }
}
