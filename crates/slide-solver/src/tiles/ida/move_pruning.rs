//! Duplicate pruning with a finite-state machine, after Taylor and Korf.
//!
//! A sequence of steps is pruned if an earlier sequence, no longer than it, has the same effect.
//! The first shortest route contains no such sequence, since replacing it would give an earlier
//! route. The sequences are found by breadth-first search from each cell of the gap. The machine's
//! state is the longest suffix of the path that could still grow into one of them.

use std::collections::HashSet;

use super::canonical::CanonicalBoard;
use crate::tiles::pdb::MAX_CELLS;

const MAX_SEQUENCE_LENGTH: usize = 16;

/// The memory that building an automaton takes for each sequence that it examines.
pub const BYTES_PER_SEQUENCE: usize = 256;

#[derive(Default)]
pub struct PruningAutomaton {
    pub max_sequences: usize,
    /// The first states are those of a search that starts with the gap on each cell.
    pub states: Vec<State>,
}

#[derive(Clone, Copy, Default)]
pub struct State {
    /// How many steps are allowed in this state.
    pub count: u8,
    /// For each step allowed, the gap's cell times four, plus the direction.
    pub steps: [u8; 4],
    /// The state after each of those steps.
    pub next: [u32; 4],
}

/// A sequence of steps that has not been pruned.
struct Sequence {
    start: u8,
    gap: usize,
    parent: Option<usize>,
    /// The same sequence without its first step.
    suffix: Option<usize>,
    /// For each direction, the sequence with that step added, unless it is pruned.
    extensions: [Option<u32>; 4],
    /// Whether some continuation of it is pruned, although the same continuation of its suffix is
    /// not. Otherwise it can share the state of its suffix.
    needs_state: bool,
}

impl PruningAutomaton {
    /// Examines all sequences of two steps, and longer ones while there are at most
    /// `max_sequences`.
    pub fn new(board: CanonicalBoard, max_sequences: usize) -> Self {
        let sequences = sequences(board, max_sequences);
        let mut numbers = vec![0; sequences.len()];
        let mut count = 0;
        for (index, sequence) in sequences.iter().enumerate() {
            numbers[index] = match sequence.suffix {
                Some(suffix) if !sequence.needs_state => numbers[suffix],
                _ => count,
            };
            count += u32::from(sequence.needs_state);
        }
        let state = |sequence: &Sequence| {
            let mut state = State::default();
            for (direction, extensions) in sequence
                .extensions
                .iter()
                .enumerate()
                .filter_map(|(direction, extensions)| Some((direction, (*extensions)?)))
            {
                let at = state.count as usize;
                (state.steps[at], state.next[at]) =
                    ((sequence.gap * 4 + direction) as u8, numbers[extensions as usize]);
                state.count += 1;
            }
            state
        };
        Self {
            max_sequences,
            states: sequences.iter().filter(|sequence| sequence.needs_state).map(state).collect(),
        }
    }
}

/// The sequences that are not pruned: shortest first, and those of one length and start in the
/// order of the search.
fn sequences(board: CanonicalBoard, max_sequences: usize) -> Vec<Sequence> {
    let cells = board.size.area();
    let unmoved: [u8; MAX_CELLS] = std::array::from_fn(|cell| cell as u8);
    let sequence = |start, gap, parent, suffix| Sequence {
        start,
        gap,
        parent,
        suffix,
        extensions: [None; 4],
        needs_state: suffix.is_none(),
    };
    let mut sequences: Vec<Sequence> =
        (0..cells).map(|cell| sequence(cell as u8, cell, None, None)).collect();
    let mut frontier: Vec<(usize, [u8; MAX_CELLS])> =
        (0..cells).map(|cell| (cell, unmoved)).collect();
    let mut effects: HashSet<(u8, [u8; MAX_CELLS])> =
        (0..cells).map(|cell| (cell as u8, unmoved)).collect();
    for length in 0..MAX_SEQUENCE_LENGTH {
        if length >= 2 && sequences.len() + 3 * frontier.len() > max_sequences {
            break;
        }
        for (index, before) in std::mem::take(&mut frontier) {
            let Sequence { start, gap, suffix, .. } = sequences[index];
            for (direction, new_gap) in board.gap_moves(gap) {
                let Some(suffix) = suffix.map_or(Some(new_gap), |suffix| {
                    sequences[suffix].extensions[direction as usize]
                        .map(|sequence| sequence as usize)
                }) else {
                    continue;
                };
                let mut after = before;
                after.swap(gap, new_gap);
                if effects.insert((start, after)) {
                    sequences[index].extensions[direction as usize] = Some(sequences.len() as u32);
                    frontier.push((sequences.len(), after));
                    sequences.push(sequence(start, new_gap, Some(index), Some(suffix)));
                } else {
                    let mut prefix = Some(index);
                    while let Some(at) = prefix.filter(|&at| !sequences[at].needs_state) {
                        sequences[at].needs_state = true;
                        prefix = sequences[at].parent;
                    }
                }
            }
        }
    }
    sequences
}
