//! Chooses the searches that a question needs, and what to fall back on if a proof does not finish.

use std::time::Duration;

use num_bigint::BigUint;
use slide_model::{BlockId, Method, Metric, Puzzle, Statistic};

use super::bounding::Bounding;
use super::harder_start;
use super::inference::equivalent_metrics;
use super::question::Question;
use super::reorder::with_related_moves_together;
use super::store::Findings;
use crate::answer::{Answer, UnsolvableReason, Wanted};
use crate::bfs::RecentDatabases;
use crate::budget::Budget;
use crate::idle::IdleTest;
use crate::limit::Limit;
use crate::nearest::nearest_approach;
use crate::resources::Resources;
use crate::tiles::completion::assign_homes;
use crate::tiles::ida::PdbCaches;
use crate::tiles::method_check::check_method;
use crate::work_folder::SearchId;
use crate::{graph, near, solve};

/// How long an estimate tries to prove the optimum.
const ESTIMATE_PROOF_TIME: Duration = Duration::from_millis(500);
/// How long a plan tries to be optimal.
const PLAN_PROOF_TIME: Duration = Duration::from_secs(1);
/// A proof leaves this much time for a route, but at most a third of the limit.
const FALLBACK_TIME: Duration = Duration::from_millis(1500);

/// For blocks it leaves a tenth of the limit if that is more, since their routes keep improving.
const BLOCK_FALLBACK_DIVISOR: u32 = 10;

const OVERVIEW_TIME: Duration = Duration::from_secs(1);
/// An overview does not build a state graph that is larger than this.
const MAX_OVERVIEW_VERTICES: usize = 500_000;
/// The hardest start is cheap to find among this many states times blocks.
const MAX_CHEAP_WORK: usize = 2_000_000;

/// An editor tries the changes to a puzzle for this long, gives each this much work, and keeps so many.
const NEIGHBOURS_TIME: Duration = Duration::from_secs(8);
const MAX_NEIGHBOUR_WORK: u64 = 50_000_000;
const MAX_NEIGHBOURS: usize = 24;

/// Searches for the answer to the question and adds it to the findings, unless it is settled.
pub fn search(
    puzzle: &Puzzle,
    question: Question,
    findings: &mut Findings,
    resources: &Resources,
    budget: &Budget,
) {
    search_with_updates(puzzle, question, findings, resources, budget, &mut |_| ());
}

/// The same, and calls `on_update` whenever a long search has tightened its bounds.
pub fn search_with_updates(
    puzzle: &Puzzle,
    question: Question,
    findings: &mut Findings,
    resources: &Resources,
    budget: &Budget,
    on_update: &mut dyn FnMut(&Findings),
) {
    if findings.is_settled(question) {
        return;
    }
    // These methods are ways of working that the user asks for by name, and no short cuts.
    let is_tile_method =
        matches!(question, Question::Route(_, Method::Layers | Method::Fringe | Method::AStar));
    let puzzle = if is_tile_method { puzzle } else { &resources.view_of(puzzle) };
    let of_blocks = resources.cache::<RecentDatabases>();
    let uses = of_blocks.uses();
    let mut searcher = Searcher { question, findings, puzzle, resources, budget, on_update };
    searcher.answer(question);
    // Pattern databases that are cached for other puzzles may hold the memory that this one needs.
    if searcher.findings.limit(question) == Some(Limit::Memory)
        && !budget.is_trial
        && resources.cache::<PdbCaches>().release_idle()
            | (of_blocks.uses() == uses && of_blocks.release())
    {
        searcher.answer(question);
    }
}

fn fallback_time(left: Duration) -> Duration {
    FALLBACK_TIME.min(left / 3)
}

/// Runs searches on one puzzle, and records their results.
struct Searcher<'a> {
    question: Question,
    findings: &'a mut Findings,
    puzzle: &'a Puzzle,
    resources: &'a Resources,
    budget: &'a Budget,
    on_update: &'a mut dyn FnMut(&Findings),
}

impl Searcher<'_> {
    fn answer(&mut self, question: Question) {
        let Self { puzzle, resources, budget, .. } = *self;
        match question {
            Question::Verdict(metric) => self.decide(metric),
            Question::Moves(metric) => self.prove_or_bound(metric, self.count_to_keep()),
            Question::Route(metric, Method::Optimal) => self.prove_or_bound(metric, Wanted::Route),
            Question::Route(metric, Method::AStar) => {
                let (answer, expanded) = solve::by_astar(puzzle, metric, resources, budget);
                self.findings.record_expanded_nodes(expanded);
                self.record_route(metric, Method::AStar, answer);
            }
            Question::Route(metric, method) => self.find_route(metric, method, budget),
            Question::Plan(metric) => self.find_plan(metric),
            Question::Estimate(metric) => {
                self.prove_optimum(metric, Wanted::Count, &budget.at_most(ESTIMATE_PROOF_TIME));
                self.find_upper_bound(metric);
                for metric in equivalent_metrics(self.puzzle, metric) {
                    self.findings.record_estimate(metric, budget.check());
                }
            }
            Question::Statistic(statistic) => self.find_statistic(statistic),
            Question::Overview(metric) => self.find_overview(metric),
            Question::Structure(metric) => {
                let limits = graph::StructureLimits::cheap(puzzle);
                let structure =
                    match graph::Structure::of(puzzle, metric, limits, resources, budget) {
                        Err(Limit::Work) => Ok(None),
                        structure => structure,
                    };
                self.findings.record_structure(metric, structure);
            }
            Question::HardestStart(metric) => {
                let hardest =
                    harder_start::reachable(puzzle, metric, usize::MAX, resources, budget);
                self.findings.record_hardest_start(question, hardest);
            }
            Question::HardestStartIfCheap(metric) => {
                let max_states = MAX_CHEAP_WORK / puzzle.blocks().len().max(1);
                let hardest =
                    harder_start::reachable(puzzle, metric, max_states, resources, budget);
                // More memory might give an answer, so the lack of it is not remembered as "none".
                let outcome = match hardest {
                    Err(Limit::Memory) => Err(Limit::Memory),
                    _ => budget.check().map(|()| None),
                };
                if hardest.is_ok() {
                    self.findings.record_hardest_start(Question::HardestStart(metric), hardest);
                }
                self.findings.record_hardest_start(question, outcome);
            }
            Question::HardestArrangement(metric) => {
                let moves = match self
                    .optimal(metric, Wanted::Count, &budget.at_most(PLAN_PROOF_TIME))
                    .bounds()
                {
                    Some(bounds) => bounds.lower.max(self.findings.bounds(metric).lower),
                    None => 0,
                };
                let hardest = harder_start::rearranged(puzzle, metric, moves, resources, budget);
                self.findings.record_hardest_start(question, hardest);
            }
            Question::Neighbours(metric) | Question::NeighboursIfCheap(metric) => {
                self.find_neighbours(question, metric);
            }
            Question::Idle(metric, block) => {
                let is_idle = self.is_idle(metric, block);
                self.findings.record_idle(metric, block, is_idle);
            }
            Question::NearestApproach => self.find_nearest_approach(),
        }
    }

    fn count_to_keep(&self) -> Wanted {
        if self.budget.keeps_routes { Wanted::CountAndCheapRoute } else { Wanted::Count }
    }

    fn decide(&mut self, metric: Metric) {
        match solve::by_theory(self.puzzle) {
            Some(answer) => self.findings.record_count(metric, &answer),
            None if self.budget.is_trial => {
                self.prove_optimum(metric, self.count_to_keep(), self.budget);
            }
            None => self.prove_beside_routes(metric, self.count_to_keep(), true),
        }
    }

    fn prove_or_bound(&mut self, metric: Metric, wanted: Wanted) {
        let budget = self.budget;
        if budget.is_trial || self.findings.unsolvable().is_some() {
            return self.prove_optimum(metric, wanted, budget);
        }
        // Theory has the verdict for these tiles, and a route for them takes a fixed time.
        if assign_homes(self.puzzle).is_some() {
            let proof_time = budget.time_left().map(|left| left - fallback_time(left));
            self.prove_optimum(metric, wanted, &budget.with_time(proof_time));
            return self.find_upper_bound(metric);
        }
        self.prove_beside_routes(metric, wanted, false);
    }

    fn prove_beside_routes(&mut self, metric: Metric, wanted: Wanted, is_any_route_enough: bool) {
        let budget = self.budget;
        let proof_time = budget
            .time_left()
            .map(|left| left - fallback_time(left).max(left / BLOCK_FALLBACK_DIVISOR));
        let (puzzle, resources, mut proof_budget) =
            (self.puzzle, self.resources, budget.with_time(proof_time));
        if resources.host.work_folder.is_some() {
            proof_budget.resumable_as = Some(SearchId::new(puzzle, self.question));
        }
        let mut bounding =
            Bounding::new(puzzle, metric, resources, budget, self.findings, self.on_update);
        let answer =
            solve::optimal(puzzle, metric, wanted, resources, &proof_budget, &mut |next| {
                bounding.before_layer(next.at_least, budget);
                if is_any_route_enough && bounding.has_route() { Err(Limit::Work) } else { Ok(()) }
            });
        let is_open = answer.limit().is_some() && !(is_any_route_enough && bounding.has_route());
        if let Some(bounds) = answer.bounds().filter(|_| is_open) {
            bounding.finish(bounds.lower, budget);
        }
        self.record_proof(metric, wanted, answer);
    }

    fn find_plan(&mut self, metric: Metric) {
        let answer = self.optimal(metric, Wanted::Route, &self.budget.at_most(PLAN_PROOF_TIME));
        if answer.limit().is_none() {
            return self.record_proof(metric, Wanted::Route, answer);
        }
        self.find_route(metric, Method::Quick, self.budget);
        if !self.findings.is_settled(Question::Plan(metric)) {
            self.prove_or_bound(metric, Wanted::Route);
        }
    }

    fn prove_optimum(&mut self, metric: Metric, wanted: Wanted, budget: &Budget) {
        self.record_proof(metric, wanted, self.optimal(metric, wanted, budget));
    }

    fn optimal(&self, metric: Metric, wanted: Wanted, budget: &Budget) -> Answer {
        match self.findings.unsolvable() {
            Some(reason) => Answer::Unsolvable(reason.clone()),
            None => {
                solve::optimal(self.puzzle, metric, wanted, self.resources, budget, &mut |_| Ok(()))
            }
        }
    }

    fn record_proof(&mut self, metric: Metric, wanted: Wanted, answer: Answer) {
        for metric in equivalent_metrics(self.puzzle, metric) {
            self.findings.record_count(metric, &answer);
        }
        if wanted == Wanted::Route || answer.route().is_some() {
            self.record_route(metric, Method::Optimal, answer);
        }
    }

    /// Looks for any route at all, unless an upper bound is known already.
    fn find_upper_bound(&mut self, metric: Metric) {
        // A human method takes time in proportion to its route, so it needs no time limit.
        for (method, budget) in [
            (Method::Quick, self.budget.at_most(FALLBACK_TIME)),
            (Method::Fringe, self.budget.with_time(None)),
        ] {
            let findings = &self.findings;
            let is_needed =
                findings.unsolvable().is_none() && findings.bounds(metric).upper.is_none();
            let has_given_up = findings.limit(Question::Route(metric, method)) == Some(Limit::Work);
            if is_needed
                && !has_given_up
                && budget.check().is_ok()
                && check_method(method, self.puzzle).is_ok()
            {
                self.find_route(metric, method, &budget);
            }
        }
    }

    fn find_route(&mut self, metric: Metric, method: Method, budget: &Budget) {
        let answer = match self.findings.unsolvable() {
            Some(reason) => Answer::Unsolvable(reason.clone()),
            None => solve::by_method(self.puzzle, metric, method, self.resources, budget),
        };
        self.record_route(metric, method, answer);
    }

    /// If the caller could not hold the route within the memory limit, only its length is kept.
    fn record_route(&mut self, metric: Metric, method: Method, mut answer: Answer) {
        let max_steps = self.resources.max_route_steps();
        if answer.route().is_some_and(|route| route.steps.len() > max_steps)
            && let Some(bounds) = answer.bounds()
        {
            answer = Answer::Solvable { bounds, route: None, limit: Some(Limit::Memory) };
        }
        if let Answer::Optimal { route: Some(route), .. }
        | Answer::Solvable { route: Some(route), .. } = &mut answer
            && let Some(reordered) = with_related_moves_together(self.puzzle, route, metric)
        {
            *route = reordered;
        }
        self.findings.record_route(metric, method, answer);
    }

    fn find_statistic(&mut self, statistic: Statistic) {
        let found = match (statistic, self.findings.unsolvable()) {
            (Statistic::States, Some(&UnsolvableReason::Exhausted { states: Some(states) })) => {
                Ok(vec![(statistic, states.into())])
            }
            (Statistic::Solutions(_), Some(_)) => Ok(vec![(statistic, BigUint::ZERO)]),
            _ => graph::measure(self.puzzle, statistic, self.resources, self.budget),
        };
        match found {
            Ok(found) => self.record_statistics(found),
            Err(limit) => self.findings.record_statistic(statistic, Err(limit)),
        }
    }

    fn find_neighbours(&mut self, question: Question, metric: Metric) {
        let Self { puzzle, resources, budget, .. } = *self;
        let thorough = Question::Neighbours(metric);
        let time = if question == thorough { NEIGHBOURS_TIME } else { OVERVIEW_TIME };
        let mut neighbours =
            near::neighbours(puzzle, metric, MAX_NEIGHBOUR_WORK, resources, &budget.at_most(time));
        neighbours.found.truncate(MAX_NEIGHBOURS);
        let outcome = match neighbours.limit {
            Some(Limit::Cancelled) => Err(Limit::Cancelled),
            Some(limit) if budget.is_trial && limit != Limit::Work => Err(limit),
            _ => Ok(neighbours),
        };
        if question == thorough || outcome.as_ref().is_ok_and(|it| it.limit.is_none()) {
            self.findings.record_neighbours(thorough, outcome.clone());
        }
        self.findings.record_neighbours(question, outcome);
    }

    fn is_idle(&mut self, metric: Metric, block: BlockId) -> Result<bool, Limit> {
        let Self { puzzle, resources, budget, .. } = *self;
        if puzzle.without(block).is_none() {
            return Ok(false);
        }
        if !self.findings.is_settled(Question::Moves(metric)) {
            self.prove_optimum(metric, Wanted::Count, budget);
        }
        self.findings.limit(Question::Moves(metric)).map_or(Ok(()), Err)?;
        let Some(optimum) = self.findings.count(metric).and_then(Answer::optimum) else {
            return Ok(false);
        };
        let test = IdleTest { metric, optimum, max_work: u64::MAX, resources, budget };
        Ok(test.without_if_idle(puzzle, block)?.is_some())
    }

    fn find_nearest_approach(&mut self) {
        use UnsolvableReason::{Exhausted, Frozen, OutOfReach};
        let nearest = match self.findings.unsolvable() {
            Some(Exhausted { .. } | Frozen(_) | OutOfReach(_)) => {
                match nearest_approach(self.puzzle, self.resources, self.budget) {
                    Err(Limit::Work) => Ok(None),
                    nearest => nearest,
                }
            }
            // The other reasons already say what is wrong.
            Some(_) => Ok(None),
            None => Err(self.budget.check().err().unwrap_or(Limit::Time)),
        };
        self.findings.record_nearest_approach(nearest);
    }

    /// A statistic that is too costly is left out, and the overview still counts as settled.
    fn find_overview(&mut self, metric: Metric) {
        if !self.puzzle.is_reversible() {
            return self.findings.record_overview(metric, Ok(()));
        }
        let (budget, memory) = (self.budget.at_most(OVERVIEW_TIME), &self.resources.memory);
        let enough = Some(MAX_OVERVIEW_VERTICES);
        let configurations = graph::ConfigurationCount::take(self.puzzle, enough, memory, &budget);
        if let Ok(graph::ConfigurationCount::Exactly(count)) = configurations {
            if count <= MAX_OVERVIEW_VERTICES.into() {
                let diameter = Statistic::Diameter(metric);
                let found = graph::measure(self.puzzle, diameter, self.resources, &budget);
                self.record_statistics(found.unwrap_or_default());
            }
            self.findings.record_statistic(Statistic::Configurations, Ok(count));
        }
        self.findings.record_overview(metric, self.budget.check());
    }

    fn record_statistics(&mut self, found: Vec<(Statistic, BigUint)>) {
        for (statistic, value) in found {
            self.findings.record_statistic(statistic, Ok(value));
        }
    }
}
