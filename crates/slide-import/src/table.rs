//! Removes the borders from boards that are drawn as tables, in Markdown or with `+---+`.

use crate::lines::{Line, number};

/// Turns each row into a spreadsheet's. A text in which some bar is no border stays as it is.
pub fn remove_borders(lines: &mut Vec<Line>) {
    let barred = || lines.iter().filter(|line| line.text.contains('|') && !is_rule(line));
    if barred().count() < 2 || barred().any(|line| cells(line).is_none()) {
        return;
    }
    lines.retain(|line| !is_rule(line));
    for line in lines {
        if let Some(cells) = cells(line) {
            line.text = cells.join("\t");
        }
    }
}

/// Whether the line runs between rows, like `|---|:-:|` or `+---+---+`.
fn is_rule(line: &Line) -> bool {
    ["--", "==", ":-"].iter().any(|stroke| line.text.contains(stroke))
        && line.text.chars().all(|character| "-=+|: ".contains(character))
}

fn cells(line: &Line) -> Option<Vec<&str>> {
    let inner = line.text.trim().strip_prefix('|')?.strip_suffix('|')?;
    let cells = Vec::from_iter(inner.split('|').map(str::trim));
    let is_cell = |cell: &&str| cell.chars().count() <= 1 || number(cell).is_some();
    (cells.len() > 1 && cells.iter().all(is_cell)).then_some(cells)
}
