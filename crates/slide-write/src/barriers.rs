//! Fences, exits and other cells of the board as text.

use slide_model::{CellSet, Exit, Fences, Size};

const ITEMS_PER_LINE: usize = 3;

/// Fences that continue each other are written as one range.
pub fn fence_statements(fences: &Fences) -> Vec<String> {
    let upright = runs(fences.right_of.iter().map(|cell| (cell.column, cell.row)));
    let level = runs(fences.below.iter().map(|cell| (cell.row, cell.column)));
    let upright = upright.iter().map(|(column, rows)| format!("right of {rows}, {}", column + 1));
    let level = level.iter().map(|(row, columns)| format!("below {}, {columns}", row + 1));
    statements("fence", upright.chain(level))
}

/// The statements that begin with this header, such as `stop at`, and give these cells.
pub fn cell_statements(header: &str, cells: &CellSet) -> Vec<String> {
    let rows = runs(cells.iter().map(|cell| (cell.row, cell.column)));
    statements(header, rows.iter().map(|(row, columns)| format!("{}, {columns}", row + 1)))
}

fn statements(header: &str, items: impl Iterator<Item = String>) -> Vec<String> {
    let items = Vec::from_iter(items);
    items.chunks(ITEMS_PER_LINE).map(|line| format!("{header} {}", line.join(" and "))).collect()
}

/// What follows `at`, such as `top 1..2`.
pub fn exit_place(exit: Exit, board: Size) -> String {
    let (edge, range) = (exit.edge.edge_name(), range(exit.first, exit.last));
    match exit.line {
        None if (0, Exit::whole_edge(exit.edge, board).last) == (exit.first, exit.last) => {
            edge.to_owned()
        }
        None => format!("{edge} {range}"),
        Some(line) => {
            let unit = if exit.edge.is_horizontal() { "column" } else { "row" };
            format!("{edge} {range} of {unit} {}", line + 1)
        }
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
