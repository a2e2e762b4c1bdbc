//! Idle blocks: those that could be taken away with no change in the optimum.

use slide_model::{BlockId, Metric, Puzzle};

use crate::answer::Wanted;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;
use crate::solve;

/// The puzzle's idle blocks, each taken away by itself. `None` if it has no solution.
pub fn idle_blocks(
    puzzle: &Puzzle,
    metric: Metric,
    resources: &Resources,
    budget: &Budget,
) -> Result<Option<Vec<BlockId>>, Limit> {
    let answer = solve::optimal(puzzle, metric, Wanted::Count, resources, budget, &mut |_| Ok(()));
    let Some(optimum) = answer.optimum() else { return answer.limit().map_or(Ok(None), Err) };
    let test = IdleTest { metric, optimum, max_work: u64::MAX, resources, budget };
    let mut idle = Vec::new();
    for block in 0..puzzle.blocks().len() {
        idle.extend(test.without_if_idle(puzzle, block)?.map(|_| block));
    }
    Ok(Some(idle))
}

pub(crate) struct IdleTest<'a> {
    pub metric: Metric,
    pub optimum: u32,
    /// A search that needs more fails with [`Limit::Work`]. A unit is one block of one state.
    pub max_work: u64,
    pub resources: &'a Resources,
    pub budget: &'a Budget,
}

impl IdleTest<'_> {
    /// The puzzle without the block, if it still has the same optimum.
    pub fn without_if_idle(
        &self,
        puzzle: &Puzzle,
        block: BlockId,
    ) -> Result<Option<Puzzle>, Limit> {
        let Self { metric, optimum, max_work, resources, budget } = *self;
        budget.check()?;
        let Some(smaller) = puzzle.without(block).filter(|it| metric.applies_to(it)) else {
            return Ok(None);
        };
        // Without a block that stops a glider the route may be longer, and by how much is no matter.
        let mut is_longer = false;
        let answer =
            solve::optimal(&smaller, metric, Wanted::Count, resources, budget, &mut |next| {
                is_longer = next.at_least > optimum;
                if is_longer || next.work > max_work { Err(Limit::Work) } else { Ok(()) }
            });
        match answer.limit() {
            Some(limit) if !is_longer => Err(limit),
            _ => Ok((answer.optimum() == Some(optimum)).then_some(smaller)),
        }
    }

    /// Takes idle blocks away until none is left, or only so many blocks are.
    pub fn without_idle_blocks(&self, mut puzzle: Puzzle, fewest: usize) -> Result<Puzzle, Limit> {
        // Taking one block away can make another idle, so each is tested again after a removal.
        let (mut block, mut needed_in_a_row) = (0, 0);
        while needed_in_a_row < puzzle.blocks().len() && puzzle.blocks().len() > fewest {
            block %= puzzle.blocks().len();
            match self.without_if_idle(&puzzle, block)? {
                Some(smaller) => (puzzle, needed_in_a_row) = (smaller, 0),
                None => (block, needed_in_a_row) = (block + 1, needed_in_a_row + 1),
            }
        }
        Ok(puzzle)
    }
}
