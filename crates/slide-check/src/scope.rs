//! The statements that apply to one puzzle: the file's defaults, and its own.

use std::collections::HashSet;

use slide_syntax::tree::{Statement, StatementKind};
use slide_syntax::{Keyword, Span, normalized, truncated};

use crate::code::{Code, Severity};
use crate::diagnostic::Diagnostic;
use crate::remedy::Remedy;

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub text: &'a str,
    pub defaults: &'a [Statement],
    pub own: &'a [Statement],
}

impl<'a> Scope<'a> {
    pub fn all(self) -> impl Iterator<Item = &'a Statement> {
        self.defaults.iter().chain(self.own)
    }

    pub fn is_default(self, span: Span) -> bool {
        self.defaults.last().is_some_and(|last| span.end <= last.span.end)
    }

    pub fn tags(self) -> Vec<String> {
        let mut seen = HashSet::new();
        let tags = self.words(Keyword::Tag).map(|span| normalized(&self.text[span]));
        tags.filter(|tag| seen.insert(tag.clone())).map(String::from).collect()
    }

    /// The warnings that `allow` silences.
    pub fn allowed(self, errors: &mut Vec<Diagnostic>) -> Vec<Code> {
        let mut allowed = Vec::new();
        for span in self.words(Keyword::Allow) {
            let name = &self.text[span];
            match Code::from_name(name) {
                Some(code) if code.severity() == Severity::Warning => allowed.push(code),
                Some(code) => {
                    let message = format!("`{code}` is an error, and only warnings can be allowed");
                    let error = Diagnostic::new(Code::UnknownCode, message, span, "not a warning");
                    errors.push(match code {
                        Code::Unsolvable => error.help("write `expect unsolvable`"),
                        _ => error.remedy(Remedy::Explain(code)),
                    });
                }
                None => {
                    let message = format!("no warning is called `{}`", truncated(name));
                    let error = Diagnostic::new(Code::UnknownCode, message, span, "unknown code");
                    errors.push(
                        match Code::closest(name)
                            .filter(|code| code.severity() == Severity::Warning)
                        {
                            Some(code) => {
                                // Allow the warning that was meant, so that the misspelling causes
                                // only one diagnostic.
                                allowed.push(code);
                                error.did_you_mean(code.name())
                            }
                            None => error.remedy(Remedy::ListCodes),
                        },
                    );
                }
            }
        }
        allowed
    }

    fn words(self, keyword: Keyword) -> impl Iterator<Item = Span> {
        self.all().flat_map(move |statement| match &statement.kind {
            StatementKind::Words(words) if statement.is(keyword) => words.iter().copied(),
            _ => [].iter().copied(),
        })
    }
}
