//! Lowers the `exit` statements.

use slide_model::{Direction, Exit, Size};
use slide_syntax::tree::{self, Names, StatementKind};
use slide_syntax::{Keyword, truncated};

use super::context::Lowering;
use super::drawn_board::DrawnBoard;
use super::ranges::{self, RangeError};
use crate::code::Code;
use crate::describe::counted;
use crate::diagnostic::Diagnostic;

/// Every step at the rim looks through a block's exits, and every block stores its own.
const MAX_EXITS_PER_BLOCK: usize = 256;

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
