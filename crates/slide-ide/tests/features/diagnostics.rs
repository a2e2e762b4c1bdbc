use slide_ide::full_message;

use crate::fixture::{BEND, Fixture};

fn codes(fixture: &Fixture) -> Vec<&'static str> {
    fixture.ide().diagnostics().iter().map(|found| found.code.name()).collect()
}

#[test]
fn a_false_expectation_is_reported_after_the_search() {
    let mut fixture = Fixture::new(&format!("{BEND}expect unit 9"));
    assert_eq!(codes(&fixture), [""; 0]);
    fixture.check();
    assert_eq!(codes(&fixture), ["expectation-failed"]);
}

#[test]
fn a_mistake_is_reported_at_once_and_a_front_end_may_reword_its_help() {
    let fixture = Fixture::new(&format!("{BEND}horizontl A"));
    let [mistake] = &fixture.ide().diagnostics()[..] else { panic!() };
    assert_eq!(fixture.text_at(mistake.span()), "horizontl");
    assert!(full_message(mistake, None).ends_with("\nhelp: did you mean `horizontal`?"));
    assert!(full_message(mistake, Some("other words")).ends_with("\nhelp: other words"));
}

#[test]
fn a_duplicate_is_reported_until_one_of_the_two_changes() {
    let mut fixture = Fixture::new(&format!("puzzle \"One\"\n{BEND}puzzle \"Two\"\n{BEND}"));
    assert_eq!(codes(&fixture), ["duplicate-puzzle"]);
    fixture.replace("A . .", ". A .");
    assert_eq!(codes(&fixture), [""; 0]);
}
