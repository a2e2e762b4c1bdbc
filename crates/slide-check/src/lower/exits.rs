//! Lowers the `exit` statements.

use std::collections::{BTreeSet, HashMap};

use slide_model::{
    Board, Cell, Class, Direction, Exit, Grid, Puzzle, Size, Terrain, exits_within_reach,
};
use slide_syntax::tree::{self, Names, StatementKind};
use slide_syntax::{Keyword, counted, truncated};

use super::context::Lowering;
use super::drawn_board::{DrawnBoard, written_colour};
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
        let applies = |&name| {
            let word = &self.text[name];
            !self.scope.is_default(name)
                || drawn_board.lookup(word).is_some()
                || written_colour(word).is_some()
        };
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
            self.note_rule_in_use(statement);
            let Some(exit) = self.exit(written, drawn_board) else { continue };
            self.exits.push((
                statement.span,
                exit,
                covered.iter().map(|&(name_id, _)| name_id).collect(),
            ));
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
        let open =
            puzzle.board().clone().with_terrain(Grid::from_fn(puzzle.board().size(), opened));
        let [mut as_drawn, mut without_walls] =
            [puzzle.board(), &open].map(|it| ExitsInReach::new(puzzle, it));
        let classes: HashMap<&str, &Class> = puzzle
            .blocks()
            .iter()
            .map(|it| (it.name.as_str(), &puzzle.classes()[it.class]))
            .collect();
        for &(statement, exit, ref name_ids) in &self.exits {
            // Where a hidden block starts from is not known.
            if name_ids.iter().any(|&id| drawn_board.names[id].hidden_in.is_some()) {
                continue;
            }
            let mut users = name_ids.iter().map(|&id| classes[drawn_board.names[id].name.as_ref()]);
            if users.clone().all(|class| as_drawn.includes(class, exit) == Some(false))
                && users.any(|class| without_walls.includes(class, exit) == Some(true))
            {
                let message = format!("no block can use the exit at {exit}");
                let warning =
                    Diagnostic::new(Code::BlockedExit, message, statement, "it lies behind walls");
                self.diagnostics.push(warning.help(
                    "an exit opens in the outer rim of the grid, unless it says `of row N` or `of column N`; \
 move it, or draw empty cells that lead to it",
                ));
            }
        }
    }

    fn exit(&mut self, written: &tree::Exit, drawn_board: &DrawnBoard) -> Option<Exit> {
        let mut exit = self.stretch(written, drawn_board.board.size())?;
        if let Some(wait) = &written.when {
            exit.when = Some(self.condition(drawn_board, wait)?);
        }
        let Some((unit, number)) = written.line else { return Some(exit) };
        let (board, edge) = (&drawn_board.board, written.edge);
        let (wanted, along) = if exit.edge.is_horizontal() {
            (Keyword::Column, "rows")
        } else {
            (Keyword::Row, "columns")
        };
        let error = |message: String, span, label: &str| {
            Diagnostic::new(Code::BadExit, message, span, label)
        };
        if unit.value != wanted {
            let message = format!("an exit at the {edge} is at the side of a {wanted}");
            return self.fail(
                error(message, unit.span, "the other kind of line").did_you_mean(wanted.text()),
            );
        }
        if written.range.is_none() {
            let message = format!("an exit in an inner wall must give its {along}");
            let help = format!(
                "for example: `at {edge} 2..3 of {wanted} {}`",
                truncated(&self.text[number])
            );
            return self.fail(
                error(message, unit.span.to(number), "no range comes before this").help(help),
            );
        }
        let line = self.text[number]
            .parse()
            .ok()
            .filter(|line| (1..=board.size().extent(exit.edge)).contains(line));
        let Some(line) = line.map(|line: i16| line - 1) else {
            let help = format!("the board is {}, and rows and columns count from 1", board.size());
            return self.fail(
                error(format!("the board has no such {wanted}"), number, "out of range").help(help),
            );
        };
        let inner = Exit { line: Some(line), ..exit };
        let mut beyond = inner.cells(board.size()).map(|cell| cell.step(exit.edge));
        if let Some(open) = beyond.find(|&cell| !board.is_wall(cell)) {
            let error = error(
                "an exit inside the board must be in a wall".to_owned(),
                unit.span.to(number),
                "this exit",
            );
            let help = format!(
                "draw `#` just beyond it; the {wanted} to give is the last one before the wall"
            );
            return self.fail(error.also(drawn_board.cells[open], "this is not a wall").help(help));
        }
        Some(if inner.ends(board.size()) == exit.ends(board.size()) { exit } else { inner })
    }

    /// The exit as if it were in the rim, and always open.
    fn stretch(&mut self, written: &tree::Exit, size: Size) -> Option<Exit> {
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
        // A hidden block may have the rules of a visible one, but a search from its corner would never end.
        for (block, &corner) in puzzle.start().iter().enumerate().filter(|it| it.1.is_on_board()) {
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
