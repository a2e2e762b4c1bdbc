//! Whatever is imported means, once written and read again, what the importer made of it.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use slide_check::import::{Conversion, Format};
use slide_check::{Document, mend};

const SAMPLES: &[&str] = &[
    "[[4,1,2],[5,0,3]]\n[1,2,0,3]",
    "4 1 2/5 0 3\n",
    "4,1,2\n5,,3\n",
    "# Comment\n2\n1 2\n0 3\n",
    "2 oooooBAAoBoooooxoCCCooooo 9\n",
    "aa.aa\n^.o.o\n\n..aa.\n.oo..\n",
    "A0b\n1 #\n\n A\n0 #\n",
    "xsize: 4\nysize: 2\npiece: 1 (0,0) (2,0)\npiece: 2 (0,0)\npiece: 3 (0,0)\nput: 1 (0,0) 'L'\n\
     put: 2 (1,0)\nput: 2 (1,1)\nput: 3 (2,1)\nwall: (0,1)\nlockx: 3\nwin: 2 (3,0)\nwin: 0 (0,0)\n",
    "#####\n#*a0#\n#*ba#\n##-##\n    .\n    .\n",
    "1A9BF0C\n4FEA13400\n",
];

const SCRAPS: &[&str] = &[
    "",
    " ",
    "\n",
    "\n\n",
    "\t",
    ",",
    ";",
    "/",
    "\"",
    "'",
    "[",
    "]",
    "(",
    ")",
    "#",
    "*",
    "-",
    ".",
    "_",
    "0",
    "1",
    "2",
    "3",
    "99999999999999999999",
    "a",
    "A",
    "o",
    "x",
    "é",
    "e\u{301}",
    "\u{301}",
    "曹",
    "🚗",
    "\u{200d}",
    "all",
    "Title\n",
    "locky: 3\n",
    "win: 3 (2,1)\n",
    "-1",
];

fn damaged() -> impl Strategy<Value = String> {
    let slips = prop::collection::vec((any::<Index>(), 0..3_usize, select(SCRAPS)), 0..4);
    (select(SAMPLES), slips).prop_map(|(sample, slips)| {
        let mut text: Vec<char> = sample.chars().collect();
        for (at, cut, scrap) in slips {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + cut), scrap.chars());
        }
        text.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: ProptestConfig::default().cases.max(3000),
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_import_is_refused_or_written_faithfully(text in damaged()) {
        mend(&Document::new(text.clone(), "pasted"), |_| true);
        for format in Format::ALL.map(Some).into_iter().chain([None]) {
            let Ok(conversion) = Conversion::of(&text, "name", format, None) else { continue };
            let written = conversion.text();
            let document = Document::new(written.clone(), "");
            assert_eq!(slide_syntax::format(&written, document.tree()).as_ref(), Some(&written));
            assert_eq!(document.puzzle_count(), conversion.sheets().len());
            for (index, sheet) in conversion.sheets().enumerate() {
                let entry = document.entry(index);
                assert_eq!(entry.diagnostics, [], "{written}");
                let made = slide_check::Likeness::of(&sheet.puzzle, entry.own_metric());
                assert_eq!(entry.likeness(), Some(made), "{written}");
                assert_eq!(entry.puzzle.unwrap().start(), sheet.puzzle.start(), "{written}");
            }
        }
    }
}
