//! Reads and rewrites what is on each cell of the board.

use slide_model::{Game, Grid, Puzzle, Terrain};
use slide_syntax::Keyword;
use slide_write::gap_symbol;

use super::draft::{Draft, Outcome};
use super::grids::{cells, rewriting};
use super::repair::repair;
use super::targets;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Square {
    Ground(Terrain),
    Block(String),
}

pub const FLOOR: Square = Square::Ground(Terrain::Floor);

pub fn squares(puzzle: &Puzzle) -> Grid<Square> {
    let game = Game::new(puzzle);
    Grid::from_fn(puzzle.board().size(), |cell| match game.occupant(cell) {
        Some(block) => Square::Block(puzzle.blocks()[block].name.clone()),
        None => Square::Ground(puzzle.board().terrain(cell)),
    })
}

/// Writes a board of the same size, and repairs what follows from that.
pub fn redraw(draft: &mut Draft, old: &Puzzle, wanted: &Grid<Square>) -> Outcome {
    let lost_walls = wanted
        .iter()
        .filter(|&(cell, it)| old.board().is_wall(cell) && *it != Square::Ground(Terrain::Wall));
    targets::drop_walls(draft, &Vec::from_iter(lost_walls.map(|(cell, _)| cell)));
    write_board(draft, old, wanted, 0);
    check(draft, wanted)
}

/// A board can come to mean something else, as when its last `.` goes and its block `0` becomes the gap.
pub fn check(draft: &mut Draft, wanted: &Grid<Square>) -> Outcome {
    repair(draft)?;
    let is_as_wanted = squares(&draft.puzzle()?) == *wanted;
    is_as_wanted
        .then_some(())
        .ok_or_else(|| "This board cannot be written so. Change its text instead.".to_owned())
}

/// The old first row becomes the one with the index `shift`. A board that is a default is left to the others.
pub fn write_board(draft: &mut Draft, old: &Puzzle, wanted: &Grid<Square>, shift: i16) {
    if draft.own_of(&[Keyword::Board]).next().is_none() {
        let default = draft.0.defaults().iter().find(|it| it.is(Keyword::Board));
        let copy = default.map(|it| draft.text()[it.span].to_owned());
        draft.add(&copy.expect("a valid puzzle has a board"));
    }
    let statement = draft.own_of(&[Keyword::Board]).next().expect("it has just been added");
    let (written, before) = (cells(draft, statement), squares(old));
    let gap = gap_symbol(written.iter().flatten().map(String::as_str));
    let is_same_size = before.size() == wanted.size();
    let symbols = Grid::from_fn(wanted.size(), |cell| match &wanted[cell] {
        square if is_same_size && before[cell] == *square => {
            written[cell.row as usize][cell.column as usize].clone()
        }
        Square::Block(name) => name.clone(),
        Square::Ground(Terrain::Floor) => gap.to_owned(),
        Square::Ground(Terrain::Wall) => "#".to_owned(),
        Square::Ground(Terrain::Gate) => "-".to_owned(),
    });
    let edit =
        rewriting(draft, statement, &Vec::from_iter(symbols.rows().map(<[String]>::to_vec)), shift);
    draft.edit(vec![edit]);
}
