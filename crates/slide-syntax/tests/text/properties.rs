use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use slide_syntax::{format, parse};

use crate::{meaning, random_texts};

fn assert_formats_faithfully(text: &str) {
    let once = format(text, &parse(text)).unwrap();
    assert_eq!(format(&once, &parse(&once)).as_ref(), Some(&once), "formatting twice");
    assert_eq!(meaning::comments(&once), meaning::comments(text));
    assert_eq!(meaning::statements(&once), meaning::statements(text));
}

proptest! {
    #![proptest_config(ProptestConfig {
        // `PROPTEST_CASES` can ask for more.
        cases: ProptestConfig::default().cases.max(1000),
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn formatting_keeps_comments_and_meaning_and_is_idempotent(text in random_texts::valid()) {
        assert_eq!(parse(&text).errors, []);
        assert_formats_faithfully(&text);
    }

    #[test]
    fn damaged_text_gives_errors_that_point_into_it(
        text in prop_oneof![3 => random_texts::damaged(), 1 => random_texts::scraps()],
    ) {
        let tree = parse(&text);
        for error in &tree.errors {
            let edits = error.fixes.iter().flat_map(|fix| &fix.edits);
            for span in edits.map(|edit| edit.span).chain([error.span]) {
                assert!(text.get(span.range()).is_some(), "{error:?}");
            }
            let holds = |span: slide_syntax::Span| span.touches(error.span.start);
            assert!(tree.statements.iter().any(|statement| holds(statement.span)), "{error:?}");
        }
        if tree.errors.is_empty() {
            assert_formats_faithfully(&text);
        }
    }
}
