//! The model in WebAssembly, for the player. Internal to `slidec`: nothing here is a stable interface.
//!
//! The script `build` makes `slide-render/src/player/model.js` from this. Steps cross as their
//! [numbers](Step::number), and `game.js` beside that file is the only caller.

mod dead_end;

use std::sync::Arc;

use slide_model::{Effect, History, Metric, Motion, Shift, Step, state_hash};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub struct Model {
    history: History,
    metric: Metric,
}

#[wasm_bindgen]
impl Model {
    /// The bytes are those that `slide_render::player::model` encodes.
    pub fn load(puzzle: &[u8], metric: &str) -> Option<Self> {
        let history = History::new(Arc::new(postcard::from_bytes(puzzle).ok()?));
        Some(Self { history, metric: Metric::from_name(metric)? })
    }

    pub fn restarted(&self) -> Self {
        Self { history: self.history.restarted(), metric: self.metric }
    }

    pub fn names(&self) -> Vec<String> {
        self.history.game().puzzle().blocks().iter().map(|block| block.unique_name()).collect()
    }

    /// Whether one step may take the block, or those of a tilt, further than one cell.
    pub fn glides(&self, block: usize) -> bool {
        let puzzle = self.history.game().puzzle();
        puzzle.board().tilts() || puzzle.class_of(block).motion != Motion::Stepwise
    }

    pub fn only_choice(&self) -> Option<usize> {
        self.history.game().puzzle().only_choice()
    }

    pub fn tilts(&self) -> bool {
        self.history.game().puzzle().board().tilts()
    }

    /// How many of the steps that have been played pushed another block.
    pub fn pushes(&self) -> u32 {
        self.history.route().length(Metric::Pushes)
    }

    /// Its row and its column, or nothing if the block is not on the board.
    pub fn corner(&self, block: usize) -> Vec<i16> {
        let corner = self.history.game().position()[block];
        if corner.is_on_board() { vec![corner.row, corner.column] } else { Vec::new() }
    }

    pub fn allows(&self, step: usize) -> bool {
        self.history.game().apply(Step::from_number(step)).is_ok()
    }

    pub fn refusal(&self, step: usize) -> String {
        self.history.game().refusal_sentence(Step::from_number(step)).unwrap_or_default()
    }

    pub fn why_stuck(&self, block: usize) -> String {
        self.history.game().why_stuck(block)
    }

    pub fn signs(&self) -> Vec<String> {
        let (puzzle, position) = (self.history.game().puzzle(), self.history.game().position());
        puzzle
            .conditions()
            .into_iter()
            .map(|it| puzzle.sign(it, position).unwrap_or_default())
            .collect()
    }

    pub fn steps_for(&self, step: usize) -> Vec<usize> {
        let steps = self.history.game().steps_for(Step::from_number(step), self.metric);
        steps.into_iter().map(Step::number).collect()
    }

    pub fn joins(&self, previous: usize, next: usize) -> bool {
        self.metric.joins(Step::from_number(previous), Step::from_number(next))
    }

    /// Whether a legal step would belong to the same move as this one.
    pub fn can_continue(&self, last: usize) -> bool {
        self.history.game().legal_steps().any(|step| self.joins(last, step.number()))
    }

    /// Returns the numbers of each shift. There are none if the step is illegal.
    pub fn play(&mut self, step: usize) -> Vec<i16> {
        let transition = self.history.play(Step::from_number(step));
        transition.iter().flat_map(|it| it.shifts()).flat_map(numbers).collect()
    }

    /// Returns the numbers of each shift that it takes back.
    pub fn undo(&mut self) -> Vec<i16> {
        self.history.undo().iter().flat_map(|it| it.shifts()).flat_map(numbers).collect()
    }

    pub fn has_position_of(&self, other: &Self) -> bool {
        self.history.game().position() == other.history.game().position()
    }

    pub fn state_hash(&self) -> u32 {
        state_hash(self.history.game().puzzle(), self.history.game().position())
    }

    /// The hash of the state after each move.
    pub fn next_hashes(&self) -> Vec<u32> {
        let game = self.history.game();
        game.moves(self.metric).map(|(_, position)| state_hash(game.puzzle(), &position)).collect()
    }

    /// The steps of one move in this metric to the state that has this hash. There are none if no move leads there.
    pub fn move_to(&self, hash: u32, metric: &str) -> Vec<usize> {
        let game = self.history.game();
        let mut moves = Metric::from_name(metric).into_iter().flat_map(|it| game.moves(it));
        let found = moves.find(|(_, position)| state_hash(game.puzzle(), position) == hash);
        found.into_iter().flat_map(|(steps, _)| steps).map(Step::number).collect()
    }

    pub fn is_solved(&self) -> bool {
        self.history.game().is_solved()
    }

    pub fn is_reversible(&self) -> bool {
        self.history.game().puzzle().is_reversible()
    }

    pub fn is_dead_end(&self) -> bool {
        dead_end::is_dead_end(self.history.game())
    }
}

/// The block, the row and the column where it sets off and where it is last seen, whether it appears,
/// whether it leaves, whether it wraps, and its phase.
fn numbers(shift: &Shift) -> [i16; 9] {
    let (from, to, appears) = (shift.from, shift.last_seen(), shift.effect == Effect::Appears);
    [
        shift.block as i16,
        from.row,
        from.column,
        to.row,
        to.column,
        appears.into(),
        shift.leaves().into(),
        shift.wraps().into(),
        shift.phase as i16,
    ]
}
