//! The gestures that change the board itself: its walls, gates, holes, rough ground, fences and exits.

use slide_model::{Cell, CellSet, Direction, Exit, Fences, Game, Puzzle, Size, Terrain};
use slide_syntax::tree::{Statement, StatementKind, Value};
use slide_syntax::{Edit, Keyword, Span, Spanned};
use slide_write::{cell_statements, colour_word, exit_place, fence_statements};

use super::board::{Square, redraw, squares};
use super::draft::{Draft, FROM_DEFAULTS, Outcome, block_at};
use super::gesture::{Ground, Spot};

/// A cell, or the side of one that has a fence.
pub type Place = (Cell, Option<Direction>);

pub fn paint(
    draft: &mut Draft,
    puzzle: &Puzzle,
    ground: Ground,
    spots: &[Spot],
    user: Option<Spot>,
) -> Outcome {
    let (game, size) = (Game::new(puzzle), puzzle.board().size());
    // Rough ground is the only kind on which a block may start.
    let is_bare = |&cell: &Cell| {
        size.contains(cell) && (ground == Ground::Stop || game.occupant(cell).is_none())
    };
    let cells = CellSet::from_iter(spots.iter().map(|it| it.cell()).filter(is_bare));
    map_places(draft, [size; 2], &|place| {
        (place.1.is_some() || !cells.contains(place.0)).then_some(place)
    });
    let cleared = draft.puzzle()?;
    if cells.iter().any(|cell| {
        cleared.board().holes().contains(cell) || cleared.board().stops().contains(cell)
    }) {
        return Err(FROM_DEFAULTS.to_owned());
    }
    let terrain = match ground {
        Ground::Wall => Terrain::Wall,
        Ground::Gate => Terrain::Gate,
        Ground::Floor | Ground::Hole | Ground::Stop => Terrain::Floor,
    };
    let mut board = squares(puzzle);
    cells
        .iter()
        .filter(|&it| game.occupant(it).is_none())
        .for_each(|cell| board[cell] = Square::Ground(terrain));
    if board != squares(puzzle) {
        redraw(draft, &cleared, &board)?;
    }
    let header = match (ground, user) {
        (Ground::Hole, Some(user)) => format!("hole {} at", users(puzzle, user)?),
        (Ground::Hole, None) => "hole at".to_owned(),
        (Ground::Stop, _) => "stop at".to_owned(),
        _ => return Ok(()),
    };
    add_places(draft, &header, cells.iter().map(|cell| (cell, None)).collect(), size);
    Ok(())
}

pub fn toggle_fence(draft: &mut Draft, puzzle: &Puzzle, between: [Spot; 2]) -> Outcome {
    let (size, mut cells) = (puzzle.board().size(), between.map(Spot::cell));
    cells.sort_unstable();
    let side = Direction::between(cells[0], cells[1])
        .filter(|_| cells.iter().all(|&it| size.contains(it)));
    let place = (cells[0], Some(side.ok_or("A fence goes between two cells that touch.")?));
    let is_built = |puzzle: &Puzzle| puzzle.board().fences().between(cells[0], cells[1]).is_some();
    if !is_built(puzzle) {
        add_places(draft, "fence", vec![place], size);
        return Ok(());
    }
    map_places(draft, [size; 2], &|it| (it != place).then_some(it));
    if is_built(&draft.puzzle()?) { Err(FROM_DEFAULTS.to_owned()) } else { Ok(()) }
}

pub fn toggle_exit(
    draft: &mut Draft,
    puzzle: &Puzzle,
    edge: Direction,
    ends: [i16; 2],
    user: Option<Spot>,
) -> Outcome {
    let size = puzzle.board().size();
    let [first, last] = [ends[0].min(ends[1]), ends[0].max(ends[1])]
        .map(|it| it.clamp(0, Exit::whole_edge(edge, size).last));
    let is_touched = |exit: &Exit| {
        first == last
            && (exit.edge, exit.line) == (edge, None)
            && (exit.first..=exit.last).contains(&first)
    };
    let has_it =
        |puzzle: &Puzzle| puzzle.classes().iter().flat_map(|class| &class.exits).any(is_touched);
    if !has_it(puzzle) {
        let users = user.map_or(Ok("all".to_owned()), |it| users(puzzle, it))?;
        draft.add(&format!("exit {users} at {}", exit_place(Exit::new(edge, first, last), size)));
        return Ok(());
    }
    let touched = draft
        .own()
        .iter()
        .filter(|it| exit_of(draft.text(), it, size).is_some_and(|exit| is_touched(&exit)));
    let edits = touched.map(|it| draft.replacement(it, &[])).collect();
    draft.edit(edits);
    if has_it(&draft.puzzle()?) { Err(FROM_DEFAULTS.to_owned()) } else { Ok(()) }
}

/// The block's colour, so that later blocks of that colour are included, or else its name.
fn users(puzzle: &Puzzle, user: Spot) -> Outcome<String> {
    let block = &puzzle.blocks()[block_at(puzzle, user)?];
    Ok(block.colour.map_or_else(|| block.name.clone(), colour_word))
}

/// Where an `exit` statement opens one. Its condition is left out.
pub fn exit_of(text: &str, statement: &Statement, size: Size) -> Option<Exit> {
    let StatementKind::Exit(written) = &statement.kind else { return None };
    let whole = Exit::whole_edge(Direction::from_edge_name(written.edge.text())?, size);
    let [first, last] =
        written.range.map_or([0, whole.last], |it| indices(text, it, whole.last + 1));
    let line = written.line.and_then(|(_, number)| Some(text[number].parse::<i16>().ok()? - 1));
    Some(Exit { first, last, line, ..whole })
}

/// The first and the last, from 0, of a range that has been lowered without error.
fn indices(text: &str, range: Spanned<Value>, count: i16) -> [i16; 2] {
    let [first, last] = range.value.ends().map(|end| text[end?].parse::<i16>().ok());
    [first.unwrap_or(1) - 1, last.unwrap_or(count) - 1]
}

/// The words before the places of a `fence`, a `hole` or a `stop`, and those places on a board of this size.
fn places_of<'a>(
    text: &'a str,
    statement: &Statement,
    size: Size,
) -> Option<(&'a str, Vec<Place>)> {
    let areas = match &statement.kind {
        StatementKind::Fence(items) => {
            let side = |keyword| {
                if keyword == Keyword::Right { Direction::Right } else { Direction::Down }
            };
            Vec::from_iter(
                items.iter().map(|it| ([it.rows, it.columns], Some(side(it.side)), it.span)),
            )
        }
        StatementKind::Ground(ground) => {
            ground.areas.iter().map(|&area| (area, None, area[0].span)).collect()
        }
        _ => return None,
    };
    let mut places = Vec::new();
    for &([rows, columns], side, _) in &areas {
        let beyond = side.map_or(Cell::default(), Direction::offset);
        let [top, bottom] = indices(text, rows, size.rows - beyond.row);
        let [left, right] = indices(text, columns, size.columns - beyond.column);
        places.extend(
            (top..=bottom)
                .flat_map(|row| (left..=right).map(move |column| (Cell::new(row, column), side))),
        );
    }
    Some((text[Span::new(statement.span.start, areas.first()?.2.start)].trim_end(), places))
}

fn statements(header: &str, places: &[Place]) -> Vec<String> {
    let with = |side| CellSet::from_iter(places.iter().filter(|it| it.1 == side).map(|it| it.0));
    let fences =
        Fences { right_of: with(Some(Direction::Right)), below: with(Some(Direction::Down)) };
    [cell_statements(header, &with(None)), fence_statements(&fences)].concat()
}

/// They join the last statement that begins with the same words, if there is one.
fn add_places(draft: &mut Draft, header: &str, new: Vec<Place>, size: Size) {
    let like = draft.own().iter().rev().find_map(|it| {
        Some((it, places_of(draft.text(), it, size).filter(|it| it.0 == header)?.1))
    });
    match like {
        Some((statement, old)) => {
            let edit = draft.replacement(statement, &statements(header, &[old, new].concat()));
            draft.edit(vec![edit]);
        }
        None if new.is_empty() => {}
        None => draft.add(&statements(header, &new).join("\n")),
    }
}

/// Moves or drops each place that the puzzle's own statements give, as the board goes from one size to the other.
/// A statement that is still right is left as it is written.
pub fn map_places(draft: &mut Draft, [old, new]: [Size; 2], map: &dyn Fn(Place) -> Option<Place>) {
    let edit = |statement: &Statement| -> Option<Edit> {
        let (header, places) = places_of(draft.text(), statement, old)?;
        let mapped = Vec::from_iter(places.into_iter().filter_map(map));
        let is_still_right =
            !mapped.is_empty() && places_of(draft.text(), statement, new)?.1 == mapped;
        (!is_still_right).then(|| draft.replacement(statement, &statements(header, &mapped)))
    };
    let edits = draft.own().iter().filter_map(edit).collect();
    draft.edit(edits);
}
