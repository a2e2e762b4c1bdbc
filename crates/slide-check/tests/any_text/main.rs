//! Quick, seeded runs of what the fuzzer runs: its seeds, with a few random changes in each.
#![expect(clippy::disallowed_methods, reason = "the tests read the fuzzers' seeds from files")]

mod answering;
mod fixing;
mod importing;
mod solving;

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;

/// The fragments are separated by `|`.
const FRAGMENTS: &str = "| |\n|\n\n|\t|,|;|/|\"|'|[|]|(|)|{|}|#|*|-|.|..|_|?|0|1|2|3|-1|\
    99999999999999999999|a|A|o|x|é|e\u{301}|\u{301}|曹|🚗|\u{200d}|all|Title\n|locky: 3\n|\
    win: 3 (2,1)\n|\nunlabeled all\n|\nmoves multi\n|\nor target A at top\n";

fn seeds(kind: &str) -> Vec<String> {
    let folder = format!("{}/../../fuzz/seeds/{kind}", env!("CARGO_MANIFEST_DIR"));
    let mut paths: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

fn damaged(kind: &str) -> impl Strategy<Value = String> + use<> {
    let fragments = select(FRAGMENTS.split('|').collect::<Vec<_>>());
    let mutations = prop::collection::vec((any::<Index>(), 0..3_usize, fragments), 0..4);
    (select(seeds(kind)), mutations).prop_map(|(seed, mutations)| {
        let mut text: Vec<char> = seed.chars().collect();
        for (at, cut, fragment) in mutations {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + cut), fragment.chars());
        }
        text.into_iter().collect()
    })
}

#[test]
fn a_board_without_blocks_keeps_its_target_when_imported() {
    importing::assert_refused_or_faithful("xsize: 4\nysize: 3\nwin: 0 (2,1)\n", |_| true);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: ProptestConfig::default().cases.max(3000),
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_import_is_refused_or_written_faithfully(text in damaged("import")) {
        importing::assert_refused_or_faithful(&text, |_| true);
    }

    #[test]
    fn an_answer_is_played_legally(text in damaged("answer")) {
        answering::assert_played_legally(&text);
    }

    #[test]
    fn a_fix_keeps_the_meaning(slips in subsequence(fixing::SLIPS, 1..4)) {
        fixing::assert_fixed_to_the_same_meaning(&slips);
    }

    #[test]
    fn a_file_is_checked_consistently(text in damaged("slide")) {
        solving::assert_checked_consistently(&text);
    }
}
