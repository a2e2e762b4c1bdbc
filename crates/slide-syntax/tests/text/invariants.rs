//! What holds of any text. The fuzzer asserts it too.

use slide_syntax::{Span, format, parse};

use crate::meaning;

pub fn assert_rejected_or_formatted_faithfully(text: &str) {
    let tree = parse(text);
    for error in &tree.errors {
        let edits = error.fixes.iter().flat_map(|fix| &fix.edits);
        for span in edits.map(|edit| edit.span).chain([error.span]) {
            assert!(text.get(span.range()).is_some(), "{error:?}");
        }
        let holds = |span: Span| span.touches(error.span.start);
        assert!(tree.statements.iter().any(|statement| holds(statement.span)), "{error:?}");
    }
    if tree.errors.is_empty() {
        let once = format(text, &tree).unwrap();
        assert_eq!(format(&once, &parse(&once)).as_ref(), Some(&once), "formatting twice");
        assert_eq!(meaning::comments(&once), meaning::comments(text));
        assert_eq!(meaning::statements(&once), meaning::statements(text));
    }
}
