//! A way to the target, which holds for as long as the player follows it.
#![allow(missing_docs, reason = "this is exported only through `internal`")]

use slide_check::ChosenRoute;
use slide_model::{Metric, NamedStage, Route, Step};

use super::onward_search::OnwardSearch;

/// What the searches from one position have found.
#[derive(Clone, Debug)]
pub(super) struct Outlook {
    pub search: OnwardSearch,
    /// The best route, which may begin by finishing the last move, and whether it is proved to end the
    /// game in the fewest moves.
    route: Option<(Route, bool)>,
    stages: Vec<NamedStage>,
    /// The searches for the fewest moves left, once they have ended.
    pub count: Option<OnwardSearch>,
    /// A search that was cancelled may have settled for a worse route than the next would.
    pub was_cancelled: bool,
}

impl Outlook {
    /// The searches for a route must have ended.
    pub fn new(search: OnwardSearch) -> Self {
        let route = search.route();
        let stages = route.iter().flat_map(|(route, _)| search.stages(route)).collect();
        Self { route, stages, search, count: None, was_cancelled: false }
    }

    #[cfg(feature = "native")]
    pub fn is_optimal(&self) -> bool {
        matches!(self.route, Some((_, true)))
    }

    #[cfg(feature = "native")]
    pub fn with_count(self, count: OnwardSearch) -> Self {
        Self { count: Some(count), ..self }
    }

    /// `None` unless the route begins with the last `steps_done` of the played steps.
    pub fn plan(&self, played: &[Step], steps_done: usize, metric: Metric) -> Option<Plan<'_>> {
        let &(ref route, is_optimal) = self.route.as_ref()?;
        let chosen =
            ChosenRoute { route, is_optimal, ..self.search.chosen(self.search.findings()?)? };
        let plan = Plan {
            chosen,
            stages: &self.stages,
            steps_done,
            metric,
            last_played: played.last().copied(),
        };
        route.steps.starts_with(&played[played.len() - steps_done..]).then_some(plan)
    }
}

/// A route to the target, and how many of its steps have been played.
pub struct Plan<'a> {
    pub chosen: ChosenRoute<'a>,
    stages: &'a [NamedStage],
    steps_done: usize,
    metric: Metric,
    last_played: Option<Step>,
}

impl<'a> Plan<'a> {
    fn steps_left(&self) -> &'a [Step] {
        &self.chosen.route.steps[self.steps_done..]
    }

    /// The steps of each move that is left.
    pub fn moves(&self) -> impl Iterator<Item = &'a [Step]> + use<'a> {
        self.chosen.route.moves_after(self.steps_done, self.metric)
    }

    /// How many moves are left, including one that is under way.
    pub fn length(&self) -> u32 {
        self.chosen.route.length_after(self.steps_done, self.metric)
    }

    /// Whether the first of the moves only finishes the last move that was played.
    pub fn continues_last_move(&self) -> bool {
        let pair = self.last_played.zip(self.steps_left().first());
        pair.is_some_and(|(last, &next)| self.metric.joins(last, next))
    }

    /// The stages that are finished, and the current one.
    pub fn stages(&self) -> (&'a [NamedStage], Option<&'a NamedStage>) {
        let stages = self.stages;
        let (finished, later) =
            stages.split_at(stages.partition_point(|it| it.steps.end <= self.steps_done));
        (finished, later.first())
    }

    /// The steps that finish the current stage. A plan that has no stages is one.
    pub fn rest_of_stage(&self) -> &'a [Step] {
        let end = self.stages().1.map_or(self.chosen.route.steps.len(), |stage| stage.steps.end);
        &self.steps_left()[..end - self.steps_done]
    }
}
