//! Positions as the cells of a grid.

use slide_model::{Cell, Game, Grid, Puzzle, Terrain};
use slide_syntax::grid_lines;

/// The cells of a `board` that shows this position.
pub fn board_cells<'a>(game: &Game<'a>) -> Vec<Vec<&'a str>> {
    let puzzle = game.puzzle();
    cells_with_names(puzzle, |cell| Some(puzzle.blocks()[game.occupant(cell)?].name.as_str()))
}

/// The terrain's symbols, except on the cells for which `name` gives a block's name.
pub fn cells_with_names<'a>(
    puzzle: &Puzzle,
    mut name: impl FnMut(Cell) -> Option<&'a str>,
) -> Vec<Vec<&'a str>> {
    let symbol = |cell| {
        name(cell).unwrap_or(match puzzle.board().terrain(cell) {
            Terrain::Floor => ".",
            Terrain::Wall => "#",
            Terrain::Gate => "-",
        })
    };
    Grid::from_fn(puzzle.board().size(), symbol).rows().map(<[&str]>::to_vec).collect()
}

/// A statement with these rows between its braces.
pub(crate) fn grid(header: &str, rows: &[Vec<&str>]) -> String {
    let is_long = |row: &Vec<&str>| slide_syntax::Symbol::is_long(row[0]);
    let lines = match rows[0].len() {
        // Only a comma keeps a column of long names from being read as compact.
        1 if rows.iter().any(is_long) => rows.iter().map(|row| format!("{},", row[0])).collect(),
        _ => grid_lines(rows),
    };
    format!("{header} {{\n  {}\n}}", lines.join("\n  "))
}

/// `A A . / B . .`
pub fn one_line(rows: &[Vec<&str>]) -> String {
    rows.iter().map(|row| row.join(" ")).collect::<Vec<String>>().join(" / ")
}

/// `A` to `Z`, `a` to `z`, and then `A2` and so on.
pub fn letter_name(index: usize) -> String {
    let letter = ('A'..='Z').chain('a'..='z').nth(index % 52).unwrap_or_default();
    if index < 52 { letter.into() } else { format!("{letter}{}", index / 52 + 1) }
}

/// How a board with these cells writes an empty one.
pub fn gap_symbol<'a>(mut cells: impl Iterator<Item = &'a str> + Clone) -> &'static str {
    let has_plain_gap = cells.clone().any(|cell| cell == "." || cell == "_");
    if !has_plain_gap && cells.any(|cell| cell == "0") { "0" } else { "." }
}
