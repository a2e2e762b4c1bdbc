//! Tells when a move that cannot be undone has put the target out of reach. A listing has no solver
//! to ask, so this is a plain search of the model.

use std::collections::BTreeSet;

use slide_model::Game;

/// The search gives up after this many positions times blocks, so that the page keeps responding.
const MAX_WORK: usize = 100_000;

/// Whether no position that can be reached is solved. It is false if there are too many to try.
pub fn is_dead_end(game: &Game) -> bool {
    let (puzzle, mut game) = (game.puzzle(), game.clone());
    if puzzle.is_reversible() || puzzle.target().is_none() {
        return false;
    }
    let (mut seen, mut frontier) = (BTreeSet::new(), vec![game.position().clone()]);
    while let Some(position) = frontier.pop() {
        game.set_position(&position);
        if game.is_solved() {
            return false;
        }
        for step in game.steps() {
            let Ok(transition) = game.play(step) else { continue };
            if seen.insert(puzzle.canonical(game.position())) {
                frontier.push(game.position().clone());
            }
            game.undo(&transition);
            if seen.len() * position.len() > MAX_WORK {
                return false;
            }
        }
    }
    true
}
