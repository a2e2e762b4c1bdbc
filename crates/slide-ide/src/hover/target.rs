//! The target, drawn on the board.

use slide_check::Entry;
use slide_model::{ExampleBlock, Goal, Grid, Placement, Puzzle, Terrain};
use slide_syntax::listed;

use slide_syntax::tree::Statement;

use crate::markdown::{escaped, picture};
use crate::references::inherits;
use crate::snapshot::Snapshot;

const MAX_GOALS: usize = 6;

/// A default target is drawn on the board of the first valid puzzle that inherits it.
pub fn default_markdown(snapshot: &Snapshot, target: &Statement) -> Option<String> {
    let document = &snapshot.document;
    let heirs =
        snapshot.puzzles().filter(|&puzzle| inherits(document, puzzle, target) == Some(true));
    heirs.map(|puzzle| document.entry(puzzle)).find_map(|entry| {
        Some(format!("{}\n\nThis is the board of **{}**.", markdown(&entry)?, escaped(&entry.name)))
    })
}

pub fn markdown(entry: &Entry) -> Option<String> {
    let puzzle = entry.puzzle.as_ref()?;
    let goals = &puzzle.target()?.goals;
    let mut drawn: Vec<String> =
        goals.iter().take(MAX_GOALS).map(|goal| draw(puzzle, goal)).collect();
    drawn.extend(
        (goals.len() > MAX_GOALS).then(|| format!("one of {} more", goals.len() - MAX_GOALS)),
    );
    Some(format!(
        "**Solved when** {}\n\n`.` is anything, and `_` must be empty.",
        drawn.join("\n\n**or** ")
    ))
}

fn draw(puzzle: &Puzzle, goal: &Goal) -> String {
    let board = puzzle.board();
    let mut cells = match goal.floating {
        Some(size) => Grid::filled(size, "."),
        None => Grid::from_fn(board.size(), |cell| match board.terrain(cell) {
            Terrain::Floor => ".",
            Terrain::Wall => "#",
            Terrain::Gate => "-",
        }),
    };
    goal.walls.iter().for_each(|&cell| cells[cell] = "#");
    goal.empty.iter().for_each(|&cell| cells[cell] = "_");

    let members = puzzle.members();
    let mut conditions = Vec::new();
    let mut has_interchangeable_blocks = false;
    for ExampleBlock { block, placement, corner } in goal.example(puzzle) {
        let (name, shape) = (puzzle.blocks()[block].name.as_str(), &puzzle.class_of(block).shape);
        has_interchangeable_blocks |= members[puzzle.blocks()[block].class].len() > 1;
        corner.into_iter().flat_map(|at| shape.cells_at(at)).for_each(|cell| cells[cell] = name);
        conditions.extend(match placement {
            Placement::Corner(_) => None,
            Placement::Edge(edge) => {
                Some(format!("`{name}` touches the {} edge", edge.edge_name()))
            }
            Placement::Out => Some(format!("`{name}` has left the board")),
        });
    }
    let intro = match (goal.floating, conditions.is_empty()) {
        (Some(_), _) => "this pattern stands anywhere on the board".to_owned(),
        (None, true) => "the board matches".to_owned(),
        (None, false) => format!("{}, for example", listed(conditions, "and")),
    };
    let remark = if has_interchangeable_blocks { " (interchangeable blocks may swap)" } else { "" };
    format!(
        "{intro}{remark}:\n\n{}",
        picture(&cells.rows().map(<[&str]>::to_vec).collect::<Vec<_>>())
    )
}
