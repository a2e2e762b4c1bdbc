//! A puzzle and a route as plain data, for a game to load. `level.schema.json` describes it.

use serde::Serialize;
use serde_json::{Value, json};
use slide_model::{Cell, Goal, Metric, Placement, Puzzle, Requirement, Route, Terrain};

pub const SCHEMA: &str = include_str!("level.schema.json");

fn cells(cells: impl IntoIterator<Item = Cell>) -> Value {
    cells.into_iter().map(|cell| json!([cell.row, cell.column])).collect()
}

/// The board, the blocks and the targets, or why they are too many to list.
pub fn level(puzzle: &Puzzle) -> Result<Value, &'static str> {
    let (board, size) = (puzzle.board(), puzzle.board().size());
    let goals = || puzzle.target().into_iter().flat_map(|target| target.pinned_goals(board));
    let area = |requirement: &Requirement| puzzle.classes()[requirement.class].shape.cells().len();
    let mut cell_counts =
        goals().map(|goal| goal.requirements.iter().map(area).sum::<usize>() + goal.empty.len());
    cell_counts
        .try_fold(1_000_000, usize::checked_sub)
        .ok_or("its targets, at all their offsets, cover more than a million cells")?;
    let [walls, gates] = [Terrain::Wall, Terrain::Gate]
        .map(|terrain| cells(size.cells().filter(|&cell| board.terrain(cell) == terrain)));
    let blocks = puzzle.blocks().iter().zip(puzzle.start()).map(|(block, &corner)| {
        let class = &puzzle.classes()[block.class];
        json!({
            "id": block.unique_name(),
            "name": block.name,
            "class": block.class,
            "cells": cells(class.shape.cells_at(corner)),
            "axes": class.axes.name(),
            "passes_gates": class.passes_gates,
        })
    });
    let requirement = |&Requirement { class, placement }: &Requirement| match placement {
        Placement::Corner(at) => {
            json!({ "class": class, "cells": cells(puzzle.classes()[class].shape.cells_at(at)) })
        }
        Placement::Edge(edge) => json!({ "class": class, "edge": edge.edge_name() }),
    };
    let goal = |goal: Goal| json!({ "blocks": Value::from_iter(goal.requirements.iter().map(requirement)), "empty": cells(goal.empty) });
    Ok(json!({
        "rows": size.rows,
        "columns": size.columns,
        "walls": walls,
        "gates": gates,
        "blocks": Value::from_iter(blocks),
        "targets": Value::from_iter(goals().map(goal)),
    }))
}

/// A straight slide of one block. There may be millions, which would not fit as a `Value` each.
#[derive(Serialize)]
pub struct Slide {
    block: String,
    direction: &'static str,
    distance: usize,
    /// The number of the move that it is part of.
    r#move: usize,
}

pub fn slides(puzzle: &Puzzle, route: &Route, metric: Metric) -> Vec<Slide> {
    let runs = (1..).zip(route.moves(metric)).flat_map(|(number, steps)| {
        steps.chunk_by(|a, b| a == b).map(move |run| Slide {
            block: puzzle.blocks()[run[0].block].unique_name(),
            direction: run[0].direction.name(),
            distance: run.len(),
            r#move: number,
        })
    });
    runs.collect()
}
