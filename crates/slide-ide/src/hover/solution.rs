//! The board after a move of a solution, and the fewest moves that are left.

use slide_check::{Count, Entry, describe};
use slide_model::Route;
use slide_solver::Question;
use slide_syntax::counted;

use super::content::Hover;
use crate::markdown::picture;
use crate::query::{Query, SearchResults};

pub fn hover(entry: &Entry, offset: u32, results: &dyn SearchResults) -> Option<Hover> {
    let puzzle = entry.puzzle.as_ref()?;
    let solution = entry.solutions.iter().find(|solution| solution.braces.touches(offset))?;
    let &(span, steps) = solution.moves.iter().find(|(span, _)| span.touches(offset))?;
    let (metric, played) =
        (solution.metric, Route::of(puzzle, solution.route.steps[..steps].to_vec()));
    let game = played.play(puzzle).ok()?;

    let moves = counted(played.length(metric), metric.noun());
    let board = format!("**After {moves}**\n\n{}", picture(&slide_write::board_cells(&game)));
    if game.is_solved() {
        return Some(Hover::without_search(span, format!("{board}\n\nThe puzzle is solved.")));
    }
    let remaining = puzzle.starting_from(game.position().clone());
    let query = Query::new(&entry.name, remaining, vec![Question::Moves(metric)]);
    let (is_pending, findings) = (results.is_pending(&query), results.findings(query.puzzle_id));
    let moves_left = match Count::of(&findings, metric) {
        None => describe::target_is_lost(puzzle).to_owned(),
        _ if is_pending => "Still searching for the fewest moves left…".to_owned(),
        Some(count) if count.is_unknown() => "The fewest moves left are not known.".to_owned(),
        Some(count) => {
            format!("Fewest left from here: **{}**", describe::counts(&[(metric, count)]))
        }
    };
    let markdown = format!("{board}\n\n{moves_left}");
    Some(Hover { span, markdown, queries: vec![query], is_pending })
}
