//! Which puzzles to make.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use slide_model::{Exit, Metric, Puzzle, Symmetry};

/// At effort 1, the search for the hardest ends after this much work in all.
pub(super) const HARDEST_WORK: u64 = 3_000_000_000;

pub struct Request<'a> {
    /// It must have a target.
    pub template: &'a Puzzle,
    pub metric: Metric,
    pub selection: Selection,
    pub measure: Measure,
    pub variety: &'a Variety,
    /// Whether a level has exactly the template's blocks. Otherwise it has those that the target
    /// names, and any number of copies of the others.
    pub has_same_blocks: bool,
    pub seed: u64,
    /// It multiplies the work that is spent before giving up.
    pub effort: u32,
    /// No level may be one of these, or be reached from one.
    pub excluded: &'a [&'a Puzzle],
    /// Whether the caller can use a level. It may be unable to write it as text, for example.
    pub is_usable: &'a (dyn Fn(&Puzzle) -> bool + Sync),
}

/// What the grades count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Moves,
    /// The optimum less the number of blocks that must leave.
    ExtraMoves,
}

impl Measure {
    /// The difficulty of a puzzle that has this optimum.
    pub fn of(self, puzzle: &Puzzle, moves: u32) -> u32 {
        match self {
            Self::Moves => moves,
            Self::ExtraMoves => moves.saturating_sub(puzzle.blocks_to_clear().unwrap_or(0)),
        }
    }
}

/// How a level may differ from the template, besides in which blocks it has and where they start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variety {
    /// Where the exits are.
    pub exits: bool,
    /// Which exits each block uses.
    pub colours: bool,
    /// Shapes are turned and mirrored.
    pub turns: bool,
    pub walls: bool,
    /// Which blocks have the locks, the layers and the arrows.
    pub rules: bool,
    /// How many blocks a level has, hidden ones included.
    pub blocks: Option<RangeInclusive<usize>>,
    /// The walls and the exits have a mirror symmetry.
    pub is_symmetric: bool,
    /// A level has only one distinct solution.
    pub has_unique_solution: bool,
}

impl Variety {
    pub(super) fn changes_blocks_or_board(&self) -> bool {
        self.exits || self.colours || self.turns || self.walls || self.rules
    }

    /// Whether a level has as many blocks, and as much symmetry, as it must.
    pub(super) fn admits(&self, level: &Puzzle) -> bool {
        self.blocks.as_ref().is_none_or(|counts| counts.contains(&level.blocks().len()))
            && (!self.is_symmetric || !Self::default().mirrors(level).is_empty())
    }

    /// The mirrors that suit those of the template's walls and exits that do not vary.
    pub fn mirrors(&self, template: &Puzzle) -> Vec<Symmetry> {
        let (board, size) = (template.board(), template.board().size());
        let exits = template.classes().iter().flat_map(|class| &class.exits);
        let fixed = exits.filter(|exit| !self.exits || exit.line.is_some());
        let fixed = BTreeSet::from_iter(fixed.map(|&exit| Exit { when: None, ..exit }));
        let suits = |&mirror: &Symmetry| {
            fixed.iter().all(|exit| fixed.contains(&exit.mirrored(mirror, size)))
                && (self.walls
                    || size
                        .cells()
                        .all(|it| board.is_wall(it) == board.is_wall(mirror.cell(it, size))))
        };
        Symmetry::MIRRORS.into_iter().filter(suits).collect()
    }
}

#[derive(Clone, Debug)]
pub enum Selection {
    Grades(Vec<Quota>),
    /// This many levels, each the hardest that one short attempt finds.
    Any(usize),
    /// This many levels, the hardest of all that are found.
    Hardest(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quota {
    /// The difficulties, by the request's measure. An open range ends at `u32::MAX`.
    pub moves: RangeInclusive<u32>,
    pub count: usize,
}

impl Selection {
    pub fn grades(&self) -> Vec<Quota> {
        match *self {
            Self::Grades(ref grades) => grades.clone(),
            Self::Any(count) | Self::Hardest(count) => vec![Quota { moves: 1..=u32::MAX, count }],
        }
    }
}

impl Request<'_> {
    /// Whether a level is just the template from another start.
    pub(super) fn only_rearranges(&self) -> bool {
        self.has_same_blocks && !self.variety.changes_blocks_or_board()
    }

    /// The most states of a graph that is searched whole.
    pub(super) fn max_graph_states(&self) -> usize {
        let of_usual_size: usize = if self.has_same_blocks { 3_000_000 } else { 300_000 };
        of_usual_size.saturating_mul(self.effort.min(100) as usize) / state_cost(self.template)
    }
}

/// How many times as much a state of this puzzle costs as one of a puzzle of the usual size.
pub(super) fn state_cost(puzzle: &Puzzle) -> usize {
    const USUAL_BLOCKS: usize = 16;
    (puzzle.blocks().len() / USUAL_BLOCKS).max(1)
}
