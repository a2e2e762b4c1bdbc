//! Fences and exits as text.

use slide_model::{Exit, Fences, Size};

const FENCES_PER_LINE: usize = 3;

/// Fences that continue each other are written as one range.
pub fn fence_statements(fences: &Fences) -> Vec<String> {
    let upright = runs(fences.right_of.iter().map(|cell| (cell.column, cell.row)));
    let level = runs(fences.below.iter().map(|cell| (cell.row, cell.column)));
    let upright = upright.iter().map(|(column, rows)| format!("right of {rows}, {}", column + 1));
    let level = level.iter().map(|(row, columns)| format!("below {}, {columns}", row + 1));
    let all = Vec::from_iter(upright.chain(level));
    all.chunks(FENCES_PER_LINE).map(|line| format!("fence {}", line.join(" and "))).collect()
}

/// What follows `at`, such as `top 1..2`.
pub fn exit_place(exit: Exit, board: Size) -> String {
    match exit == Exit::whole_edge(exit.edge, board) {
        true => exit.edge.edge_name().to_owned(),
        false => format!("{} {}", exit.edge.edge_name(), range(exit.first, exit.last)),
    }
}

/// Each pair is a line and a place along it. The result has a range for each unbroken run of places.
fn runs(places: impl Iterator<Item = (i16, i16)>) -> Vec<(i16, String)> {
    let mut places = Vec::from_iter(places);
    places.sort_unstable();
    let runs = places.chunk_by(|a, b| *b == (a.0, a.1 + 1));
    runs.map(|run| (run[0].0, range(run[0].1, run[run.len() - 1].1))).collect()
}

fn range(first: i16, last: i16) -> String {
    if first == last { format!("{}", first + 1) } else { format!("{}..{}", first + 1, last + 1) }
}
