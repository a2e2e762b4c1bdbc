//! Lowers `author`, `source`, `note` and `tag`.

use slide_syntax::Keyword;
use slide_syntax::tree::StatementKind;

use super::context::Lowering;
use crate::entry::Metadata;

impl Lowering<'_> {
    pub(super) fn metadata(&mut self) -> Metadata {
        let mut joined = |keyword, separator| {
            let parts =
                self.inherited(keyword).into_iter().filter_map(|statement| match &statement.kind {
                    StatementKind::Text(text) => Some(text.value.as_str()),
                    _ => None,
                });
            Some(parts.collect::<Vec<&str>>())
                .filter(|parts| !parts.is_empty())
                .map(|parts| parts.join(separator))
        };
        Metadata {
            author: joined(Keyword::Author, ", "),
            source: joined(Keyword::Source, ", "),
            note: joined(Keyword::Note, "\n"),
            tags: self.scope.tags(),
        }
    }
}
