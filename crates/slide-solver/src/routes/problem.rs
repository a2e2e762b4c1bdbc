//! What all the route searches on one puzzle share.

use slide_model::{Game, Metric, Route};

use super::heuristic::Heuristic;
use crate::bits::mix_bits;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::proofs::{OneBlockMoves, OneSlotChanges};
use crate::space::goals::PlacedGoal;
use crate::space::layout::Layout;
use crate::space::movegen::Move;
use crate::space::place::PlaceId;
use crate::space::route::steps_of_move;
use crate::space::state_space::StateSpace;
use crate::tracked_vec::TrackedVec;

/// The moves of a route. A block keeps its slot throughout, so states are not sorted here.
pub type Path = Vec<Move>;

pub struct Problem<'a> {
    pub layout: OneBlockMoves<&'a Layout<'a>>,
    /// The metric of a path's moves. Lines of tiles are pushed one step at a time.
    pub metric: Metric,
    goals: &'a [PlacedGoal],
    pub heuristic: Heuristic<'a>,
    /// For each place, its Zobrist hash and that of its mirror image, if the puzzle has a mirror.
    pub hashes: TrackedVec<'a, [u64; 2]>,
    /// For each place, whether some goal requires a block there.
    pub is_required: TrackedVec<'a, bool>,
    /// No goal requires fewer places than this.
    pub min_required: usize,
    pub memory: &'a MemoryPool,
    pub budget: &'a Budget,
}

impl<'a> Problem<'a> {
    pub fn new(
        space: OneSlotChanges<StateSpace<'a>>,
        goals: &'a [PlacedGoal],
        memory: &'a MemoryPool,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let space = space.one_block_moves();
        let layout = space.map(|space| space.layout);
        let is_own_inverse = |images: &&[PlaceId]| {
            (0..).zip(*images).all(|(place, &image)| images[image as usize] == place)
        };
        let mirror =
            space.symmetries.iter().map(|symmetry| &symmetry.places[..]).find(is_own_inverse);
        let mut hashes = TrackedVec::filled(memory, layout.places.len(), [0; 2])?;
        for (place, hashes) in hashes.iter_mut().enumerate() {
            let image = mirror.map_or(place as u64, |mirror| mirror[place].into());
            *hashes = [place as u64, image].map(|place| mix_bits(mix_bits(place)));
        }
        let mut is_required = TrackedVec::filled(memory, layout.places.len(), false)?;
        goals
            .iter()
            .flat_map(|goal| &goal.required)
            .for_each(|&place| is_required[place as usize] = true);
        Ok(Self {
            layout,
            metric: if space.metric == Metric::Multi { Metric::Unit } else { space.metric },
            goals,
            heuristic: Heuristic::new(*layout, goals, memory, budget)?,
            hashes,
            is_required,
            min_required: goals.iter().map(|goal| goal.required.len()).min().unwrap_or(0),
            memory,
            budget,
        })
    }

    /// The cost of one goal test, in units of work.
    pub fn goal_test_work(&self) -> u64 {
        ((4 + self.goals.len()) * self.layout.start.len()) as u64
    }

    /// Sorts the state.
    pub fn is_goal(&self, state: &mut [PlaceId]) -> bool {
        state.sort_unstable();
        self.goals.iter().any(|goal| goal.is_met(state))
    }

    /// The steps of the puzzle's own blocks.
    pub fn route(&self, path: &[Move]) -> Route {
        let layout = self.layout;
        let (mut game, mut state, mut route) =
            (Game::new(layout.puzzle), layout.start.clone(), Route::default());
        for &Move { slot, to } in path {
            let (from, class) =
                (std::mem::replace(&mut state[slot as usize], to), layout.group_of(to).class);
            let block =
                game.block_at(class, layout.corner(from)).expect("the game follows the path");
            for step in steps_of_move(layout, self.metric, &game, block, layout.corner(to)) {
                game.play(step).expect("the engine's moves are legal");
                route.steps.push(step);
            }
        }
        route
    }
}
