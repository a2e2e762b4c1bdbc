//! Lowers the `exit` statements.

use std::collections::{BTreeSet, HashMap};

use slide_model::{
    Board, Cell, Class, Direction, Exit, Grid, Puzzle, Size, Terrain, exits_within_reach,
};
use slide_syntax::tree::{self, Names, StatementKind};
use slide_syntax::{Keyword, counted, truncated};

use super::context::Lowering;
use super::drawn_board::DrawnBoard;
use super::ranges::{self, RangeError};
use crate::code::Code;
use crate::diagnostic::Diagnostic;

/// Every step at the rim looks through a block's exits, and every block stores its own.
const MAX_EXITS_PER_BLOCK: usize = 256;

/// The search for exits behind walls covers at most this many cells in all, since it runs on every keystroke.
const MAX_CELLS_TO_SEARCH: usize = 2_000_000;

impl Lowering<'_> {
    /// Whether an `exit` is meant for some block of this board, even if it has a mistake.
    pub(super) fn mentions_an_exit(&self, drawn_board: &DrawnBoard) -> bool {
        let applies =
            |&name| !self.scope.is_default(name) || drawn_board.lookup(&self.text[name]).is_some();
        let mut exits = self.scope.all().filter(|statement| statement.is(Keyword::Exit));
        !drawn_board.names.is_empty()
            && exits.any(|statement| match statement.names() {
                Some(Names::List(names)) => names.iter().any(applies),
                _ => true,
            })
    }

    /// For each name, the exits of its blocks, sorted.
    pub(super) fn lower_exits(&mut self, drawn_board: &DrawnBoard) -> Vec<Vec<Exit>> {
        let mut exits_by_name: Vec<Vec<Exit>> = vec![Vec::new(); drawn_board.names.len()];
        for statement in self.scope.all() {
            let StatementKind::Exit(written) = &statement.kind else { continue };
            let covered = self.covered(drawn_board, statement);
            self.used_spans.extend(covered.iter().map(|&(_, mention)| mention));
            if covered.is_empty() {
                continue;
            }
            let Some(exit) = self.exit(written, drawn_board.board.size()) else { continue };
            for (name_id, mention) in covered {
                let exits = &mut exits_by_name[name_id];
                let Err(index) = exits.binary_search(&exit) else { continue };
                if exits.len() == MAX_EXITS_PER_BLOCK {
                    let name = truncated(&drawn_board.names[name_id].name);
                    let message = format!("`{name}` has more than {MAX_EXITS_PER_BLOCK} exits");
                    let error = Diagnostic::new(Code::TooLarge, message, mention, "one too many");
                    self.diagnostics.push(error.help("use fewer exits, or wider ones"));
                    return exits_by_name;
                }
                exits.insert(index, exit);
            }
        }
        exits_by_name
    }

    /// A narrow exit or a fence may be the point of a puzzle, but an exit behind walls is a slip.
    pub(super) fn warn_of_blocked_exits(&mut self, puzzle: &Puzzle, drawn_board: &DrawnBoard) {
        if !puzzle.has_exits() || !puzzle.board().has(Terrain::Wall) {
            return;
        }
        let opened = |cell| match puzzle.board().terrain(cell) {
            Terrain::Wall => Terrain::Floor,
            other => other,
        };
        let open = Board::new(Grid::from_fn(puzzle.board().size(), opened))
            .with_fences(puzzle.board().fences().clone());
        let [mut as_drawn, mut without_walls] =
            [puzzle.board(), &open].map(|it| ExitsInReach::new(puzzle, it));
        let classes: HashMap<&str, &Class> = puzzle
            .blocks()
            .iter()
            .map(|it| (it.name.as_str(), &puzzle.classes()[it.class]))
            .collect();
        for statement in self.scope.all() {
            let StatementKind::Exit(written) = &statement.kind else { continue };
            let covered = self.covered(drawn_board, statement);
            let exit = covered.first().and_then(|_| self.exit(written, open.size()));
            let Some(exit) = exit else { continue };
            let mut users =
                covered.iter().map(|&(id, _)| classes[drawn_board.names[id].name.as_ref()]);
            if users.clone().all(|class| as_drawn.includes(class, exit) == Some(false))
                && users.any(|class| without_walls.includes(class, exit) == Some(true))
            {
                let message = format!("no block can use the exit at {exit}");
                let warning = Diagnostic::new(
                    Code::BlockedExit,
                    message,
                    statement.span,
                    "it lies behind walls",
                );
                self.diagnostics.push(warning.help(
                    "an exit opens in the outer rim of the grid; move it, or draw empty cells that lead to it",
                ));
            }
        }
    }

    fn exit(&mut self, written: &tree::Exit, size: Size) -> Option<Exit> {
        let whole = Exit::whole_edge(Direction::from_edge_name(written.edge.text())?, size);
        let Some(range) = written.range else { return Some(whole) };
        match ranges::indices(self.text, range, whole.last + 1) {
            Ok([first, last]) => Some(Exit { first, last, ..whole }),
            Err(RangeError::Empty(error)) => self.fail(*error),
            Err(RangeError::OutOfBounds(number)) => {
                let length = counted(
                    whole.last + 1,
                    if whole.edge.is_horizontal() { "row" } else { "column" },
                );
                let message = format!("this exit does not lie on the {} edge", written.edge);
                let error = Diagnostic::new(Code::BadExit, message, number, "out of range")
                    .note(format!("that edge has {length}, counted from 1"));
                self.fail(
                    error.help(
                        "give columns for `top` and `bottom`, and rows for `left` and `right`",
                    ),
                )
            }
        }
    }
}

/// The exits that each class of a puzzle could reach on some board, found when they are first asked for.
struct ExitsInReach<'a> {
    board: &'a Board,
    starts: HashMap<&'a Class, Vec<Cell>>,
    found: HashMap<&'a Class, BTreeSet<Exit>>,
    cells_left: usize,
}

impl<'a> ExitsInReach<'a> {
    fn new(puzzle: &'a Puzzle, board: &'a Board) -> Self {
        let mut starts: HashMap<_, Vec<_>> = HashMap::new();
        for (block, &corner) in puzzle.start().iter().enumerate() {
            starts.entry(puzzle.class_of(block)).or_default().push(corner);
        }
        Self { board, starts, found: HashMap::new(), cells_left: MAX_CELLS_TO_SEARCH }
    }

    /// `None` if it would take too long to tell.
    fn includes(&mut self, class: &'a Class, exit: Exit) -> Option<bool> {
        if !self.found.contains_key(class) {
            let cost = self.board.size().area() * class.shape.cells().len();
            self.cells_left = self.cells_left.checked_sub(cost)?;
            self.found.insert(class, exits_within_reach(self.board, class, &self.starts[class]));
        }
        Some(self.found[class].contains(&exit))
    }
}
