//! Asks the solver one question at a time. Each starts from empty findings, so that no answer is
//! inferred from another.

use slide_model::{Method, Metric, Puzzle, Statistic};
use slide_native::NativeHost;
use slide_solver::{Answer, Budget, Findings, Question, Resources, Thresholds, search};

pub struct Engine {
    pub resources: Resources,
    pub budget: Budget,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(1, 1 << 30)
    }
}

impl Engine {
    pub fn new(threads: usize, memory_bytes: usize) -> Self {
        let resources = NativeHost::new(threads, None).resources(memory_bytes);
        Self { budget: resources.budget(), resources }
    }

    pub fn with(self, thresholds: Thresholds) -> Self {
        Self { resources: self.resources.with_thresholds(thresholds), ..self }
    }

    pub fn ask(&self, puzzle: &Puzzle, question: Question) -> Findings {
        let mut findings = Findings::default();
        search(puzzle, question, &mut findings, &self.resources, &self.budget);
        findings
    }

    pub fn count(&self, puzzle: &Puzzle, metric: Metric) -> Answer {
        self.ask(puzzle, Question::Moves(metric)).count(metric).unwrap().clone()
    }

    pub fn route(&self, puzzle: &Puzzle, metric: Metric) -> Answer {
        let findings = self.ask(puzzle, Question::Route(metric, Method::Optimal));
        findings.route(metric, Method::Optimal).unwrap().clone()
    }

    pub fn quick(&self, puzzle: &Puzzle, metric: Metric) -> Answer {
        let findings = self.ask(puzzle, Question::Route(metric, Method::Quick));
        findings.route(metric, Method::Quick).unwrap().clone()
    }

    pub fn statistic(&self, puzzle: &Puzzle, statistic: Statistic) -> Option<usize> {
        self.ask(puzzle, Question::Statistic(statistic)).statistic(statistic)?.try_into().ok()
    }
}

pub fn metrics_of(puzzle: &Puzzle) -> impl Iterator<Item = Metric> {
    Metric::ALL.into_iter().filter(|metric| metric.applies_to(puzzle))
}
