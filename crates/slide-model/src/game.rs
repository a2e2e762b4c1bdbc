//! A puzzle in play: its current position, the steps that change it, and the goal test.

use std::collections::HashSet;

use smallvec::SmallVec;

use crate::block::ClassId;
use crate::geometry::{Cell, Direction, Grid};
use crate::metric::Metric;
use crate::puzzle::{Position, Puzzle};
use crate::rules::apply::apply;
use crate::rules::obstacle::Obstacle;
use crate::rules::settling;
use crate::rules::slider::View;
use crate::step::{BlockId, Step};
use crate::target::Goal;
use crate::transition::{Slide, Transition};

#[derive(Clone, Debug)]
pub struct Game<'a> {
    puzzle: &'a Puzzle,
    position: Position,
    occupants: Grid<Option<BlockId>>,
}

impl<'a> Game<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self::at(puzzle, puzzle.start().clone())
    }

    pub fn at(puzzle: &'a Puzzle, position: Position) -> Self {
        Self { puzzle, occupants: puzzle.occupants(&position), position }
    }

    pub fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn occupant(&self, cell: Cell) -> Option<BlockId> {
        self.occupants.get(cell).copied().flatten()
    }

    /// The block of this class whose corner is here.
    pub fn block_at(&self, class: ClassId, corner: Cell) -> Option<BlockId> {
        let block = self.occupant(corner + self.puzzle.classes()[class].shape.cells()[0])?;
        (self.puzzle.blocks()[block].class == class && self.position[block] == corner)
            .then_some(block)
    }

    /// The empty cells, in reading order.
    pub fn gaps(&self) -> impl Iterator<Item = Cell> {
        self.puzzle.board().open_cells().filter(|&cell| self.occupant(cell).is_none())
    }

    /// What the step would do, or what stops it.
    #[inline]
    pub fn apply(&self, step: Step) -> Result<Transition, Obstacle> {
        apply(self.view(), step)
    }

    /// What would fall or match with no step at all. After a step, nothing does.
    pub fn settling(&self) -> Result<Transition, Obstacle> {
        settling::apply(self.view(), Transition::default())
    }

    #[inline]
    fn view(&self) -> View<'_> {
        View { puzzle: self.puzzle, position: &self.position, occupants: &self.occupants }
    }

    /// All that the player could try, legal or not.
    pub fn steps(&self) -> impl Iterator<Item = Step> + use<'a> {
        self.puzzle
            .choices()
            .flat_map(|block| Direction::ALL.map(|direction| Step { block, direction }))
    }

    /// Whether the step is that of a block, or a tilt of a board that tilts. No other may be applied.
    pub fn has_step(&self, step: Step) -> bool {
        step.block < self.position.len() + usize::from(self.puzzle.board().tilts())
    }

    pub fn legal_steps(&self) -> impl Iterator<Item = Step> {
        self.steps().filter(|&step| self.apply(step).is_ok())
    }

    /// What must be played when the player asks for a step, which is nothing if it cannot be made.
    /// In the `multi` metric a tile pushes those between it and the gap.
    pub fn steps_for(&self, step: Step, metric: Metric) -> Vec<Step> {
        let mut line = vec![step];
        while self.apply(line[0]).is_err() {
            let ahead = || self.occupant(self.position[line[0].block].step(step.direction));
            match (metric == Metric::Multi).then(ahead).flatten() {
                Some(block) => line.insert(0, Step { block, ..step }),
                None => return Vec::new(),
            }
        }
        line
    }

    /// The steps of each legal straight move. One ends before it would repeat a position.
    pub fn legal_slides(&self) -> impl Iterator<Item = Vec<Step>> {
        let (mut trial, may_cycle) = (self.clone(), self.puzzle.has_endless_runs());
        self.legal_steps().flat_map(move |step| {
            let mut seen: HashSet<Position> = HashSet::new();
            let goes_on = |_: &_| {
                trial.play(step).is_ok()
                    && trial.position != self.position
                    && (!may_cycle || seen.insert(trial.position.clone()))
            };
            let longest = if self.puzzle.board().tilts() { 1 } else { usize::MAX };
            let most = (1..=longest).take_while(goes_on).last().unwrap_or(0);
            trial.set_position(&self.position);
            (1..=most).map(move |length| vec![step; length])
        })
    }

    #[inline]
    pub fn play(&mut self, step: Step) -> Result<Transition, Obstacle> {
        let transition = self.apply(step)?;
        self.redo(&transition);
        Ok(transition)
    }

    /// Plays a transition that [`Self::apply`] gave in this position.
    #[inline]
    pub fn redo(&mut self, transition: &Transition) {
        self.put(transition.ends());
    }

    /// Takes back the transition that was played last.
    #[inline]
    pub fn undo(&mut self, transition: &Transition) {
        self.put(transition.starts());
    }

    /// Plays the steps up to the first that is illegal.
    pub fn play_all(&mut self, steps: &[Step]) -> Result<(), Obstacle> {
        steps.iter().try_for_each(|&step| self.play(step).map(drop))
    }

    /// The same, and returns what the blocks did, in the order in which they set off.
    pub fn play_move(&mut self, steps: &[Step]) -> Result<Vec<Slide>, Obstacle> {
        let mut slides = Vec::new();
        for &step in steps {
            Slide::extend(&mut slides, &self.play(step)?);
        }
        Ok(slides)
    }

    pub fn set_position(&mut self, position: &[Cell]) {
        let moved =
            position.iter().copied().enumerate().filter(|&(it, at)| self.position[it] != at);
        self.put(SmallVec::<[_; 16]>::from_iter(moved).iter().copied());
    }

    /// Gives each block its corner. All are lifted first, since one may go where another has been.
    #[inline]
    fn put(&mut self, corners: impl Iterator<Item = (BlockId, Cell)> + Clone) {
        corners.clone().for_each(|(block, _)| self.cover(block, None));
        corners.clone().for_each(|(block, corner)| self.position[block] = corner);
        corners.for_each(|(block, _)| self.cover(block, Some(block)));
    }

    #[inline]
    fn cover(&mut self, block: BlockId, occupant: Option<BlockId>) {
        for cell in self.puzzle.class_of(block).shape.cells_at(self.position[block]) {
            self.occupants[cell] = occupant;
        }
    }

    pub fn is_solved(&self) -> bool {
        self.puzzle.target().is_some_and(|target| {
            target.pinned_goals(self.puzzle.board()).any(|goal| self.meets(&goal))
        })
    }

    /// Whether the position meets a goal that does not float.
    pub fn meets(&self, goal: &Goal) -> bool {
        let puzzle = self.puzzle();
        let touching = |class: ClassId, edges: &[Direction]| {
            let shape = &puzzle.classes()[class].shape;
            (puzzle.blocks().iter().zip(self.position()))
                .filter(|(block, _)| block.class == class)
                .filter(|(_, at)| !goal.corners().any(|required| required == (class, **at)))
                .filter(|(_, at)| {
                    edges.iter().any(|&e| shape.touches(**at, e, puzzle.board().size()))
                })
                .count()
        };
        let have_left = |class: ClassId| {
            let blocks = puzzle.blocks().iter().zip(self.position());
            blocks.filter(|&(block, &at)| block.class == class && at == Cell::OUT).count()
        };
        goal.corners().all(|(class, corner)| self.block_at(class, corner).is_some())
            && goal.out_quotas().into_iter().all(|(class, n)| have_left(class) >= n)
            && goal.empty.iter().all(|&cell| self.occupant(cell).is_none())
            && goal.edge_quotas().iter().all(|(class, edges, n)| touching(*class, edges) >= *n)
    }
}
