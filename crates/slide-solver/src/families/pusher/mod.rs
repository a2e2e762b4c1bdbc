//! One pusher among passive boxes, as in Sokoban. A move of the search is a walk and then a push.
//!
//! | file | job |
//! |---|---|
//! | `floor` | the cells, the pushes that a box needs from each to each goal, and so the dead cells |
//! | `position` | where the pusher can walk, and boxes that can never move again |
//! | `corral` | areas that are shut off by boxes, which settle what must be pushed next |
//! | `assignment` | the heuristic: the cheapest way to give each box a goal of its own |

mod assignment;
mod corral;
mod floor;
mod position;

use slide_model::{BlockId, Cell, Direction, Puzzle, Route, Step};

use self::assignment::Assignment;
use self::corral::Corrals;
use self::floor::{Floor, MAX_CELLS, Square};
use self::position::{Position, Push};
use super::astar::{Domain, Outcome, SearchSetup, State};
use crate::bits::set_bits;
use crate::proofs::LonePusher;

/// The pusher's square takes this many bits at the start of a state. A bit for each live square follows.
const PUSHER_BITS: usize = 13;

/// The matching takes time in the cube of their number.
const MAX_BOXES: usize = 256;

pub struct Warehouse<'a> {
    puzzle: LonePusher<&'a Puzzle>,
    pusher: BlockId,
    goals: Vec<Cell>,
}

impl<'a> Warehouse<'a> {
    /// `None` unless the target is just a place for every box.
    pub fn of(puzzle: &'a Puzzle) -> Option<Self> {
        let (proof, pusher) = (LonePusher::new(puzzle)?, puzzle.only_choice()?);
        let [goal] = &puzzle.target()?.goals[..] else { return None };
        let boxes = goal.corners().filter(|&(class, _)| class != puzzle.blocks()[pusher].class);
        let mut goals = Vec::from_iter(
            boxes.map(|(_, corner)| corner).filter(|&it| !puzzle.board().is_wall(it)),
        );
        goals.sort_unstable();
        goals.dedup();
        let suits = goal.floating.is_none()
            && goal.empty.is_empty()
            && [goal.requirements.len(), puzzle.blocks().len() - 1] == [goals.len(); 2]
            && goals.len() <= MAX_BOXES
            && puzzle.board().open_cells().count() <= MAX_CELLS;
        suits.then_some(Self { puzzle: proof, pusher, goals })
    }

    /// It counts pushes, and also the steps between them if `counts_walks`.
    pub fn search(&self, counts_walks: bool, run: SearchSetup) -> Outcome<Route> {
        let (floor, start) = (
            &Floor::new(self.puzzle.board(), &self.goals, run.memory, run.budget)?,
            self.puzzle.start(),
        );
        let mut position = Position::new(floor);
        let boxes = (0..start.len()).filter(|&block| block != self.pusher);
        position
            .set(floor.square(start[self.pusher]), boxes.map(|block| floor.square(start[block])));
        if position
            .boxes
            .iter()
            .any(|&square| floor.is_dead(square) || position.clone().is_deadlocked(square))
        {
            return Ok(None);
        }
        let mut state = vec![0; (PUSHER_BITS + floor.live_count()).div_ceil(64)];
        position.boxes.iter().for_each(|&square| toggle(&mut state, square));
        state[0] |= u64::from(position.pusher);

        let mut domain = Pushing {
            floor,
            counts_walks,
            position: position.clone(),
            corrals: Corrals::new(floor),
            assignment: Assignment::new(floor),
            for_child: Assignment::new(floor),
            has_parent: false,
            parent: state.clone(),
            child: state.clone(),
            pushes: Vec::new(),
        };
        Ok(run.path(&mut domain, &state)?.map(|path| self.route(position, &path)))
    }

    fn route(&self, mut position: Position, path: &[State]) -> Route {
        let (floor, mut directions) = (position.floor, Vec::new());
        for pair in path.windows(2) {
            let (from, to) = moved_box(&pair[0], &pair[1]);
            let direction =
                Direction::between(floor.cell(from), floor.cell(to)).expect("a push goes one cell");
            position.find_walks();
            directions.extend(position.walk_to(floor.next(from, direction.opposite())));
            directions.push(direction);
            position.set(from, boxes_of(&pair[1]));
        }
        let steps = directions.into_iter().map(|direction| Step { block: self.pusher, direction });
        Route::of(&self.puzzle, steps.collect())
    }
}

fn toggle(state: &mut [u64], square: Square) {
    let bit = PUSHER_BITS + usize::from(square);
    state[bit / 64] ^= 1 << (bit % 64);
}

fn pusher_of(state: &[u64]) -> Square {
    (state[0] % (1 << PUSHER_BITS)) as Square
}

fn squares_in(words: impl Iterator<Item = u64>) -> impl Iterator<Item = Square> {
    words.enumerate().flat_map(|(index, word)| {
        let boxes = if index == 0 { word >> PUSHER_BITS << PUSHER_BITS } else { word };
        set_bits(boxes).map(move |bit| (64 * index + bit - PUSHER_BITS) as Square)
    })
}

fn boxes_of(state: &[u64]) -> impl Iterator<Item = Square> {
    squares_in(state.iter().copied())
}

/// Where the box that differs was, and where it is.
fn moved_box(before: &[u64], after: &[u64]) -> (Square, Square) {
    let only_in = |these: &[u64], others: &[u64]| {
        squares_in(these.iter().zip(others).map(|(this, other)| this & !other))
            .next()
            .expect("a box has moved")
    };
    (only_in(before, after), only_in(after, before))
}

struct Pushing<'a> {
    floor: &'a Floor<'a>,
    counts_walks: bool,
    position: Position<'a>,
    corrals: Corrals,
    /// That of the parent, once a child has needed it.
    assignment: Assignment<'a>,
    has_parent: bool,
    for_child: Assignment<'a>,
    parent: State,
    child: State,
    pushes: Vec<Push>,
}

impl Domain for Pushing<'_> {
    fn expand(&mut self, state: &[u64], add: &mut dyn FnMut(&[u64], u32)) {
        let Self { floor, position, pushes, child, .. } = self;
        self.parent.copy_from_slice(state);
        self.has_parent = false;
        position.set(pusher_of(state), boxes_of(state));
        position.find_walks();
        position.list_pushes(pushes);
        // Dealing with a corral first never adds a push, but it may add steps.
        if let Some(corral) = self.corrals.most_urgent(position, pushes) {
            let is_lost = pushes.iter().all(|push| !corral.contains(push.square));
            pushes.retain(|push| corral.contains(push.square) || self.counts_walks && !is_lost);
        }
        for &push in pushes.iter() {
            let Push { square, direction } = push;
            child.copy_from_slice(state);
            toggle(child, square);
            toggle(child, floor.next(square, direction));
            let (pusher, walk) = match self.counts_walks {
                true => (square, position.walk_length(floor.next(square, direction.opposite()))),
                // Walking is free, so one square stands for all that the pusher can reach.
                false => (position.first_reachable_after(push), 0),
            };
            child[0] ^= u64::from(pusher ^ position.pusher);
            add(child, walk + 1);
        }
    }

    fn bound(&mut self, state: &[u64]) -> Option<u32> {
        if !std::mem::replace(&mut self.has_parent, true) {
            self.assignment.solve(pusher_of(&self.parent), &self.position.boxes)?;
        }
        if state == self.parent {
            return Some(self.assignment.cost());
        }
        let (from, to) = moved_box(&self.parent, state);
        self.for_child.solve_after_push(&self.assignment, from, to)
    }
}
