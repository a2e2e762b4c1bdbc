//! Proofs that leave most of the blocks out, for a large board on which few of them matter.
//!
//! With the others taken away, the optimum is a lower bound. With the others turned into walls, it is
//! an upper bound. While the two differ, the blocks that were in the way of the first route join in,
//! as in counterexample-guided abstraction refinement.

use slide_model::{BlockId, Game, Grid, Metric, Obstacle, Puzzle, Route, Step, Terrain};

use crate::answer::{Answer, UnsolvableReason};
use crate::limit::Limit;
use crate::proofs::OnlyObstruction;

const MAX_BLOCKS_IN_PLAY: usize = 12;

/// Gives a route for a puzzle of few blocks, or gives up with [`Limit::Work`].
pub type Search<'s> = &'s dyn Fn(&Puzzle) -> Answer;

/// `None` if this does not settle the puzzle.
pub fn solve(puzzle: OnlyObstruction<&Puzzle>, metric: Metric, search: Search) -> Option<Answer> {
    let puzzle = *puzzle;
    if matches!(metric, Metric::Multi | Metric::Pushes) {
        return None;
    }
    let mut is_wanted = vec![false; puzzle.classes().len()];
    let requirements = puzzle.goals().flat_map(|goal| &goal.requirements);
    requirements.for_each(|requirement| is_wanted[requirement.class] = true);
    let blocks = 0..puzzle.blocks().len();
    let mut in_play =
        Vec::from_iter(blocks.filter(|&block| is_wanted[puzzle.blocks()[block].class]));
    while in_play.len() <= MAX_BLOCKS_IN_PLAY {
        let relaxed = Part::new(puzzle, &in_play, None)?;
        let (length, route) = match search(&relaxed.puzzle) {
            Answer::Optimal { length, route } => (length, relaxed.in_whole(&route?)),
            Answer::Unsolvable(reason) => return Some(Answer::Unsolvable(relaxed.explain(reason))),
            Answer::Undecided { limit: limit @ (Limit::Time | Limit::Cancelled), .. } => {
                return Some(Answer::Undecided { at_least: 0, limit });
            }
            _ => return None,
        };
        if route.replay(puzzle).is_ok() {
            return Some(Answer::Optimal { length, route: Some(route) });
        }
        if let Some(walled) = Part::new(puzzle, &in_play, Some(Terrain::Wall))
            && let Answer::Optimal { length: upper, route: Some(route) } = search(&walled.puzzle)
            && upper == length
            && let route = walled.in_whole(&route)
            && route.replay(puzzle).is_ok()
        {
            return Some(Answer::Optimal { length, route: Some(route) });
        }
        in_play.push(first_in_the_way(puzzle, &route).filter(|it| !in_play.contains(it))?);
        in_play.sort_unstable();
    }
    None
}

fn first_in_the_way(puzzle: &Puzzle, route: &Route) -> Option<BlockId> {
    let mut game = Game::new(puzzle);
    match route.steps.iter().find_map(|&step| game.play(step).err()) {
        Some(Obstacle::Block(block)) => Some(block),
        Some(_) => None,
        None => puzzle.goals().flat_map(|goal| &goal.empty).find_map(|&cell| game.occupant(cell)),
    }
}

/// Some blocks of a puzzle, as a puzzle of their own.
struct Part<'p> {
    puzzle: Puzzle,
    whole: &'p Puzzle,
    /// For each of its blocks, the same one in the whole puzzle.
    blocks: Vec<BlockId>,
}

impl<'p> Part<'p> {
    /// `instead` is put on the cells of the other blocks.
    fn new(whole: &'p Puzzle, in_play: &[BlockId], instead: Option<Terrain>) -> Option<Self> {
        let (board, specs) = (whole.board(), whole.specs_at(whole.start()));
        let occupants = whole.occupants(whole.start());
        let terrain = Grid::from_fn(board.size(), |cell| {
            let is_left_out = occupants[cell].is_some_and(|block| !in_play.contains(&block));
            instead.filter(|_| is_left_out).unwrap_or(board.terrain(cell))
        });
        let puzzle = whole
            .with_blocks(in_play.iter().map(|&block| specs[block].clone()).collect())?
            .with_rules_changed(board.clone().with_terrain(terrain), |_| ())?;
        let twin = |block: BlockId| {
            let is_twin = |&&other: &&BlockId| {
                (whole.start()[other], whole.class_of(other))
                    == (puzzle.start()[block], puzzle.class_of(block))
            };
            in_play.iter().find(is_twin).copied()
        };
        let blocks = (0..puzzle.blocks().len()).map(twin).collect::<Option<_>>()?;
        Some(Self { puzzle, whole, blocks })
    }

    fn in_whole(&self, route: &Route) -> Route {
        let steps = route.steps.iter().map(|&step| Step { block: self.blocks[step.block], ..step });
        Route::new(steps.collect())
    }

    /// Why the whole puzzle is unsolvable, given why this part is.
    fn explain(&self, reason: UnsolvableReason) -> UnsolvableReason {
        match reason {
            UnsolvableReason::Frozen(block) => UnsolvableReason::Frozen(self.blocks[block]),
            UnsolvableReason::OutOfReach(class) => {
                let member = self.blocks[self.puzzle.members()[class][0]];
                UnsolvableReason::OutOfReach(self.whole.blocks()[member].class)
            }
            UnsolvableReason::NoGoalFits => reason,
            _ => UnsolvableReason::Exhausted { states: None },
        }
    }
}
