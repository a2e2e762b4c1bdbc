//! Prunes sequences of steps that an earlier sequence, no longer, would match in its effect.
//!
//! The first shortest route contains none of them, or replacing it would give an earlier one. They
//! are found by breadth-first search from each cell of the gap, and recognised as the search goes
//! by the longest recent run of steps that could still grow into one.

use std::collections::HashSet;

use super::frame::Frame;
use crate::tiles::pdb::MOST_CELLS;

const LONGEST_RUN: usize = 16;

/// What making an automaton takes for each sequence that it looks at.
pub const BYTES_PER_RUN: usize = 256;

#[derive(Default)]
pub struct Automaton {
    pub most_runs: usize,
    /// The first states are those of a search that starts with the gap on each cell.
    pub states: Vec<State>,
}

#[derive(Clone, Copy, Default)]
pub struct State {
    pub count: u8,
    /// For each step allowed, the gap's cell times four, plus the direction.
    pub steps: [u8; 4],
    pub next: [u32; 4],
}

/// A sequence of steps that has not been pruned.
struct Run {
    start: u8,
    gap: usize,
    parent: Option<usize>,
    /// The same without its first step.
    tail: Option<usize>,
    longer: [Option<u32>; 4],
    /// Some continuation of it is pruned, though not the same continuation of its tail.
    matters: bool,
}

impl Automaton {
    /// It looks at sequences of two steps, and longer ones while there are no more than `most_runs`.
    pub fn new(frame: Frame, most_runs: usize) -> Self {
        let runs = runs(frame, most_runs);
        let mut numbers = vec![0; runs.len()];
        let mut count = 0;
        for (index, run) in runs.iter().enumerate() {
            numbers[index] = match run.tail {
                Some(tail) if !run.matters => numbers[tail],
                _ => count,
            };
            count += u32::from(run.matters);
        }
        let state = |run: &Run| {
            let mut state = State::default();
            for (way, longer) in
                run.longer.iter().enumerate().filter_map(|(way, longer)| Some((way, (*longer)?)))
            {
                let at = state.count as usize;
                (state.steps[at], state.next[at]) =
                    ((run.gap * 4 + way) as u8, numbers[longer as usize]);
                state.count += 1;
            }
            state
        };
        Self { most_runs, states: runs.iter().filter(|run| run.matters).map(state).collect() }
    }
}

/// Shortest first, and those of one length and start in the order of the search.
fn runs(frame: Frame, most_runs: usize) -> Vec<Run> {
    let cells = frame.size.area();
    let unmoved: [u8; MOST_CELLS] = std::array::from_fn(|cell| cell as u8);
    let run = |start, gap, parent, tail| Run {
        start,
        gap,
        parent,
        tail,
        longer: [None; 4],
        matters: tail.is_none(),
    };
    let mut runs: Vec<Run> = (0..cells).map(|cell| run(cell as u8, cell, None, None)).collect();
    let mut level: Vec<(usize, [u8; MOST_CELLS])> =
        (0..cells).map(|cell| (cell, unmoved)).collect();
    let mut effects: HashSet<(u8, [u8; MOST_CELLS])> =
        (0..cells).map(|cell| (cell as u8, unmoved)).collect();
    for length in 0..LONGEST_RUN {
        if length >= 2 && runs.len() + 3 * level.len() > most_runs {
            break;
        }
        for (index, board) in std::mem::take(&mut level) {
            let Run { start, gap, tail, .. } = runs[index];
            for (way, stop) in frame.stops_from(gap) {
                let Some(tail) = tail.map_or(Some(stop), |tail| {
                    runs[tail].longer[way as usize].map(|run| run as usize)
                }) else {
                    continue;
                };
                let mut after = board;
                after.swap(gap, stop);
                if effects.insert((start, after)) {
                    runs[index].longer[way as usize] = Some(runs.len() as u32);
                    level.push((runs.len(), after));
                    runs.push(run(start, stop, Some(index), Some(tail)));
                } else {
                    let mut prefix = Some(index);
                    while let Some(at) = prefix.filter(|&at| !runs[at].matters) {
                        runs[at].matters = true;
                        prefix = runs[at].parent;
                    }
                }
            }
        }
    }
    runs
}
