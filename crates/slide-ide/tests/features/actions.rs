use std::time::Duration;

use serde_json::json;
use slide_ide::{Action, DeferredEdit, PreparedEdit, Span};

use crate::fixture::{BEND, Fixture};

const INSERT: &str = "Insert an optimal solution (unit)";

#[track_caller]
fn action(fixture: &Fixture, title: &str) -> Action {
    let mut offered = fixture.ide().actions(Span::at(fixture.cursor));
    let index = offered.iter().position(|action| action.title == title);
    offered.remove(index.unwrap_or_else(|| panic!("{offered:#?}")))
}

#[track_caller]
fn prepare(fixture: &Fixture, title: &str) -> PreparedEdit {
    action(fixture, title).edit.prepare(&fixture.snapshot).unwrap()
}

fn resolve(fixture: &Fixture, edit: &PreparedEdit) -> Result<String, String> {
    assert!(edit.is_ready(&fixture.results));
    edit.resolve(&fixture.snapshot, &fixture.results).map(|edits| fixture.text_after(&edits))
}

#[test]
fn a_solution_is_inserted_once_its_query_is_answered() {
    let mut fixture = Fixture::new(BEND);
    let edit = prepare(&fixture, INSERT);
    assert!(!edit.is_ready(&fixture.results));

    fixture.results.answer(&edit.queries);
    let text = resolve(&fixture, &edit).unwrap();
    assert!(text.starts_with(BEND) && text.contains("solution unit { A:R A:R A:D }"), "{text}");
}

#[test]
fn a_partial_solution_is_finished_from_where_it_ends() {
    let mut fixture = Fixture::new(&format!("{BEND}solution straight {{ A:R2$0 }}\n"));
    let edit = prepare(&fixture, "Finish this solution from where it stands");
    fixture.results.answer(&edit.queries);
    assert_eq!(resolve(&fixture, &edit), Ok(format!("{BEND}solution straight {{ A:R2 A:D }}\n")));
}

#[test]
fn finishing_a_solution_keeps_the_small_letters_that_mark_a_walk() {
    let room = "board { @ . $ . }\npassive $\npush @ up to 1\ntarget $ at right\n";
    let mut fixture = Fixture::new(&format!("{room}solution unit {{ r$0 }}\n"));
    let edit = prepare(&fixture, "Finish this solution from where it stands");
    fixture.results.answer(&edit.queries);
    assert_eq!(resolve(&fixture, &edit), Ok(format!("{room}solution unit {{ r R }}\n")));
}

#[test]
fn a_solution_that_ends_in_a_dead_end_does_not_make_the_puzzle_unsolvable() {
    let mut fixture =
        Fixture::new("board { A . . }\nrightward A\ntarget A at 1, 2\nsolution { A:R2$0 }\n");
    let edit = prepare(&fixture, "Finish this solution from where it stands");
    fixture.results.answer(&edit.queries);
    assert!(resolve(&fixture, &edit).unwrap_err().contains("Take some back"));
}

#[test]
fn a_search_that_runs_out_of_time_gives_a_reason_and_no_edit() {
    let mut fixture = Fixture::new("board { AAbc / AAde / fghi / jk.. }\ntarget A at 3, 3");
    let edit = prepare(&fixture, INSERT);
    fixture.results.answer_within(Some(Duration::ZERO), &edit.queries);
    let reason = resolve(&fixture, &edit).unwrap_err();
    assert_eq!(reason, "No solution was found before the time limit ran out.");
}

#[test]
fn the_fix_of_a_diagnostic_needs_no_search() {
    let fixture = Fixture::new("$0baord { A . }\n");
    let fix = action(&fixture, "Write `board`");
    assert!(fix.diagnostic.is_some() && fix.is_preferred && !fix.edit.needs_search());
    let edit = fix.edit.prepare(&fixture.snapshot).unwrap();
    assert_eq!(resolve(&fixture, &edit).unwrap(), "board { A . }\n");
}

#[test]
fn a_deferred_edit_that_does_not_fit_the_text_is_refused() {
    let fixture = Fixture::new(BEND);
    for edit in [
        json!({ "puzzle": 1, "kind": "InsertOptimalSolution" }),
        json!({ "puzzle": 0, "kind": { "FinishSolution": 0 } }),
        json!({ "puzzle": 0, "kind": { "Literal": [[0, 999, ""]] } }),
    ] {
        let edit: DeferredEdit = serde_json::from_value(edit).unwrap();
        assert!(edit.prepare(&fixture.snapshot).is_none(), "{edit:?}");
    }
}
