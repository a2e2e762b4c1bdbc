use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use slide_syntax::parse;

use crate::invariants::assert_rejected_or_formatted_faithfully;
use crate::random_texts;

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
        assert_rejected_or_formatted_faithfully(&text);
    }

    #[test]
    fn damaged_text_gives_errors_that_point_into_it(
        text in prop_oneof![3 => random_texts::damaged(), 1 => random_texts::fragments()],
    ) {
        assert_rejected_or_formatted_faithfully(&text);
    }
}
