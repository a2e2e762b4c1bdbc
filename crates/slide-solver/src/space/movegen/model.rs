//! Move generation for any puzzle, by playing the model's own steps.
//!
//! The first step of a move costs 1 and those that the metric joins to it cost 0. A depth-first search
//! over the free steps finds every state that one move reaches, so the engines see only costs of 1.

use slide_model::{BlockId, Cell, Game, Position, Step, Transition};

use super::generator::{BoxedGenerator, MoveGenerator, UsedSlots, in_batches};
use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation};
use crate::space::key::Key;
use crate::space::layout::Layout;
use crate::space::place::PlaceId;
use crate::space::state_space::StateSpace;

/// The number of the parent among the states that its moves reach.
const PARENT: usize = usize::MAX;

pub struct ModelGenerator<'a> {
    space: StateSpace<'a>,
    /// Every step that can be tried. Those that one move may be made of are together.
    step_sets: Vec<Vec<Step>>,
    /// The block that stands in for each slot of a state.
    blocks: Vec<BlockId>,
    position: Position,
    walk: Walk<'a>,
    pool: &'a MemoryPool,
    _memory: Reservation<'a>,
}

/// A depth-first search over the steps of one move.
struct Walk<'a> {
    layout: &'a Layout<'a>,
    game: Game<'a>,
    /// The place of each block in the game.
    places: Vec<PlaceId>,
    /// The steps that have been played, each with the index of the next one to try there.
    trail: Vec<(Transition, usize)>,
    /// The states that have been reached, each with the corner of the block that was chosen last.
    /// Of two interchangeable blocks only that one can go on, so the state alone would not do.
    arrivals: Vec<(Cell, usize)>,
    state: Vec<PlaceId>,
}

impl<'a> ModelGenerator<'a> {
    /// The state space must have no symmetries and no frozen blocks.
    pub fn new(space: StateSpace<'a>, pool: &'a MemoryPool) -> Result<Self, Limit> {
        const BYTES_PER_CELL: usize = 256;
        let (layout, puzzle) = (space.layout, space.layout.puzzle);
        let for_children = 2 * space.max_children() * layout.packing.words() * size_of::<u64>();
        let memory = pool.reserve(puzzle.board().size().area() * BYTES_PER_CELL + for_children)?;
        let (game, blocks) = (Game::new(puzzle), puzzle.members().concat());
        let mut step_sets: Vec<Vec<Step>> = Vec::new();
        for step in game.steps() {
            // Steps are listed block by block, so those that join this one are among the last four sets.
            let mut recent = step_sets.iter_mut().rev().take(4);
            match recent.find(|set| space.metric.joins(set[0], step)) {
                Some(set) => set.push(step),
                None => step_sets.push(vec![step]),
            }
        }
        let (trail, arrivals, state) = Default::default();
        let walk = Walk { layout, game, places: vec![0; blocks.len()], trail, arrivals, state };
        let position = puzzle.start().clone();
        Ok(Self { space, step_sets, blocks, position, walk, pool, _memory: memory })
    }

    /// Calls `number_of` with the state after each move from the parent. It must give equal states, and
    /// only those, the same number.
    fn visit_moves(
        &mut self,
        parent: &mut dyn Iterator<Item = PlaceId>,
        number_of: &mut dyn FnMut(&[PlaceId]) -> usize,
    ) {
        for (&block, place) in self.blocks.iter().zip(parent) {
            self.walk.places[block] = place;
            self.position[block] = self.space.layout.corner(place);
        }
        self.walk.game.set_position(&self.position);
        for steps in &self.step_sets {
            self.walk.run(steps, self.space.metric.joins(steps[0], steps[0]), number_of);
        }
    }
}

impl Walk<'_> {
    #[inline]
    fn run(
        &mut self,
        steps: &[Step],
        goes_on: bool,
        number_of: &mut dyn FnMut(&[PlaceId]) -> usize,
    ) {
        self.arrivals.clear();
        self.arrivals.push((self.game.position()[steps[0].block], PARENT));
        let mut next = 0;
        loop {
            if let Some(&step) = steps.get(next) {
                next += 1;
                let Ok(transition) = self.game.apply(step) else { continue };
                self.state.clone_from(&self.places);
                Self::place(self.layout, &mut self.state, transition.ends());
                let corner = self.layout.corner(self.state[step.block]);
                self.state.sort_unstable();
                let arrival = (corner, number_of(&self.state));
                if goes_on && !self.arrivals.contains(&arrival) {
                    self.arrivals.push(arrival);
                    self.game.redo(&transition);
                    Self::place(self.layout, &mut self.places, transition.ends());
                    self.trail.push((transition, std::mem::take(&mut next)));
                }
            } else if let Some((transition, resume_at)) = self.trail.pop() {
                self.game.undo(&transition);
                Self::place(self.layout, &mut self.places, transition.starts());
                next = resume_at;
            } else {
                return;
            }
        }
    }

    #[inline]
    fn place(
        layout: &Layout,
        places: &mut [PlaceId],
        corners: impl Iterator<Item = (BlockId, Cell)>,
    ) {
        for (block, corner) in corners {
            let place = layout.place(layout.puzzle.blocks()[block].class, corner);
            places[block] = place.expect("a block stands only where it fits");
        }
    }
}

impl<'a, const N: usize> MoveGenerator<'a, N> for ModelGenerator<'a> {
    fn expand_unused(
        &mut self,
        parents: &[Key<N>],
        _: Option<&[UsedSlots]>,
        children: &mut Vec<Key<N>>,
        batch_size: usize,
    ) -> usize {
        let packing = &self.space.layout.packing;
        in_batches(1, parents, None, children, batch_size, |batch, _, children| {
            let (parent, first) = (&batch[0], children.len());
            self.visit_moves(&mut packing.unpack(parent), &mut |state| {
                let child = packing.pack(state);
                if child == *parent {
                    return PARENT;
                }
                children[first..].iter().position(|known| *known == child).unwrap_or_else(|| {
                    children.push(child);
                    children.len() - 1 - first
                })
            });
        })
    }

    fn canonicalize(&mut self, _: &mut Key<N>) {}

    fn fork(&self) -> Result<BoxedGenerator<'a, N>, Limit> {
        Ok(Box::new(Self::new(self.space, self.pool)?))
    }
}
