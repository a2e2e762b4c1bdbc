//! Move generation for any puzzle, by playing the model's own steps.
//!
//! The first step of a move costs 1 and those that the metric joins to it cost 0. A depth-first search
//! over those finds every state that one move reaches, so the engines see only costs of 1. In `pushes`
//! the free steps lead too far for that, and are listed by themselves.

use slide_model::{BlockId, Cell, Game, Metric, Position, Step, Transition};

use super::generator::{BoxedGenerator, MoveGenerator, UsedSlots, in_batches};
use super::numbering::Numbering;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation};
use crate::space::key::Key;
use crate::space::layout::Layout;
use crate::space::place::PlaceId;
use crate::space::state_space::StateSpace;

/// The number of the parent among the states that its moves reach.
const PARENT: usize = 0;

/// The limits are checked once for this many children of one parent.
const CHILDREN_PER_CHECK: usize = 256;

/// Besides its key, a child may take this much on the trail and in the lists.
const BYTES_PER_CHILD: usize = 512;

/// It must give equal states, and only those, the same number.
type NumberOf<'a> = &'a mut dyn FnMut(&[PlaceId]) -> Result<usize, Limit>;

pub struct ModelGenerator<'a, const N: usize> {
    walk: Walk<'a>,
    /// The parent, and then its children.
    states: Numbering<Key<N>>,
    /// For the most children that a parent has had.
    memory: Reservation<'a>,
    budget: Budget,
    outcome: Result<(), Limit>,
}

/// A depth-first search over the steps of one move.
struct Walk<'a> {
    space: StateSpace<'a>,
    /// Every step that can be tried. Those that one move may be made of are together.
    step_sets: Vec<Vec<Step>>,
    /// The block that stands in for each slot of a state.
    blocks: Vec<BlockId>,
    position: Position,
    game: Game<'a>,
    /// The place of each block in the game.
    places: Vec<PlaceId>,
    /// The steps that have been played, each with the index of the next one to try there.
    trail: Vec<(Transition, usize)>,
    /// The states that have been reached, each with the corner of the block that was chosen last.
    /// Of two interchangeable blocks only that one can go on, so the state alone would not do.
    arrivals: Numbering<(Cell, usize)>,
    state: Vec<PlaceId>,
    _memory: Reservation<'a>,
}

impl<'a> Walk<'a> {
    fn new(space: StateSpace<'a>, pool: &'a MemoryPool) -> Result<Self, Limit> {
        const BYTES_PER_CELL: usize = 256;
        let puzzle = space.layout.puzzle;
        let for_children =
            2 * space.max_children() * space.layout.packing.words() * size_of::<u64>();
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
        let (trail, state) = Default::default();
        let (position, places, arrivals) =
            (puzzle.start().clone(), vec![0; blocks.len()], Numbering::new());
        Ok(Self {
            space,
            step_sets,
            blocks,
            position,
            game,
            places,
            trail,
            arrivals,
            state,
            _memory: memory,
        })
    }

    /// Calls `number_of` with the state after each move from the parent, or after each free step.
    fn visit_moves(
        &mut self,
        parent: &mut dyn Iterator<Item = PlaceId>,
        are_free: bool,
        number_of: NumberOf,
    ) -> Result<(), Limit> {
        for (&block, place) in self.blocks.iter().zip(parent) {
            self.places[block] = place;
            self.position[block] = self.space.layout.corner(place);
        }
        self.game.set_position(&self.position);
        (0..self.step_sets.len()).try_for_each(|set| self.run(set, are_free, number_of))
    }

    #[inline]
    fn run(&mut self, set: usize, are_free: bool, number_of: NumberOf) -> Result<(), Limit> {
        let (steps, StateSpace { layout, metric, .. }) = (&self.step_sets[set], self.space);
        let goes_on = metric.joins(steps[0], steps[0]);
        if goes_on {
            self.arrivals.clear();
            self.arrivals.insert(&(self.game.position()[steps[0].block], PARENT));
        }
        let mut next = 0;
        loop {
            if let Some(&step) = steps.get(next) {
                next += 1;
                let Ok(transition) = self.game.apply(step) else { continue };
                if metric == Metric::Pushes && transition.pushes() == are_free {
                    continue;
                }
                self.state.clone_from(&self.places);
                place(layout, &mut self.state, transition.ends());
                let corner = goes_on.then(|| layout.corner(self.state[step.block]));
                self.state.sort_unstable();
                let number = number_of(&self.state)?;
                if corner.is_some_and(|corner| self.arrivals.insert(&(corner, number)).1) {
                    self.game.redo(&transition);
                    place(layout, &mut self.places, transition.ends());
                    self.trail.push((transition, std::mem::take(&mut next)));
                }
            } else if let Some((transition, resume_at)) = self.trail.pop() {
                self.game.undo(&transition);
                place(layout, &mut self.places, transition.starts());
                next = resume_at;
            } else {
                return Ok(());
            }
        }
    }
}

#[inline]
fn place(layout: &Layout, places: &mut [PlaceId], corners: impl Iterator<Item = (BlockId, Cell)>) {
    for (block, corner) in corners {
        let place = layout.place(layout.puzzle.blocks()[block].class, corner);
        places[block] = place.expect("a block stands only where it fits");
    }
}

impl<'a, const N: usize> ModelGenerator<'a, N> {
    /// The state space must have no symmetries and no frozen blocks.
    pub fn new(space: StateSpace<'a>, pool: &'a MemoryPool, budget: Budget) -> Result<Self, Limit> {
        Ok(Self {
            walk: Walk::new(space, pool)?,
            states: Numbering::new(),
            memory: pool.reserve(0)?,
            budget,
            outcome: Ok(()),
        })
    }

    fn add_children(&mut self, parent: &Key<N>, are_free: bool, children: &mut Vec<Key<N>>) {
        let Self { walk, states, memory, budget, outcome } = self;
        let packing = &walk.space.layout.packing;
        states.clear();
        states.insert(parent);
        let mut number_of = |state: &[PlaceId]| {
            let child = packing.pack(state);
            let (number, is_new) = states.insert(&child);
            children.extend(is_new.then_some(child));
            if is_new && number.is_multiple_of(CHILDREN_PER_CHECK) {
                budget.check()?;
                let bytes = number * (4 * size_of::<Key<N>>() + BYTES_PER_CHILD);
                memory.grow(bytes.saturating_sub(memory.bytes()))?;
            }
            Ok(number)
        };
        *outcome = outcome
            .and_then(|()| walk.visit_moves(&mut packing.unpack(parent), are_free, &mut number_of));
    }
}

impl<'a, const N: usize> MoveGenerator<'a, N> for ModelGenerator<'a, N> {
    fn expand_unused(
        &mut self,
        parents: &[Key<N>],
        _: Option<&[UsedSlots]>,
        children: &mut Vec<Key<N>>,
        batch_size: usize,
    ) -> usize {
        in_batches(1, parents, None, children, batch_size, |batch, _, children| {
            self.add_children(&batch[0], false, children);
        })
    }

    fn expand_free(&mut self, parent: &Key<N>, children: &mut Vec<Key<N>>) {
        self.add_children(parent, true, children);
    }

    fn check(&self) -> Result<(), Limit> {
        self.outcome
    }

    fn canonicalize(&mut self, _: &mut Key<N>) {}

    fn fork(&self) -> Result<BoxedGenerator<'a, N>, Limit> {
        Ok(Box::new(Self::new(self.walk.space, self.memory.pool(), self.budget.clone())?))
    }
}
