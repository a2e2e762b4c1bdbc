//! Distinct scrambles whose optimal lengths lie in a given range.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use slide_model::{Metric, Puzzle, Size};

use super::distance_table::{DistanceTable, MAX_LISTED_CELLS};
use super::numbers::{GAP, Numbers, neighbours, ordered, to_puzzle};
use crate::answer::Answer;
use crate::budget::Budget;
use crate::findings::{Findings, Question, search};
use crate::limit::Limit;
use crate::resources::Resources;
use crate::rng::Rng;

/// How many walks from the target are tried for each puzzle, and how often each is extended.
const MAX_WALKS: usize = 1000;
const MAX_EXTENSIONS: usize = 30;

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
    /// The random walks found no new position of these lengths, though there may be some.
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
    min_length: u32,
    max_length: u32,
    rng: Rng,
    /// Every position of a small board is listed, so that even its rarest lengths are found.
    table: Option<DistanceTable<'a>>,
    already_drawn: HashSet<Numbers>,
    resources: &'a Resources,
    budget: &'a Budget,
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
        budget: &'a Budget,
        time_for_each: Option<Duration>,
    ) -> Result<impl Iterator<Item = Result<(Puzzle, u32), ScrambleError>>, ScrambleError> {
        let (min_length, max_length) = lengths.into_inner();
        let for_table = budget.with_time(time_for_each);
        let table = (size.area() <= MAX_LISTED_CELLS)
            .then(|| DistanceTable::build(size, max_length, &resources.memory, &for_table))
            .transpose()?;
        let max_length = max_length.min(
            table.as_ref().map_or(published_greatest_length(size), DistanceTable::greatest_length),
        );
        if max_length < min_length {
            return Err(ScrambleError::TooLong { greatest: max_length });
        }
        let positions = table.as_ref().map_or(usize::MAX, |table| table.count_from(min_length));
        if positions < count {
            return Err(ScrambleError::TooFew { positions });
        }
        let (rng, already_drawn) = (Rng::new(seed), HashSet::new());
        let mut this = Self {
            size,
            min_length,
            max_length,
            rng,
            table,
            already_drawn,
            resources,
            budget,
            time_for_each,
        };
        Ok((0..count).map(move |_| this.next_scramble()))
    }

    fn next_scramble(&mut self) -> Result<(Puzzle, u32), ScrambleError> {
        let budget = self.budget.with_time(self.time_for_each);
        let (numbers, length) = match &mut self.table {
            Some(table) => {
                let numbers = table.draw(self.min_length, &mut self.rng);
                let length = self.optimum(&numbers, &budget)?;
                (numbers, length)
            }
            None => self.find_by_walking(&budget)?,
        };
        assert!(
            (self.min_length..=self.max_length).contains(&length),
            "a scramble has the wrong length"
        );
        Ok((to_puzzle(self.size, &numbers), length))
    }

    /// Finds a new position by random walks from the target. A walk ends no further away than it
    /// has steps, so it never overshoots. One that falls short is extended.
    fn find_by_walking(&mut self, budget: &Budget) -> Result<(Numbers, u32), ScrambleError> {
        let neighbours = neighbours(self.size);
        for _ in 0..MAX_WALKS {
            let choices = ((self.max_length - self.min_length) as usize).saturating_add(1);
            let wanted_length = self.min_length + self.rng.below(choices) as u32;
            let (mut furthest, mut distance) = (ordered(self.size), 0);
            for _ in 0..MAX_EXTENSIONS {
                let numbers = self.random_walk(
                    furthest.clone(),
                    wanted_length - distance,
                    &neighbours,
                    budget,
                )?;
                if self.already_drawn.contains(&numbers) {
                    break;
                }
                let length = self.optimum(&numbers, budget)?;
                if length >= self.min_length {
                    self.already_drawn.insert(numbers.clone());
                    return Ok((numbers, length));
                }
                if length >= distance {
                    (furthest, distance) = (numbers, length);
                }
            }
        }
        Err(ScrambleError::NotFound)
    }

    /// A random walk of the gap, in which no step undoes the one before.
    fn random_walk(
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

    /// It is an error if the search runs out of budget, because skipping the position would let the
    /// limits change what a seed gives.
    fn optimum(&self, numbers: &[u16], budget: &Budget) -> Result<u32, ScrambleError> {
        let (mut findings, question) = (Findings::default(), Question::Moves(Metric::Unit));
        search(&to_puzzle(self.size, numbers), question, &mut findings, self.resources, budget);
        let optimum = findings.count(Metric::Unit).and_then(Answer::optimum);
        optimum
            .ok_or(findings.limit(question).map_or(ScrambleError::NotFound, ScrambleError::Limit))
    }
}

/// The greatest optimal length, as published, for boards that are too large to list.
fn published_greatest_length(size: Size) -> u32 {
    match (size.rows, size.columns) {
        (3, 4) | (4, 3) => 53,
        (4, 4) => 80,
        _ => u32::MAX,
    }
}
