//! The goal test, for asking after every step of a long route.

use crate::game::Game;
use crate::geometry::Cell;
use crate::puzzle::Puzzle;
use crate::target::{Goal, Placement};

/// Remembers a requirement of each goal that was not met, as a SAT solver watches a literal. It most
/// often still is not, so a test takes the same time however many blocks the goal places.
pub(crate) struct GoalWatch<'a> {
    /// Each goal at each of its offsets, with the index of the watched requirement.
    watched: Vec<(&'a Goal, Cell, usize)>,
}

impl<'a> GoalWatch<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let at_each_offset =
            |goal: &'a Goal| goal.offsets(puzzle.board()).map(move |offset| (goal, offset, 0));
        Self { watched: puzzle.goals().flat_map(at_each_offset).collect() }
    }

    pub fn is_solved(&mut self, game: &Game) -> bool {
        self.watched.iter_mut().any(|(goal, offset, watched)| {
            let is_unmet = |&index: &usize| match goal.requirements[index].placement {
                Placement::Corner(corner) => {
                    game.block_at(goal.requirements[index].class, corner + *offset).is_none()
                }
                Placement::Edge(_) | Placement::Out => false,
            };
            let unmet = (*watched..goal.requirements.len()).chain(0..*watched).find(is_unmet);
            *watched = unmet.unwrap_or(*watched);
            unmet.is_none() && game.meets(&goal.pinned_at(*offset))
        })
    }
}
