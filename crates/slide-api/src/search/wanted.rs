//! Counts the subscriptions to each question about a puzzle, and cancels a search that has none.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use slide_solver::Question;

#[derive(Default)]
pub struct WantedQuestions {
    /// A question appears once for each subscription that asks it, the oldest first.
    questions: Vec<Question>,
    /// The question that each job is working on now, and the flag that cancels that job.
    in_progress: Vec<(Question, Arc<AtomicBool>)>,
}

impl WantedQuestions {
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    pub fn add(&mut self, questions: &[Question]) {
        self.questions.extend(questions);
    }

    pub fn remove(&mut self, questions: &[Question]) {
        for question in questions {
            if let Some(at) = self.questions.iter().position(|wanted| wanted == question) {
                self.questions.remove(at);
            }
        }
        self.cancel_unwanted();
    }

    /// Records which question the job with this flag is working on. `None` means that it has ended.
    pub fn set_in_progress(&mut self, cancel: &Arc<AtomicBool>, question: Option<Question>) {
        self.in_progress.retain(|(_, other)| !Arc::ptr_eq(other, cancel));
        self.in_progress.extend(question.map(|question| (question, Arc::clone(cancel))));
        self.cancel_unwanted();
    }

    fn cancel_unwanted(&self) {
        for (question, cancel) in &self.in_progress {
            if !self.questions.contains(question) {
                cancel.store(true, Relaxed);
            }
        }
    }
}
