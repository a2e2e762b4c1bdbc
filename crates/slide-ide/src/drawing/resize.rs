//! Adds or removes a row or a column at the rim, and keeps everything else where it is on the board.

use slide_model::{Cell, Direction, Exit, Game, Grid, MAX_SIDE, Puzzle, Size};
use slide_syntax::tree::{Place, Statement, StatementKind, TargetForm};
use slide_syntax::{Edit, Keyword, Span};

use super::board::{self, FLOOR, squares};
use super::draft::{Draft, Outcome};
use super::places::{exit_of, map_places};
use super::{grids, targets};

struct Resizing {
    old: Size,
    new: Size,
    /// What is added to each cell.
    shift: Cell,
}

pub fn resize(draft: &mut Draft, puzzle: &Puzzle, edge: Direction, grows: bool) -> Outcome {
    let (old, change) = (puzzle.board().size(), if grows { 1 } else { -1 });
    let along = if edge.is_horizontal() { Cell::new(0, change) } else { Cell::new(change, 0) };
    let new = Size::new(old.rows + along.row, old.columns + along.column);
    let shift =
        if matches!(edge, Direction::Up | Direction::Left) { along } else { Cell::default() };
    let (line, game) = (if edge.is_horizontal() { "column" } else { "row" }, Game::new(puzzle));
    if ![new.rows, new.columns].iter().all(|it| (1..=MAX_SIDE as i16).contains(it)) {
        return Err(format!("A board has from 1 to {MAX_SIDE} {line}s."));
    }
    if old.cells().any(|cell| !new.contains(cell + shift) && game.occupant(cell).is_some()) {
        return Err(format!("A block is in that {line}. Move it or delete it first."));
    }
    if shift != Cell::default() && draft.0.defaults().iter().any(has_numbers) {
        return Err("The lines above the first puzzle name cells, which would then be others. Use the opposite edge.".to_owned());
    }
    if puzzle
        .goals()
        .any(|goal| goal.floating.is_none() && goal.corners().count() + goal.empty.len() > 0)
    {
        targets::make_own(draft);
    }
    let resizing = Resizing { old, new, shift };
    let edits =
        draft.own().iter().map(|it| resizing.edits(draft, it)).collect::<Outcome<Vec<_>>>()?;
    draft.edit(edits.concat());
    map_places(draft, [old, new], &|(cell, side)| {
        let cell = cell + shift;
        (new.contains(cell) && side.is_none_or(|side| new.contains(cell.step(side))))
            .then_some((cell, side))
    });
    let before = squares(puzzle);
    let board = Grid::from_fn(new, |cell| before.get(cell - shift).cloned().unwrap_or(FLOOR));
    board::write_board(draft, puzzle, &board, shift.row);
    board::check(draft, &board)
}

fn has_numbers(statement: &Statement) -> bool {
    match &statement.kind {
        StatementKind::Exit(exit) => exit.range.is_some(),
        kind => matches!(kind, StatementKind::Fence(_) | StatementKind::Ground(_)),
    }
}

impl Resizing {
    fn edits(&self, draft: &Draft, statement: &Statement) -> Outcome<Vec<Edit>> {
        let shifted = |number: Span, by: i16| {
            let value = draft.text()[number].parse::<i16>().ok().filter(|_| by != 0)?;
            Some(Edit::replace(number, (value + by).to_string()))
        };
        Ok(match &statement.kind {
            StatementKind::Target(TargetForm::Grid { anywhere: false, .. })
            | StatementKind::Confine(_) => {
                vec![self.grid(draft, statement)?]
            }
            StatementKind::Target(TargetForm::Conditions(conditions)) => {
                let numbers = conditions.iter().flat_map(|it| match it.place.value {
                    Place::Cell { row, column } => {
                        [shifted(row, self.shift.row), shifted(column, self.shift.column)]
                    }
                    _ => [None, None],
                });
                numbers.flatten().collect()
            }
            StatementKind::Exit(written) => {
                let Some((range, exit)) =
                    written.range.zip(exit_of(draft.text(), statement, self.old))
                else {
                    return Ok(Vec::new());
                };
                let by = Exit::along(exit.edge, self.shift);
                let [first, last] = [
                    (exit.first + by).max(0),
                    (exit.last + by).min(Exit::whole_edge(exit.edge, self.new).last),
                ];
                let as_written =
                    exit_of(draft.text(), statement, self.new).map(|it| [it.first, it.last]);
                let numbers = if first == last {
                    format!("{}", first + 1)
                } else {
                    format!("{}..{}", first + 1, last + 1)
                };
                let range =
                    (as_written != Some([first, last])).then(|| Edit::replace(range.span, numbers));
                let line = written
                    .line
                    .and_then(|(_, number)| shifted(number, Exit::across(exit.edge, self.shift)));
                if first > last {
                    vec![draft.replacement(statement, &[])]
                } else {
                    range.into_iter().chain(line).collect()
                }
            }
            _ => Vec::new(),
        })
    }

    fn grid(&self, draft: &Draft, statement: &Statement) -> Outcome<Edit> {
        let rows = grids::cells(draft, statement);
        let old = Grid::from_fn(self.old, |cell| &rows[cell.row as usize][cell.column as usize]);
        let is_lost = |(cell, text): (Cell, &&String)| {
            !self.new.contains(cell + self.shift) && targets::is_demand(text)
        };
        if !statement.is(Keyword::Confine) && old.iter().any(is_lost) {
            return Err("The target needs that part of the board.".to_owned());
        }
        let blank = targets::wildcard(&rows);
        let new = Grid::from_fn(self.new, |cell| {
            old.get(cell - self.shift).map_or(blank, |it| it.as_str()).to_owned()
        });
        Ok(grids::rewriting(
            draft,
            statement,
            &Vec::from_iter(new.rows().map(<[String]>::to_vec)),
            self.shift.row,
        ))
    }
}
