//! From sketches of the target to goals, in terms of the puzzle's classes.

use std::collections::{BTreeMap, HashMap};

use slide_model::{
    BlockId, Cell, Direction, Goal, Grid, Placement, Puzzle, Requirement, Shape, Target, number_in,
};
use slide_syntax::tree::{Condition, Place};
use slide_syntax::{Span, Spanned, truncated};

use super::Lowering;
use super::board::Picture;
use super::target::{Form, Mark, Sketch};
use crate::describe::counted;
use crate::{Code, Diagnostic};

impl Lowering<'_> {
    pub(super) fn with_target(
        &mut self,
        puzzle: Puzzle,
        picture: &Picture,
        sketches: &[Sketch],
    ) -> Option<Puzzle> {
        if sketches.is_empty() {
            return Some(puzzle);
        }
        let mut blocks = vec![Vec::new(); picture.figures.len()];
        for (id, block) in puzzle.blocks().iter().enumerate() {
            blocks[picture.figure(&block.name)?].push(id);
        }
        let goals = self.flawless(|this| {
            let mut reader = Reader {
                text: this.text,
                puzzle: &puzzle,
                picture,
                blocks,
                errors: &mut this.diagnostics,
            };
            sketches.iter().map(|sketch| reader.goal(sketch)).collect()
        })?;
        Some(puzzle.with_target(Target { goals }))
    }
}

struct Reader<'a> {
    text: &'a str,
    puzzle: &'a Puzzle,
    picture: &'a Picture<'a>,
    /// The blocks of each figure.
    blocks: Vec<Vec<BlockId>>,
    errors: &'a mut Vec<Diagnostic>,
}

impl Reader<'_> {
    fn goal(&mut self, sketch: &Sketch) -> Goal {
        let errors_before = self.errors.len();
        let goal = match &sketch.form {
            Form::Drawn { anywhere, cells } => self.drawn(cells, *anywhere),
            Form::Conditions(conditions) => self.conditions(conditions),
            Form::Ordered => self.ordered(sketch.heading),
        };
        if goal.requirements.is_empty()
            && goal.empty.is_empty()
            && self.errors.len() == errors_before
        {
            let (message, label) = ("this target asks for nothing", "every position matches it");
            self.errors
                .push(Diagnostic::new(Code::EmptyTarget, message, sketch.heading, label).help(
                    "draw a block where it should end, or `_` for a cell that must be empty",
                ));
        }
        goal
    }

    fn drawn(&mut self, cells: &Grid<Spanned<Mark>>, anywhere: bool) -> Goal {
        let mut goal = Goal { floating: anywhere.then(|| cells.size()), ..Goal::default() };
        let mut figures: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
        for (cell, mark) in cells.iter() {
            match mark.value {
                Mark::DrawnBlock(figure) => figures.entry(figure).or_default().push(cell),
                Mark::Empty => goal.empty.push(cell),
                Mark::Wall => goal.walls.push(cell),
                Mark::Anything => {}
            }
        }
        let board = self.puzzle.board();
        let pinned_on_wall = |cell: Cell| !anywhere && board.is_wall(cell);
        for (figure, drawn) in figures {
            let shape = self.shape(figure).clone();
            let (from_cells, corner) = Shape::from_cells(drawn.iter().copied());
            let copies = self.blocks[figure].len();
            if let Some(&cell) = drawn.iter().find(|&&cell| pinned_on_wall(cell)) {
                self.errors.push(
                    self.misplaced(figure, cells[cell].span, "on a wall")
                        .also(self.picture.cells[cell], "this wall"),
                );
            } else if from_cells == shape {
                goal.requirements.push(self.want(figure, Placement::Corner(corner)));
            } else if copies > 1 && drawn.len() <= copies {
                goal.requirements
                    .extend(drawn.iter().map(|&cell| self.want(figure, Placement::Corner(cell))));
            } else if copies > 1 || self.puzzle.has_only_free_tiles() {
                self.errors.push(self.overused(figure, cells[drawn[copies]].span));
            } else {
                let parts = from_cells.parts();
                let are_copies =
                    parts.iter().all(|part| Shape::from_cells(part.iter().copied()).0 == shape);
                self.errors.push(match are_copies {
                    true => self.overused(figure, cells[corner + parts[1][0]].span),
                    false => self.wrong_shape(figure, &from_cells, cells[drawn[0]].span),
                });
            }
        }

        let false_wall = goal.walls.iter().find(|&&cell| !anywhere && !board.is_wall(cell));
        let filled_gap = goal.empty.iter().find(|&&cell| pinned_on_wall(cell));
        let mismatches =
            [(false_wall, "the board has no wall here"), (filled_gap, "a wall cannot be empty")];
        for (&cell, message) in
            mismatches.into_iter().filter_map(|(cell, message)| Some((cell?, message)))
        {
            self.errors.push(
                Diagnostic::new(Code::WallMismatch, message, cells[cell].span, "in the target")
                    .also(self.picture.cells[cell], "on the board")
                    .help("walls never move, so draw them in the same cells, or leave them as `.` in the target"),
            );
        }
        let gaps = self.puzzle.gap_count();
        if let Some(&extra) = goal.empty.get(gaps).filter(|_| filled_gap.is_none()) {
            let message = format!(
                "the target has {} empty cells, but the board only {gaps}",
                goal.empty.len()
            );
            let error =
                Diagnostic::new(Code::TooManyGaps, message, cells[extra].span, "one too many");
            self.errors.push(
                error.help("`_` and `0` must be empty; write `.` for a cell that does not matter"),
            );
        }
        goal
    }

    fn conditions(&mut self, conditions: &[(usize, &Condition)]) -> Goal {
        let board = self.puzzle.board();
        let mut goal = Goal::default();
        let mut uses = vec![0; self.blocks.len()];
        let mut claimed: HashMap<Cell, Span> = HashMap::new();
        for &(figure, Condition { name, place }) in conditions {
            uses[figure] += 1;
            if uses[figure] > self.blocks[figure].len() {
                let note = "each condition is about a different block; for a corner, give its row and column";
                self.errors.push(self.overused(figure, *name).note(note));
                continue;
            }
            let corner = match place.value {
                Place::Cell { row, column } => {
                    Cell::new(self.coordinate(row), self.coordinate(column))
                }
                Place::Edge(edge) => {
                    let edge =
                        Direction::ALL.into_iter().find(|way| way.edge_name() == edge.text());
                    goal.requirements
                        .extend(edge.map(|edge| self.want(figure, Placement::Edge(edge))));
                    continue;
                }
            };
            let cells: Vec<Cell> = self.shape(figure).cells_at(corner).collect();
            let error = if !cells.iter().all(|&cell| board.size().contains(cell)) {
                let note =
                    format!("the board is {}, and rows and columns count from 1", board.size());
                self.misplaced(figure, place.span, "off the board").note(note)
            } else if let Some(&wall) = cells.iter().find(|&&cell| board.is_wall(cell)) {
                self.misplaced(figure, place.span, "on a wall")
                    .also(self.picture.cells[wall], "this wall")
            } else if let Some(&other) = cells.iter().find_map(|cell| claimed.get(cell)) {
                self.misplaced(figure, place.span, "over another block").also(other, "this one")
            } else {
                claimed.extend(cells.into_iter().map(|cell| (cell, name.to(place.span))));
                goal.requirements.push(self.want(figure, Placement::Corner(corner)));
                continue;
            };
            self.errors
                .push(error.help("give the row, then the column, of the block's top left corner"));
        }
        goal
    }

    fn ordered(&mut self, heading: Span) -> Goal {
        let value = |figure: usize| number_in(&self.picture.figures[figure].name);
        let mut figures: Vec<usize> = (0..self.blocks.len()).collect();
        figures.sort_by_key(|&figure| value(figure));
        let unfit = figures
            .iter()
            .find(|&&figure| value(figure).is_none() || !self.shape(figure).is_single());
        let tie = figures.windows(2).find(|pair| value(pair[0]) == value(pair[1]));
        let error = |message: String| {
            Diagnostic::new(
                Code::CannotOrder,
                message,
                heading,
                "needs distinct numbers on 1×1 tiles",
            )
        };
        let error = match (unfit, tie) {
            (Some(&figure), _) if value(figure).is_none() => {
                error(format!("`{}` is not a number", self.name(figure)))
                    .also(self.picture.span_of(figure), "this block")
            }
            (Some(&figure), _) => error(format!("`{}` is not 1×1", self.name(figure)))
                .also(self.picture.span_of(figure), "this block")
                .note(format!(
                    "it is written on {} cells, and cells with one name are one block",
                    self.shape(figure).cells().len()
                )),
            (None, Some(&[a, b])) => {
                error(format!("`{}` and `{}` are the same number", self.name(a), self.name(b)))
                    .also(self.picture.span_of(a), "one of them")
                    .also(self.picture.span_of(b), "one of them")
            }
            _ => {
                let tiles = figures
                    .iter()
                    .flat_map(|&figure| self.blocks[figure].iter().map(move |_| figure));
                let homes = tiles.zip(self.puzzle.board().open_cells());
                let requirements = homes
                    .map(|(figure, home)| self.want(figure, Placement::Corner(home)))
                    .collect();
                return Goal { requirements, ..Goal::default() };
            }
        };
        self.errors
            .push(error.help("number each tile once, or draw the target instead: `target { … }`"));
        Goal::default()
    }

    /// Counted from 0. A number too large for any board becomes one that is merely off it.
    fn coordinate(&self, number: Span) -> i16 {
        self.text[number].parse::<u8>().map_or(i16::from(u8::MAX), i16::from) - 1
    }

    fn want(&self, figure: usize, placement: Placement) -> Requirement {
        Requirement { class: self.puzzle.blocks()[self.blocks[figure][0]].class, placement }
    }

    fn shape(&self, figure: usize) -> &Shape {
        &self.puzzle.class_of(self.blocks[figure][0]).shape
    }

    fn name(&self, figure: usize) -> String {
        truncated(&self.picture.figures[figure].name).into()
    }

    fn misplaced(&self, figure: usize, span: Span, place: &str) -> Diagnostic {
        let message = format!("the target puts `{}` {place}", self.name(figure));
        Diagnostic::new(Code::MisplacedBlock, message, span, place)
            .help("put it where it can stand")
    }

    fn overused(&self, figure: usize, span: Span) -> Diagnostic {
        let blocks = counted(self.blocks[figure].len(), "block");
        let message = format!(
            "the target uses `{}` too often: the board has {blocks} of that name",
            self.name(figure)
        );
        Diagnostic::new(Code::OverusedBlock, message, span, "one too many")
            .help("use each block's own name; `unlabeled` or `alike` lets blocks of one shape stand in for each other")
    }

    fn wrong_shape(&self, figure: usize, drawn: &Shape, span: Span) -> Diagnostic {
        let message = format!("the target draws `{}` in another shape", self.name(figure));
        Diagnostic::new(Code::WrongShape, message, span, format!("{drawn} here"))
            .also(self.picture.span_of(figure), format!("{} on the board", self.shape(figure)))
            .help("draw all of the block as it stands on the board: blocks never turn")
    }
}
