//! Replaces a puzzle's board with a harder start.

use std::sync::Arc;

use slide_check::edits::{self, RestartRefusal};
use slide_check::{Entry, describe, questions};
use slide_model::Metric;
use slide_solver::{Findings, Question};
use slide_syntax::{Edit, printable};

use crate::query::{Query, SearchResults};
use crate::snapshot::Snapshot;

pub struct Restart {
    entry: Entry,
    /// Its only question finds the start.
    pub query: Arc<Query>,
}

impl Restart {
    pub fn new(entry: Entry, question: fn(Metric) -> Question) -> Option<Self> {
        let questions = vec![question(entry.own_metric())];
        let query = Query::new(&entry.name, entry.puzzle.clone()?, questions);
        Some(Self { entry, query })
    }

    /// Once the start is found, this asks for the statistics that the puzzle expects.
    pub fn statistics_query(&self, results: &dyn SearchResults) -> Option<Arc<Query>> {
        let findings = results.findings(self.query.puzzle_id);
        let start = findings.hardest_start(self.query.questions[0])?;
        let mut questions = questions::for_check(&self.entry, false);
        questions.retain(|question| matches!(question, Question::Statistic(_)));
        let restarted = self.query.puzzle.starting_from(start.position.clone());
        (!questions.is_empty()).then(|| Query::new(&self.entry.name, restarted, questions))
    }

    /// The edits, or a sentence that says why there are none.
    pub fn edits(
        &self,
        snapshot: &Snapshot,
        results: &dyn SearchResults,
    ) -> Result<Vec<Edit>, String> {
        let (question, findings) =
            (self.query.questions[0], results.findings(self.query.puzzle_id));
        let start =
            findings.hardest_start(question).ok_or_else(|| why_none(question, &findings))?;
        let statistics = self.statistics_query(results);
        let statistics = statistics.map_or_else(Arc::default, |it| results.findings(it.puzzle_id));
        let edits = edits::restart_edits(&snapshot.document, &self.entry, start, &statistics);
        edits.map_err(|refusal| match refusal {
            RestartRefusal::SharedBoard => "This board is shared with other puzzles.".to_owned(),
            RestartRefusal::SharedClaim(claim) => format!(
                "Nothing was changed: the harder board would break `expect {}`, which is a default.",
                printable(&snapshot.text()[claim])
            ),
            RestartRefusal::Uncounted(statistic) => format!(
                "Nothing was changed: the harder board has too many states to count for `expect {}`.",
                statistic.name()
            ),
        })
    }
}

fn why_none(question: Question, findings: &Findings) -> String {
    if let Some(limit) = findings.limit(question) {
        return format!("The hardest start was not found before {}.", describe::limit(limit));
    }
    match question {
        Question::HardestStart(_) => "No start that this one can reach is harder.",
        _ if findings.unsolvable().is_some() => {
            "No solvable arrangement of these blocks was found."
        }
        _ => "No harder arrangement of these blocks was found.",
    }
    .to_owned()
}
