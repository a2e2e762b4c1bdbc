//! Reports a mistake in the defaults once, although every puzzle that inherits them finds it.

use std::collections::HashSet;

use slide_syntax::Span;

use crate::code::Code;
use crate::diagnostic::Diagnostic;
use crate::entry::Entry;

#[derive(Default)]
pub struct SeenDiagnostics(HashSet<(Span, Code, String)>);

impl SeenDiagnostics {
    pub fn is_new(&mut self, entry: Option<&Entry>, diagnostic: &Diagnostic) -> bool {
        let Diagnostic { code, message, .. } = diagnostic;
        entry.is_some_and(|entry| entry.span.covers(diagnostic.span()))
            || matches!(code, Code::ExpectationFailed | Code::Unsolvable | Code::Undecided)
            || self.0.insert((diagnostic.span(), *code, message.clone()))
    }
}
