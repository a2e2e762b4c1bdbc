//! What is known about a puzzle after a search: the `puzzle` record.

use schemars::JsonSchema;
use serde::Serialize;
use slide_check::{Count, describe, verify};
use slide_model::Statistic;
use slide_solver::{Findings, Question};
use slide_syntax::{counted, grouped};

use crate::diagnostic::Diagnostic;
use crate::enums::Verdict;
use crate::puzzle::Puzzle;
use crate::record::Record;
use crate::values::{BigCount, Bounds, PerMetric};

/// The verdict on a puzzle, its optimal counts and its diagnostics.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(tag = "type", rename = "puzzle")]
#[non_exhaustive]
#[schemars(rename = "Report")]
pub struct Report {
    /// The path of the puzzle's document.
    pub path: String,
    /// The puzzle's name.
    pub name: String,
    /// The line on which the puzzle starts, from 1.
    pub line: u32,
    /// The puzzle's tags.
    pub tags: Vec<String>,
    /// A false `expect` or a faulty `solution` is a diagnostic, and does not change this.
    pub verdict: Verdict,
    /// The proved optimum in each metric that `moves`, an `expect` or a `solution` names.
    pub moves: PerMetric<u32>,
    /// What is known in each of those metrics whose optimum is not proved.
    pub bounds: PerMetric<Bounds>,
    /// How many states the start can reach, if they were counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<BigCount>,
    /// How many ways there are to place the blocks, if an `expect` asks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub configurations: Option<BigCount>,
    /// How many connected components the state graph has, if an `expect` asks.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "BigCount::as_number")]
    #[schemars(with = "Option<u64>")]
    pub components: Option<BigCount>,
    /// The diameter of the state graph in the puzzle's own metric, if an `expect` asks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diameter: Option<u32>,
    /// How many shortest solutions differ in more than the order of their moves, if an `expect` asks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct_solutions: Option<BigCount>,
    /// The height of the board. This and the next three are `None` if the puzzle is invalid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<usize>,
    /// The width of the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<usize>,
    /// The number of blocks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocks: Option<usize>,
    /// The classes of interchangeable blocks, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classes: Option<String>,
    /// The text of `author`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
    /// The text of `source`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// The text of `note`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Why the puzzle is unsolvable, if it is.
    #[serde(skip)]
    pub reason: Option<String>,
    /// False if a limit ran out before the verdict, an `expect` or what was asked for was known.
    /// A check asks only for the verdict, so it is complete even if it has [`Self::bounds`].
    #[serde(skip)]
    pub complete: bool,
    /// The puzzle's errors and warnings, in the order of the text. Each is a record of its own.
    #[serde(skip)]
    pub diagnostics: Vec<Diagnostic>,
    /// Its diagnostics have been moved to the field above.
    #[serde(skip)]
    pub(crate) core: slide_check::Report,
}

impl Puzzle {
    /// What can be said of the puzzle without a search.
    pub fn unsearched_report(&self) -> Report {
        Report::new(self, &[], &Findings::default())
    }
}

impl Report {
    /// With every diagnostic, for a user who is checking the file.
    pub(crate) fn with_advice(puzzle: &Puzzle, asked: &[Question], findings: &Findings) -> Self {
        Self::from_core(puzzle, verify(&puzzle.entry, asked, findings))
    }

    /// Without the warnings that matter only to a user who is checking the file.
    pub(crate) fn new(puzzle: &Puzzle, asked: &[Question], findings: &Findings) -> Self {
        let mut core = verify(&puzzle.entry, asked, findings);
        core.drop_advice();
        Self::from_core(puzzle, core)
    }

    /// Leaves out the bounds that are only a by-product of the search for something else.
    pub(crate) fn without_unsought_counts(mut self, asked: &[Question]) -> Self {
        let is_open = !self.complete;
        let is_sought = |metric| {
            asked.contains(&Question::Moves(metric))
                || is_open && asked.contains(&Question::Verdict(metric))
        };
        self.core.counts.retain(|&(metric, count)| count.exactly().is_some() || is_sought(metric));
        self.bounds.0.retain(|&(metric, _)| is_sought(metric.into()));
        self
    }

    fn from_core(puzzle: &Puzzle, mut core: slide_check::Report) -> Self {
        let Puzzle { source, entry, .. } = puzzle;
        let (mut moves, mut bounds) = (Vec::new(), Vec::new());
        for &(metric, count) in &core.counts {
            match count {
                Count::Optimal(length) => moves.push((metric.into(), length)),
                Count::Within(known) => bounds.push((metric.into(), Bounds::new(known))),
            }
        }
        let statistic = |wanted| {
            let found = core.statistics.iter().find(|(statistic, _)| *statistic == wanted);
            found.map(|(_, value)| BigCount(value.clone()))
        };
        let diameter = statistic(Statistic::Diameter(entry.own_metric()));
        let model = entry.puzzle.as_ref();
        Self {
            path: source.path.clone(),
            name: entry.name.clone(),
            line: source.document.lines().line_of(entry.span.start) + 1,
            tags: entry.metadata.tags.clone(),
            verdict: core.verdict.into(),
            moves: PerMetric(moves),
            bounds: PerMetric(bounds),
            states: statistic(Statistic::States),
            configurations: statistic(Statistic::Configurations),
            components: statistic(Statistic::Components),
            diameter: diameter.and_then(|it| it.0.try_into().ok()),
            distinct_solutions: statistic(Statistic::Solutions(entry.own_metric())),
            rows: model.map(|it| it.board().size().rows as usize),
            columns: model.map(|it| it.board().size().columns as usize),
            blocks: model.map(|it| it.blocks().len()),
            classes: model.map(describe::classes),
            author: entry.metadata.author.clone(),
            source: entry.metadata.source.clone(),
            note: entry.metadata.note.clone(),
            reason: core.reason.clone(),
            complete: !core.has_open_questions,
            diagnostics: source.locate(Some(entry), std::mem::take(&mut core.diagnostics)),
            core,
        }
    }

    /// The verdict and the counts in words, such as "solvable in 116 unit, 81 finger moves".
    pub fn summary(&self) -> String {
        let counts = || describe::counts(&self.core.counts);
        let verdict = match self.verdict {
            Verdict::Solvable if self.core.counts.is_empty() => "solvable".to_owned(),
            Verdict::Solvable => format!("solvable in {}", counts()),
            Verdict::Undecided => {
                let known = Vec::from_iter(
                    self.core.counts.iter().copied().filter(|(_, count)| !count.is_unknown()),
                );
                match known.is_empty() {
                    true => "undecided".to_owned(),
                    false => {
                        format!("undecided; a solution would take {}", describe::counts(&known))
                    }
                }
            }
            Verdict::Unsolvable => format!("unsolvable: {}", self.reason.as_deref().unwrap_or("")),
            Verdict::NoTarget => "no target".to_owned(),
            Verdict::Invalid => "invalid".to_owned(),
        };
        let statistics = self.core.statistics.iter().map(|(statistic, value)| match statistic {
            Statistic::Diameter(_) => format!("diameter {}", grouped(value)),
            Statistic::Solutions(metric) => {
                format!("{} in {}", counted(value, "distinct solution"), metric.plural())
            }
            _ => counted(value, statistic.name().trim_end_matches('s')),
        });
        [verdict].into_iter().chain(statistics).collect::<Vec<String>>().join(" · ")
    }
}

impl crate::record::sealed::Sealed for Report {}
impl Record for Report {}
