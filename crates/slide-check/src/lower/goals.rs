//! Resolves the targets to goals, which refer to the puzzle's classes rather than to names.

use std::collections::{BTreeMap, HashMap};

use slide_model::{
    BlockId, Cell, Direction, Goal, Grid, Placement, Puzzle, Requirement, Shape, Target, number_in,
};
use slide_syntax::tree::{Condition, Place};
use slide_syntax::{Span, Spanned, counted, truncated};

use super::context::Lowering;
use super::drawn_board::{DrawnBoard, NameId};
use super::target::{TargetCell, UnresolvedForm, UnresolvedTarget};
use crate::code::Code;
use crate::diagnostic::Diagnostic;

impl Lowering<'_> {
    pub(super) fn resolve_targets(
        &mut self,
        puzzle: Puzzle,
        drawn_board: &DrawnBoard,
        targets: &[UnresolvedTarget],
    ) -> Option<Puzzle> {
        if targets.is_empty() {
            return Some(puzzle);
        }
        let mut blocks = vec![Vec::new(); drawn_board.names.len()];
        for (id, block) in puzzle.blocks().iter().enumerate() {
            blocks[drawn_board.lookup(&block.name)?].push(id);
        }
        let goals = self.without_errors(|this| {
            let mut resolver = GoalResolver {
                text: this.text,
                puzzle: &puzzle,
                drawn_board,
                blocks,
                errors: &mut this.diagnostics,
            };
            targets.iter().map(|target| resolver.goal(target)).collect()
        })?;
        Some(puzzle.with_target(Target { goals }))
    }
}

struct GoalResolver<'a> {
    text: &'a str,
    puzzle: &'a Puzzle,
    drawn_board: &'a DrawnBoard<'a>,
    /// The blocks of each name.
    blocks: Vec<Vec<BlockId>>,
    errors: &'a mut Vec<Diagnostic>,
}

impl GoalResolver<'_> {
    fn goal(&mut self, target: &UnresolvedTarget) -> Goal {
        let errors_before = self.errors.len();
        let goal = match &target.form {
            UnresolvedForm::Drawn { anywhere, cells } => self.drawn(cells, *anywhere),
            UnresolvedForm::Conditions { named, all_out } => self.conditions(named, *all_out),
            UnresolvedForm::Ordered => self.ordered(target.heading),
        };
        if goal.requirements.is_empty()
            && goal.empty.is_empty()
            && self.errors.len() == errors_before
        {
            let (message, label) = ("this target asks for nothing", "every position matches it");
            self.errors
                .push(Diagnostic::new(Code::EmptyTarget, message, target.heading, label).help(
                    "draw a block where it should end, or `_` for a cell that must be empty",
                ));
        }
        goal
    }

    fn drawn(&mut self, cells: &Grid<Spanned<TargetCell>>, anywhere: bool) -> Goal {
        let mut goal = Goal { floating: anywhere.then(|| cells.size()), ..Goal::default() };
        let mut name_ids: BTreeMap<NameId, Vec<Cell>> = BTreeMap::new();
        for (cell, target_cell) in cells.iter() {
            match target_cell.value {
                TargetCell::Name(name_id) => name_ids.entry(name_id).or_default().push(cell),
                TargetCell::Empty => goal.empty.push(cell),
                TargetCell::Wall => goal.walls.push(cell),
                TargetCell::Anything => {}
            }
        }
        let board = self.puzzle.board();
        let pinned_on_wall = |cell: Cell| !anywhere && board.is_wall(cell);
        for (name_id, drawn) in name_ids {
            let shape = self.shape(name_id).clone();
            let (drawn_shape, corner) = Shape::from_cells(drawn.iter().copied());
            let copies = self.blocks[name_id].len();
            if let Some(&cell) = drawn.iter().find(|&&cell| pinned_on_wall(cell)) {
                self.errors.push(
                    self.misplaced(name_id, cells[cell].span, "on a wall")
                        .also(self.drawn_board.cells[cell], "this wall"),
                );
            } else if drawn_shape == shape {
                goal.requirements.push(self.requirement(name_id, Placement::Corner(corner)));
            } else if copies > 1 && drawn.len() <= copies {
                goal.requirements.extend(
                    drawn.iter().map(|&cell| self.requirement(name_id, Placement::Corner(cell))),
                );
            } else if copies > 1 || self.puzzle.properties().has_only_free_tiles {
                self.errors.push(self.overused(name_id, cells[drawn[copies]].span));
            } else {
                let parts = drawn_shape.parts();
                let are_copies =
                    parts.iter().all(|part| Shape::from_cells(part.iter().copied()).0 == shape);
                self.errors.push(match are_copies {
                    true => self.overused(name_id, cells[corner + parts[1][0]].span),
                    false => self.wrong_shape(name_id, &drawn_shape, cells[drawn[0]].span),
                });
            }
        }

        let missing_wall = goal.walls.iter().find(|&&cell| !anywhere && !board.is_wall(cell));
        let gap_on_wall = goal.empty.iter().find(|&&cell| pinned_on_wall(cell));
        let mismatches =
            [(missing_wall, "the board has no wall here"), (gap_on_wall, "a wall cannot be empty")];
        for (&cell, message) in
            mismatches.into_iter().filter_map(|(cell, message)| Some((cell?, message)))
        {
            self.errors.push(
                Diagnostic::new(Code::WallMismatch, message, cells[cell].span, "in the target")
                    .also(self.drawn_board.cells[cell], "on the board")
                    .help("walls never move, so draw them in the same cells, or leave them as `.` in the target"),
            );
        }
        let (gaps, must_fit) = (self.puzzle.gap_count(), !self.puzzle.can_lose_blocks());
        if let Some(&extra) = goal.empty.get(gaps).filter(|_| must_fit && gap_on_wall.is_none()) {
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

    fn conditions(&mut self, conditions: &[(NameId, &Condition)], all_out: Option<Span>) -> Goal {
        let board = self.puzzle.board();
        let mut goal = Goal { is_all_out: all_out.is_some(), ..Goal::default() };
        let mut uses = vec![0; self.blocks.len()];
        let mut occupied: HashMap<Cell, Span> = HashMap::new();
        for &(name_id, Condition { name, place }) in conditions {
            uses[name_id] += 1;
            if uses[name_id] > self.blocks[name_id].len() {
                let note = "each condition is about a different block; for a corner, give its row and column";
                self.errors.push(self.overused(name_id, *name).note(note));
                continue;
            }
            let has_exit = self.puzzle.class_of(self.blocks[name_id][0]).can_leave();
            let corner = match place.value {
                Place::Out | Place::AllOut => {
                    if !has_exit {
                        self.errors.push(no_exit(
                            &format!("`{}` has no exit", self.name(name_id)),
                            name.to(place.span),
                        ));
                    } else if all_out.is_none() {
                        // A colour stands for every tile of the name.
                        let is_colour = self.drawn_board.lookup(&self.text[*name]).is_none();
                        let count = if is_colour { self.blocks[name_id].len() } else { 1 };
                        goal.requirements
                            .extend(vec![self.requirement(name_id, Placement::Out); count]);
                    }
                    continue;
                }
                _ if has_exit && all_out.is_some() => {
                    self.errors.extend(
                        all_out.map(|all_out| self.out_and_in_place(name_id, *name, all_out)),
                    );
                    continue;
                }
                Place::Cell { row, column } => {
                    Cell::new(self.coordinate(row), self.coordinate(column))
                }
                Place::Edge(edge) => {
                    let edge = Direction::from_edge_name(edge.text());
                    goal.requirements
                        .extend(edge.map(|edge| self.requirement(name_id, Placement::Edge(edge))));
                    continue;
                }
            };
            let cells: Vec<Cell> = self.shape(name_id).cells_at(corner).collect();
            let error = if !cells.iter().all(|&cell| board.size().contains(cell)) {
                let note =
                    format!("the board is {}, and rows and columns count from 1", board.size());
                self.misplaced(name_id, place.span, "off the board").note(note)
            } else if let Some(&wall) = cells.iter().find(|&&cell| board.is_wall(cell)) {
                self.misplaced(name_id, place.span, "on a wall")
                    .also(self.drawn_board.cells[wall], "this wall")
            } else if let Some(&other) = cells.iter().find_map(|cell| occupied.get(cell)) {
                self.misplaced(name_id, place.span, "over another block").also(other, "this one")
            } else {
                occupied.extend(cells.into_iter().map(|cell| (cell, name.to(place.span))));
                goal.requirements.push(self.requirement(name_id, Placement::Corner(corner)));
                continue;
            };
            self.errors
                .push(error.help("give the row, then the column, of the block's top left corner"));
        }
        goal.requirements.extend(all_out.into_iter().flat_map(|span| self.all_out(span)));
        goal
    }

    /// A requirement for each block that can leave.
    fn all_out(&mut self, span: Span) -> Vec<Requirement> {
        let puzzle = self.puzzle;
        if !puzzle.can_lose_blocks() {
            self.errors.push(no_exit("no block has an exit", span));
        }
        let classes = puzzle.blocks().iter().map(|block| block.class);
        let leaving = classes.filter(|&class| puzzle.classes()[class].can_leave());
        leaving.map(|class| Requirement { class, placement: Placement::Out }).collect()
    }

    fn ordered(&mut self, heading: Span) -> Goal {
        let value = |name_id: NameId| number_in(&self.drawn_board.names[name_id].name);
        let mut name_ids: Vec<NameId> = (0..self.blocks.len()).collect();
        name_ids.sort_by_key(|&name_id| value(name_id));
        let unorderable = name_ids
            .iter()
            .find(|&&name_id| value(name_id).is_none() || !self.shape(name_id).is_single());
        let tie = name_ids.windows(2).find(|pair| value(pair[0]) == value(pair[1]));
        let error = |message: String| {
            Diagnostic::new(
                Code::CannotOrder,
                message,
                heading,
                "needs distinct numbers on 1×1 tiles",
            )
        };
        let error = match (unorderable, tie) {
            (Some(&name_id), _) if value(name_id).is_none() => {
                error(format!("`{}` is not a number", self.name(name_id)))
                    .also(self.drawn_board.span_of(name_id), "this block")
            }
            (Some(&name_id), _) => error(format!("`{}` is not 1×1", self.name(name_id)))
                .also(self.drawn_board.span_of(name_id), "this block")
                .note(format!(
                    "it is written on {} cells, and cells with one name are one block",
                    self.shape(name_id).cells().len()
                )),
            (None, Some(&[a, b])) => {
                error(format!("`{}` and `{}` are the same number", self.name(a), self.name(b)))
                    .also(self.drawn_board.span_of(a), "one of them")
                    .also(self.drawn_board.span_of(b), "one of them")
            }
            _ => {
                let tiles = name_ids
                    .iter()
                    .flat_map(|&name_id| self.blocks[name_id].iter().map(move |_| name_id));
                let homes = tiles.zip(self.puzzle.board().open_cells());
                let requirements = homes
                    .map(|(name_id, home)| self.requirement(name_id, Placement::Corner(home)))
                    .collect();
                return Goal { requirements, ..Goal::default() };
            }
        };
        self.errors
            .push(error.help("number each tile once, or draw the target instead: `target { … }`"));
        Goal::default()
    }

    /// The row or column, counted from 0. A number too large for any board is capped, so that it is
    /// reported as off the board.
    fn coordinate(&self, number: Span) -> i16 {
        self.text[number].parse::<u8>().map_or(i16::from(u8::MAX), i16::from) - 1
    }

    fn requirement(&self, name_id: NameId, placement: Placement) -> Requirement {
        Requirement { class: self.puzzle.blocks()[self.blocks[name_id][0]].class, placement }
    }

    fn shape(&self, name_id: NameId) -> &Shape {
        &self.puzzle.class_of(self.blocks[name_id][0]).shape
    }

    fn name(&self, name_id: NameId) -> String {
        truncated(&self.drawn_board.names[name_id].name).into()
    }

    fn misplaced(&self, name_id: NameId, span: Span, place: &str) -> Diagnostic {
        let message = format!("the target puts `{}` {place}", self.name(name_id));
        Diagnostic::new(Code::MisplacedBlock, message, span, place)
            .help("put it where it can stand")
    }

    fn overused(&self, name_id: NameId, span: Span) -> Diagnostic {
        let blocks = counted(self.blocks[name_id].len(), "block");
        let message = format!(
            "the target uses `{}` too often: the board has {blocks} of that name",
            self.name(name_id)
        );
        Diagnostic::new(Code::OverusedBlock, message, span, "one too many")
            .help("use each block's own name; `unlabeled` or `alike` lets blocks of one shape stand in for each other")
    }

    fn out_and_in_place(&self, name_id: NameId, name: Span, all_out: Span) -> Diagnostic {
        let message =
            format!("the target wants `{}` both out and on the board", self.name(name_id));
        Diagnostic::new(Code::OverusedBlock, message, name, "on the board here")
            .also(all_out, "every block that has an exit must leave")
            .help("in place of `all out`, name the blocks that must leave, as in `B out and C out`")
    }

    fn wrong_shape(&self, name_id: NameId, drawn: &Shape, span: Span) -> Diagnostic {
        let message = format!("the target draws `{}` in another shape", self.name(name_id));
        Diagnostic::new(Code::WrongShape, message, span, format!("{drawn} here"))
            .also(
                self.drawn_board.span_of(name_id),
                format!("{} on the board", self.shape(name_id)),
            )
            .help("draw all of the block as it stands on the board: blocks never turn")
    }
}

fn no_exit(message: &str, span: Span) -> Diagnostic {
    Diagnostic::new(Code::NoExit, message, span, "there is no way out")
        .help("add one, such as `exit A at right`; `A at right` only asks it to touch that edge")
}
