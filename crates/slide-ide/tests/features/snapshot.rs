use std::sync::Arc;

use slide_ide::SearchResults;

use crate::fixture::{BEND, Fixture};

#[test]
fn an_edit_recomputes_only_the_puzzle_that_it_changes() {
    let mut fixture = Fixture::new(&format!("puzzle \"One\"\n{BEND}puzzle \"Two\"\n{BEND}"));
    let second = Arc::clone(fixture.snapshot.check_query(1).unwrap());
    fixture.replace("board", "// A comment changes no puzzle.\nboard");
    assert_eq!(fixture.snapshot.changed_puzzles(), [0; 0]);
    fixture.replace("A . .", ". A .");
    assert_eq!(fixture.snapshot.changed_puzzles(), [0]);
    assert!(Arc::ptr_eq(fixture.snapshot.check_query(1).unwrap(), &second));
}

#[test]
fn findings_outlast_a_change_of_name_but_not_of_meaning() {
    let mut fixture = Fixture::checked("board { A . . }\ntarget { . . A }");
    let is_pending = |it: &Fixture| it.results.is_pending(it.snapshot.check_query(0).unwrap());
    fixture.replace("A . . }\ntarget { . . A", "B . . }\ntarget { . . B");
    assert!(!is_pending(&fixture));
    fixture.replace("B . .", ". B .");
    assert!(is_pending(&fixture));
}
