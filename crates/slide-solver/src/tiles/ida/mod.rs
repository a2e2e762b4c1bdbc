//! The shortest route for a tile puzzle: IDA*, with tables that grow as the work proves to need them.
//!
//! Of all shortest routes it gives the first, in a fixed order of the gap's moves. No estimate that
//! is a true lower bound can change which that is, so neither can the tables at hand or the threads.

mod additive;
mod automaton;
mod deepening;
mod frame;
mod kits;
mod ladder;
mod plain;
mod pushes;
#[cfg(test)]
mod tests;

use slide_model::{Cell, Metric, Size};

use self::additive::Additive;
use self::deepening::{Deepening, Stop};
use self::frame::{Frame, Problem};
use self::kits::Kit;
pub use self::kits::Kits;

use self::plain::Plain;
use self::pushes::Pushes;
use super::Arrangement;
use crate::answer::Wanted;
use crate::tiles::pdb::{Costs, Pattern};
use crate::{Budget, Limit, Resources};

pub struct Outcome {
    /// No route is shorter. If the search ended, one is this long.
    pub at_least: u32,
    /// Where the gap stops after each move, if a route was wanted.
    pub stops: Result<Vec<Cell>, Limit>,
}

/// The arrangement must be solvable.
pub fn solve(
    arrangement: &Arrangement,
    metric: Metric,
    wanted: Wanted,
    resources: &Resources,
    budget: &Budget,
) -> Outcome {
    let problem = Problem::new(arrangement, costs(metric));
    let climb = resources.cache::<Kits>().climb(problem.frame);
    let at_least = lower_bound(arrangement, metric);
    let mut search =
        Deepening::new(at_least, problem.frame.costs, wanted, &climb, resources, budget);
    let stops = loop {
        match climb
            .kit(resources, budget)
            .map_err(Stop::Limit)
            .and_then(|kit| run(&mut search, &problem, &kit))
        {
            Ok(stops) => {
                break Ok(stops.into_iter().map(|stop| problem.original_cell(stop)).collect());
            }
            Err(Stop::Limit(limit)) => break Err(limit),
            Err(Stop::Superseded) => {}
        }
    };
    Outcome { at_least: search.bound, stops }
}

/// A bound that takes no search.
pub fn lower_bound(arrangement: &Arrangement, metric: Metric) -> u32 {
    deepening::Kernel::estimate(&Plain::new(&Problem::new(arrangement, costs(metric))))
}

fn costs(metric: Metric) -> Costs {
    if metric == Metric::Multi { Costs::Pushes } else { Costs::Steps }
}

fn run(search: &mut Deepening, problem: &Problem, kit: &Kit) -> Result<Vec<usize>, Stop> {
    search.review_at = kit.review_at;
    match (problem.frame.costs, kit.patterns.len(), problem.frame.has_mirror()) {
        (_, 0, _) => search.run(&Plain::new(problem)),
        (Costs::Pushes, ..) => search.run(&Pushes::new(problem, kit)),
        (Costs::Steps, ..=2, true) => search.run(&Additive::<2, 2>::new(problem, kit)),
        (Costs::Steps, ..=4, true) => search.run(&Additive::<4, 2>::new(problem, kit)),
        (Costs::Steps, _, true) => search.run(&Additive::<8, 2>::new(problem, kit)),
        (Costs::Steps, ..=4, false) => search.run(&Additive::<4, 1>::new(problem, kit)),
        (Costs::Steps, _, false) => search.run(&Additive::<8, 1>::new(problem, kit)),
    }
}

/// The patterns of the largest tables that a search on this board would use.
pub fn largest_patterns(size: Size, gap_home: Cell, metric: Metric) -> Vec<Pattern> {
    ladder::rungs(Frame::new(size, gap_home, costs(metric)).0).pop().unwrap_or_default()
}
