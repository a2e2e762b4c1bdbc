//! Which questions about a puzzle someone wants answered. A search lasts no longer than that.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use slide_solver::Question;

#[derive(Default)]
pub struct Demand {
    /// Once for each order that asks it, the oldest first.
    wanted: Vec<Question>,
    /// The question that each search is on now, and the flag that stops it.
    pursued: Vec<(Question, Arc<AtomicBool>)>,
}

impl Demand {
    pub fn wanted(&self) -> &[Question] {
        &self.wanted
    }

    pub fn add(&mut self, questions: &[Question]) {
        self.wanted.extend(questions);
    }

    pub fn withdraw(&mut self, questions: &[Question]) {
        for question in questions {
            if let Some(at) = self.wanted.iter().position(|wanted| wanted == question) {
                self.wanted.remove(at);
            }
        }
        self.cancel_unwanted();
    }

    /// The search with this flag has come to this question, or to its end.
    pub fn follow(&mut self, cancel: &Arc<AtomicBool>, question: Option<Question>) {
        self.pursued.retain(|(_, other)| !Arc::ptr_eq(other, cancel));
        self.pursued.extend(question.map(|question| (question, Arc::clone(cancel))));
        self.cancel_unwanted();
    }

    fn cancel_unwanted(&self) {
        for (question, cancel) in &self.pursued {
            if !self.wanted.contains(question) {
                cancel.store(true, Relaxed);
            }
        }
    }
}
