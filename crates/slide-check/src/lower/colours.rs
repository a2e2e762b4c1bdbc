//! Lowers the `colour` statements.

use std::collections::HashMap;

use slide_model::Colour;
use slide_syntax::tree::StatementKind;
use slide_syntax::{Keyword, Span, closest, listed, truncated};

use super::context::Lowering;
use super::drawn_board::{DrawnBoard, written_colour};
use crate::code::Code;
use crate::diagnostic::Diagnostic;

impl Lowering<'_> {
    pub(super) fn add_colours(&mut self, drawn_board: &mut DrawnBoard) {
        let mut colours = HashMap::new();
        for statement in self.scope.all() {
            let StatementKind::Colour(colouring) = &statement.kind else { continue };
            let written = &self.text[colouring.colour];
            match written_colour(written) {
                Some(colour) => _ = colours.insert(statement.span, colour),
                None => self.diagnostics.push(bad_colour(written, colouring.colour)),
            }
        }
        let rules = self.resolve_rules(drawn_board, &[Keyword::Colour]);
        for (named, rule) in drawn_board.names.iter_mut().zip(rules) {
            named.colour = rule.and_then(|rule| colours.get(&rule.statement).copied());
        }
    }
}

fn bad_colour(written: &str, span: Span) -> Diagnostic {
    let message = format!("`{}` is not a colour", truncated(written));
    let error = Diagnostic::new(Code::BadColour, message, span, "unknown colour");
    match closest(written, Colour::words()) {
        Some(near) => error.did_you_mean(near),
        None => {
            let words = Colour::words().map(|word| format!("`{word}`"));
            let choices = listed(words.chain(["a code such as `\"#1e90ff\"`".to_owned()]), "or");
            error.help(format!("the colour comes before the names, and is {choices}"))
        }
    }
}
