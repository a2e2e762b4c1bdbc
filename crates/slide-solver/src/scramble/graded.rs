//! Scrambles whose optimal lengths are spread evenly over a range. None is another's mirror image.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use slide_model::{CanonicalForm, Metric, Puzzle, Size};

use super::numbers::{GAP, Numbers, neighbours, ordered, to_puzzle};
use super::positions_by_length::{MAX_LISTED_CELLS, PositionsByLength};
use crate::answer::Answer;
use crate::budget::Budget;
use crate::findings::{Findings, Question, search};
use crate::limit::Limit;
use crate::resources::Resources;
use crate::rng::Rng;

/// How many walks from the target are tried for a length, and how often each is extended.
const MAX_WALKS: usize = 200;
const MAX_EXTENSIONS: usize = 60;
/// After this many extensions a walk is far out, where only a few steps at a time take it further.
const LONG_EXTENSIONS: usize = 30;
const SHORT_EXTENSION_STEPS: u32 = 4;

/// Why there are not as many puzzles as were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScrambleError {
    /// No position of this board is further than this from the target.
    TooLong {
        greatest: u32,
    },
    /// The board has only so many positions of these lengths, apart from mirror images.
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

pub struct GradedRequest {
    /// It must be at least 2×2.
    pub size: Size,
    pub seed: u64,
    pub lengths: RangeInclusive<u32>,
    pub count: usize,
    /// Forms in the `unit` metric.
    pub excluded: HashSet<CanonicalForm>,
}

pub struct GradedScrambles<'a> {
    size: Size,
    min_length: u32,
    max_length: u32,
    rng: Rng,
    /// Every position of a small board is listed, so that even its rarest lengths are found.
    table: Option<PositionsByLength<'a>>,
    /// Those of the scrambles so far, and of the excluded puzzles.
    taken: HashSet<CanonicalForm>,
    /// The lengths that have had their turn in this round, and those that have no position left.
    had_turn: HashSet<u32>,
    exhausted: HashSet<u32>,
    resources: &'a Resources,
    budget: &'a Budget,
    time_for_each: Option<Duration>,
}

impl<'a> GradedScrambles<'a> {
    /// The puzzles, each with its optimal length in unit moves.
    pub fn draw(
        GradedRequest { size, seed, lengths, count, excluded }: GradedRequest,
        resources: &'a Resources,
        budget: &'a Budget,
        time_for_each: Option<Duration>,
    ) -> Result<impl Iterator<Item = Result<(Puzzle, u32), ScrambleError>>, ScrambleError> {
        let (min_length, max_length) = lengths.into_inner();
        let for_table = budget.with_time(time_for_each);
        let table = (size.area() <= MAX_LISTED_CELLS)
            .then(|| PositionsByLength::build(size, max_length, &resources.memory, &for_table))
            .transpose()?;
        let max_length = max_length.min(
            table
                .as_ref()
                .map_or(published_greatest_length(size), PositionsByLength::greatest_length),
        );
        if max_length < min_length {
            return Err(ScrambleError::TooLong { greatest: max_length });
        }
        let positions = table.as_ref().map_or(usize::MAX, |table| table.count_from(min_length));
        if positions < count {
            return Err(ScrambleError::TooFew { positions });
        }
        let (rng, (had_turn, exhausted)) = (Rng::new(seed), Default::default());
        let mut this = Self {
            size,
            min_length,
            max_length,
            rng,
            table,
            taken: excluded,
            had_turn,
            exhausted,
            resources,
            budget,
            time_for_each,
        };
        Ok((0..count).map(move |_| this.next_scramble()))
    }

    fn next_scramble(&mut self) -> Result<(Puzzle, u32), ScrambleError> {
        let budget = self.budget.with_time(self.time_for_each);
        loop {
            let wanted = self.next_length().ok_or(ScrambleError::NotFound)?;
            let found = match self.table {
                Some(_) => self.find_in_table(wanted, &budget)?,
                None => self.find_by_walking(wanted, &budget)?,
            };
            let Some((numbers, length)) = found else {
                self.exhausted.insert(wanted);
                continue;
            };
            assert!(
                (self.min_length..=self.max_length).contains(&length),
                "a scramble has the wrong length"
            );
            self.taken.insert(self.form(&numbers));
            return Ok((to_puzzle(self.size, &numbers), length));
        }
    }

    fn form(&self, numbers: &[u16]) -> CanonicalForm {
        CanonicalForm::of(&to_puzzle(self.size, numbers), Metric::Unit)
    }

    /// Each length has one turn in a round, in a random order.
    fn next_length(&mut self) -> Option<u32> {
        let choices = ((self.max_length - self.min_length) as usize).saturating_add(1);
        if self.had_turn.len() == choices {
            self.had_turn.clone_from(&self.exhausted);
        }
        (self.had_turn.len() < choices).then_some(())?;
        let mut lengths =
            std::iter::repeat_with(|| self.min_length + self.rng.below(choices) as u32);
        lengths.find(|&length| self.had_turn.insert(length))
    }

    fn find_in_table(
        &mut self,
        wanted: u32,
        budget: &Budget,
    ) -> Result<Option<(Numbers, u32)>, ScrambleError> {
        while let Some(numbers) =
            self.table.as_mut().and_then(|table| table.draw(wanted, &mut self.rng))
        {
            if !self.taken.contains(&self.form(&numbers)) {
                return self.optimum(&numbers, budget).map(|length| Some((numbers, length)));
            }
        }
        Ok(None)
    }

    /// Finds a new position by random walks from the target. A walk ends no further away than it has
    /// steps, so it never overshoots, and one that falls short is extended. The greatest lengths are out of
    /// a walk's reach, so in the end any length in the range will do.
    fn find_by_walking(
        &mut self,
        wanted: u32,
        budget: &Budget,
    ) -> Result<Option<(Numbers, u32)>, ScrambleError> {
        let neighbours = neighbours(self.size);
        for _ in 0..MAX_WALKS {
            let (mut furthest, mut distance) = (ordered(self.size), 0);
            for extension in 0..MAX_EXTENSIONS {
                let most =
                    if extension < LONG_EXTENSIONS { u32::MAX } else { SHORT_EXTENSION_STEPS };
                let numbers = self.random_walk(
                    furthest.clone(),
                    most.min(wanted - distance),
                    &neighbours,
                    budget,
                )?;
                let length = self.optimum(&numbers, budget)?;
                if length >= distance {
                    (furthest, distance) = (numbers, length);
                }
                if distance == wanted {
                    break;
                }
            }
            if distance >= self.min_length && !self.taken.contains(&self.form(&furthest)) {
                return Ok(Some((furthest, distance)));
            }
        }
        Ok(None)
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
