//! What every diagram of one puzzle shares: its blocks' colours, and how its target is shown.

use slide_model::{BlockId, Cell, Game, Goal, Puzzle, Shape};

use crate::block_colours::{GREY, block_colours};
use crate::openings::{Opening, openings};
use crate::paint::Paint;
use crate::partial_position::{PartialPosition, regions, suits_overlay};
use crate::short_names::abbreviated_names;

const MAX_NAMES: usize = 12;
const MAX_TARGETS: usize = 3;
/// A challenge has room for this many, and as many regions.
const MAX_CHALLENGE_TARGETS: usize = 8;
pub(crate) const MAX_REGIONS: usize = 8;

pub struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    /// The colour of each block. Unless their author has coloured them, interchangeable blocks look
    /// alike, as the pieces of a real puzzle do.
    pub colours: Vec<Paint>,
    pub(crate) targets: Vec<PartialPosition>,
    /// How many goals have no diagram. The last caption gives their number.
    unshown_goals: usize,
    /// Each different region, with the blocks that are confined to it.
    pub(crate) regions: Vec<(Vec<BlockId>, PartialPosition)>,
    pub(crate) openings: Vec<Opening>,
    /// The short name of each block, for wherever the whole name would not fit.
    pub(crate) short_names: Vec<String>,
    /// For each block, whether its diagrams bear its name.
    pub(crate) shows_name: Vec<bool>,
    /// A longer list of names is cut short.
    pub(crate) max_names: usize,
    /// Whether a picture goes with the words, and shows what they leave out.
    pub(crate) has_picture: bool,
}

impl<'a> Scene<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let targets =
            puzzle.goals().take(MAX_TARGETS).map(|goal| PartialPosition::of_goal(puzzle, goal));
        let unshown_goals = puzzle.goals().count().saturating_sub(MAX_TARGETS);
        Self { unshown_goals, ..Self::with_targets(puzzle, targets.collect()) }
    }

    /// For a player who has only the diagrams to go by. They allow nothing that the puzzle forbids, and
    /// they show a goal that this solved game meets, so its route is a shortest one for them too.
    pub(crate) fn for_challenge(solved: &Game<'a>) -> Self {
        let (puzzle, board) = (solved.puzzle(), solved.puzzle().board());
        let drawable = || {
            puzzle.goals().flat_map(|goal| {
                let is_free = floats_freely(goal, puzzle);
                let pinned =
                    goal.offsets(board).filter(move |_| !is_free).map(|it| goal.pinned_at(it));
                let fits = |it: &Goal| {
                    it.corners().all(|(class, at)| board.fits(&puzzle.classes()[class], at))
                };
                is_free.then(|| goal.clone()).into_iter().chain(pinned.filter(fits))
            })
        };
        let is_met = |goal: &Goal| goal.offsets(board).any(|it| solved.meets(&goal.pinned_at(it)));
        let mut goals = Vec::from_iter(drawable().take(MAX_CHALLENGE_TARGETS));
        if !goals.iter().any(is_met) {
            goals.pop();
            goals.extend(drawable().find(is_met));
        }
        let targets = goals.iter().map(|goal| PartialPosition::of_goal(puzzle, goal)).collect();
        Self { max_names: usize::MAX, ..Self::with_targets(puzzle, targets) }
    }

    /// For a reader who has only words to go by, so no name and no list is cut short.
    pub(crate) fn in_words(puzzle: &'a Puzzle) -> Self {
        let short_names = puzzle.blocks().iter().map(|block| block.name.clone()).collect();
        Self {
            short_names,
            max_names: usize::MAX,
            has_picture: false,
            ..Self::with_targets(puzzle, Vec::new())
        }
    }

    fn with_targets(puzzle: &'a Puzzle, targets: Vec<PartialPosition>) -> Self {
        let (regions, openings) = (regions(puzzle), openings(puzzle));
        Self {
            puzzle,
            colours: block_colours(puzzle, &targets),
            targets,
            unshown_goals: 0,
            regions,
            openings,
            short_names: abbreviated_names(puzzle),
            shows_name: vec![true; puzzle.blocks().len()],
            max_names: MAX_NAMES,
            has_picture: true,
        }
    }

    /// The colour of an opening or a hole that these blocks may use. There must be one.
    pub(crate) fn colour_for(&self, users: &[BlockId]) -> Paint {
        let first = self.colours[users[0]];
        let differs = |&user: &BlockId| {
            self.puzzle.blocks()[user].colour != self.puzzle.blocks()[users[0]].colour
        };
        if users.iter().any(differs) { Paint::Swatch(GREY) } else { first }
    }

    /// The target, if it is simple enough to be outlined on the board itself.
    pub(crate) fn target_overlay(&self) -> Option<&PartialPosition> {
        match &self.targets[..] {
            [only] if !only.floats && suits_overlay(self.puzzle, &only.blocks) => Some(only),
            _ => None,
        }
    }

    /// What to draw for each goal of the target and then for each region, with its caption.
    pub(crate) fn captioned_targets(&self) -> impl Iterator<Item = (String, &PartialPosition)> {
        let goals = self.targets.iter().enumerate().map(move |(index, target)| {
            let mut caption = if index == 0 { "target" } else { "or" }.to_owned();
            caption += match target.edges[..] {
                _ if target.floats => ", anywhere",
                [] => "",
                _ => ", for example",
            };
            match target.out.len() {
                0 => {}
                count if count > 2 && count == self.puzzle.blocks().len() => caption += ": all out",
                count
                    if count > 1
                        && target
                            .out
                            .iter()
                            .all(|&it| self.short_names[it] == self.short_names[target.out[0]]) =>
                {
                    caption += &format!(": {count} of {} out", self.short_names[target.out[0]]);
                }
                _ => caption += &format!(": {} out", self.listed(&target.out)),
            }
            let unshown = if index + 1 == self.targets.len() { self.unshown_goals } else { 0 };
            (if unshown > 0 { format!("{caption} (or {unshown} more)") } else { caption }, target)
        });
        let regions =
            self.regions.iter().take(MAX_REGIONS).zip(1..).map(|((blocks, region), number)| {
                let caption = format!("closed to {}", self.listed(blocks));
                let unshown = if number == MAX_REGIONS { self.regions.len() - number } else { 0 };
                (
                    if unshown > 0 {
                        format!("{caption} ({unshown} more regions)")
                    } else {
                        caption
                    },
                    region,
                )
            });
        goals.chain(regions)
    }
}

/// Whether the goal's blocks and empty cells may lie at any offset. Walls in a pattern rule some out, and
/// so does a margin of cells that do not matter.
fn floats_freely(goal: &Goal, puzzle: &Puzzle) -> bool {
    let blocks = goal.corners().flat_map(|(class, at)| puzzle.classes()[class].shape.cells_at(at));
    let cells = Vec::from_iter(blocks.chain(goal.empty.iter().copied()));
    goal.floating.is_some()
        && goal.walls.is_empty()
        && !cells.is_empty()
        && goal.floating == Some(Shape::from_cells(cells).0.size())
}

/// For each part of a shape, the cell nearest its middle, where a name fits.
pub(crate) fn label_cells(shape: &Shape) -> Vec<Cell> {
    let middle = |part: Vec<Cell>| {
        let sum = |of: fn(&Cell) -> i16| part.iter().map(|cell| i64::from(of(cell))).sum::<i64>();
        let (count, rows, columns) = (part.len() as i64, sum(|it| it.row), sum(|it| it.column));
        let off = |at: i16, sum: i64| (i64::from(at) * count - sum).pow(2);
        part.iter()
            .copied()
            .min_by_key(|cell| (off(cell.row, rows) + off(cell.column, columns), *cell))
    };
    shape.parts().into_iter().filter_map(middle).collect()
}
