//! Counts configurations without visiting them, by dynamic programming over a broken profile.
//!
//! The board is filled cell by cell. The number of ways to finish depends only on which of the cells
//! ahead are occupied and which blocks are left, so each such subproblem is counted once and cached.

use std::collections::{BTreeMap, HashMap};

use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use slide_model::{Class, Puzzle, Shape};
use smallvec::SmallVec;

use crate::budget::Budget;
use crate::combinatorics::{configurations_by_formula, placements};
use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation};

/// Once the count is known to be more than enough, the exact count is given up if it takes more
/// subproblems than this.
const MAX_SUBPROBLEMS_PAST_ENOUGH: usize = 500_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ConfigurationCount {
    Exactly(BigUint),
    AtLeast(BigUint),
}

impl ConfigurationCount {
    pub fn least(&self) -> &BigUint {
        let (Self::Exactly(count) | Self::AtLeast(count)) = self;
        count
    }

    /// Counts the configurations. It may return only a lower bound, if that is more than `enough`.
    pub fn take(
        puzzle: &Puzzle,
        enough: Option<usize>,
        memory: &MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        if let Some(count) = configurations_by_formula(puzzle) {
            return Ok(Self::Exactly(count));
        }
        // Blocks that differ only in their labels are counted as alike, and labeled afterwards.
        let mut kinds: BTreeMap<&Class, Vec<usize>> = BTreeMap::new();
        for (class, members) in puzzle.classes().iter().zip(puzzle.members()) {
            kinds.entry(class).or_default().push(members.len());
        }
        let labelings: BigUint =
            kinds.values().map(|sizes| placements(sizes.iter().sum(), sizes)).product();
        let enough = enough.map(|enough| enough / &labelings);
        let mut counter = Counter::new(puzzle, &kinds, enough, memory, budget)?;
        match counter.count_all(puzzle.gap_count()) {
            Ok(count) => Ok(Self::Exactly(labelings * count)),
            Err(Limit::Work) => Ok(Self::AtLeast(labelings * counter.lower_bound)),
            Err(limit) => Err(limit),
        }
    }
}

/// If all the tiles are distinct and the board is connected, the components differ only in their
/// labels, so they all have the same size. `states` is that of the start's, as theory gives it.
pub fn components_by_formula(puzzle: &Puzzle, all: &BigUint, states: &BigUint) -> Option<BigUint> {
    let are_alike = puzzle.classes().len() == puzzle.blocks().len()
        && Shape::from_cells(puzzle.board().open_cells()).0.parts().len() == 1;
    (are_alike || all == states).then(|| all / states)
}

/// Blocks that are alike but for their labels.
struct BlockKind {
    /// The offset of each of the block's cells from its first, in reading order.
    offsets: Vec<usize>,
    /// For each cell, whether the block can stand with its first cell there.
    fits: Vec<bool>,
}

/// The next cell, the blocks left of each kind, and a bit for each cell ahead.
type Subproblem = SmallVec<[u16; 12]>;

/// A subproblem whose choices for its first cell have not all been counted yet.
struct Pending {
    subproblem: Subproblem,
    cell: usize,
    /// No block that has been placed covers this cell or a later one.
    reach: usize,
    /// How many more cells may be left empty.
    gaps: usize,
    /// The kind of block that the current choice puts on the cell.
    placed: Option<usize>,
    /// The sum of the counts of the choices so far.
    count: BigUint,
}

struct Counter<'a> {
    kinds: Vec<BlockKind>,
    blocks_left: Vec<u16>,
    /// Walls count as occupied.
    occupied: Vec<bool>,
    cache: HashMap<Subproblem, BigUint, FxBuildHasher>,
    /// The largest count of any subproblem so far. Each is a part of the whole count.
    lower_bound: BigUint,
    enough: Option<BigUint>,
    memory: Reservation<'a>,
    budget: &'a Budget,
}

impl<'a> Counter<'a> {
    fn new(
        puzzle: &Puzzle,
        kinds: &BTreeMap<&Class, Vec<usize>>,
        enough: Option<BigUint>,
        memory: &'a MemoryPool,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let (board, size) = (puzzle.board(), puzzle.board().size());
        let memory = memory.reserve(kinds.len() * size.area())?;
        let kind = |class: &&Class| {
            budget.check()?;
            let (cells, first) = (class.shape.cells(), class.shape.cells()[0]);
            Ok(BlockKind {
                offsets: cells.iter().map(|&cell| size.index(cell) - size.index(first)).collect(),
                fits: size.cells().map(|cell| board.fits(class, cell - first)).collect(),
            })
        };
        Ok(Self {
            kinds: kinds.keys().map(kind).collect::<Result<_, Limit>>()?,
            blocks_left: kinds.values().map(|sizes| sizes.iter().sum::<usize>() as u16).collect(),
            occupied: size.cells().map(|cell| board.is_wall(cell)).collect(),
            cache: HashMap::default(),
            lower_bound: BigUint::ZERO,
            enough,
            memory,
            budget,
        })
    }

    /// A depth-first search over the subproblems. It goes as deep as the board has cells, so it
    /// keeps its own stack.
    fn count_all(&mut self, gaps: usize) -> Result<BigUint, Limit> {
        let mut stack = Vec::new();
        // The count of the subproblem that was started or finished last, if that is known.
        let mut result = self.start(&mut stack, 0, 0, gaps);
        while let Some(top) = stack.last_mut() {
            let Pending { cell, reach, gaps, .. } = *top;
            match result {
                Some(count) => top.count = std::mem::take(&mut top.count) + count,
                // The subproblem is new. Its first choice is to leave the cell empty.
                None if gaps > 0 => {
                    result = self.start(&mut stack, cell + 1, reach, gaps - 1);
                    continue;
                }
                None => {}
            }
            let first_untried = top.placed.map_or(0, |kind| {
                self.set_placed(kind, cell, false);
                kind + 1
            });
            top.placed = (first_untried..self.kinds.len()).find(|&kind| self.can_place(kind, cell));
            result = if let Some(kind) = top.placed {
                let offsets = &self.kinds[kind].offsets;
                let reach = reach.max(cell + offsets[offsets.len() - 1] + 1);
                self.set_placed(kind, cell, true);
                self.start(&mut stack, cell + 1, reach, gaps)
            } else {
                let Pending { subproblem, count, .. } = stack.pop().expect("the stack has a top");
                self.remember(subproblem, count.clone())?;
                Some(count)
            };
        }
        Ok(result.expect("the first subproblem is the last to finish"))
    }

    /// The number of ways to fill the cells from `from` on, if that is trivial or cached. Otherwise
    /// the subproblem is pushed on the stack.
    #[inline(always)]
    fn start(
        &self,
        stack: &mut Vec<Pending>,
        from: usize,
        reach: usize,
        gaps: usize,
    ) -> Option<BigUint> {
        if self.blocks_left.iter().all(|&left| left == 0) {
            return Some(1_u8.into());
        }
        let Some(cell) = (from..self.occupied.len()).find(|&cell| !self.occupied[cell]) else {
            return Some(BigUint::ZERO);
        };
        let subproblem = self.subproblem(cell, reach);
        if let Some(count) = self.cache.get(&subproblem) {
            return Some(count.clone());
        }
        stack.push(Pending { subproblem, cell, reach, gaps, placed: None, count: BigUint::ZERO });
        None
    }

    fn can_place(&self, kind: usize, cell: usize) -> bool {
        let BlockKind { offsets, fits } = &self.kinds[kind];
        self.blocks_left[kind] > 0
            && fits[cell]
            && offsets.iter().all(|offset| !self.occupied[cell + offset])
    }

    fn set_placed(&mut self, kind: usize, cell: usize, is_placed: bool) {
        self.kinds[kind].offsets.iter().for_each(|offset| self.occupied[cell + offset] = is_placed);
        self.blocks_left[kind] =
            if is_placed { self.blocks_left[kind] - 1 } else { self.blocks_left[kind] + 1 };
    }

    fn subproblem(&self, cell: usize, reach: usize) -> Subproblem {
        let bits = |cells: &[bool]| cells.iter().rfold(0, |bits, &bit| bits << 1 | u16::from(bit));
        let ahead = self.occupied[cell..reach.max(cell)].chunks(16).map(bits);
        [cell as u16].into_iter().chain(self.blocks_left.iter().copied()).chain(ahead).collect()
    }

    fn remember(&mut self, subproblem: Subproblem, count: BigUint) -> Result<(), Limit> {
        if count > self.lower_bound {
            self.lower_bound.clone_from(&count);
        }
        if self.cache.len().is_multiple_of(1024) {
            self.budget.check()?;
        }
        let has_enough = self.enough.as_ref().is_some_and(|enough| self.lower_bound > *enough);
        // A hash map that grows holds its old copy too, and is then less than half full.
        let on_heap = 2 * subproblem.len() + count.bits() as usize / 8;
        let room = self.memory.grow(4 * size_of::<(Subproblem, BigUint)>() + on_heap);
        if has_enough && (room.is_err() || self.cache.len() >= MAX_SUBPROBLEMS_PAST_ENOUGH) {
            return Err(Limit::Work);
        }
        room.map(|()| _ = self.cache.insert(subproblem, count))
    }
}
