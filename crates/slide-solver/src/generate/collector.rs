//! The levels that have been found so far.

use std::collections::HashSet;

use slide_model::{CanonicalForm, Puzzle};

use super::level::{Level, identity};
use super::request::{Quota, Request, Selection};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;

#[derive(Clone, Debug, Default)]
pub struct Pack {
    /// In a finished pack, the easiest come first.
    pub levels: Vec<Level>,
    /// Each grade, with the number of levels that it still lacks as its count.
    pub missing: Vec<Quota>,
    /// The difficulty of the hardest start that was met, whether or not it became a level.
    pub most_moves_seen: u32,
    /// Whether every start was looked at, so that no harder or further level exists.
    pub is_exhaustive: bool,
    /// Whether some arrangement had too many states to be scored.
    pub has_met_large_graphs: bool,
    pub limit: Option<Limit>,
}

pub(super) struct Collector<'a> {
    pub request: &'a Request<'a>,
    pub pack: Pack,
    /// Those of the levels, and of the excluded puzzles.
    identities: HashSet<CanonicalForm>,
    on_change: &'a (dyn Fn(&Pack) + Sync),
}

impl<'a> Collector<'a> {
    pub fn new(request: &'a Request<'a>, on_change: &'a (dyn Fn(&Pack) + Sync)) -> Self {
        let pack = Pack { missing: request.selection.grades(), ..Pack::default() };
        Self { request, pack, identities: HashSet::new(), on_change }
    }

    pub fn exclude(&mut self, resources: &Resources, budget: &Budget) -> Result<(), Limit> {
        let request = self.request;
        let outline = |puzzle: &Puzzle| {
            (
                puzzle.board().size().area(),
                (!request.variety.walls).then(|| puzzle.board().open_cells().count()),
            )
        };
        let could_match = |puzzle: &&&Puzzle| {
            outline(puzzle) == outline(request.template)
                && puzzle.target().is_some()
                && request.metric.applies_to(puzzle)
        };
        let puzzles = Vec::from_iter(request.excluded.iter().filter(could_match));
        let one_thread = resources.with_max_threads(1);
        let identity = |index: usize| identity(puzzles[index], request, &one_thread, budget);
        self.identities =
            resources.map_tasks(puzzles.len(), identity).into_iter().collect::<Result<_, _>>()?;
        Ok(())
    }

    pub fn is_full(&self, grade: usize) -> bool {
        self.pack.missing[grade].count == 0
    }

    /// The optimum of the easiest level.
    pub fn fewest_moves(&self) -> Option<u32> {
        self.pack.levels.iter().map(|level| level.moves).min()
    }

    /// Returns whether the level was taken. Among the hardest, it may replace an easier one.
    pub fn offer(&mut self, grade: usize, level: Level) -> bool {
        let is_for_hardest = matches!(self.request.selection, Selection::Hardest(_));
        let is_easier_twin =
            |it: &&mut Level| it.identity == level.identity && it.moves < level.moves;
        if is_for_hardest && let Some(twin) = self.pack.levels.iter_mut().find(is_easier_twin) {
            *twin = level;
            (self.on_change)(&self.pack);
            return true;
        }
        let is_harder = || Some(level.moves) > self.fewest_moves();
        let is_wanted = !self.is_full(grade) || is_for_hardest && is_harder();
        if !is_wanted || !self.identities.insert(level.identity) {
            return false;
        }
        if self.is_full(grade) {
            let easiest = self.pack.levels.iter().enumerate().rev().min_by_key(|(_, it)| it.moves);
            if let Some((index, _)) = easiest {
                self.pack.levels.remove(index);
            }
        } else {
            self.pack.missing[grade].count -= 1;
        }
        self.pack.levels.push(level);
        (self.on_change)(&self.pack);
        true
    }

    pub fn finish(mut self, limit: Option<Limit>) -> Pack {
        self.pack.levels.sort_by_key(|level| (level.difficulty, level.moves));
        Pack { limit, is_exhaustive: self.pack.is_exhaustive && limit.is_none(), ..self.pack }
    }
}
