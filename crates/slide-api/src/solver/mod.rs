//! The handle on which every search runs. Each operation adds its method in its own module.

pub(crate) mod asked;
pub(crate) mod backend;
pub(crate) mod distance_tables;
#[cfg(feature = "native")]
mod native;
#[cfg(feature = "native")]
mod remembered;

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use slide_solver::graph::DistanceTable;
use slide_solver::lock;
use slide_solver::{Budget, Findings, Host, Progress, Question, Resources, search};

use self::asked::Asked;
use self::backend::Backend;
use self::distance_tables::{DistanceTables, Lookup};
use crate::limits::Limits;

/// Runs searches within [`Limits`].
///
/// Keep one solver for many puzzles, since it keeps the pattern databases that it has loaded, and the distances of games.
/// Clones share those, and share the memory limit. It may be called from several threads: a long
/// search has the machine to itself, and the others wait for it before their own time starts.
#[derive(Clone)]
pub struct Solver {
    pub(crate) backend: Backend,
    pub(crate) limits: Limits,
    pub(crate) effort: u32,
    pub(crate) weight_per_mille: u32,
    pub(crate) cancel: Arc<AtomicBool>,
    /// A search that runs for this long sets the cancel flag itself.
    pub(crate) cancel_after: Option<Duration>,
    running: Arc<Mutex<Vec<RunningSearch>>>,
    tables: Arc<Mutex<DistanceTables>>,
}

struct RunningSearch {
    name: String,
    progress: Arc<Progress>,
}

/// How far a running search has come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchProgress {
    /// The name of its puzzle.
    pub name: String,
    /// The number of moves that it has reached.
    pub depth: u32,
    /// The states that it has visited.
    pub states: u64,
    /// The number of moves in the best route that it has found.
    pub route_length: Option<u32>,
}

impl Solver {
    /// A solver that uses the machine's threads, clock and cache folder.
    #[cfg(feature = "native")]
    pub fn new(limits: Limits) -> Self {
        use slide_native::{DiskWorkFolder, Priority, ResultFolder, Scheduler, machine};

        let folder = limits.table_folder.clone().unwrap_or_else(machine::cache_folder);
        let results = folder.as_deref().filter(|_| limits.remembers).map(ResultFolder::within);
        let proofs = limits
            .work_folder
            .clone()
            .map(|it| Arc::new(DiskWorkFolder::new(it, env!("SLIDEC_SOURCE_HASH"))));
        let (resources, tables) = backend::native_resources(
            limits.threads.unwrap_or_else(machine::cores).min(Limits::MAX_THREADS.into()),
            limits.memory.unwrap_or_else(machine::half_of_memory),
            folder,
            proofs.clone(),
        );
        let scheduler = Arc::new(Scheduler::new(resources, limits.time));
        let (priority, results) = (Priority::Only, results.map(Arc::new));
        Self::on(Backend::Scheduled { scheduler, priority, tables, results, proofs }, &limits)
    }

    /// A solver that needs nothing from the system but this clock, which gives the time since any
    /// fixed moment. It searches on the calling thread, and writes no files.
    ///
    /// ```
    /// use slide_api::{Limits, Solver};
    ///
    /// // In a browser, the clock would read `performance.now()`.
    /// let start = std::time::Instant::now();
    /// let solver = Solver::with_clock(Limits::default(), move || start.elapsed());
    /// ```
    pub fn with_clock(
        limits: Limits,
        clock: impl Fn() -> Duration + Send + Sync + 'static,
    ) -> Self {
        const DEFAULT_MEMORY: usize = 1 << 30;
        let host = Host::single_threaded(clock);
        Self::on(Backend::direct(host, limits.memory.unwrap_or(DEFAULT_MEMORY)), &limits)
    }

    fn on(backend: Backend, limits: &Limits) -> Self {
        let (cancel, running, tables) = Default::default();
        Self {
            backend,
            limits: limits.clone(),
            effort: 1,
            weight_per_mille: 1000,
            cancel,
            cancel_after: None,
            running,
            tables,
        }
    }

    /// A clone whose searches stop soon after this flag is set, and report what they have proved.
    #[must_use]
    pub fn with_cancel(&self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: flag, ..self.clone() }
    }

    /// A solver with these limits that shares this one's threads and pattern databases. `None` if they
    /// ask for other threads, another amount of memory or other folders.
    pub fn reused_for(&self, limits: &Limits) -> Option<Self> {
        let Limits {
            time,
            memory,
            threads,
            ref table_folder,
            ref work_folder,
            always_prove,
            remembers,
        } = self.limits;
        if (memory, threads, table_folder, remembers)
            != (limits.memory, limits.threads, &limits.table_folder, limits.remembers)
            || *work_folder != limits.work_folder
        {
            return None;
        }
        Some(match (time, always_prove) == (limits.time, limits.always_prove) {
            true => self.clone(),
            false => Self {
                tables: Arc::clone(&self.tables),
                ..Self::on(self.backend.with_time_limit(limits.time), limits)
            },
        })
    }

    /// All of the solver's resources, and a budget whose time limit starts now.
    #[doc(hidden)]
    pub fn resources(&self) -> (&Resources, Budget) {
        (self.backend.resources(), self.budget().with_time(self.limits.time))
    }

    /// The searches that this solver and its clones are running now.
    pub fn progress(&self) -> Vec<SearchProgress> {
        let now = |RunningSearch { name, progress }: &RunningSearch| SearchProgress {
            name: name.clone(),
            depth: progress.depth(),
            states: progress.states(),
            route_length: progress.route_length(),
        };
        self.running().iter().map(now).collect()
    }

    /// The question, made exact if the limits ask for a proof of every count.
    pub(crate) fn with_required_proof(&self, question: Question) -> Question {
        if self.limits.always_prove { question.exact() } else { question }
    }

    /// Answers the questions in order, within one time limit for them all.
    pub(crate) fn answer(
        &self,
        name: &str,
        puzzle: Option<&slide_model::Puzzle>,
        questions: &[Question],
    ) -> Findings {
        let mut findings = Findings::default();
        if let Some(puzzle) = puzzle.filter(|_| !questions.is_empty()) {
            self.add_answers(name, puzzle, questions, &mut findings);
        }
        findings
    }

    pub(crate) fn add_answers(
        &self,
        name: &str,
        puzzle: &slide_model::Puzzle,
        questions: &[Question],
        findings: &mut Findings,
    ) {
        self.ask(name, &Asked { puzzle, questions, is_enough: &|_| false }, findings);
    }

    pub(crate) fn ask(&self, name: &str, asked: &Asked, findings: &mut Findings) {
        self.tracked(name, |budget| {
            self.backend.answer(asked, findings, budget, self.limits.time, &mut |_, _| ());
        });
    }

    /// Call it before a search for the moves left in a position of this puzzle. It gives a table if it has one, or
    /// if such searches have become frequent and the graph fits.
    pub(crate) fn distance_table(
        &self,
        name: &str,
        puzzle: &slide_model::Puzzle,
        metric: slide_model::Metric,
    ) -> Option<Lookup> {
        /// The search must still be made if the table is not.
        const PART_OF_TIME: u32 = 4;
        puzzle.target()?;
        if let Some(found) = lock(&self.tables).find(puzzle, metric) {
            return Some(found);
        }
        let (resources, time) =
            (self.backend.resources(), self.limits.time.map(|it| it / PART_OF_TIME));
        let capacity = DistanceTable::capacity(resources);
        let max_states = lock(&self.tables).count_search(puzzle, metric)?.min(capacity);
        let attempt = self.tracked(name, |budget| {
            DistanceTable::new(puzzle, metric, max_states, resources, &budget.with_time(time))
        });
        lock(&self.tables).record(puzzle, metric, attempt, max_states, capacity)
    }

    /// Looks for a proof alone for a short time, and spends none on bounds.
    #[doc(hidden)]
    pub fn try_briefly(
        &self,
        puzzle: &slide_model::Puzzle,
        question: Question,
        findings: &mut Findings,
        time: Option<Duration>,
    ) {
        let budget = self.budget().with_time(time).for_trial(true);
        search(puzzle, question, findings, self.backend.resources(), &budget);
    }

    /// For a search that is not a [`Question`]. It runs again if it was not settled and can be
    /// given more of the machine.
    pub(crate) fn run<T>(
        &self,
        name: &str,
        search: impl Fn(&Resources, &Budget) -> T,
        is_settled: impl Fn(&T) -> bool,
    ) -> T {
        let mut result = None;
        self.tracked(name, |budget| {
            self.backend.run(budget, self.limits.time, &mut |resources, budget| {
                is_settled(result.insert(search(resources, budget)))
            });
        });
        result.expect("there is at least one attempt")
    }

    /// Without a file system, nothing is remembered.
    #[cfg(not(feature = "native"))]
    pub(crate) fn remembering<T>(
        &self,
        _: &slide_model::Puzzle,
        _: impl std::hash::Hash,
        search: impl FnOnce() -> T,
        _: impl Fn(&T) -> bool,
    ) -> T {
        search()
    }

    /// It has no time limit yet.
    pub(crate) fn budget(&self) -> Budget {
        let budget = self.backend.resources().budget().with_cancel(Arc::clone(&self.cancel));
        let mut budget = budget.cancelled_after(self.cancel_after);
        (budget.effort, budget.weight_per_mille) = (self.effort, self.weight_per_mille);
        budget
    }

    /// Gives the work a budget without a time limit, and lists it in [`Self::progress`] meanwhile.
    pub(crate) fn tracked<T>(&self, name: &str, work: impl FnOnce(&Budget) -> T) -> T {
        let budget = self.budget();
        let progress = Arc::clone(&budget.progress);
        self.running().push(RunningSearch { name: name.to_owned(), progress });
        let result = work(&budget);
        self.running().retain(|search| !Arc::ptr_eq(&search.progress, &budget.progress));
        result
    }

    fn running(&self) -> MutexGuard<'_, Vec<RunningSearch>> {
        lock(&self.running)
    }
}

#[cfg(feature = "native")]
impl Default for Solver {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("time_limit", &self.limits.time).finish_non_exhaustive()
    }
}

impl fmt::Display for SearchProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&slide_check::describe::progress(
            &self.name,
            self.depth,
            self.states,
            self.route_length,
        ))
    }
}
