//! Sorts the tiles of a torus one by one, as people do.
//!
//! Each row but the last is filled from its right end, with the last column to carry the tiles. Then the
//! last column is filled from the bottom, with the last row to carry them. The last row is sorted by
//! 3-cycles, for which the last column holds one tile at a time.

use slide_model::{Cell, Direction, Grid, Size};

use super::turn::Turn;
use crate::budget::Budget;
use crate::combinatorics::is_even;
use crate::limit::Limit;

/// The turns that take the tile on each cell to its home. There must be some that do.
pub fn turns(homes: &Grid<Cell>, budget: &Budget) -> Result<Vec<Turn>, Limit> {
    let Size { rows, columns } = homes.size();
    // Only a last row of even length can change its own parity.
    if columns % 2 == 0 || rows % 2 == 1 {
        return Sorter { homes: homes.clone(), turns: Vec::new() }.sort(budget);
    }
    let flipped = |cell: Cell| Cell::new(cell.column, cell.row);
    let turns = turns(
        &Grid::from_fn(Size::new(columns, rows), |cell| flipped(homes[flipped(cell)])),
        budget,
    )?;
    let flip = |turn: Turn| {
        let direction = Direction::between(Cell::default(), flipped(turn.direction.offset()));
        Turn { cell: flipped(turn.cell), direction: direction.unwrap_or(turn.direction), ..turn }
    };
    Ok(turns.into_iter().map(flip).collect())
}

struct Sorter {
    homes: Grid<Cell>,
    turns: Vec<Turn>,
}

impl Sorter {
    fn sort(mut self, budget: &Budget) -> Result<Vec<Turn>, Limit> {
        let size = self.homes.size();
        let last = Cell::new(size.rows - 1, size.columns - 1);
        for row in 0..last.row {
            budget.check()?;
            let line = (0..last.column).map(|column| Cell::new(row, column));
            if line.clone().any(|cell| self.homes[cell] != cell) {
                line.for_each(|home| {
                    self.insert(home, Cell::new(row, last.column), Direction::Left);
                });
            }
        }
        let line = (0..last.row).map(|row| Cell::new(row, last.column));
        if line.clone().any(|cell| self.homes[cell] != cell) {
            line.for_each(|home| self.insert(home, last, Direction::Up));
        }
        self.sort_last_row(last);
        Ok(self.turns)
    }

    /// Brings the tile of this home to the entrance of its line, along the line that crosses it there, and
    /// then turns its own line by one.
    fn insert(&mut self, home: Cell, entrance: Cell, inwards: Direction) {
        let (along, across) = if inwards.is_horizontal() {
            (Direction::Right, Direction::Down)
        } else {
            (Direction::Down, Direction::Right)
        };
        let offset = |to: Cell, from: Cell, way: Direction| {
            if way.is_horizontal() { to.column - from.column } else { to.row - from.row }
        };
        let at = self.find(home);
        let to_carrier = offset(entrance, at, along);
        self.turn(at, along, to_carrier);
        if offset(entrance, at, across) == 0 && to_carrier != 0 {
            // The tile was in its own line, which must be put back without it.
            self.turn(entrance, across, 1);
            self.turn(at, along, -to_carrier);
        }
        self.turn(entrance, across, offset(entrance, self.find(home), across));
        self.turn(entrance, along, -1);
    }

    fn sort_last_row(&mut self, last: Cell) {
        let cell = |column: i16| Cell::new(last.row, column);
        if !is_even((0..=last.column).map(|it| self.homes[cell(it)].column as usize)) {
            self.turn(last, Direction::Right, 1);
        }
        for home in 0..last.column - 1 {
            let from = self.find(cell(home)).column;
            if from == home {
                continue;
            }
            // The tile that is in the way goes home too, unless that would be a mere swap.
            let third = Some(self.homes[cell(home)].column).filter(|&it| it != from);
            let third = third.unwrap_or(if from == last.column { from - 1 } else { last.column });
            for (column, rows) in [(from, 1), (home, -1), (third, 1), (from, -1)] {
                self.turn(last, Direction::Right, last.column - column);
                self.turn(last, Direction::Down, rows);
                self.turn(last, Direction::Right, column - last.column);
            }
        }
    }

    fn find(&self, home: Cell) -> Cell {
        let index = self.homes.values().iter().position(|&it| it == home);
        self.homes.size().cell(index.expect("every cell is the home of a tile"))
    }

    /// Turns the line through a cell, which is `forwards` if the count is positive. It joins the last turn
    /// if that was of the same line, and goes the shorter way round.
    fn turn(&mut self, cell: Cell, forwards: Direction, mut count: i16) {
        let length = self.homes.size().extent(forwards);
        let cell = if forwards.is_horizontal() {
            Cell::new(cell.row, 0)
        } else {
            Cell::new(0, cell.column)
        };
        Turn { cell, direction: forwards, count: count.rem_euclid(length) }.apply(&mut self.homes);
        if let Some(last) = self.turns.pop_if(|last| {
            last.cell == cell && last.direction.is_horizontal() == forwards.is_horizontal()
        }) {
            count += if last.direction == forwards { last.count } else { -last.count };
        }
        match count.rem_euclid(length) {
            0 => {}
            count if 2 * count <= length => {
                self.turns.push(Turn { cell, direction: forwards, count });
            }
            count => self.turns.push(Turn {
                cell,
                direction: forwards.opposite(),
                count: length - count,
            }),
        }
    }
}
