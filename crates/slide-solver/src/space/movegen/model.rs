//! Move generation for any puzzle, by playing the model's own steps.
//!
//! The first step of a move costs 1 and those that the metric joins to it cost 0. A depth-first search
//! over the free steps finds every state that one move reaches, so the engines see only costs of 1.

use slide_model::{BlockId, Cell, Game, Position, Step, Transition};

use super::generator::{BoxedGenerator, MoveGenerator, UsedSlots};
use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation};
use crate::space::key::Key;
use crate::space::place::PlaceId;
use crate::space::state_space::StateSpace;

pub struct ModelGenerator<'a> {
    space: StateSpace<'a>,
    game: Game<'a>,
    /// The block that stands in for each slot of a state.
    blocks: Vec<BlockId>,
    /// The place of each block in the game.
    places: Vec<PlaceId>,
    /// Every step that can be tried.
    steps: Vec<Step>,
    /// The legal steps from the parent whose moves have yet to be followed.
    first_steps: Vec<Step>,
    /// The steps that have been played in this move, each with the index of the next one to try there.
    trail: Vec<(Transition, usize)>,
    /// The children that this move has reached, each with the corner of the block that was chosen last.
    /// Of two interchangeable blocks only that one can go on, so the state alone would not do.
    arrivals: Vec<(Cell, usize)>,
    position: Position,
    state: Vec<PlaceId>,
    pool: &'a MemoryPool,
    _memory: Reservation<'a>,
}

impl<'a> ModelGenerator<'a> {
    /// The state space must have no symmetries and no frozen blocks.
    pub fn new(space: StateSpace<'a>, pool: &'a MemoryPool) -> Result<Self, Limit> {
        const BYTES_PER_CELL: usize = 256;
        let (layout, puzzle) = (space.layout, space.layout.puzzle);
        let for_children = 2 * space.max_children() * layout.packing.words() * size_of::<u64>();
        let memory = pool.reserve(puzzle.board().size().area() * BYTES_PER_CELL + for_children)?;
        let (game, blocks) = (Game::new(puzzle), puzzle.members().concat());
        Ok(Self {
            space,
            places: vec![0; blocks.len()],
            blocks,
            steps: game.steps().collect(),
            first_steps: Vec::new(),
            trail: Vec::new(),
            arrivals: Vec::new(),
            position: puzzle.start().clone(),
            state: Vec::new(),
            game,
            pool,
            _memory: memory,
        })
    }

    fn load(&mut self, parent: impl Iterator<Item = PlaceId>) {
        for (&block, place) in self.blocks.iter().zip(parent) {
            (self.places[block], self.position[block]) = (place, self.space.layout.corner(place));
        }
        self.game.set_position(&self.position);
        self.first_steps.clear();
        self.first_steps.extend(self.game.legal_steps());
    }

    /// Follows the game after it has played or undone this transition.
    fn update_places(&mut self, transition: &Transition) {
        let layout = self.space.layout;
        for block in transition.shifts().iter().map(|shift| shift.block) {
            let place =
                layout.place(layout.puzzle.blocks()[block].class, self.game.position()[block]);
            self.places[block] = place.expect("a block stands only where it fits");
        }
    }

    /// Calls `number_of` with the state after each move from the loaded one. It must give equal states,
    /// and only those, the same number.
    fn visit_moves(&mut self, number_of: &mut dyn FnMut(&[PlaceId]) -> usize) {
        let metric = self.space.metric;
        while let Some(&first) = self.first_steps.first() {
            let is_same_move = |step: Step| step == first || metric.joins(first, step);
            self.first_steps.retain(|&step| !is_same_move(step));
            self.arrivals.clear();
            let mut next = 0;
            loop {
                let may_go_on = self.trail.is_empty() || metric.joins(first, first);
                let untried = if may_go_on { &self.steps[next..] } else { &[] };
                if let Some(skipped) = untried.iter().position(|&step| is_same_move(step)) {
                    let step = untried[skipped];
                    next += skipped + 1;
                    let Ok(transition) = self.game.play(step) else { continue };
                    self.update_places(&transition);
                    self.state.clone_from(&self.places);
                    self.state.sort_unstable();
                    let arrival = (self.game.position()[step.block], number_of(&self.state));
                    self.trail.push((transition, next));
                    let is_new = !self.arrivals.contains(&arrival);
                    self.arrivals.extend(is_new.then_some(arrival));
                    next = if is_new { 0 } else { self.steps.len() };
                } else if let Some((transition, resume_at)) = self.trail.pop() {
                    self.game.undo(&transition);
                    self.update_places(&transition);
                    next = resume_at;
                } else {
                    break;
                }
            }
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
        for (done, parent) in parents.iter().enumerate() {
            let first = children.len();
            if first >= batch_size {
                return done;
            }
            self.load(packing.unpack(parent));
            self.visit_moves(&mut |state| {
                let child = packing.pack(state);
                if child == *parent {
                    return usize::MAX;
                }
                children[first..].iter().position(|known| *known == child).unwrap_or_else(|| {
                    children.push(child);
                    children.len() - 1 - first
                })
            });
        }
        parents.len()
    }

    fn canonicalize(&mut self, _: &mut Key<N>) {}

    fn fork(&self) -> Result<BoxedGenerator<'a, N>, Limit> {
        Ok(Box::new(Self::new(self.space, self.pool)?))
    }
}
