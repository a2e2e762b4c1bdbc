//! What a caller can ask about a puzzle.

use serde::{Deserialize, Serialize};
use slide_model::{BlockId, Method, Metric, Puzzle, Statistic};

use crate::solve;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Question {
    /// Whether there is a solution. The search is one for the optimum, which ends at the first route.
    Verdict(Metric),
    /// The optimal number of moves. The puzzle must have a target.
    Moves(Metric),
    /// Like `Moves`, but bounds are enough if the optimum is not proved within half a second.
    Estimate(Metric),
    /// A solution by this method. The puzzle must have a target.
    Route(Metric, Method),
    /// A solution soon: an optimal one if that is proved within a second, and otherwise a quick one.
    Plan(Metric),
    Statistic(Statistic),
    /// The numbers of configurations and components, and the diameter, if they are cheap to find.
    Overview(Metric),
    /// The distinct solutions and the bottlenecks, if they are cheap to find. The puzzle must have a target.
    Structure(Metric),
    /// The reachable position that is farthest from the target. The puzzle must have a target.
    HardestStart(Metric),
    /// The same, but only if that is cheap to find.
    HardestStartIfCheap(Metric),
    /// The hardest start that these blocks can make, whether or not the puzzle's own can reach it.
    /// If there are too many to try, it is the hardest that a few seconds find.
    HardestArrangement(Metric),
    /// The hardest of the puzzles that are one change away, or of those that a few seconds can judge. The
    /// puzzle must have a target.
    Neighbours(Metric),
    /// The same, but only if all of them are cheap to judge.
    NeighboursIfCheap(Metric),
    /// Whether the optimum would be the same without this block. The puzzle must have a target.
    Idle(Metric, BlockId),
    /// How near the target the blocks get. It must follow a question that finds the puzzle unsolvable.
    NearestApproach,
}

/// News from the searches for some questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A running search has tightened its bounds.
    Updated,
    /// A search has used its time limit, but beside another search, so it will run again alone.
    Provisional,
    /// The question is settled, or has been searched with the full limits.
    Answered(Question),
}

impl Question {
    /// Asks for the optimal number of moves, or for an estimate if a proof is unlikely to finish.
    pub fn count_or_estimate(puzzle: &Puzzle, metric: Metric) -> Self {
        if solve::is_too_big_for_a_proof(puzzle) {
            Self::Estimate(metric)
        } else {
            Self::Moves(metric)
        }
    }

    /// Asks for the route that a trainer shows. For blocks a player should not wait for a long
    /// proof, while for tiles the method is the player's own choice.
    pub fn for_trainer(puzzle: &Puzzle, metric: Metric, method: Method) -> Self {
        if method == Method::Optimal && !puzzle.is_tile_puzzle() {
            Self::Plan(metric)
        } else {
            Self::Route(metric, method)
        }
    }

    /// The same question, except that an estimate is no longer enough.
    pub fn exact(self) -> Self {
        match self {
            Self::Estimate(metric) => Self::Moves(metric),
            other => other,
        }
    }
}
