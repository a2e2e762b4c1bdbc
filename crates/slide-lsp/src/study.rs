//! What is known about a puzzle, kept by its meaning and not by its text.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use slide_model::{Puzzle, PuzzleKey};
use slide_solver::{Findings, Question};

use crate::demand::Demand;
use crate::lock;
use crate::settings::Allowance;

/// How many cells and route steps to remember of puzzles that no open file holds, for undo.
const IDLE_WEIGHT: usize = 500_000;

pub struct Study {
    /// With the names of whichever text first had this meaning.
    pub puzzle: Puzzle,
    notes: Mutex<Notes>,
    demand: Mutex<Demand>,
    /// Grows whenever the findings change.
    revision: AtomicU64,
}

#[derive(Default)]
struct Notes {
    findings: Arc<Findings>,
    /// The allowance under which each question was last pursued to its end.
    tried: HashMap<Question, Allowance>,
}

impl Study {
    pub fn findings(&self) -> Arc<Findings> {
        Arc::clone(&lock(&self.notes).findings)
    }

    pub fn demand(&self) -> MutexGuard<'_, Demand> {
        lock(&self.demand)
    }

    pub fn revision(&self) -> u64 {
        self.revision.load(Relaxed)
    }

    /// Whether a search with this allowance could tell us more.
    pub fn lacks(&self, question: Question, allowance: Allowance) -> bool {
        let notes = lock(&self.notes);
        !notes.findings.is_settled(question)
            && notes.tried.get(&question).is_none_or(|&earlier| allowance.exceeds(earlier))
    }

    pub fn record(&self, question: Question, findings: &Findings, allowance: Allowance) {
        let mut notes = lock(&self.notes);
        Arc::make_mut(&mut notes.findings).merge(findings);
        notes.tried.insert(question, allowance);
        self.revision.fetch_add(1, Relaxed);
    }

    fn weight(&self) -> usize {
        self.puzzle.board().size().area() + self.findings().route_steps()
    }
}

#[derive(Default)]
pub struct Library {
    /// Each with the time at which it was last asked for.
    studies: HashMap<PuzzleKey, (Arc<Study>, u64)>,
    clock: u64,
}

impl Library {
    pub fn study(&mut self, puzzle: &Puzzle) -> Arc<Study> {
        self.clock += 1;
        let (study, last_asked) = self.studies.entry(puzzle.key()).or_insert_with(|| {
            (
                Arc::new(Study {
                    puzzle: puzzle.clone(),
                    notes: Mutex::default(),
                    demand: Mutex::default(),
                    revision: AtomicU64::new(0),
                }),
                0,
            )
        });
        *last_asked = self.clock;
        Arc::clone(study)
    }

    /// Forgets idle studies that found nothing, and then the oldest, until the rest are light.
    pub fn tidy(&mut self) {
        let is_idle = |study: &Arc<Study>| Arc::strong_count(study) == 1;
        let mut idle: Vec<&(Arc<Study>, u64)> =
            self.studies.values().filter(|(study, _)| is_idle(study)).collect();
        idle.sort_unstable_by_key(|(_, last_asked)| std::cmp::Reverse(*last_asked));
        let mut weight = 0;
        let too_old = idle.into_iter().find_map(|(study, last_asked)| {
            weight += study.weight();
            (weight > IDLE_WEIGHT).then_some(*last_asked)
        });
        self.studies.retain(|_, (study, last_asked)| {
            !is_idle(study) || study.revision() > 0 && Some(*last_asked) > too_old
        });
    }
}
