//! Changes to a puzzle's target.

use slide_model::{Cell, Direction, Puzzle};
use slide_syntax::tree::{Condition, Statement, StatementKind, TargetForm};
use slide_syntax::{Edit, Keyword, Span, normalized, with_line_feeds};

use super::draft::{Draft, FROM_DEFAULTS, Outcome, block_at};
use super::gesture::Spot;
use super::grids::{cells, rewriting};

const TARGETS: &[Keyword] = &[Keyword::Target, Keyword::Or];

fn inherited(draft: &Draft) -> impl Iterator<Item = &Statement> {
    let has_own = draft.own_of(&[Keyword::Target]).next().is_some();
    draft
        .0
        .defaults()
        .iter()
        .filter(move |it| !has_own && TARGETS.iter().any(|&keyword| it.is(keyword)))
}

/// Gives the puzzle a copy of the default target, which it can then change.
pub fn make_own(draft: &mut Draft) {
    let lines = Vec::from_iter(inherited(draft).map(|it| &draft.text()[it.span])).join("\n");
    let lines = with_line_feeds(&lines);
    let alternative = draft.own_of(&[Keyword::Or]).next().map(|it| it.span.start);
    match alternative {
        _ if lines.is_empty() => {}
        Some(alternative) => draft.edit(vec![Edit::insert(alternative, lines + "\n")]),
        None => draft.add(&lines),
    }
}

/// Whether a cell of a target's grid asks for anything of the blocks.
pub fn is_demand(cell: &str) -> bool {
    ![".", "?", "#", "-"].contains(&cell)
}

/// How this grid writes a cell that does not matter.
pub fn wildcard(rows: &[Vec<String>]) -> &'static str {
    if rows.iter().flatten().any(|cell| cell == "?") { "?" } else { "." }
}

pub fn replace(draft: &mut Draft, statement: Option<&str>) -> Outcome {
    let edits = draft.own_of(TARGETS).map(|it| draft.replacement(it, &[])).collect();
    draft.edit(edits);
    match statement {
        Some(statement) => draft.add(statement),
        None if inherited(draft).next().is_some() => return Err(FROM_DEFAULTS.to_owned()),
        None => {}
    }
    Ok(())
}

/// It changes the first of the alternatives.
pub fn place(draft: &mut Draft, puzzle: &Puzzle, from: Spot, to: Spot) -> Outcome {
    let (block, size, to) = (block_at(puzzle, from)?, puzzle.board().size(), to.cell());
    let (name, class) = (&puzzle.blocks()[block].name, puzzle.class_of(block));
    let (is_only_one, corner) =
        (puzzle.blocks()[block].ordinal.is_none(), puzzle.start()[block] + to - from.cell());
    let is_beyond = [to.row < 0, to.row >= size.rows, to.column < 0, to.column >= size.columns];
    let edge = Direction::ALL.into_iter().find(|&edge| is_beyond[edge as usize]);
    let condition = match edge {
        Some(_) if class.can_leave() => format!("{name} out"),
        Some(edge) => format!("{name} at {}", edge.edge_name()),
        None if class.shape.cells_at(corner).all(|cell| size.contains(cell)) => {
            format!("{name} at {}, {}", corner.row + 1, corner.column + 1)
        }
        None => return Err("The block would not be on the board there.".to_owned()),
    };
    make_own(draft);
    let Some(statement) = draft.own_of(&[Keyword::Target]).next() else {
        draft.add(&format!("target {condition}"));
        return Ok(());
    };
    let (text, is_its) = (draft.text(), |word: &str| normalized(word) == *name);
    let edit = match (&statement.kind, edge) {
        (StatementKind::Target(TargetForm::Conditions(all)), _) => {
            let is_same = |it: &Condition| {
                text[span_of(it)]
                    .split([' ', ','])
                    .filter(|it| !it.is_empty())
                    .eq(condition.split([' ', ',']).filter(|it| !it.is_empty()))
            };
            let kept =
                all.iter().filter(|it| !(is_same(it) || is_only_one && is_its(&text[it.name])));
            let new = (!all.iter().any(is_same)).then_some(condition.as_str());
            with_conditions(
                draft,
                statement,
                all,
                &Vec::from_iter(kept.map(|it| &text[span_of(it)]).chain(new)),
            )
        }
        (StatementKind::Target(TargetForm::Grid { anywhere: false, .. }), None) => {
            let mut rows = cells(draft, statement);
            let (blank, own) = (wildcard(&rows), || {
                class.shape.cells_at(corner).map(|it| (it.row as usize, it.column as usize))
            });
            let is_there = own().all(|(row, column)| is_its(&rows[row][column]));
            rows.iter_mut()
                .flatten()
                .filter(|cell| is_only_one && is_its(cell))
                .for_each(|cell| blank.clone_into(cell));
            own().for_each(|(row, column)| {
                (if is_there { blank } else { name }).clone_into(&mut rows[row][column]);
            });
            with_rows(draft, statement, &rows)
        }
        _ => return Err(
            "This kind of target cannot be changed so. Clear the target first, or change its text."
                .to_owned(),
        ),
    };
    apply(draft, vec![edit]);
    Ok(())
}

/// The target asks no more for the block of this name.
pub fn forget(draft: &mut Draft, name: &str) {
    let text = draft.text();
    let edit = |statement: &Statement| match &statement.kind {
        StatementKind::Target(TargetForm::Conditions(all)) => {
            let kept = Vec::from_iter(
                all.iter()
                    .filter(|it| normalized(&text[it.name]) != name)
                    .map(|it| &text[span_of(it)]),
            );
            (kept.len() < all.len()).then(|| with_conditions(draft, statement, all, &kept))
        }
        _ => blanking(draft, statement, |_, cell| normalized(cell) == name),
    };
    let edits = draft.own_of(TARGETS).filter_map(edit).collect();
    apply(draft, edits);
}

/// A drawn target may show the board's walls, and must not show these any more.
pub fn drop_walls(draft: &mut Draft, walls: &[Cell]) {
    let edit = |draft: &Draft, statement: &Statement| match statement.kind {
        StatementKind::Target(TargetForm::Grid { anywhere: false, .. }) => {
            blanking(draft, statement, |at, cell| cell == "#" && walls.contains(&at))
        }
        _ => None,
    };
    if inherited(draft).any(|it| edit(draft, it).is_some()) {
        make_own(draft);
    }
    let edits = draft.own_of(TARGETS).filter_map(|it| edit(draft, it)).collect();
    apply(draft, edits);
}

fn blanking(
    draft: &Draft,
    statement: &Statement,
    is_chosen: impl Fn(Cell, &str) -> bool,
) -> Option<Edit> {
    let old = cells(draft, statement);
    let mut rows = old.clone();
    for (row, cells) in (0..).zip(&mut rows) {
        let chosen =
            (0..).zip(cells).filter(|(column, cell)| is_chosen(Cell::new(row, *column), cell));
        chosen.for_each(|(_, cell)| wildcard(&old).clone_into(cell));
    }
    (rows != old).then(|| with_rows(draft, statement, &rows))
}

fn span_of(condition: &Condition) -> Span {
    condition.name.to(condition.place.span)
}

/// An alternative that asks for nothing goes.
fn with_conditions(draft: &Draft, statement: &Statement, old: &[Condition], new: &[&str]) -> Edit {
    match new.is_empty() {
        true => draft.replacement(statement, &[]),
        false => Edit::replace(Span::new(old[0].name.start, statement.span.end), new.join(" and ")),
    }
}

fn with_rows(draft: &Draft, statement: &Statement, rows: &[Vec<String>]) -> Edit {
    match rows.iter().flatten().any(|cell| is_demand(cell)) {
        true => rewriting(draft, statement, rows, 0),
        false => draft.replacement(statement, &[]),
    }
}

/// If the first alternative has gone, the next takes its place.
fn apply(draft: &mut Draft, edits: Vec<Edit>) {
    let has_first = |draft: &Draft| draft.own_of(&[Keyword::Target]).next().is_some();
    let had_first = has_first(draft);
    draft.edit(edits);
    let next = draft.own_of(&[Keyword::Or]).next().filter(|_| had_first && !has_first(draft));
    let promotion = next.map(|it| {
        let rest = draft.text()[it.span]["or".len()..].trim_start();
        Edit::delete(Span::new(it.span.start, it.span.end - rest.len() as u32))
    });
    draft.edit(promotion.into_iter().collect());
}
