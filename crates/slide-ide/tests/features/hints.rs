use slide_ide::{InlayHint, Span};

use crate::fixture::{BEND, Fixture};

const COUNTS: &str = "3 unit, 2 straight, 1 finger move";

#[test]
fn the_counts_appear_at_the_board_after_the_search() {
    let mut fixture = Fixture::new("board {$0\n  A . .\n  # # .\n}\ntarget A at 2, 3\n");
    let hints = |fixture: &Fixture, within| fixture.ide().inlay_hints(within);
    assert_eq!(hints(&fixture, fixture.whole_text()), []);
    fixture.check();
    let expected = InlayHint { offset: fixture.cursor, label: COUNTS.to_owned() };
    assert_eq!(hints(&fixture, fixture.whole_text()), [expected]);
    assert_eq!(hints(&fixture, Span::at(0)), []);
}

#[test]
fn a_lens_offers_a_solution_only_if_there_is_one() {
    let stuck = "puzzle \"Stuck\"\nboard { A # . }\ntarget A at right\n";
    let fixture = Fixture::checked(&format!("puzzle \"Bend\"\n{BEND}{stuck}"));
    let lenses = fixture.ide().code_lenses();
    let titles = Vec::from_iter(lenses.iter().map(|lens| lens.title.as_str()));
    assert_eq!(titles, [&format!("{COUNTS} · insert a solution"), "unsolvable"]);
    assert!(lenses[0].edit.needs_search());
}
