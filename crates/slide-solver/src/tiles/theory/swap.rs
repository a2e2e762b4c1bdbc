//! Looks for two tiles whose exchange makes a puzzle solvable. Each guess is put to the rules.

use slide_model::{BlockId, Puzzle};

use super::judge::Fault;
use super::pattern::{Pattern, Slot};
use super::survey::Survey;
use super::work::Work;
use super::{Refusal, decide};
use crate::{Obstruction, UnsolvableReason};

/// Every pair of them costs a verdict.
const MOST_SUSPECTS: usize = 6;

pub fn suspects(survey: &Survey, pattern: &Pattern, fault: &Fault) -> Vec<BlockId> {
    let is_home = |tile: BlockId| {
        pattern[survey.start[tile]] == Slot::Tile(survey.puzzle.blocks()[tile].class)
    };
    let mut tiles = fault.zone.tiles.clone();
    tiles.sort_unstable_by_key(|&tile| (is_home(tile), tile));
    if let UnsolvableReason::Trapped { trap: Obstruction::Part, tile: outsider, .. } = fault.reason
    {
        tiles.insert(0, outsider);
    }
    tiles.truncate(MOST_SUSPECTS);
    tiles
}

/// The reason, with a swap if it can hold one and one is found.
pub fn added(puzzle: &Puzzle, Refusal { mut reason, suspects }: Refusal) -> UnsolvableReason {
    if let UnsolvableReason::Parity { swap } | UnsolvableReason::Trapped { swap, .. } = &mut reason
    {
        let work = Work::default();
        let later = suspects.iter().enumerate();
        let mut pairs = later.flat_map(|(at, &b)| suspects[..at].iter().map(move |&a| (a, b)));
        *swap = pairs.find(|&(a, b)| helps(puzzle, a, b, &work));
    }
    reason
}

fn helps(puzzle: &Puzzle, a: BlockId, b: BlockId, work: &Work) -> bool {
    let mut start = puzzle.start().clone();
    start.swap(a, b);
    let survey = Survey::of(puzzle, &start);
    matches!(puzzle.target().and_then(|target| decide(&survey, target, work)), Some(Ok(())))
}
