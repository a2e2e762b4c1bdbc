//! The gestures that make, move and remove blocks.

use std::collections::HashSet;

use slide_check::GROUPING;
use slide_model::{
    BlockId, Cell, Class, Condition, Game, Grid, Puzzle, Shape, Step, is_numbered_tile,
};
use slide_syntax::{Keyword, tokens};
use slide_write::letter_name;

use super::board::{FLOOR, Square, check, redraw, squares, write_board};
use super::draft::{Draft, Outcome, block_at};
use super::gesture::{Ground, Spot};
use super::{lists, places, rules};

const NO_ROOM: &str = "There is no room for it there.";

pub fn draw(draft: &mut Draft, puzzle: &Puzzle, spots: &[Spot]) -> Outcome {
    let mut board = squares(puzzle);
    if spots.is_empty() || spots.iter().any(|it| board.get(it.cell()) != Some(&FLOOR)) {
        return Err(NO_ROOM.to_owned());
    }
    let cells = HashSet::<Cell>::from_iter(spots.iter().map(|it| it.cell()));
    let (shape, corner) = Shape::from_cells(cells);
    let name = new_name(draft, puzzle, &shape);
    put(&mut board, &shape, corner, &Square::Block(name.clone()));
    redraw(draft, puzzle, &board)?;
    // Under `tiles all`, its cells would be blocks of their own.
    rules::set(draft, &name, GROUPING, Some(["joined", ""]), &|class, _| class.shape == shape)
}

pub fn shift(draft: &mut Draft, puzzle: &Puzzle, from: Spot, to: Spot) -> Outcome {
    let block = block_at(puzzle, from)?;
    let (class, mut board) = (puzzle.class_of(block), without(puzzle, &[block]));
    let corner = puzzle.start()[block] + to.cell() - from.cell();
    let corner = place_for(puzzle, &board, class, Some(corner), corner)?;
    put(&mut board, &class.shape, corner, &square_of(puzzle, block));
    redraw(draft, puzzle, &board)
}

pub fn turn(draft: &mut Draft, puzzle: &Puzzle, at: Spot, corner: Option<Spot>) -> Outcome {
    let block = block_at(puzzle, at)?;
    let (turned, mut board) = (puzzle.class_of(block).turned(), without(puzzle, &[block]));
    let corner = place_for(puzzle, &board, &turned, corner.map(Spot::cell), puzzle.start()[block])?;
    put(&mut board, &turned.shape, corner, &square_of(puzzle, block));
    redraw(draft, puzzle, &board)?;
    rules::set_axes(draft, &puzzle.blocks()[block].name, turned.axes)
}

pub fn copy(
    draft: &mut Draft,
    puzzle: &Puzzle,
    at: Spot,
    corner: Option<Spot>,
    is_turned: bool,
) -> Outcome {
    let (block, mut board) = (block_at(puzzle, at)?, squares(puzzle));
    let (original, class) = (&puzzle.blocks()[block], puzzle.class_of(block));
    let class = if is_turned { class.turned() } else { class.clone() };
    let corner = place_for(puzzle, &board, &class, corner.map(Spot::cell), puzzle.start()[block])?;
    // Tiles that share a name share their rules, and match by it.
    let keeps_name = original.ordinal.is_some() || class.matches;
    let name =
        if keeps_name { original.name.clone() } else { new_name(draft, puzzle, &class.shape) };
    put(&mut board, &class.shape, corner, &Square::Block(name.clone()));
    write_board(draft, puzzle, &board, 0);
    match keeps_name {
        true => rules::set(draft, &name, GROUPING, Some(["tiles", ""]), &|class, it| {
            class.shape.is_single() && it.ordinal.is_some()
        })?,
        false => lists::list_beside(draft, &original.name, &name),
    }
    check(draft, &board)?;
    rules::set_axes(draft, &name, class.axes)
}

pub fn erase(draft: &mut Draft, puzzle: &Puzzle, spots: &[Spot]) -> Outcome {
    let game = Game::new(puzzle);
    places::paint(draft, puzzle, Ground::Floor, spots, None)?;
    let puzzle = draft.puzzle()?;
    let blocks = Vec::from_iter(spots.iter().filter_map(|it| game.occupant(it.cell())));
    redraw(draft, &puzzle, &without(&puzzle, &blocks))
}

pub fn start_from(draft: &mut Draft, puzzle: &Puzzle, steps: &[usize]) -> Outcome {
    let mut game = Game::new(puzzle);
    let mut steps = steps.iter().copied().map(Step::from_number);
    if !steps.all(|step| game.has_step(step) && game.play(step).is_ok()) {
        return Err("These moves are not those of the puzzle as it now is.".to_owned());
    }
    let counts_departures =
        puzzle.conditions().iter().any(|it| !matches!(it, Condition::KeysOut(_)));
    if counts_departures && game.position().contains(&Cell::OUT) {
        return Err(
            "A lock or a door counts the blocks that have left, which a board cannot show."
                .to_owned(),
        );
    }
    let mut board = without(puzzle, &Vec::from_iter(0..puzzle.blocks().len()));
    for (block, &corner) in game.position().iter().enumerate() {
        let shape = &puzzle.class_of(block).shape;
        if shape.cells_at(corner).any(|cell| board[cell] != FLOOR) {
            return Err("A board cannot show a block on a gate.".to_owned());
        }
        put(&mut board, shape, corner, &square_of(puzzle, block));
    }
    redraw(draft, puzzle, &board)
}

fn square_of(puzzle: &Puzzle, block: BlockId) -> Square {
    Square::Block(puzzle.blocks()[block].name.clone())
}

fn put(board: &mut Grid<Square>, shape: &Shape, corner: Cell, square: &Square) {
    shape.cells_at(corner).for_each(|cell| board[cell] = square.clone());
}

fn without(puzzle: &Puzzle, blocks: &[BlockId]) -> Grid<Square> {
    let mut board = squares(puzzle);
    blocks
        .iter()
        .for_each(|&it| put(&mut board, &puzzle.class_of(it).shape, puzzle.start()[it], &FLOOR));
    board
}

/// The chosen corner if the block fits there, or with none chosen the nearest to the other at which it does.
fn place_for(
    puzzle: &Puzzle,
    board: &Grid<Square>,
    class: &Class,
    chosen: Option<Cell>,
    near: Cell,
) -> Outcome<Cell> {
    let fits = |&corner: &Cell| {
        class.shape.cells_at(corner).all(|it| board[it] == FLOOR)
            && puzzle.board().fits(class, corner)
    };
    let corners = board
        .size()
        .corners_for(class.shape.size())
        .filter(|&it| chosen.is_none_or(|chosen| chosen == it));
    let why = if chosen.is_some() { NO_ROOM } else { "There is no room for it on the board." };
    corners
        .filter(fits)
        .min_by_key(|corner| corner.manhattan_distance(near))
        .ok_or_else(|| why.to_owned())
}

/// The next number among numbered tiles, and otherwise a letter, which is small for a small block. No statement
/// has it yet, so it takes on no rule by accident.
fn new_name(draft: &Draft, puzzle: &Puzzle, shape: &Shape) -> String {
    let statements = draft.0.defaults().iter().chain(draft.own());
    let with_names = statements
        .filter(|it| it.names().is_some() || it.is(Keyword::Hide) || it.is(Keyword::Target));
    let words = with_names.flat_map(|it| tokens(&draft.text()[it.span])).map(|token| token.text);
    let on_board = HashSet::<&str>::from_iter(puzzle.blocks().iter().map(|it| it.name.as_str()));
    let is_numbered = |block: BlockId| {
        is_numbered_tile(&puzzle.blocks()[block].name, &puzzle.class_of(block).shape)
    };
    let name =
        if shape.is_single() && !on_board.is_empty() && (0..puzzle.blocks().len()).all(is_numbered)
        {
            (1_usize..).map(|it| it.to_string()).find(|it| !on_board.contains(it.as_str()))
        } else {
            let (mentioned, first) =
                (HashSet::<&str>::from_iter(words), if shape.is_single() { 26 } else { 0 });
            let mut letters = (first..first + 26).chain(0..).map(letter_name);
            letters.find(|it| !on_board.contains(it.as_str()) && !mentioned.contains(it.as_str()))
        };
    name.expect("there is no end of names")
}
