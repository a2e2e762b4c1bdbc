//! Counts configurations without visiting them.
//!
//! The board is filled cell by cell. How many ways there are to finish depends only on which cells
//! ahead are taken and which blocks are left, so each such case is counted once.

use std::collections::{BTreeMap, HashMap};

use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;
use slide_model::{Class, Puzzle, Shape, Terrain};
use smallvec::SmallVec;

use crate::combinatorics::placements;
use crate::memory::{MemoryPool, Reservation};
use crate::{Budget, Limit};

/// How many cases to try for an exact count, once it is known to be more than enough.
const PATIENCE: usize = 500_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConfigurationCount {
    Exactly(BigUint),
    AtLeast(BigUint),
}

impl ConfigurationCount {
    pub fn least(&self) -> &BigUint {
        let (Self::Exactly(count) | Self::AtLeast(count)) = self;
        count
    }

    /// It may stop short once the count is known to pass `enough`.
    pub fn take(
        puzzle: &Puzzle,
        enough: Option<usize>,
        memory: &MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        if let Some(count) = by_formula(puzzle) {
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
        match counter.finishes(0, 0, puzzle.gap_count()) {
            Ok(count) => Ok(Self::Exactly(labelings * count)),
            Err(Limit::Work) => Ok(Self::AtLeast(labelings * counter.greatest)),
            Err(limit) => Err(limit),
        }
    }
}

/// For 1×1 blocks on a board without gates, the count is a multinomial.
pub fn by_formula(puzzle: &Puzzle) -> Option<BigUint> {
    let applies = !puzzle.board().has(Terrain::Gate)
        && puzzle.classes().iter().all(|class| class.shape.is_single());
    let sizes: Vec<usize> = puzzle.members().iter().map(Vec::len).collect();
    applies.then(|| placements(puzzle.board().open_cells().count(), &sizes))
}

/// Distinct tiles in one region have components that differ only in labels, so in nothing.
/// `states` is the size of the start's, as theory gives it.
pub fn components_by_formula(puzzle: &Puzzle, all: &BigUint, states: &BigUint) -> Option<BigUint> {
    let are_alike = puzzle.classes().len() == puzzle.blocks().len()
        && Shape::from_cells(puzzle.board().open_cells()).0.parts().len() == 1;
    (are_alike || all == states).then(|| all / states)
}

struct Kind {
    /// From the first cell to each, in reading order.
    offsets: Vec<usize>,
    /// By first cell.
    fits: Vec<bool>,
}

/// The next cell, the blocks left of each kind, and a bit for each cell ahead.
type Case = SmallVec<[u16; 12]>;

struct Counter<'a> {
    kinds: Vec<Kind>,
    left: Vec<u16>,
    /// Walls too.
    taken: Vec<bool>,
    known: HashMap<Case, BigUint, FxBuildHasher>,
    /// Every case that comes up is part of the whole, so this is a lower bound.
    greatest: BigUint,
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
            Ok(Kind {
                offsets: cells.iter().map(|&cell| size.index(cell) - size.index(first)).collect(),
                fits: size.cells().map(|cell| board.fits(class, cell - first)).collect(),
            })
        };
        Ok(Self {
            kinds: kinds.keys().map(kind).collect::<Result<_, Limit>>()?,
            left: kinds.values().map(|sizes| sizes.iter().sum::<usize>() as u16).collect(),
            taken: size.cells().map(|cell| board.is_wall(cell)).collect(),
            known: HashMap::default(),
            greatest: BigUint::ZERO,
            enough,
            memory,
            budget,
        })
    }

    /// No block covers a cell from `reach` on.
    fn finishes(&mut self, from: usize, reach: usize, gaps: usize) -> Result<BigUint, Limit> {
        if self.left.iter().all(|&left| left == 0) {
            return Ok(1_u8.into());
        }
        let Some(cell) = (from..self.taken.len()).find(|&cell| !self.taken[cell]) else {
            return Ok(BigUint::ZERO);
        };
        let case = self.case(cell, reach);
        if let Some(count) = self.known.get(&case) {
            return Ok(count.clone());
        }
        let mut count =
            if gaps > 0 { self.finishes(cell + 1, reach, gaps - 1)? } else { BigUint::ZERO };
        for kind in 0..self.kinds.len() {
            let Kind { offsets, fits } = &self.kinds[kind];
            if self.left[kind] > 0 && fits[cell] && offsets.iter().all(|o| !self.taken[cell + o]) {
                let reach = reach.max(cell + offsets[offsets.len() - 1] + 1);
                self.set(kind, cell, true);
                count += self.finishes(cell + 1, reach, gaps)?;
                self.set(kind, cell, false);
            }
        }
        self.remember(case, count.clone()).map(|()| count)
    }

    fn set(&mut self, kind: usize, cell: usize, is_placed: bool) {
        self.kinds[kind].offsets.iter().for_each(|offset| self.taken[cell + offset] = is_placed);
        self.left[kind] = if is_placed { self.left[kind] - 1 } else { self.left[kind] + 1 };
    }

    fn case(&self, cell: usize, reach: usize) -> Case {
        let bits = |cells: &[bool]| cells.iter().rfold(0, |bits, &bit| bits << 1 | u16::from(bit));
        let ahead = self.taken[cell..reach.max(cell)].chunks(16).map(bits);
        [cell as u16].into_iter().chain(self.left.iter().copied()).chain(ahead).collect()
    }

    fn remember(&mut self, case: Case, count: BigUint) -> Result<(), Limit> {
        if count > self.greatest {
            self.greatest.clone_from(&count);
        }
        if self.known.len().is_multiple_of(1024) {
            self.budget.check()?;
        }
        let has_enough = self.enough.as_ref().is_some_and(|enough| self.greatest > *enough);
        // A table that grows holds its old copy too, and is then less than half full.
        let on_heap = 2 * case.len() + count.bits() as usize / 8;
        let room = self.memory.grow(4 * size_of::<(Case, BigUint)>() + on_heap);
        if has_enough && (room.is_err() || self.known.len() >= PATIENCE) {
            return Err(Limit::Work);
        }
        room.map(|()| _ = self.known.insert(case, count))
    }
}
