//! A puzzle with or without a solution, ready to be drawn.

use std::fmt;

use slide_syntax::{counted, printable};

use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::solve::{Solution, Solved, method_name};

/// What [`render`](crate::render()) draws. It comes from [`Puzzle::listing`] or
/// [`Solved::into_listing`].
pub struct Listing(pub(crate) slide_render::Listing);

impl Puzzle {
    /// The puzzle without a solution, for [`render`](crate::render()).
    ///
    /// # Errors
    ///
    /// If the puzzle is invalid.
    pub fn listing(&self) -> Result<Listing, Error> {
        let (model, metadata) = (self.model()?, &self.entry.metadata);
        let notes = metadata.note.iter().flat_map(|note| note.lines()).map(String::from);
        let credits = [("By", &metadata.author), ("Source:", &metadata.source)].into_iter();
        let credits = credits.filter_map(|(lead, text)| Some(format!("{lead} {}", text.as_ref()?)));
        let blocks = counted(model.blocks().len(), "block");
        Ok(Listing(slide_render::Listing {
            title: printable(self.name()).into_owned(),
            summary: format!("{} board, {blocks}", model.board().size()),
            remarks: notes.chain(credits).map(|it| printable(&it).into_owned()).collect(),
            tags: metadata.tags.iter().map(|it| printable(it).into_owned()).collect(),
            puzzle: model.clone(),
            own_metric: self.entry.own_metric(),
            solution: None,
            map: None,
        }))
    }
}

impl Solved {
    /// The puzzle with its solution, or with the reason that there is none, for
    /// [`render`](crate::render()).
    pub fn into_listing(self) -> Listing {
        let Listing(mut listing) = self.puzzle.listing().expect("only a valid puzzle is solved");
        match (self.solution, self.report.reason) {
            (Some(solution), _) => {
                listing.summary = summary(&solution);
                listing.solution = Some(slide_render::Solution {
                    stages: solution.named_stages,
                    are_stages_inferred: solution.are_stages_inferred,
                    route: solution.route,
                    metric: solution.metric.into(),
                    is_optimal: solution.optimal,
                    notation: solution.moves,
                });
            }
            (None, Some(why)) => listing.summary = format!("unsolvable: {why}"),
            (None, None) if self.report.complete => {}
            (None, None) => listing.summary = "no solution was found within the limits".to_owned(),
        }
        Listing(listing)
    }
}

fn summary(solution: &Solution) -> String {
    let length = counted(solution.length, slide_model::Metric::from(solution.metric).noun());
    match solution.optimal {
        true => format!("{length}, optimal"),
        false => format!("{length}, by {}", method_name(solution.method)),
    }
}

impl fmt::Debug for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listing").field("title", &self.0.title).finish_non_exhaustive()
    }
}
