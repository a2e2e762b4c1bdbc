//! Counts the classes of shortest solutions, where two are of one class if swaps of neighbouring moves turn
//! one into the other. They are the traces of concurrency theory, except that whether two moves commute
//! depends on the state, and so no formula counts them.
//!
//! The classes of the routes to a state are those of the states before it, each with one more move. Union-find
//! joins those that differ by a swap of their last two moves.

use num_bigint::BigUint;

use super::solution_graph::SolutionLayer;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::tracked_vec::TrackedVec;

/// The memory for one class with its weight, and for one state's list of classes.
const BYTES_PER_ENTRY: usize = 160;

/// Two routes of two moves, which are the same moves in either order. Each is the index of its first move in
/// one layer, and that of its second in the next.
type Swap = [[u32; 2]; 2];

/// It fails with [`Limit::Work`] if one layer has more than `max_classes`.
pub fn count(
    layers: &[SolutionLayer],
    max_classes: usize,
    memory: &MemoryPool,
    budget: &Budget,
) -> Result<BigUint, Limit> {
    // For each state, the weight of each class, which is how many classes it stands for.
    let mut classes = vec![vec![BigUint::from(1_u8)]];
    // For each move into this layer, and each class of the state that it comes from, the class that results.
    let mut arrivals: Vec<Vec<u32>> = Vec::new();
    let mut _reserved = memory.reserve(0)?;
    for (depth, layer) in layers.iter().enumerate().take(layers.len() - 1) {
        let swaps = match depth {
            0 => TrackedVec::new(memory),
            _ => swaps(&layers[depth - 1..], memory, budget)?,
        };
        let state_before = |next_move: u32| layer.moves[next_move as usize].0 as usize;
        let mut is_avoidable = vec![false; classes.len()];
        swaps.iter().flatten().for_each(|&[_, second]| is_avoidable[state_before(second)] = true);
        // No swap leads round such a state, so all of its classes have the same future, and one can stand for them.
        for (weights, _) in
            classes.iter_mut().zip(is_avoidable).filter(|(_, is_avoidable)| !is_avoidable)
        {
            *weights = vec![weights.iter().sum()];
        }

        let mut firsts = vec![0];
        for &(state, _) in layer.moves.iter() {
            firsts.push(firsts[firsts.len() - 1] + classes[state as usize].len());
        }
        let total = firsts[layer.moves.len()];
        if total > max_classes.min(u32::MAX as usize) {
            return Err(Limit::Work);
        }
        let digits = classes.iter().flatten().map(BigUint::bits).max().unwrap_or(0) as usize / 8;
        let reserved = memory.reserve((total + layer.moves.len()) * (BYTES_PER_ENTRY + digits))?;
        let mut sets = DisjointSets((0..total as u32).collect());
        for &[[one, after_one], [other, after_other]] in swaps.iter() {
            budget.check()?;
            for (&this, &that) in arrivals[one as usize].iter().zip(&arrivals[other as usize]) {
                sets.join(
                    firsts[after_one as usize] as u32 + this,
                    firsts[after_other as usize] as u32 + that,
                );
            }
        }

        let mut next_classes = vec![Vec::new(); layers[depth + 1].hashes.len()];
        let mut numbers = vec![0; total];
        for (&(from, to), &first) in layer.moves.iter().zip(&firsts) {
            budget.check()?;
            for (element, weight) in (first..).zip(&classes[from as usize]) {
                let root = sets.root(element as u32) as usize;
                numbers[element] = numbers[root];
                if root == element {
                    numbers[element] = next_classes[to as usize].len() as u32;
                    next_classes[to as usize].push(weight.clone());
                }
            }
        }
        arrivals = firsts.windows(2).map(|ends| numbers[ends[0]..ends[1]].to_vec()).collect();
        (classes, _reserved) = (next_classes, reserved);
    }
    Ok(classes.iter().flatten().sum())
}

/// Those that begin in the first of the layers.
fn swaps<'a>(
    layers: &[SolutionLayer],
    memory: &'a MemoryPool,
    budget: &Budget,
) -> Result<TrackedVec<'a, Swap>, Limit> {
    let [first, middle, last, ..] = layers else { unreachable!("two moves take three layers") };
    let (mut swaps, mut routes) = (TrackedVec::new(memory), Vec::new());
    for (state, &start) in (0..).zip(first.hashes.iter()) {
        budget.check()?;
        routes.clear();
        for one in first.moves_from(state) {
            let via = first.moves[one].1;
            for other in middle.moves_from(via) {
                let (halfway, end) =
                    (middle.hashes[via as usize], last.hashes[middle.moves[other].1 as usize]);
                let mut changes = [halfway.wrapping_sub(start), end.wrapping_sub(halfway)];
                changes.sort_unstable();
                routes.push((changes, [one as u32, other as u32]));
            }
        }
        routes.sort_unstable();
        let pairs = routes.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        pairs.into_iter().try_for_each(|pair| swaps.push([pair[0].1, pair[1].1]))?;
    }
    Ok(swaps)
}

/// The root of a set is its least element.
struct DisjointSets(Vec<u32>);

impl DisjointSets {
    fn root(&mut self, mut element: u32) -> u32 {
        while self.0[element as usize] != element {
            let grandparent = self.0[self.0[element as usize] as usize];
            self.0[element as usize] = grandparent;
            element = grandparent;
        }
        element
    }

    fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one.max(other) as usize] = one.min(other);
    }
}
