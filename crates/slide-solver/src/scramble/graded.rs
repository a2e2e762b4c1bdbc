//! Different puzzles whose optimal lengths lie in a range.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use slide_model::{Metric, Puzzle, Size};

use super::census::{self, DistanceTable};
use super::{GAP, Numbers, Rng, neighbours, ordered, puzzle};
use crate::{Answer, Budget, Findings, Limit, Question, Resources, search};

/// How many walks from the target are tried for each puzzle, and how often each is extended.
const WALKS: usize = 1000;
const EXTENSIONS: usize = 30;

/// Why there are not as many puzzles as were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScrambleError {
    /// No position of this board is further than this from the target.
    TooLong {
        greatest: u32,
    },
    /// The board has only so many positions of these lengths.
    TooFew {
        positions: usize,
    },
    /// The walks led to no new one, though there may be some.
    NotFound,
    Limit(Limit),
}

impl From<Limit> for ScrambleError {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

pub struct GradedScrambles<'a> {
    size: Size,
    least: u32,
    most: u32,
    rng: Rng,
    /// A small board is listed whole, so that even its rarest lengths are found.
    census: Option<DistanceTable<'a>>,
    given: HashSet<Numbers>,
    resources: &'a Resources,
    time_for_each: Option<Duration>,
}

impl<'a> GradedScrambles<'a> {
    /// `count` puzzles, each with its optimal length in unit moves. The board must be at least 2×2.
    pub fn draw(
        size: Size,
        seed: u64,
        lengths: RangeInclusive<u32>,
        count: usize,
        resources: &'a Resources,
        time_for_each: Option<Duration>,
    ) -> Result<impl Iterator<Item = Result<(Puzzle, u32), ScrambleError>>, ScrambleError> {
        let (least, most) = lengths.into_inner();
        let budget = resources.budget().with_time(time_for_each);
        let census = (size.area() <= census::MOST_CELLS)
            .then(|| DistanceTable::take(size, most, &resources.memory, &budget))
            .transpose()?;
        let most =
            most.min(census.as_ref().map_or(known_greatest(size), DistanceTable::greatest_length));
        if most < least {
            return Err(ScrambleError::TooLong { greatest: most });
        }
        let positions = census.as_ref().map_or(usize::MAX, |census| census.count_from(least));
        if positions < count {
            return Err(ScrambleError::TooFew { positions });
        }
        let (rng, given) = (Rng::new(seed), HashSet::new());
        let mut this = Self { size, least, most, rng, census, given, resources, time_for_each };
        Ok((0..count).map(move |_| this.one()))
    }

    fn one(&mut self) -> Result<(Puzzle, u32), ScrambleError> {
        let budget = self.resources.budget().with_time(self.time_for_each);
        let (numbers, length) = match &mut self.census {
            Some(census) => {
                let numbers = census.draw(self.least, &mut self.rng);
                let length = self.optimum(&numbers, &budget)?;
                (numbers, length)
            }
            None => self.walked(&budget)?,
        };
        assert!((self.least..=self.most).contains(&length), "a scramble has the wrong length");
        Ok((puzzle(self.size, &numbers), length))
    }

    /// A walk ends no further away than it has steps, so it may fall short but never overshoots.
    fn walked(&mut self, budget: &Budget) -> Result<(Numbers, u32), ScrambleError> {
        let neighbours = neighbours(self.size);
        for _ in 0..WALKS {
            let choices = ((self.most - self.least) as usize).saturating_add(1);
            let aim = self.least + self.rng.below(choices) as u32;
            let (mut furthest, mut distance) = (ordered(self.size), 0);
            for _ in 0..EXTENSIONS {
                let numbers = self.walk(furthest.clone(), aim - distance, &neighbours, budget)?;
                if self.given.contains(&numbers) {
                    break;
                }
                let length = self.optimum(&numbers, budget)?;
                if length >= self.least {
                    self.given.insert(numbers.clone());
                    return Ok((numbers, length));
                }
                if length >= distance {
                    (furthest, distance) = (numbers, length);
                }
            }
        }
        Err(ScrambleError::NotFound)
    }

    /// No step undoes the one before.
    fn walk(
        &mut self,
        mut numbers: Numbers,
        steps: u32,
        neighbours: &[Vec<usize>],
        budget: &Budget,
    ) -> Result<Numbers, Limit> {
        let mut gap = numbers.iter().take_while(|&&number| number != GAP).count();
        let mut previous = gap;
        for _ in 0..steps {
            budget.check()?;
            let onward: Vec<usize> =
                neighbours[gap].iter().copied().filter(|&cell| cell != previous).collect();
            (previous, gap) = (gap, onward[self.rng.below(onward.len())]);
            numbers.swap(previous, gap);
        }
        Ok(numbers)
    }

    /// A proof that runs out ends the draw. To skip the position would let limits change the result.
    fn optimum(&self, numbers: &[u16], budget: &Budget) -> Result<u32, ScrambleError> {
        let (mut findings, question) = (Findings::default(), Question::Moves(Metric::Unit));
        search(&puzzle(self.size, numbers), question, &mut findings, self.resources, budget);
        let optimum = findings.count(Metric::Unit).and_then(Answer::optimum);
        optimum
            .ok_or(findings.limit(question).map_or(ScrambleError::NotFound, ScrambleError::Limit))
    }
}

/// The published figures for boards that are too large to list.
fn known_greatest(size: Size) -> u32 {
    match (size.rows, size.columns) {
        (3, 4) | (4, 3) => 53,
        (4, 4) => 80,
        _ => u32::MAX,
    }
}
