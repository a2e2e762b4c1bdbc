//! Boards as text.

use slide_model::{Cell, Game, Grid, Terrain};
use unicode_width::UnicodeWidthStr;

const GUTTER: &str = "    ";

/// A small picture under a caption.
pub struct Diagram {
    pub caption: String,
    pub lines: Vec<String>,
}

impl Diagram {
    pub fn untitled(lines: Vec<String>) -> Self {
        Self { caption: String::new(), lines }
    }

    /// Two equally tall pictures, with a sign between them halfway down.
    pub fn joined(caption: String, left: &Self, sign: &str, right: &Self) -> Self {
        let width = left.lines.iter().map(|line| line.width()).max().unwrap_or(0);
        let line = |(row, (near, far)): (usize, (&String, &String))| {
            let between = if row == (left.lines.len() - 1) / 2 { sign } else { "" };
            format!("{}  {}  {far}", padded(near, width), padded(between, sign.width()))
        };
        Self { caption, lines: left.lines.iter().zip(&right.lines).enumerate().map(line).collect() }
    }
}

/// The position, with a name in each cell of each block.
pub fn diagram(game: &Game, caption: String) -> Diagram {
    let puzzle = game.puzzle();
    let symbol = |cell: Cell| match (game.occupant(cell), puzzle.board().terrain(cell)) {
        (Some(block), _) => puzzle.blocks()[block].name.as_str(),
        (None, Terrain::Floor) => ".",
        (None, Terrain::Wall) => "#",
        (None, Terrain::Gate) => "-",
    };
    let width = puzzle.blocks().iter().map(|block| block.name.width()).max().unwrap_or(1);
    let line = |row: &[&str]| {
        row.iter().map(|cell| padded(cell, width)).collect::<Vec<String>>().join(" ")
    };
    Diagram {
        caption,
        lines: Grid::from_fn(puzzle.board().size(), symbol).rows().map(line).collect(),
    }
}

/// As many diagrams across as fit this many columns. They must be equally tall.
pub fn side_by_side(diagrams: &[Diagram], columns: usize) -> String {
    let lines = diagrams.iter().flat_map(|diagram| diagram.lines.iter().chain([&diagram.caption]));
    let width = lines.map(|line| line.width()).max().unwrap_or(0);
    let across = ((columns + GUTTER.len()) / (width + GUTTER.len())).max(1);
    let band = |band: &[Diagram]| {
        let line = |row: usize| {
            let part = |diagram: &Diagram| {
                padded(
                    row.checked_sub(1).map_or(&diagram.caption, |row| &diagram.lines[row]),
                    width,
                )
            };
            band.iter().map(part).collect::<Vec<String>>().join(GUTTER).trim_end().to_owned() + "\n"
        };
        (0..=band[0].lines.len()).map(line).collect::<String>()
    };
    diagrams.chunks(across).map(band).collect::<Vec<String>>().join("\n")
}

fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}
