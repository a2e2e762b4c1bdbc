//! A full board on which every row and every column turns as a ring, as in Loopover.
//!
//! A turn of a line of even length is an odd permutation. So the turns make every arrangement if a side
//! is even, and otherwise just the even ones.

mod bidirectional;
mod sorting;
mod turn;

use slide_model::{BlockId, Cell, ClassId, Game, Grid, Puzzle, Route, Size, Step};

use self::turn::Turn;
use super::astar::{Outcome, SearchSetup};
use crate::answer::UnsolvableReason;
use crate::budget::Budget;
use crate::combinatorics::is_even;
use crate::limit::Limit;
use crate::proofs::FullTorus;

pub struct Torus<'a> {
    puzzle: FullTorus<&'a Puzzle>,
    /// The class that the target wants on each cell.
    wanted: Grid<Option<ClassId>>,
    /// For the tile on each cell, where it goes in one arrangement that meets the target. That can be
    /// reached if any can.
    homes: Grid<Cell>,
}

impl<'a> Torus<'a> {
    /// `None` unless the target has one goal, which gives cells.
    pub fn of(puzzle: &'a Puzzle) -> Option<Self> {
        let (proof, size) = (FullTorus::new(puzzle)?, puzzle.board().size());
        let [goal] = &puzzle.target()?.goals[..] else { return None };
        let mut wanted = Grid::filled(size, None);
        goal.corners().for_each(|(class, cell)| wanted[cell] = Some(class));
        if goal.floating.is_some()
            || !goal.empty.is_empty()
            || wanted.values().iter().flatten().count() != goal.requirements.len()
        {
            return None;
        }

        let (start, mut homes, mut spare) =
            (puzzle.start(), Grid::filled(size, Cell::OUT), puzzle.members());
        let mut is_taken = Grid::filled(size, false);
        for (class, members) in spare.iter_mut().enumerate() {
            for home in members
                .extract_if(.., |&mut block| wanted[start[block]] == Some(class))
                .map(|it| start[it])
            {
                (homes[home], is_taken[home]) = (home, true);
            }
        }
        for (class, home) in goal.corners().filter(|&(_, home)| !is_taken[home]) {
            homes[start[spare[class].pop()?]] = home;
        }
        let spare = spare.concat();
        let unwanted = size.cells().filter(|&cell| wanted[cell].is_none());
        spare.iter().zip(unwanted).for_each(|(&block, home)| homes[start[block]] = home);

        let twins = puzzle.members().into_iter().chain([spare]).find(|blocks| blocks.len() > 1);
        if let Some(&[one, other, ..]) = twins.as_deref().filter(|_| !can_be_sorted(&homes)) {
            (homes[start[one]], homes[start[other]]) = (homes[start[other]], homes[start[one]]);
        }
        Some(Self { puzzle: proof, wanted, homes })
    }

    pub fn verdict(&self) -> Result<(), UnsolvableReason> {
        let is_astray =
            |&block: &BlockId| self.homes[self.puzzle.start()[block]] != self.puzzle.start()[block];
        match (0..self.puzzle.blocks().len())
            .find(is_astray)
            .filter(|_| !can_be_sorted(&self.homes))
        {
            None => Ok(()),
            Some(astray) => {
                let in_its_home =
                    Game::new(&self.puzzle).occupant(self.homes[self.puzzle.start()[astray]]);
                Err(UnsolvableReason::Parity { swap: in_its_home.map(|other| (astray, other)) })
            }
        }
    }

    /// A shortest route, where a turn by any number of cells is one move if `is_straight`. `None` if the
    /// target allows several arrangements of the tiles that it names.
    pub(super) fn search(&self, is_straight: bool, mut run: SearchSetup) -> Option<Outcome<Route>> {
        let (game, is_named) = (Game::new(&self.puzzle), self.puzzle.named_classes());
        let colour = |class: ClassId| if is_named[class] { class as u16 + 1 } else { 0 };
        let start = Grid::from_fn(self.homes.size(), |cell| {
            game.occupant(cell).map_or(0, |it| colour(self.puzzle.blocks()[it].class))
        });
        let mut end = start.clone();
        self.homes.iter().for_each(|(cell, &home)| end[home] = start[cell]);
        let mut unwanted =
            end.iter().filter(|&(cell, _)| self.wanted[cell].is_none()).map(|it| it.1);
        if unwanted.next().is_some_and(|first| unwanted.any(|other| other != first)) {
            return None;
        }
        let at_least = if is_straight { 0 } else { self.lower_bound() };
        let turns = bidirectional::search(&start, &end, is_straight, at_least, &mut run);
        Some(turns.and_then(|turns| turns.map(|turns| self.route(&turns, run.budget)).transpose()))
    }

    /// A route that places the tiles one by one. The puzzle must be solvable.
    pub fn quick_route(&self, budget: &Budget) -> Result<Route, Limit> {
        self.route(&sorting::turns(&self.homes, budget)?, budget)
    }

    /// A step takes the tiles of one line one cell each. A tile that has twins may go anywhere.
    fn lower_bound(&self) -> u32 {
        let (Size { rows, columns }, members) = (self.homes.size(), self.puzzle.members());
        let (mut down, mut across) = (0, 0);
        for (home, class) in self.wanted.iter() {
            if let Some(&[only]) = class.map(|class| &members[class][..]) {
                let offset = self.puzzle.start()[only] - home;
                down += offset.row.abs().min(rows - offset.row.abs()) as u32;
                across += offset.column.abs().min(columns - offset.column.abs()) as u32;
            }
        }
        down.div_ceil(rows as u32) + across.div_ceil(columns as u32)
    }

    fn route(&self, turns: &[Turn], budget: &Budget) -> Result<Route, Limit> {
        let (mut game, mut route) = (Game::new(&self.puzzle), Route::default());
        for &Turn { cell, direction, count } in turns {
            budget.check()?;
            let step = Step { block: game.occupant(cell).expect("the board is full"), direction };
            (0..count)
                .for_each(|_| route.add(step, &game.play(step).expect("every line can turn")));
        }
        Ok(route)
    }
}

fn can_be_sorted(homes: &Grid<Cell>) -> bool {
    let size = homes.size();
    size.area().is_multiple_of(2) || is_even(homes.values().iter().map(|&home| size.index(home)))
}
