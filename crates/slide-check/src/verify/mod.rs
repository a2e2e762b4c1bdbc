//! Compares what the searches found with what the author wrote.

mod claims;
mod undecided;
mod unsolvable;
mod verifier;
mod warnings;

use num_bigint::BigUint;
use slide_model::Claim;
use slide_solver::{Findings, Question};

use self::verifier::Verifier;
use crate::diagnostic::Diagnostic;
use crate::distinct::distinct;
use crate::entry::Entry;
use crate::report::{Report, Verdict};

/// A question that has not been searched for yet gives no diagnostic, so this may be called at any
/// time.
pub fn verify(entry: &Entry, asked: &[Question], findings: &Findings) -> Report {
    let mut verifier = Verifier::new(entry, findings);
    let verdict = verifier.verdict();
    let expects = |matches: fn(&Claim) -> bool| {
        entry.has_broken_expect || entry.expectations.iter().any(|e| matches(&e.claim))
    };
    let unexpected =
        findings.unsolvable().filter(|_| !expects(|claim| *claim == Claim::Unsolvable));
    verifier.diagnostics.extend(
        unexpected
            .and_then(|reason| unsolvable::diagnostic(entry, reason, findings.nearest_approach())),
    );
    if verdict == Verdict::NoTarget && !expects(|claim| matches!(claim, Claim::Graph(..))) {
        verifier.warn_of_no_target();
    }
    // These claims make the warning redundant: `expect 0` says that a solved start is meant, and
    // the others fail with an error of their own.
    let decides_solved_start = |claim: &Claim| match claim {
        Claim::Moves(_, expected) => {
            expected.least > BigUint::ZERO || expected.most == Some(BigUint::ZERO)
        }
        claim => *claim == Claim::Unsolvable,
    };
    if findings.bounds(entry.own_metric()).upper == Some(0) && !expects(decides_solved_start) {
        verifier.warn_of_solved_start();
    }
    verifier.collect_open_questions(verdict, asked);
    for expectation in &entry.expectations {
        // Once the puzzle is reported as unsolvable, failed claims about its solution would add
        // nothing.
        if unexpected.is_none() || !expectation.claim.is_about_target() {
            verifier.check_claim(expectation, verdict);
        }
    }
    entry.solutions.iter().for_each(|solution| verifier.warn_if_suboptimal(solution));
    verifier.warn_of_open_questions();

    let metrics =
        if verdict == Verdict::Unsolvable { Vec::new() } else { entry.reported_metrics() };
    let statistic = |question: &Question| match *question {
        Question::Statistic(statistic) => Some((statistic, findings.statistic(statistic)?.clone())),
        _ => None,
    };
    Report {
        verdict,
        reason: findings
            .unsolvable()
            .zip(entry.puzzle.as_ref())
            .map(|(reason, puzzle)| unsolvable::in_words(puzzle, reason)),
        counts: metrics.into_iter().map(|metric| (metric, verifier.count(metric))).collect(),
        statistics: asked.iter().filter_map(statistic).collect(),
        has_open_questions: !verifier.open_questions.is_empty(),
        diagnostics: verifier.into_diagnostics(),
    }
}

/// The diagnostics that need no search, less those that the puzzle allows.
pub fn static_diagnostics(entry: &Entry) -> Vec<Diagnostic> {
    let mut diagnostics = verify(entry, &[], &Findings::default()).diagnostics;
    let codes = distinct(entry.diagnostics.iter().map(|diagnostic| diagnostic.code));
    diagnostics.retain(|diagnostic| codes.contains(&diagnostic.code));
    diagnostics
}

/// The message that says why an entry has no puzzle. It may be among the file's own diagnostics.
pub fn first_error<'a>(entry: &'a Entry, of_file: &'a [Diagnostic]) -> &'a str {
    let mut all = entry.diagnostics.iter().chain(of_file);
    all.find(|it| it.is_error()).map_or("", |error| &error.message)
}
