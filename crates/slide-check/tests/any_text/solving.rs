//! Any text gives diagnostics that point into it, and answers that agree with each other.

use std::time::Duration;

use slide_check::{Diagnostic, Document, Entry, apply_fixes, questions, verify};
use slide_model::{CanonicalForm, Method, Metric, Puzzle};
use slide_native::NativeHost;
use slide_solver::{Answer, Findings, Question, search};
use slide_syntax::{Edit, apply_edits, format};

/// What is asserted holds however soon a search is cut short.
const TIME: Duration = Duration::from_millis(10);
const MEMORY: usize = 8 << 20;

pub fn assert_checked_consistently(text: &str) {
    let document = Document::new(text.to_owned(), "any");
    assert_point_into(text, &document.file_diagnostics());
    apply_fixes(&document, |_| true);
    let formatted = format(text, document.tree()).map(|text| Document::new(text, "any"));
    for index in 0..document.puzzle_count() {
        let entry = document.entry(index);
        if let Some(formatted) = &formatted {
            assert!(formatted.entry(index).puzzle == entry.puzzle, "formatting changed the puzzle");
        }
        entry.puzzle.iter().for_each(assert_written_faithfully);
        let mut questions = questions::for_check(&entry, false);
        questions.extend(
            entry.has_target().then(|| Question::Route(entry.own_metric(), Method::Optimal)),
        );
        let findings = answer(&entry, &questions);
        assert_point_into(text, &verify(&entry, &questions, &findings).diagnostics);
        if let Some(puzzle) = entry.puzzle.as_ref().filter(|_| entry.has_target()) {
            assert_counts_agree(&findings);
            assert_route_can_be_written(&document, index, puzzle, &findings);
        }
    }
}

/// `generate` writes its template's rules and target afresh.
fn assert_written_faithfully(puzzle: &Puzzle) {
    for max_conditions in [0, 3] {
        let source = slide_write::PuzzleSource::new("Copy".to_owned(), puzzle.clone());
        let text = slide_write::PuzzleSource { max_conditions, ..source }.text();
        let copy = Document::new(text.clone(), "any").entry(0).puzzle;
        let form = |puzzle: &Puzzle| CanonicalForm::of(puzzle, Metric::Unit);
        assert_eq!(copy.as_ref().map(form), Some(form(puzzle)), "{text}");
    }
}

fn answer(entry: &Entry, questions: &[Question]) -> Findings {
    let (mut findings, resources) =
        (Findings::default(), NativeHost::new(1, None).resources(MEMORY));
    let budget = resources.budget().with_time(Some(TIME));
    for (puzzle, &question) in entry.puzzle.iter().cycle().zip(questions) {
        search(puzzle, question, &mut findings, &resources, &budget);
    }
    findings
}

fn assert_point_into(text: &str, diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        let mut labels = diagnostic.labels.iter();
        assert!(labels.all(|label| text.get(label.span.range()).is_some()), "{diagnostic:?}");
        for fix in &diagnostic.fixes {
            assert_ne!(apply_edits(text, &fix.edits), text, "{diagnostic:?}");
        }
    }
}

fn assert_counts_agree(findings: &Findings) {
    assert!(!(findings.is_solvable() && findings.unsolvable().is_some()));
    let optima = [Metric::Finger, Metric::Straight, Metric::Unit]
        .map(|metric| findings.count(metric).and_then(Answer::optimum));
    assert!(optima.iter().flatten().is_sorted(), "{optima:?}");
}

fn assert_route_can_be_written(
    document: &Document,
    index: usize,
    puzzle: &Puzzle,
    findings: &Findings,
) {
    let entry = document.entry(index);
    let metric = entry.own_metric();
    let Some(answer) = findings.route(metric, Method::Optimal) else { return };
    let (Some(route), Some(optimum)) = (answer.route(), answer.optimum()) else { return };
    assert_eq!(route.length(metric), optimum);
    assert!(findings.count(metric).and_then(Answer::optimum).is_none_or(|it| it == optimum));
    if !document.tree().errors.is_empty() {
        return;
    }
    let statement = slide_write::solution(puzzle, route, metric, Some(Method::Optimal));
    let insertion: Edit = slide_write::insertion_after(document.text(), entry.span, &statement);
    let written = Document::new(apply_edits(document.text(), &[insertion]), "any").entry(index);
    assert_eq!(written.diagnostics.len(), entry.diagnostics.len(), "{statement}");
    assert_eq!(written.solutions.len(), entry.solutions.len() + 1, "{statement}");
}
