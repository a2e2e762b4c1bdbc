//! A graph's diameter, and the pairs of positions that lie so far apart.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use slide_model::{Position, PuzzleSymmetry};

use super::atlas::StateGraph;
use super::components::Components;
use super::diameter::Record;
use super::edges::Vertex;
use super::explorer::Explorer;
use super::families::{Families, swapped};
use crate::Limit;
use crate::memory::TrackedVec;

/// A flat graph can have millions of extremal pairs, and finding each takes a search.
pub const MOST_PAIRS: usize = 1000;
/// Eight symmetries, each way round.
const LARGEST_CLASS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExtremalPairs {
    pub diameter: u32,
    /// One of each class under reversal and the reflections, up to `MOST_PAIRS`.
    pub pairs: Vec<[Position; 2]>,
    pub has_more_pairs: bool,
    /// Those that map the graph onto itself.
    pub reflections: Vec<PuzzleSymmetry>,
}

pub struct Surveyor<'s, 'a> {
    atlas: &'s StateGraph<'a>,
    families: Families<'a>,
    reflections: Vec<PuzzleSymmetry>,
}

impl<'s, 'a> Surveyor<'s, 'a> {
    pub fn new(atlas: &'s StateGraph<'a>) -> Result<Self, Limit> {
        let puzzle = atlas.layout.puzzle;
        let mut reflections = PuzzleSymmetry::all(puzzle);
        reflections.retain(|each| atlas.vertex(&each.apply(puzzle, puzzle.start())).is_some());
        Ok(Self { atlas, families: Families::of(atlas)?, reflections })
    }

    pub fn diameter(&mut self, all: &Components, explorer: &mut Explorer) -> Result<u32, Limit> {
        Ok(self.record(all, explorer, 0)?.distance)
    }

    pub fn extremes(
        mut self,
        all: &Components,
        explorer: &mut Explorer,
    ) -> Result<ExtremalPairs, Limit> {
        let record = self.record(all, explorer, LARGEST_CLASS * MOST_PAIRS + 1)?;
        let mut classes = BTreeSet::new();
        for pair in record.pairs.iter().flat_map(|&pair| self.with_relatives(pair)) {
            self.atlas.budget.check()?;
            classes.insert(self.least_image(&pair));
            if classes.len() > MOST_PAIRS {
                break;
            }
        }
        Ok(ExtremalPairs {
            diameter: record.distance,
            has_more_pairs: classes.len() > MOST_PAIRS,
            pairs: classes.into_iter().take(MOST_PAIRS).collect(),
            reflections: self.reflections,
        })
    }

    fn record(
        &mut self,
        all: &Components,
        explorer: &mut Explorer,
        enough_pairs: usize,
    ) -> Result<Record, Limit> {
        let (atlas, memory) = (self.atlas, &self.atlas.resources.memory);
        let mut widest_first = TrackedVec::new(memory);
        widest_first.extend(&all.each)?;
        widest_first.sort_unstable_by_key(|each| (Reverse(each.most), each.outpost));
        let mut is_covered = TrackedVec::filled(memory, all.each.len(), false)?;
        let mut record = Record::new(0, enough_pairs);
        for component in widest_first.iter() {
            if component.most < record.bar() {
                break;
            }
            if is_covered[all.numbers[component.outpost as usize] as usize] {
                continue;
            }
            explorer.search_from(&[component.outpost])?;
            record.take_in(explorer, |vertex| self.families.meet(vertex), memory)?;
            let outpost = atlas.position(component.outpost);
            let images = self.reflections.iter().map(|it| it.apply(atlas.layout.puzzle, &outpost));
            for image in images.filter_map(|image| atlas.vertex(&image)) {
                is_covered[all.numbers[image as usize] as usize] = true;
            }
        }
        Ok(record)
    }

    /// The pair, and what each swap of like classes makes of it.
    fn with_relatives(&self, pair: [Vertex; 2]) -> impl Iterator<Item = [Position; 2]> {
        let [near, far] = pair.map(|vertex| self.atlas.position(vertex));
        let own = [near.clone(), far.clone()];
        std::iter::once(own).chain(self.families.relatives(pair[0]).map(move |relative| {
            let relative = self.atlas.position(relative);
            let far = swapped(self.atlas.layout.puzzle, &near, &relative, &far);
            [relative, far]
        }))
    }

    fn least_image(&self, pair: &[Position; 2]) -> [Position; 2] {
        let image = |reflection: &PuzzleSymmetry| {
            let mut image =
                pair.each_ref().map(|end| reflection.apply(self.atlas.layout.puzzle, end));
            image.sort_unstable();
            image
        };
        self.reflections.iter().map(image).min().expect("the identity is a reflection")
    }
}
