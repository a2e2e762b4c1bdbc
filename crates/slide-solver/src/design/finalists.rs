//! Has the general engine measure the leaders afresh, and ranks them.

use std::cmp::Reverse;

use num_bigint::BigUint;

use super::{DesignSpec, RankedComponent, Tiling};
use crate::graph::{Analysis, ConfigurationCount, GraphScope, StateGraph};
use crate::{Budget, Limit, Resources};

/// A set of blocks, shown by the least of its extremal pairs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    pub diameter: u32,
    pub configurations: BigUint,
    pub components: BigUint,
    pub start: Tiling,
    pub target: Tiling,
}

impl Design {
    /// The better sorts first.
    pub fn rank(&self) -> impl Ord + use<> {
        let Self { diameter, configurations, start, target, .. } = self.clone();
        (Reverse(diameter), configurations, start, target)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DesignError {
    Limit(Limit),
    /// A leader does not have the diameter that was noted for it, so the ledger was false.
    WrongDiameter,
}

impl From<Limit> for DesignError {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

pub fn ranked(
    brief: &DesignSpec,
    leaders: Vec<RankedComponent>,
    resources: &Resources,
    budget: &Budget,
) -> Result<Vec<Design>, DesignError> {
    // Counting is cheap, and settles most ties.
    let mut counted = Vec::new();
    for leader in leaders {
        let puzzle = leader.tiling.puzzle(|block| block.to_string());
        let census = ConfigurationCount::take(&puzzle, None, &resources.memory, budget)?;
        counted.push(((Reverse(leader.diameter), census.least().clone()), leader));
    }
    counted.sort_by(|a, b| a.0.cmp(&b.0));
    let last = counted.get(brief.top - 1).map(|(standing, _)| standing);
    let finalists = counted.iter().filter(|(standing, _)| last.is_none_or(|last| standing <= last));
    let designs = finalists.map(|(_, leader)| design(brief, leader, resources, budget));
    let mut designs = designs.collect::<Result<Vec<Design>, DesignError>>()?;
    designs.sort_by_cached_key(Design::rank);
    designs.truncate(brief.top);
    Ok(designs)
}

fn design(
    brief: &DesignSpec,
    leader: &RankedComponent,
    resources: &Resources,
    budget: &Budget,
) -> Result<Design, DesignError> {
    let puzzle = leader.tiling.puzzle(|block| block.to_string());
    let analysis = Analysis::of(&puzzle, brief.metric, GraphScope::Whole, resources, budget);
    let Analysis {
        configurations: Some(census),
        components: Some(components),
        extremes: Some(extremes),
        ..
    } = analysis
    else {
        return Err(analysis.limit.unwrap_or(Limit::Memory).into());
    };
    if extremes.diameter != leader.diameter {
        return Err(DesignError::WrongDiameter);
    }
    let images = |pair: &[_; 2]| {
        let [start, target] = pair.each_ref().map(|end| Tiling::of(&puzzle, end));
        let images = start.images().zip(target.images());
        images.flat_map(|(a, b)| [(a.clone(), b.clone()), (b, a)]).collect::<Vec<_>>()
    };
    let mut pairs = extremes.pairs;
    // Where nothing moves, each position is as far from itself as from any other.
    if pairs.is_empty() {
        let atlas = StateGraph::new(&puzzle, brief.metric, GraphScope::Whole, resources, budget)?;
        pairs.extend(atlas.vertices().map(|vertex| [(); 2].map(|()| atlas.position(vertex))));
    }
    let (start, target) = pairs.iter().flat_map(images).min().expect("there is a pair");
    let configurations = census.least().clone();
    Ok(Design { diameter: extremes.diameter, configurations, components, start, target })
}
