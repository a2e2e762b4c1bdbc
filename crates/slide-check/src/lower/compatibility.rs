//! The rules that cannot be in one puzzle.

use slide_syntax::Keyword::{
    self, Dock, Exit, Fall, Fence, Glide, Hide, Hole, Match, Passive, Push, Stop, Tilt, Wrap,
};

use super::context::Lowering;
use crate::code::Code;
use crate::diagnostic::Diagnostic;

/// Each rule with those that it cannot be with, and the reason.
const INCOMPATIBLE: &[(Keyword, &[Keyword], &str)] = &[
    (Stop, &[Dock], "only a block may stop a docker, and rough ground stops every glide"),
    (
        Hide,
        &[Glide, Dock, Hole, Push, Tilt, Fall, Match],
        "a hidden block is left where the outer one stood, so that one must leave alone and from a standstill",
    ),
    (Push, &[Glide, Dock, Tilt], "a push is a step of one cell, by one chosen block"),
    (
        Tilt,
        &[Dock, Passive, Fall, Match],
        "a tilt moves all the blocks at once, and nothing follows it",
    ),
    (Wrap, &[Exit, Fence], "an edge that wraps leads back onto the board, with nothing in between"),
    (
        Wrap,
        &[Glide, Dock, Tilt, Fall, Match],
        "on a board that wraps, only single steps and pushes have an end",
    ),
];

impl Lowering<'_> {
    /// Reports the first pair.
    pub(super) fn check_compatibility(&mut self) {
        let in_use = |rule: Keyword| self.rules_in_use.iter().copied().find(|it| it.0 == rule);
        let clash = INCOMPATIBLE.iter().find_map(|&(rule, others, why)| {
            Some(([in_use(rule)?, others.iter().copied().find_map(in_use)?], why))
        });
        let Some((mut pair, why)) = clash else { return };
        pair.sort_by_key(|&(_, span)| span);
        let [(first, first_span), (second, second_span)] = pair;
        let message = format!("a puzzle cannot have both `{first}` and `{second}`");
        self.diagnostics.push(
            Diagnostic::new(Code::IncompatibleRules, message, second_span, "this rule")
                .also(first_span, "and this one")
                .note(why)
                .help("remove one of them"),
        );
    }
}
