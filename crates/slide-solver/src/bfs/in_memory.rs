//! The search with its layers in memory. If it is bidirectional, it always advances the smaller frontier.

use slide_model::Route;

use super::frontier::{Frontier, Layer};
use super::lookahead::SearchSize;
use super::parallel::ParallelBfs;
use super::proof_state::ProofState;
use super::recovery::RouteRecovery;
use crate::answer::{Answer, Wanted};
use crate::limit::Limit;
use crate::space::key::Key;

/// A search of fewer states is so quick to repeat that it keeps no route unless one is asked for.
const MIN_STATES_FOR_A_CHEAP_ROUTE: u64 = 30_000;
/// Such a route needs the filters from here on. The few before it are rebuilt.
const MIN_STATES_FOR_CHEAP_FILTERS: u64 = 5_000;

/// More than `max_states` count as running out of memory.
pub fn run<const N: usize>(
    proof: &mut ProofState<N>,
    filter_bytes: usize,
    max_states: u64,
) -> Result<Answer, Limit> {
    // Each list has an entry for the forward search, and may have one for the backward search.
    let (ends, wanted, resources) = (proof.ends, proof.wanted, proof.bfs.resources);
    let (mut frontiers, mut recoveries) = (Vec::new(), Vec::new());
    for roots in &ends.roots {
        frontiers.push(proof.bfs.start(roots)?);
        recoveries.push(RouteRecovery::new(roots, filter_bytes / ends.roots.len()));
    }

    let end = loop {
        if let Some(end) = end_state(proof, &frontiers)? {
            break *end;
        }
        let depth: u32 = frontiers.iter().map(|frontier| frontier.depth).sum();
        let states: u64 = frontiers.iter().map(|frontier| frontier.states).sum();
        if states > max_states {
            return Err(Limit::Memory);
        }
        let sides = 0..frontiers.len();
        let side = sides.min_by_key(|&side| frontiers[side].current.len()).unwrap_or(0);
        let (frontier, recovery) = (&mut frontiers[side], &mut recoveries[side]);
        let [previous, current] = [&frontier.previous, &frontier.current].map(|it| it.len() as u64);
        proof.before_advancing(SearchSize { depth, states, previous, current }, &|visit| {
            frontier.current.scan(resources, visit)
        })?;
        proof.lookahead.prune(frontier, resources)?;
        let is_worthwhile = wanted == Wanted::Route
            || states >= MIN_STATES_FOR_CHEAP_FILTERS && !recovery.has_dropped_filters;
        if filter_bytes > 0 && is_worthwhile {
            recovery.record_layer(&mut proof.bfs, frontier)?;
        }
        proof.bfs.advance(frontier)?;
        if frontier.is_empty() {
            return Ok(proof.exhausted(side, frontier.states));
        }
    };

    let states: u64 = frontiers.iter().map(|frontier| frontier.states).sum();
    let depths: Vec<u32> = frontiers.into_iter().map(|frontier| frontier.depth).collect();
    let length = depths.iter().sum();
    proof.record_optimum(length);
    let is_cheap = states >= MIN_STATES_FOR_A_CHEAP_ROUTE
        && recoveries.iter().all(|recovery| !recovery.has_dropped_filters);
    let route = match wanted {
        Wanted::Route => Some(route_to(proof, &end, recoveries, depths)?),
        Wanted::CountAndCheapRoute if is_cheap => route_to(proof, &end, recoveries, depths).ok(),
        _ => None,
    };
    Ok(Answer::Optimal { length, route })
}

fn route_to<'a, const N: usize>(
    proof: &mut ProofState<'a, '_, N>,
    end: &Key<N>,
    recoveries: Vec<RouteRecovery<'a, '_, N>>,
    depths: Vec<u32>,
) -> Result<Route, Limit> {
    let mut halves = Vec::new();
    for (mut recovery, depth) in recoveries.into_iter().zip(depths) {
        halves.push(recovery.path_back(&mut proof.bfs, &proof.lookahead, end, depth)?);
    }
    proof.route_of(halves)
}

/// The smallest state of the forward frontier that meets a goal or is in the backward frontier too.
fn end_state<'a, 'f, const N: usize>(
    proof: &mut ProofState<'a, '_, N>,
    frontiers: &'f [Frontier<'a, N>],
) -> Result<Option<&'f Key<N>>, Limit> {
    let (ends, forward) = (proof.ends, &frontiers[0].current);
    let found = match frontiers.get(1) {
        Some(backward) => shared_states(&mut proof.bfs, forward, &backward.current)?,
        None => proof.bfs.filter_map_shards(forward.shards.len(), |_, shard| {
            ends.smallest_goal(&forward.shards[shard])
        })?,
    };
    Ok(found.into_iter().min())
}

/// For each shard, the smallest state that is in both layers.
fn shared_states<'f, const N: usize>(
    bfs: &mut ParallelBfs<N>,
    a: &'f Layer<'f, N>,
    b: &'f Layer<'f, N>,
) -> Result<Vec<&'f Key<N>>, Limit> {
    let (coarse, fine) = if a.shards.len() <= b.shards.len() { (a, b) } else { (b, a) };
    let ratio = fine.shards.len() / coarse.shards.len();
    bfs.filter_map_shards(coarse.shards.len(), |set, shard| {
        set.reset(coarse.shards[shard].len(), 0)?;
        set.insert_all(&coarse.shards[shard]);
        let keys = fine.shards[shard * ratio..][..ratio].iter().flat_map(|shard| shard.iter());
        Ok(keys.filter(|key| set.contains(key)).min())
    })
}
