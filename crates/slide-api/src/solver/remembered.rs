//! Results that are kept between runs, by the meaning of their puzzle.

use std::hash::Hash;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use slide_model::Puzzle;
use slide_native::ResultFolder;
use slide_solver::{Budget, Findings, Question};
use xxhash_rust::xxh3::Xxh3Default;

use super::asked::Asked;
use crate::allowance::Allowance;

/// A quicker search is not worth a file.
pub const NOTICEABLE_TIME: Duration = Duration::from_millis(2);
/// A puzzle keeps the bounds of this many runs that asked different things.
const MAX_ATTEMPTS: usize = 4;

/// Where one result is kept.
pub struct Slot<'a> {
    folder: &'a ResultFolder,
    key: u128,
}

impl<'a> Slot<'a> {
    /// `subject` is all that the result depends on besides the puzzle.
    pub fn new(folder: &'a ResultFolder, puzzle: &Puzzle, subject: impl Hash) -> Self {
        let mut hasher = Xxh3Default::new();
        (env!("SLIDEC_SOURCE_HASH"), puzzle.key(), subject).hash(&mut hasher);
        Self { folder, key: hasher.digest128() }
    }

    pub fn load<T: DeserializeOwned>(&self) -> Option<T> {
        postcard::from_bytes(&self.folder.load(self.key)?).ok()
    }

    pub fn store(&self, value: &impl Serialize) {
        if let Ok(bytes) = postcard::to_allocvec(value) {
            self.folder.store(self.key, &bytes);
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Entry {
    /// Only the final answers among these are used.
    findings: Findings,
    /// The latest comes first.
    attempts: Vec<Attempt>,
}

/// A run that used its limits and still ended with bounds.
#[derive(Serialize, Deserialize)]
struct Attempt {
    questions: Vec<Question>,
    limits: Allowance,
    findings: Findings,
}

/// The remembered findings for one run of some questions.
pub struct Remembered<'a> {
    slot: Slot<'a>,
    asked: &'a Asked<'a>,
    /// Without them, only final answers are recalled and kept.
    limits: Option<Allowance>,
}

impl<'a> Remembered<'a> {
    pub fn new(
        folder: &'a ResultFolder,
        asked: &'a Asked<'a>,
        budget: &Budget,
        limits: Option<Allowance>,
    ) -> Self {
        Self { slot: Slot::new(folder, asked.puzzle, ("findings", budget.effort)), asked, limits }
    }

    /// Adds what is remembered of the answers, and returns whether that leaves nothing to search for.
    pub fn recall(&self, findings: &mut Findings) -> bool {
        let Asked { puzzle, questions, is_enough } = *self.asked;
        let Some(entry) = self.slot.load::<Entry>() else { return false };
        let answers = questions.iter().filter_map(|&it| entry.findings.final_answer(puzzle, it));
        answers.filter(|it| it.routes_hold_for(puzzle)).for_each(|answer| findings.merge(&answer));
        let Some(last_open) = questions.iter().rposition(|&it| !findings.is_settled(it)) else {
            return true;
        };
        // Questions share one time limit, so each has had as much time only after the same others.
        let has_had_as_much = |attempt: &&Attempt| {
            self.limits.is_some_and(|limits| !limits.exceeds(attempt.limits))
                && without_advice(&attempt.questions)
                    .starts_with(without_advice(&questions[..=last_open]))
        };
        let bounds = entry.attempts.iter().filter(has_had_as_much).find_map(|attempt| {
            let mut all = findings.clone();
            all.merge(&attempt.findings);
            let is_settled = questions.iter().all(|&question| all.is_settled(question));
            ((is_settled || is_enough(&all)) && all.routes_hold_for(puzzle)).then_some(all)
        });
        bounds.map(|bounds| *findings = bounds).is_some()
    }

    /// The bounds of a run that was cancelled are not those of its limits.
    pub fn keep(&self, findings: &Findings, was_cancelled: bool) {
        let Asked { puzzle, questions, .. } = *self.asked;
        // It is read again, since another process may have added to it meanwhile.
        let mut entry = self.slot.load::<Entry>().unwrap_or_default();
        if !entry.findings.routes_hold_for(puzzle) {
            entry = Entry::default();
        }
        let is_final = |&question: &Question| findings.final_answer(puzzle, question).is_some();
        let limits = self.limits.filter(|_| !was_cancelled);
        if limits.is_none() && !questions.iter().any(is_final) {
            return;
        }
        entry.findings.merge(findings);
        if let Some(limits) = limits
            && !without_advice(questions).iter().all(is_final)
        {
            let is_outdone = |it: &Attempt| it.questions == questions && !it.limits.exceeds(limits);
            entry.attempts.retain(|attempt| !is_outdone(attempt));
            entry.attempts.truncate(MAX_ATTEMPTS - 1);
            let (questions, findings) = (questions.to_vec(), findings.clone());
            entry.attempts.insert(0, Attempt { questions, limits, findings });
        }
        self.slot.store(&entry);
    }
}

/// A check ends with a question that matters only if the puzzle is unsolvable.
fn without_advice(questions: &[Question]) -> &[Question] {
    questions.strip_suffix(&[Question::NearestApproach]).unwrap_or(questions)
}
