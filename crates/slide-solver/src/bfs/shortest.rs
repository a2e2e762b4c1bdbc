//! The shortest way to a goal: a wave from the start, and one from the goals if they are whole.

use super::frontier::{Layer, Wave};
use super::parallel::Crew;
use super::recovery::{ALLOWANCES, Trail};
use super::route::route_along;
use crate::answer::Wanted;
use crate::space::goals::{GoalTest, PlacedGoal};
use crate::space::key::Key;
use crate::space::rules::Rules;
use crate::{Answer, Budget, Limit, Resources, UnsolvableReason};

pub fn shortest<const N: usize>(
    rules: Rules,
    goals: &[PlacedGoal],
    wanted: Wanted,
    resources: &Resources,
    budget: &Budget,
) -> Result<Answer, Limit> {
    let layout = rules.layout;
    let _goal_memory = resources.memory.reserve(goals.len() * size_of::<GoalTest<N>>())?;
    let mut crew = Crew::<N>::new(rules, resources, budget)?;
    let mut canonical = |places| crew.expander().canonical(&layout.packing.pack(places));
    let start = [canonical(&layout.start)];
    let ends = if goals.iter().all(|goal| goal.required.len() == layout.start.len()) {
        let mut keys: Vec<Key<N>> = goals.iter().map(|goal| canonical(&goal.required)).collect();
        keys.sort_unstable();
        keys.dedup();
        Ends::Whole(keys)
    } else {
        Ends::Partial(goals.iter().map(|goal| GoalTest::new(layout, goal)).collect())
    };

    let mut search = Search { rules, crew, start: &start, ends: &ends, at_least: 0, length: None };
    let mut outcome = Err(Limit::Memory);
    for share in if wanted == Wanted::Route { &ALLOWANCES[..] } else { &[0.0] } {
        outcome = search.run(wanted, (resources.memory_bytes() as f64 * share) as usize);
        if outcome != Err(Limit::Memory) {
            break;
        }
        search.crew.rest();
    }
    Ok(outcome.unwrap_or_else(|limit| match search.length {
        Some(length) => {
            let bounds = crate::Bounds { lower: length, upper: Some(length) };
            Answer::Solvable { bounds, route: None, limit: Some(limit) }
        }
        None => Answer::Undecided { at_least: search.at_least, limit },
    }))
}

enum Ends<'a, const N: usize> {
    /// Every goal places every block, so the goals can be searched from.
    Whole(Vec<Key<N>>),
    Partial(Vec<GoalTest<'a, N>>),
}

struct Search<'a, 's, const N: usize> {
    rules: Rules<'a>,
    crew: Crew<'a, N>,
    start: &'s [Key<N>],
    ends: &'s Ends<'s, N>,
    /// What has been proved so far, for when the budget ends.
    at_least: u32,
    length: Option<u32>,
}

impl<'a, const N: usize> Search<'a, '_, N> {
    fn run(&mut self, wanted: Wanted, trail_bytes: usize) -> Result<Answer, Limit> {
        let seeds = match self.ends {
            Ends::Whole(goals) => vec![self.start, goals],
            Ends::Partial(_) => vec![self.start],
        };
        let mut waves =
            seeds.iter().map(|seeds| self.crew.start(seeds)).collect::<Result<Vec<_>, _>>()?;
        let mut trails: Vec<Trail<N>> =
            seeds.iter().map(|s| Trail::new(s, trail_bytes / seeds.len())).collect();

        let meeting = loop {
            if let Some(meeting) = self.meeting(&waves)? {
                break meeting;
            }
            let depth: u32 = waves.iter().map(|wave| wave.depth).sum();
            self.at_least = self.at_least.max(depth + 1);
            self.crew.budget().progress.report(depth, waves.iter().map(|wave| wave.states).sum());

            let side = (0..waves.len()).min_by_key(|&side| waves[side].current.len()).unwrap_or(0);
            if trail_bytes > 0 {
                trails[side].mark(&mut self.crew, &waves[side])?;
            }
            self.crew.advance(&mut waves[side])?;
            if waves[side].has_died_out() {
                let counted = side == 0 && self.rules.mirrors.is_empty();
                return Ok(Answer::Unsolvable(UnsolvableReason::Exhausted {
                    states: counted.then_some(waves[0].states),
                }));
            }
        };

        let depths: Vec<u32> = waves.into_iter().map(|wave| wave.depth).collect();
        let length = *self.length.insert(depths.iter().sum());
        if wanted == Wanted::Count {
            return Ok(Answer::Optimal { length, route: None });
        }
        let mut path = Vec::new();
        for (mut trail, depth) in trails.into_iter().zip(depths) {
            let half = trail.walk_back(&mut self.crew, meeting, depth)?;
            if path.is_empty() {
                path.extend(half.into_iter().rev());
            } else {
                path.extend(&half[1..]);
            }
        }
        Ok(Answer::Optimal { length, route: Some(route_along(self.rules, &mut self.crew, &path)?) })
    }

    /// The least state at the front that ends the search. Being the least, it never depends on timing.
    fn meeting(&mut self, waves: &[Wave<'a, N>]) -> Result<Option<Key<N>>, Limit> {
        let (layout, front) = (self.rules.layout, &waves[0].current);
        let budget = self.crew.budget();
        let found = match self.ends {
            Ends::Whole(_) => shared_states(&mut self.crew, front, &waves[1].current)?,
            Ends::Partial(tests) => self.crew.survey(front.shards.len(), |_, shard| {
                let mut least = None;
                for some in tests.chunks(16) {
                    budget.check()?;
                    let met =
                        some.iter().filter_map(|test| test.least(layout, &front.shards[shard]));
                    least = met.chain(least).min();
                }
                Ok(least)
            })?,
        };
        Ok(found.into_iter().min())
    }
}

/// For each shard, the least state that is in both layers.
fn shared_states<const N: usize>(
    crew: &mut Crew<N>,
    a: &Layer<N>,
    b: &Layer<N>,
) -> Result<Vec<Key<N>>, Limit> {
    let (coarse, fine) = if a.shards.len() <= b.shards.len() { (a, b) } else { (b, a) };
    let ratio = fine.shards.len() / coarse.shards.len();
    crew.survey(coarse.shards.len(), |table, shard| {
        table.reset(coarse.shards[shard].len(), 0)?;
        table.insert_all(&coarse.shards[shard]);
        let keys = fine.shards[shard * ratio..][..ratio].iter().flat_map(|shard| shard.iter());
        Ok(keys.filter(|key| table.contains(key)).min().copied())
    })
}
