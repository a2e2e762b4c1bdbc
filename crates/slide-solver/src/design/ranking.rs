//! Measures the best components again with the `graph` module, and ranks them.

use std::cmp::Reverse;

use num_bigint::BigUint;

use super::best_components::RankedComponent;
use super::spec::DesignSpec;
use super::tiling::Tiling;
use crate::budget::Budget;
use crate::graph::{Analysis, ConfigurationCount, Figures, GraphScope, StateGraph};
use crate::limit::Limit;
use crate::resources::Resources;

/// A set of blocks, shown by the smallest of its extremal pairs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    pub diameter: u32,
    pub configurations: BigUint,
    pub components: BigUint,
    pub start: Tiling,
    pub target: Tiling,
}

impl Design {
    /// A sort key that puts the better design first.
    pub fn rank(&self) -> impl Ord + use<> {
        let Self { diameter, configurations, start, target, .. } = self.clone();
        (Reverse(diameter), configurations, start, target)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DesignError {
    Limit(Limit),
    /// A component does not have the diameter that was recorded for it, so the checkpoint is wrong.
    WrongDiameter,
}

impl From<Limit> for DesignError {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

pub fn ranked(
    spec: &DesignSpec,
    components: Vec<RankedComponent>,
    resources: &Resources,
    budget: &Budget,
) -> Result<Vec<Design>, DesignError> {
    // Counting configurations is cheap, and settles most ties.
    let mut counted = Vec::new();
    for component in components {
        let puzzle = component.tiling.puzzle(|block| block.to_string());
        let count = ConfigurationCount::take(&puzzle, None, &resources.memory, budget)?;
        counted.push(((Reverse(component.diameter), count.least().clone()), component));
    }
    counted.sort_by(|a, b| a.0.cmp(&b.0));
    let last = counted.get(spec.top - 1).map(|(rank, _)| rank);
    let candidates = counted.iter().filter(|(rank, _)| last.is_none_or(|last| rank <= last));
    let designs = candidates.map(|(_, component)| design(spec, component, resources, budget));
    let mut designs = designs.collect::<Result<Vec<Design>, DesignError>>()?;
    designs.sort_by_cached_key(Design::rank);
    designs.truncate(spec.top);
    Ok(designs)
}

fn design(
    spec: &DesignSpec,
    component: &RankedComponent,
    resources: &Resources,
    budget: &Budget,
) -> Result<Design, DesignError> {
    let puzzle = component.tiling.puzzle(|block| block.to_string());
    let analysis =
        Analysis::of(&puzzle, spec.metric, GraphScope::Whole, Figures::ALL, resources, budget);
    let Analysis {
        configurations: Some(count),
        components: Some(components),
        extremal_pairs: Some(extremal_pairs),
        ..
    } = analysis
    else {
        return Err(analysis.limit.unwrap_or(Limit::Memory).into());
    };
    if extremal_pairs.diameter != component.diameter {
        return Err(DesignError::WrongDiameter);
    }
    let images = |pair: &[_; 2]| {
        let [start, target] = pair.each_ref().map(|end| Tiling::of(&puzzle, end));
        let images = start.images().zip(target.images());
        images.flat_map(|(a, b)| [(a.clone(), b.clone()), (b, a)]).collect::<Vec<_>>()
    };
    let mut pairs = extremal_pairs.pairs;
    // Where nothing moves, each position is as far from itself as from any other.
    if pairs.is_empty() {
        let graph = StateGraph::new(&puzzle, spec.metric, GraphScope::Whole, resources, budget)?;
        pairs.extend(graph.vertices().map(|vertex| [(); 2].map(|()| graph.position(vertex))));
    }
    let (start, target) = pairs.iter().flat_map(images).min().expect("there is a pair");
    let configurations = count.least().clone();
    Ok(Design { diameter: extremal_pairs.diameter, configurations, components, start, target })
}
