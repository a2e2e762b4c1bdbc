//! Lowers the `hide` statements.

use std::collections::HashMap;

use slide_model::{BlockSpec, MAX_HIDDEN_LAYERS};
use slide_syntax::tree::{Statement, StatementKind};
use slide_syntax::{Span, normalized, truncated};

use super::context::Lowering;
use super::drawn_board::{DrawnBoard, NameId, NamedCells};
use crate::code::Code;
use crate::diagnostic::Diagnostic;

/// A `hide` statement with its two names.
#[derive(Clone, Copy)]
struct Layer<'a> {
    statement: &'a Statement,
    inner: Span,
    outer: Span,
}

impl<'a> Lowering<'a> {
    /// Gives the board a name for each hidden block. The statements may be in any order.
    pub(super) fn add_hidden_names(&mut self, drawn_board: &mut DrawnBoard<'a>) {
        let text = self.text;
        let mut by_outer: HashMap<_, Vec<Layer>> = HashMap::new();
        for layer in self.layers() {
            by_outer.entry(normalized(&text[layer.outer])).or_default().push(layer);
        }
        let mut depths = vec![0; drawn_board.names.len()];
        let mut outer = 0;
        while outer < depths.len() && !by_outer.is_empty() {
            let layers = by_outer.remove(&drawn_board.names[outer].name).unwrap_or_default();
            if let Some(error) = self.misfit(drawn_board, &layers, depths[outer]) {
                return self.diagnostics.push(error);
            }
            for Layer { statement, inner, .. } in layers {
                let name = normalized(&text[inner]);
                drawn_board.by_name.insert(name.clone(), depths.len());
                drawn_board
                    .names
                    .push(NamedCells { hidden_in: Some((outer, inner)), ..NamedCells::new(name) });
                depths.push(depths[outer] + 1);
                self.used_spans.push(statement.span);
                self.note_rule_in_use(statement);
            }
            outer += 1;
        }
        let unplaced = by_outer.into_values().flatten().map(|layer| layer.outer);
        let first = unplaced.filter(|&name| !self.scope.is_default(name)).min();
        self.diagnostics.extend(first.map(|name| drawn_board.unknown_block(&text[name], name)));
    }

    fn layers(&self) -> impl Iterator<Item = Layer<'a>> + use<'a> {
        self.scope.all().filter_map(|statement| match statement.kind {
            StatementKind::Hide { inner, outer } => Some(Layer { statement, inner, outer }),
            _ => None,
        })
    }

    /// What is wrong with the statements that hide something in one block.
    fn misfit(
        &self,
        drawn_board: &DrawnBoard,
        layers: &[Layer],
        depth: usize,
    ) -> Option<Diagnostic> {
        let (first, name) = (layers.first()?, |span: Span| truncated(&self.text[span]));
        if let Some(second) = layers.get(1) {
            let message = format!("`{}` already hides `{}`", name(first.outer), name(first.inner));
            let error =
                Diagnostic::new(Code::BadLayer, message, second.inner, "a second block inside");
            let help = format!(
                "for a third layer, write `hide {} in {}`",
                name(second.inner),
                name(first.inner)
            );
            return Some(error.also(first.inner, "the first").help(help));
        }
        if let Some(taken) = drawn_board.lookup(&self.text[first.inner]) {
            let place = if drawn_board.names[taken].hidden_in.is_some() {
                "hidden"
            } else {
                "on the board"
            };
            let message = format!("`{}` is {place} already", name(first.inner));
            let error = Diagnostic::new(Code::BadLayer, message, first.inner, "not a new name");
            let help = "give the hidden block a name of its own, and do not draw it";
            return Some(error.also(drawn_board.span_of(taken), "here").help(help));
        }
        (depth == MAX_HIDDEN_LAYERS).then(|| {
            let message = format!("a block has at most {MAX_HIDDEN_LAYERS} others inside it");
            Diagnostic::new(Code::TooLarge, message, first.inner, "one too many")
                .help("use fewer layers")
        })
    }

    /// Moves each hidden block into its outer one. The specs are by [`NameId`].
    pub(super) fn nest(&mut self, drawn_board: &DrawnBoard, specs: &mut [Vec<BlockSpec>]) {
        for (inner, named) in drawn_board.names.iter().enumerate().rev() {
            let Some((outer, mention)) = named.hidden_in else { continue };
            let inner = specs[inner].pop().map(Box::new);
            match &mut specs[outer][..] {
                [only] if !only.class.exits.is_empty() => only.inner = inner,
                blocks => {
                    self.diagnostics.push(unfit_outer(drawn_board, outer, blocks.len(), mention));
                }
            }
        }
    }
}

fn unfit_outer(
    drawn_board: &DrawnBoard,
    outer: NameId,
    blocks: usize,
    mention: Span,
) -> Diagnostic {
    let name = truncated(&drawn_board.names[outer].name);
    let (message, help) = match blocks {
        1 => (
            format!("`{name}` has no exit, so what it hides can never come out"),
            format!("add one, such as `exit {name} at right`"),
        ),
        _ => (
            format!("`{name}` is {blocks} tiles, and only a single block can hide another"),
            "give that tile a name of its own".to_owned(),
        ),
    };
    let error = Diagnostic::new(Code::BadLayer, message, mention, "hidden here");
    error.also(drawn_board.span_of(outer), "the outer block").help(help)
}
