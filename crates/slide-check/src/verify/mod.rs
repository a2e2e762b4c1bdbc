//! Holds what the searches found against what the author wrote.

mod claims;
mod unsolvable;

use num_bigint::BigUint;
use slide_model::{Claim, Method, Metric, Statistic};
use slide_solver::{Bounds, Findings, Limit, Question};
use slide_syntax::{Edit, Fix, Span};

use crate::describe::{self, counted};
use crate::entry::distinct;
use crate::{Code, Diagnostic, Entry, Remedy, WrittenSolution};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Solvable,
    Unsolvable,
    Undecided,
    NoTarget,
    Invalid,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["solvable", "unsolvable", "undecided", "no-target", "invalid"][self as usize]
    }
}

/// What is known of the optimum in one metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Optimal(u32),
    Within(Bounds),
}

impl From<Bounds> for Count {
    fn from(bounds: Bounds) -> Self {
        if bounds.upper == Some(bounds.lower) {
            Self::Optimal(bounds.lower)
        } else {
            Self::Within(bounds)
        }
    }
}

impl std::fmt::Display for Count {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Optimal(length) => write!(f, "{length}"),
            Self::Within(Bounds { lower, upper: Some(upper) }) => {
                write!(f, "between {lower} and {upper}")
            }
            Self::Within(Bounds { lower, upper: None }) => write!(f, "at least {lower}"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Report {
    pub verdict: Verdict,
    /// Why it is unsolvable, if it is.
    pub reason: Option<String>,
    /// For each reported metric, unless the puzzle is unsolvable.
    pub counts: Vec<(Metric, Count)>,
    /// Those that were asked for and found.
    pub statistics: Vec<(Statistic, BigUint)>,
    /// All of the puzzle's, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// A limit ran out before something that mattered was settled.
    pub unsettled: bool,
}

impl Report {
    /// Leaves out the warnings that only someone who is checking the file wants.
    pub fn drop_advice(&mut self) {
        self.diagnostics
            .retain(|it| !matches!(it.code, Code::SuboptimalSolution | Code::StartsSolved));
    }

    /// Whether the solution is proved to be as short as any.
    pub fn is_optimal(&self, solution: &WrittenSolution) -> bool {
        self.counts
            .contains(&(solution.metric, Count::Optimal(solution.route.length(solution.metric))))
    }
}

/// A question that has not been pursued yet gives no diagnostic, so this may be called at any time.
pub fn verify(entry: &Entry, asked: &[Question], findings: &Findings) -> Report {
    let solving = || entry.solutions.iter().filter(|solution| solution.solves);
    let mut judge = Judge {
        entry,
        findings,
        shortest_written: Metric::ALL
            .map(|metric| solving().map(|it| it.route.length(metric)).min()),
        diagnostics: entry.diagnostics.clone(),
        open: Vec::new(),
    };
    let verdict = judge.verdict();
    let expects = |wanted: fn(&Claim) -> bool| {
        entry.has_broken_expect || entry.expectations.iter().any(|e| wanted(&e.claim))
    };
    let unexpected =
        findings.unsolvable().filter(|_| !expects(|claim| *claim == Claim::Unsolvable));
    judge.diagnostics.extend(unexpected.and_then(|reason| unsolvable::diagnostic(entry, reason)));
    if verdict == Verdict::NoTarget && !expects(|claim| matches!(claim, Claim::Graph(..))) {
        judge.warn_of_no_target();
    }
    // Any claim but one that allows for other counts too is either the joke, or false.
    let settles_it = |claim: &Claim| match claim {
        Claim::Moves(_, wanted) => {
            wanted.least > BigUint::ZERO || wanted.most == Some(BigUint::ZERO)
        }
        claim => *claim == Claim::Unsolvable,
    };
    if findings.bounds(entry.own_metric()).upper == Some(0) && !expects(settles_it) {
        judge.warn_of_solved_start();
    }
    judge.note_open_questions(verdict, asked);
    for expectation in &entry.expectations {
        // Claims about the solution add nothing to the news that there is none.
        if unexpected.is_none() || matches!(expectation.claim, Claim::Graph(..)) {
            judge.judge_claim(expectation, verdict);
        }
    }
    entry.solutions.iter().for_each(|solution| judge.judge_length(solution));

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
        counts: metrics.into_iter().map(|metric| (metric, judge.count(metric))).collect(),
        statistics: asked.iter().filter_map(statistic).collect(),
        unsettled: !judge.open.is_empty(),
        diagnostics: judge.into_diagnostics(),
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

struct Judge<'a> {
    entry: &'a Entry,
    findings: &'a Findings,
    /// For each of `Metric::ALL`.
    shortest_written: [Option<u32>; 4],
    diagnostics: Vec<Diagnostic>,
    open: Vec<OpenQuestion>,
}

/// Something that a limit left unsettled.
struct OpenQuestion {
    /// Completes "… before".
    what: String,
    span: Span,
    known: String,
    limit: Limit,
}

impl Judge<'_> {
    fn verdict(&self) -> Verdict {
        if self.entry.puzzle.is_none() {
            Verdict::Invalid
        } else if !self.entry.has_target() {
            Verdict::NoTarget
        } else if self.findings.is_solvable()
            || self.entry.solutions.iter().any(|solution| solution.solves)
        {
            Verdict::Solvable
        } else if self.findings.unsolvable().is_some() {
            Verdict::Unsolvable
        } else {
            Verdict::Undecided
        }
    }

    /// A written solution is as good an upper bound as one that was searched for.
    fn bounds(&self, metric: Metric) -> Bounds {
        let Bounds { lower, upper } = self.findings.bounds(metric);
        let written = self.shortest_written[metric as usize];
        Bounds { lower, upper: written.into_iter().chain(upper).min() }
    }

    fn count(&self, metric: Metric) -> Count {
        self.bounds(metric).into()
    }

    fn warn_of_no_target(&mut self) {
        if !self.diagnostics.iter().any(|diagnostic| diagnostic.code == Code::NeedsTarget) {
            self.diagnostics.push(
                Diagnostic::new(
                    Code::NoTarget,
                    "this puzzle has no target",
                    self.entry.title,
                    "nothing to solve",
                )
                .help("add a `target`, or write `allow no-target`"),
            );
        }
    }

    fn warn_of_solved_start(&mut self) {
        let (message, label) = ("this puzzle starts solved", "its board already meets the target");
        let warning = Diagnostic::new(Code::StartsSolved, message, self.entry.title, label);
        self.diagnostics.push(warning.help("if that is meant, write `expect 0`"));
    }

    fn note_open_questions(&mut self, verdict: Verdict, asked: &[Question]) {
        let span = self
            .entry
            .target
            .filter(|&target| self.entry.span.covers(target))
            .unwrap_or(self.entry.title);
        for &question in asked {
            let Some(limit) = self.findings.limit(question) else { continue };
            let (what, known) = match question {
                Question::Moves(metric)
                | Question::Estimate(metric)
                | Question::Route(metric, _)
                    if verdict == Verdict::Undecided =>
                {
                    let lower = self.bounds(metric).lower;
                    let known = format!(
                        "no solution has fewer than {}",
                        counted(lower, &format!("{metric} move"))
                    );
                    ("it was known whether this puzzle can be solved".to_owned(), known)
                }
                Question::Moves(_) | Question::Estimate(_) => continue,
                Question::Overview(_) | Question::HardestStart(_) => continue,
                Question::Route(metric, method) => {
                    let kind = if method == Method::Optimal { "an optimal" } else { "a" };
                    (
                        format!("{kind} solution was found"),
                        format!("solvable in {} {metric} moves", self.count(metric)),
                    )
                }
                Question::Statistic(statistic) => {
                    let expected = |e: &crate::Expectation| matches!(e.claim, Claim::Graph(f, _) if f == statistic);
                    if self.entry.expectations.iter().any(expected) {
                        continue;
                    }
                    (format!("the {} had been counted", statistic.name()), "not counted".to_owned())
                }
            };
            if !self.open.iter().any(|open| open.what == what) {
                self.open.push(OpenQuestion { what, span, known, limit });
            }
        }
    }

    fn judge_length(&mut self, solution: &WrittenSolution) {
        let (metric, length) = (solution.metric, solution.route.length(solution.metric));
        let shorter = self.bounds(metric).upper.is_some_and(|best| best < length);
        if !(solution.solves && solution.method == Some(Method::Optimal) && shorter) {
            return;
        }
        let keyword = Span::new(solution.span.start, solution.span.start + "solution".len() as u32);
        let message = format!(
            "this solution takes {}, but the optimum is {}",
            counted(length, &format!("{metric} move")),
            self.count(metric)
        );
        self.diagnostics.push(
            Diagnostic::new(Code::SuboptimalSolution, message, keyword, counted(length, "move"))
                .remedy(Remedy::ReplaceSolution)
                .fix(Fix::new(
                    "mark it `by hand`",
                    [Edit::replace(solution.attribution, " by hand")],
                )),
        );
    }

    fn into_diagnostics(mut self) -> Vec<Diagnostic> {
        if let [first, others @ ..] = &self.open[..] {
            let message = format!("{} before {}", describe::limit(first.limit), first.what);
            let warning = Diagnostic::new(Code::Undecided, message, first.span, &first.known);
            let warning =
                others.iter().fold(warning, |warning, open| warning.also(open.span, &open.known));
            self.diagnostics.push(warning.remedy(Remedy::for_limit(first.limit)));
        }
        self.diagnostics.retain(|diagnostic| !self.entry.allowed.contains(&diagnostic.code));
        for diagnostic in &mut self.diagnostics {
            if !diagnostic.labels.iter().any(|label| self.entry.span.covers(label.span)) {
                diagnostic.labels.push(crate::Label {
                    span: self.entry.title,
                    text: "in this puzzle".to_owned(),
                });
            }
        }
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span().start);
        self.diagnostics
    }
}
