//! The steps that a user has played in the preview, and how to go on from there.

use slide_api::Game;
use slide_api::internal::OnwardSearch;
use slide_check::Entry;
use slide_model::{Method, Step};
use slide_render::Solution;
use slide_render::player::Plan;
use slide_syntax::Edit;
use slide_write::{insertion_after, solution};

use crate::query::SearchResults;
use crate::snapshot::Snapshot;

pub struct Play {
    index: usize,
    entry: Entry,
    game: Game,
}

impl Play {
    pub(crate) fn new(
        snapshot: &Snapshot,
        index: usize,
        steps: &[usize],
        method: Option<&str>,
    ) -> Option<Self> {
        let entry = snapshot.entry_with_target(index)?;
        let mut game = Game::new(&entry.name, entry.puzzle.clone()?, entry.own_metric());
        let steps = Vec::from_iter(steps.iter().copied().map(Step::from_number));
        let is_valid = steps.iter().all(|step| game.position().has_step(*step))
            && game.play(&steps).is_ok()
            && method
                .is_none_or(|name| Method::from_name(name).is_some_and(|it| game.set_method(it)));
        is_valid.then_some(Self { index, entry, game })
    }

    /// The searches that [`Self::plan`] takes.
    pub fn plan_searches(&self) -> OnwardSearch {
        self.game.route_search().expect("the puzzle has a target")
    }

    /// The rest of a solution, if one was found.
    pub fn plan(&self, searched: &OnwardSearch) -> Option<Plan> {
        let ((route, is_optimal), puzzle) = (searched.route()?, searched.puzzle());
        let (stages, metric) = (searched.stages(&route), self.game.metric());
        let are_stages_inferred = route.stages.is_empty();
        Some(Plan::new(
            puzzle,
            &Solution {
                route,
                metric,
                is_optimal,
                notation: Vec::new(),
                stages,
                are_stages_inferred,
            },
        ))
    }

    /// The searches that give [`OnwardSearch::fewest_left`].
    pub fn fewest_left_searches(&self) -> OnwardSearch {
        self.game.count_search().expect("the puzzle has a target")
    }

    /// Adds the steps as a solution, which is `by hand` unless it is known to be optimal. The error
    /// is a sentence that says why they were not added.
    pub fn insert_as_solution(
        &self,
        snapshot: &Snapshot,
        results: &dyn SearchResults,
    ) -> Result<Edit, &'static str> {
        let (played, metric) = (self.game.played(), self.game.metric());
        if !self.game.is_solved() {
            return Err("These moves do not reach the target, so they are not a solution.");
        }
        if self.entry.solutions.iter().any(|old| old.solves && old.route.steps == played.steps) {
            return Err("The file already has this solution.");
        }
        let is_optimal =
            snapshot.report(self.index, &self.entry, results).is_optimal(played, metric);
        let statement =
            solution(self.game.puzzle(), played, metric, is_optimal.then_some(Method::Optimal));
        Ok(insertion_after(snapshot.text(), self.entry.span, &statement))
    }
}
