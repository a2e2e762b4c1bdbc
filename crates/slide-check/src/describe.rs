//! Puzzles and figures in words, the same in every view.

use std::fmt::Display;

use slide_model::{Axes, Cell, Game, Label, Metric, Puzzle, Terrain};
use slide_solver::Limit;
use slide_syntax::{grid_lines, shortened};

use crate::Count;

/// "1 cell", "25,955 cells".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A whole number for people: in groups of three digits, or rounded if it would fill the line.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    if digits.len() > 30 {
        return format!("{}.{}… × 10^{}", &digits[..1], &digits[1..4], digits.len() - 1);
    }
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// "116 unit, 90 straight, 81 finger moves".
pub fn counts(counts: &[(Metric, Count)]) -> String {
    let each: Vec<String> =
        counts.iter().map(|(metric, count)| format!("{count} {metric}")).collect();
    let noun = if matches!(counts.last(), Some((_, Count::Optimal(1)))) { "move" } else { "moves" };
    format!("{} {noun}", each.join(", "))
}

/// As authors count: from 1.
pub fn cell(cell: Cell) -> String {
    format!("row {}, column {}", cell.row + 1, cell.column + 1)
}

/// Completes "before …".
pub fn limit(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "the time limit ran out",
        Limit::Memory => "the memory limit ran out",
        Limit::Cancelled => "the search was interrupted",
    }
}

/// "1 labeled 2×2, 4 alike 2×1, …": what the counts take to be interchangeable.
pub fn classes(puzzle: &Puzzle) -> String {
    let mut kinds: Vec<(usize, String)> = Vec::new();
    let mut members = puzzle.members();
    let is_labeled = |blocks: &[usize]| {
        blocks.len() == 1 && puzzle.blocks()[blocks[0]].label != Label::Unlabeled
    };
    members.sort_by_key(|blocks| {
        (!is_labeled(blocks), std::cmp::Reverse(puzzle.class_of(blocks[0]).shape.cells().len()))
    });
    for blocks in members {
        let class = puzzle.class_of(blocks[0]);
        let labeled = is_labeled(&blocks);
        let label = if labeled {
            "labeled"
        } else if blocks.len() > 1 {
            "alike"
        } else {
            "unlabeled"
        };
        let axes = if class.axes == Axes::Free {
            String::new()
        } else {
            format!(" {}", class.axes.name())
        };
        let gate = if class.passes_gates { " (passes gates)" } else { "" };
        let kind = format!("{label}{axes} {}{gate}", class.shape);
        // Blocks that are each one of a kind can be counted together without misleading.
        match kinds.iter_mut().find(|(_, earlier)| blocks.len() == 1 && *earlier == kind) {
            Some((count, _)) => *count += 1,
            None => kinds.push((blocks.len(), kind)),
        }
    }
    match kinds.len() {
        0 => "no blocks".to_owned(),
        _ => kinds
            .iter()
            .map(|(count, kind)| format!("{count} {kind}"))
            .collect::<Vec<String>>()
            .join(", "),
    }
}

/// The first thing that keeps this from being a tile puzzle.
pub fn why_not_tiles(puzzle: &Puzzle) -> String {
    for block in puzzle.blocks() {
        let (class, name) = (&puzzle.classes()[block.class], shortened(&block.name));
        if !class.shape.is_single() {
            return format!("`{name}` is {}", class.shape);
        } else if class.axes != Axes::Free {
            return format!("`{name}` is {}", class.axes.name());
        }
    }
    match puzzle.board().has(Terrain::Gate) {
        true => "this board has a gate".to_owned(),
        false => format!("this board has {}", counted(puzzle.gap_count(), "empty cell")),
    }
}

/// The position as the rows of a grid, unless that would swamp a message.
pub(crate) fn small_board(game: &Game) -> Option<String> {
    let size = game.puzzle().board().size();
    let lines = (size.rows <= 12).then(|| grid_lines(&crate::write::board_cells(game)))?;
    lines.iter().all(|line| line.chars().count() <= 72).then(|| lines.join("\n"))
}
