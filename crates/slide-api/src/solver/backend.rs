//! Where searches run: through the scheduler of the operating system's host, or directly.

#[cfg(feature = "native")]
use std::path::PathBuf;
#[cfg(feature = "native")]
use std::sync::{Arc, atomic::Ordering::Relaxed};
use std::time::Duration;

#[cfg(feature = "native")]
use slide_native::{
    DiskWorkFolder, NativeHost, Priority, ResultFolder, Scheduler, TableFolder, machine,
};
use slide_render::BYTES_PER_LISTED_STEP;
use slide_solver::{Budget, Event, Findings, Host, Resources, search};
#[cfg(feature = "native")]
use slide_solver::{Question, SearchId};

use super::asked::Asked;
#[cfg(feature = "native")]
use super::remembered::{NOTICEABLE_TIME, Remembered};
#[cfg(feature = "native")]
use crate::allowance::Allowance;
use crate::limits::memory_for_searches;

#[derive(Clone)]
pub(crate) enum Backend {
    /// Each search runs once, with all of these resources.
    Direct(Resources),
    #[cfg(feature = "native")]
    Scheduled {
        scheduler: Arc<Scheduler>,
        priority: Priority,
        tables: Arc<TableFolder>,
        results: Option<Arc<ResultFolder>>,
        proofs: Option<Arc<DiskWorkFolder>>,
    },
}

/// What was asked for, or as much of it as `ulimit -v` leaves room for.
#[cfg(feature = "native")]
pub fn native_resources(
    threads: usize,
    memory_limit: usize,
    table_folder: Option<PathBuf>,
    work_folder: Option<Arc<DiskWorkFolder>>,
) -> (Resources, Arc<TableFolder>) {
    let (threads, memory_limit) = machine::fit_address_space(threads, memory_limit);
    let mut host = NativeHost::new(threads, table_folder);
    host.work_folder = work_folder;
    let resources = host.resources(memory_for_searches(memory_limit));
    (resources.with_bytes_per_route_step(BYTES_PER_LISTED_STEP), host.tables)
}

impl Backend {
    pub fn direct(host: Host, memory_limit: usize) -> Self {
        let resources = Resources::new(host, memory_for_searches(memory_limit));
        Self::Direct(resources.with_bytes_per_route_step(BYTES_PER_LISTED_STEP))
    }

    #[cfg_attr(not(feature = "native"), expect(unused_variables))]
    pub fn with_time_limit(&self, time_limit: Option<Duration>) -> Self {
        match self.clone() {
            direct @ Self::Direct(_) => direct,
            #[cfg(feature = "native")]
            Self::Scheduled { scheduler, priority, tables, results, proofs } => {
                let scheduler = Arc::new(Scheduler::new(scheduler.resources().clone(), time_limit));
                Self::Scheduled { scheduler, priority, tables, results, proofs }
            }
        }
    }

    pub fn resources(&self) -> &Resources {
        match self {
            Self::Direct(resources) => resources,
            #[cfg(feature = "native")]
            Self::Scheduled { scheduler, .. } => scheduler.resources(),
        }
    }

    /// Answers the questions in order, within one time limit for them all.
    pub fn answer(
        &self,
        asked: &Asked,
        findings: &mut Findings,
        budget: &Budget,
        time_limit: Option<Duration>,
        on_event: &mut dyn FnMut(Event, &Findings),
    ) {
        self.recall_or_search(asked, findings, budget, time_limit, on_event);
        // While a question is open, the last layers of the other proofs give their answers again at once.
        #[cfg(feature = "native")]
        if let Self::Scheduled { proofs: Some(proofs), .. } = self
            && asked
                .questions
                .iter()
                .all(|&it| it == Question::NearestApproach || findings.is_settled(it))
        {
            asked.questions.iter().for_each(|it| proofs.discard(SearchId::new(asked.puzzle, it)));
        }
    }

    fn recall_or_search(
        &self,
        asked: &Asked,
        findings: &mut Findings,
        budget: &Budget,
        time_limit: Option<Duration>,
        on_event: &mut dyn FnMut(Event, &Findings),
    ) {
        let Asked { puzzle, questions, .. } = *asked;
        match self {
            Self::Direct(resources) => {
                let budget = budget.with_time(time_limit);
                for &question in questions {
                    search(puzzle, question, findings, resources, &budget);
                    on_event(Event::Answered(question), findings);
                }
            }
            #[cfg(feature = "native")]
            Self::Scheduled { scheduler, priority, results: None, .. } => {
                scheduler.answer(puzzle, questions, findings, budget, *priority, on_event);
            }
            #[cfg(feature = "native")]
            Self::Scheduled { scheduler, priority, results: Some(folder), proofs, .. } => {
                let (memory, threads) =
                    (self.resources().memory_bytes(), self.resources().threads());
                // A proof on disk gets further with each run, so no earlier run has had as much.
                let limits =
                    proofs.is_none().then_some(Allowance { time: time_limit, memory, threads });
                let remembered = Remembered::new(folder, asked, budget, limits);
                if remembered.recall(findings) {
                    return questions
                        .iter()
                        .for_each(|&it| on_event(Event::Answered(it), findings));
                }
                // What is known already should not wait for the search to get its turn.
                on_event(Event::Provisional, findings);
                let (mut budget, began) = (budget.clone(), budget.now());
                budget.keeps_routes = true;
                scheduler.answer(puzzle, questions, findings, &budget, *priority, on_event);
                if budget.now() - began >= NOTICEABLE_TIME {
                    remembered.keep(findings, budget.cancel.load(Relaxed));
                }
            }
        }
    }

    /// Calls `attempt` until it says that it is settled, or has had the full limits.
    pub fn run(
        &self,
        budget: &Budget,
        time_limit: Option<Duration>,
        attempt: &mut dyn FnMut(&Resources, &Budget) -> bool,
    ) {
        match self {
            Self::Direct(resources) => _ = attempt(resources, &budget.with_time(time_limit)),
            #[cfg(feature = "native")]
            Self::Scheduled { scheduler, priority, .. } => {
                scheduler.run(budget, *priority, &mut |resources, budget, is_last_attempt| {
                    attempt(resources, budget) || is_last_attempt()
                });
            }
        }
    }
}
