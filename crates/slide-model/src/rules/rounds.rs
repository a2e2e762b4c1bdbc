//! Blocks that slide together in rounds of one cell, as they do in a tilt and in a fall.

use super::locks;
use super::obstacle::Obstacle;
use super::slider::{Slider, View};
use crate::block::Class;
use crate::geometry::{Cell, Direction, Grid};
use crate::puzzle::{Position, Puzzle};
use crate::step::BlockId;
use crate::transition::{Cause, Effect, Shift, Transition};

/// A copy of a position, on which a step is worked out phase by phase.
pub(super) struct Trial<'a> {
    puzzle: &'a Puzzle,
    position: Position,
    occupants: Grid<Option<BlockId>>,
    pub transition: Transition,
}

impl<'a> Trial<'a> {
    pub fn after(view: View<'a>, transition: Transition) -> Self {
        let mut trial = Self {
            puzzle: view.puzzle,
            position: view.position.to_vec(),
            occupants: view.occupants.clone(),
            transition: Transition::default(),
        };
        trial.add_phase(transition.shifts().to_vec());
        trial
    }

    pub fn view(&self) -> View<'_> {
        View { puzzle: self.puzzle, position: &self.position, occupants: &self.occupants }
    }

    /// Plays shifts that happen at once. Returns whether there were any.
    pub fn add_phase(&mut self, shifts: Vec<Shift>) -> bool {
        // All are lifted first, since one may go where another has been.
        shifts.iter().for_each(|shift| self.cover(shift.block, None));
        shifts.iter().for_each(|shift| self.put_down(shift));
        self.record(shifts)
    }

    fn record(&mut self, shifts: Vec<Shift>) -> bool {
        let (phase, is_any) = (self.transition.phases(), !shifts.is_empty());
        self.transition.extend(shifts.into_iter().map(|shift| Shift { phase, ..shift }));
        is_any
    }

    /// Slides every block that takes part and is not locked. Returns whether any moved.
    pub fn slide_together(
        &mut self,
        direction: Direction,
        cause: Cause,
        takes_part: impl Fn(&Class) -> bool,
    ) -> Result<bool, Obstacle> {
        let (puzzle, board, departures) =
            (self.puzzle, self.puzzle.board(), self.view().departures());
        let slider =
            |shift: &Shift| Slider { board, class: puzzle.class_of(shift.block), direction };
        let sets_off = |&block: &BlockId| {
            let class = puzzle.class_of(block);
            self.position[block].is_on_board()
                && takes_part(class)
                && locks::obstacle(&class.locks, || departures).is_none()
        };
        let blocks = (0..self.position.len()).filter(sets_off);
        let mut going = Vec::from_iter(
            blocks.map(|it| Shift::at_rest(it, self.position[it], direction, cause)),
        );
        // With the foremost first, a rectangle is tested after every block that could hold it.
        let Cell { row, column } = direction.offset();
        going.sort_unstable_by_key(|shift| {
            (-(shift.from.row * row + shift.from.column * column), shift.block)
        });
        let can_interlock = going.iter().any(|shift| !slider(shift).class.shape.is_rectangle());
        let has_exits = puzzle.has_exits();
        // Blocks that go on hold no other, so each is off the grid until it stops.
        going.iter().for_each(|shift| self.cover(shift.block, None));

        let mut stopped = Vec::with_capacity(going.len());
        let wrong_hole = |shift: &Shift, is_leaving| match slider(shift).hole(shift.end, is_leaving)
        {
            Some(Obstacle::Hole(hole)) => Err(Obstacle::WrongHole(shift.block, hole)),
            _ => Ok(()),
        };
        while !going.is_empty() {
            let can_leave = |going: &[Shift], shift: &Shift| {
                let covers = |other: &&Shift, cell: Cell| {
                    slider(other).class.shape.contains(cell - other.end)
                };
                let any_block = |cell: Cell| {
                    self.occupants[cell]
                        .or_else(|| going.iter().find(|it| covers(it, cell)).map(|it| it.block))
                };
                slider(shift).has_open_exit(shift.end, || departures)
                    && slider(shift).obstacle(shift.end, true, any_block).is_none()
            };
            while has_exits
                && let Some(index) = going.iter().position(|shift| can_leave(&going, shift))
            {
                let leaving = Shift { effect: Effect::Exits, ..going.remove(index) };
                wrong_hole(&leaving, true)?;
                self.position[leaving.block] = Cell::OUT;
                stopped.push(leaving);
            }

            loop {
                let held_before = stopped.len();
                going.retain(|shift| {
                    let is_held = slider(shift)
                        .obstacle(shift.end, false, |cell| self.occupants[cell])
                        .is_some();
                    if is_held {
                        self.put_down(stopped.push_mut(*shift));
                    }
                    !is_held
                });
                if !can_interlock || stopped.len() == held_before {
                    break;
                }
            }

            going.iter().try_for_each(|shift| wrong_hole(shift, false))?;
            going.retain_mut(|shift| {
                let goes_on = cause == Cause::Settling || slider(shift).goes_on_from(shift.end);
                slider(shift).advance(shift);
                if !goes_on || shift.leaves() {
                    self.put_down(stopped.push_mut(*shift));
                }
                goes_on && !shift.leaves()
            });
        }
        stopped.retain(|shift| shift.visible_distance() > 0);
        Ok(self.record(stopped))
    }

    #[inline]
    fn put_down(&mut self, shift: &Shift) {
        self.position[shift.block] = shift.to();
        self.cover(shift.block, Some(shift.block));
    }

    #[inline]
    fn cover(&mut self, block: BlockId, occupant: Option<BlockId>) {
        for cell in self.puzzle.class_of(block).shape.cells_at(self.position[block]) {
            self.occupants[cell] = occupant;
        }
    }
}
