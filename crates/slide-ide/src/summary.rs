//! The part of a puzzle's report that is cached for every puzzle in the file.

use slide_check::{Report, Verdict, describe};

pub struct Summary {
    /// The revision of the findings that this was computed from.
    pub revision: u64,
    pub has_diagnostics: bool,
    /// The verdict and the counts, once a search has found anything.
    pub headline: Option<String>,
    pub is_solvable: bool,
}

impl Summary {
    pub fn new(report: &Report, revision: u64, has_failed: bool) -> Self {
        Self {
            revision,
            has_diagnostics: !report.diagnostics.is_empty(),
            headline: match has_failed && report.verdict == Verdict::Undecided {
                true => Some("the search failed".to_owned()),
                false => (revision > 0).then(|| headline(report)).flatten(),
            },
            is_solvable: report.verdict == Verdict::Solvable,
        }
    }
}

fn headline(report: &Report) -> Option<String> {
    match report.verdict {
        Verdict::Solvable => Some(describe::counts(&report.counts)),
        Verdict::Unsolvable => Some("unsolvable".to_owned()),
        Verdict::Undecided if report.has_open_questions && report.counts[0].1.is_unknown() => {
            Some("undecided".to_owned())
        }
        Verdict::Undecided if report.has_open_questions => {
            Some(format!("undecided: {}", describe::counts(&report.counts[..1])))
        }
        Verdict::Undecided | Verdict::NoTarget | Verdict::Invalid => None,
    }
}
