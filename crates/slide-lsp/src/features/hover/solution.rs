//! The board after a move of a solution, and how far there is still to go.

use std::sync::Arc;

use slide_check::describe::{self, counted};
use slide_check::{Count, Entry, write};
use slide_model::Route;
use slide_solver::Question;
use slide_syntax::Span;

use crate::features::markdown::picture;
use crate::searches::Searches;

pub fn after_move(entry: &Entry, offset: u32, searches: &Arc<Searches>) -> Option<(Span, String)> {
    let puzzle = entry.puzzle.as_ref()?;
    let solution = entry.solutions.iter().find(|solution| solution.braces.touches(offset))?;
    let &(span, steps) = solution.moves.iter().find(|(span, _)| span.touches(offset))?;
    let (metric, so_far) = (solution.metric, Route::new(solution.route.steps[..steps].to_vec()));
    let game = so_far.play(puzzle).ok()?;

    let left = if game.is_solved() {
        "The puzzle is solved.".to_owned()
    } else {
        let onward = puzzle.starting_from(game.position().clone());
        let order = searches.order(&entry.name, &onward, vec![Question::Moves(metric)]);
        searches.glance(&order, None);
        let (searching, findings) = (searches.is_open(&order), order.study.findings());
        match (findings.unsolvable(), Count::from(findings.bounds(metric))) {
            (Some(_), _) => "The target cannot be reached.".to_owned(),
            _ if searching => "Still searching for the fewest moves left…".to_owned(),
            (None, count) => {
                format!("Fewest left from here: **{}**", describe::counts(&[(metric, count)]))
            }
        }
    };
    let done = counted(so_far.length(metric), &format!("{metric} move"));
    Some((span, format!("**After {done}**\n\n{}\n\n{left}", picture(&write::board_cells(&game)))))
}
