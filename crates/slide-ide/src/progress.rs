//! The status line that an editor shows while searches run.

use slide_check::describe;
use slide_solver::Progress;
use slide_syntax::counted;

/// Describes one running search, and says how many puzzles are queued behind it.
pub fn status_line(name: &str, progress: &Progress, queued_puzzles: usize) -> String {
    let running =
        describe::progress(name, progress.depth(), progress.states(), progress.route_length());
    match queued_puzzles {
        0 => running,
        queued => format!("{running}; {} waiting", counted(queued, "puzzle")),
    }
}
