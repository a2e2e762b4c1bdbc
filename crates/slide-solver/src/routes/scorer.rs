//! Lists and ranks the candidates for the next layer of a beam. A state costs less the more novel it
//! is, and the nearer it is to the goal.

use super::expander::{Expander, StateHash};
use super::heuristic::Bucket;
use super::novelty::{PairCounts, Partition};
use super::obstruction::Obstruction;
use crate::bits::mix_bits;
use crate::limit::Limit;
use crate::space::movegen::Move;
use crate::space::place::{NOWHERE, PlaceId};
use crate::tracked_vec::TrackedVec;

/// The table of states that were seen has a slot for this much of a layer's work.
const WORK_PER_SEEN_SLOT: u64 = 8;
/// The weights of blocks of 1 to 6 cells, which are about 4 times the area to the power 1.5.
const AREA_WEIGHTS: [u32; 6] = [4, 11, 20, 32, 44, 58];

/// The costs are on a scale where halving the novelty costs 256.
#[derive(Clone, Copy, Debug)]
pub struct Scoring {
    pub partition: Partition,
    /// A move into another partition is this many times as novel as its pairs say.
    pub new_partition_factor: u32,
    /// Whether large blocks count for more. Small ones are often only in the way.
    pub weighs_by_area: bool,
    /// The cost of each step of distance to the goal.
    pub distance_cost: u32,
    /// The cost of each occupied cell that the main block must enter next.
    pub obstruction_cost: u32,
    /// The cost of a move that uses none of the room that the last move made. On a large board most
    /// pairs of moves are unrelated, and their combinations would fill the beam.
    pub unrelated_move_cost: u32,
}

/// What a state's children take over from the move that reached it.
#[derive(Clone, Copy)]
pub struct History {
    pub novelty: u32,
    /// The place that the moved block left.
    pub vacated: PlaceId,
}

impl History {
    pub const ROOT: Self = Self { novelty: 0, vacated: NOWHERE };
}

#[derive(Clone, Copy)]
pub struct Candidate {
    /// The best sorts first.
    pub rank: u64,
    pub novelty: u32,
    pub parent: u32,
    pub step: Move,
}

pub struct Scorer<'a> {
    scoring: Scoring,
    pairs: PairCounts<'a>,
    obstruction: Obstruction<'a>,
    /// The weight of the block in each slot.
    weights: Vec<u32>,
    /// Duplicate detection: each slot holds half of the hash of the last state that fell into it.
    seen: TrackedVec<'a, u32>,
    moves: Vec<Move>,
    pub candidates: TrackedVec<'a, Candidate>,
    /// Breaks ties in a random order. It does not repeat within a layer, so no two ranks are equal,
    /// and the result does not depend on the sorting algorithm.
    tie_breaker: u32,
}

impl<'a> Scorer<'a> {
    pub fn new(
        scoring: Scoring,
        work_per_layer: u64,
        expander: &mut Expander<'a>,
        seed: u64,
    ) -> Result<Self, Limit> {
        let (layout, memory) = (expander.problem.layout, expander.problem.memory);
        let weight = |&place: &PlaceId| {
            let area =
                if scoring.weighs_by_area { layout.class_at(place).shape.cells().len() } else { 1 };
            AREA_WEIGHTS[area.min(AREA_WEIGHTS.len()) - 1]
        };
        let slots =
            (work_per_layer / WORK_PER_SEEN_SLOT).clamp(1 << 12, 1 << 26).next_power_of_two();
        let pairs = PairCounts::new(layout.places.len(), seed, memory)?;
        // Without this, a search that starts many short beams would not stop in a fair time.
        expander.work += slots;
        Ok(Self {
            scoring,
            pairs,
            obstruction: Obstruction::new(expander.problem),
            weights: layout.start.iter().map(weight).collect(),
            seen: TrackedVec::filled(memory, slots as usize, 0)?,
            moves: Vec::new(),
            candidates: TrackedVec::new(memory),
            tie_breaker: mix_bits(seed) as u32,
        })
    }

    /// Adds the unseen children of the expander's state. Returns a move that reaches a goal.
    #[inline]
    pub fn add_children(
        &mut self,
        expander: &mut Expander,
        bucket: Bucket,
        parent: u32,
        history: History,
    ) -> Result<Option<Move>, Limit> {
        expander.list_moves(&mut self.moves)?;
        self.remove_seen_moves(expander);
        expander.work += (self.moves.len() * expander.state.len()) as u64;
        let Scoring {
            partition,
            new_partition_factor,
            distance_cost,
            obstruction_cost,
            unrelated_move_cost,
            ..
        } = self.scoring;
        for &step in &self.moves {
            if expander.reaches_goal(step) {
                return Ok(Some(step));
            }
            let after = expander.bucket_after(bucket, step);
            let rarity = self.pairs.add_rarities(
                partition.of(after),
                &expander.state,
                &self.weights,
                step.to,
            );
            let factor =
                if partition.of(after) == partition.of(bucket) { 1 } else { new_partition_factor };
            let own = (rarity * u64::from(self.weights[step.slot as usize] * factor)) >> 8;
            // A child inherits novelty, so that the beam follows a new line for several moves.
            let novelty = u32::try_from(own + u64::from(history.novelty / 2)).unwrap_or(u32::MAX);

            let mut cost = u64::from(log2_times_256(u32::MAX) - log2_times_256(novelty));
            cost += u64::from(distance_cost) * u64::from(after.distance);
            if obstruction_cost > 0 {
                cost += u64::from(
                    obstruction_cost
                        * self.obstruction.after(&expander.state, step, after.main_place)?,
                );
            }
            if unrelated_move_cost > 0
                && !expander.problem.heuristic.may_overlap(history.vacated, step.to)
            {
                cost += u64::from(unrelated_move_cost);
            }
            // This is a linear congruential generator whose period is all 32-bit numbers.
            self.tie_breaker =
                self.tie_breaker.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
            let rank = cost.min(u32::MAX.into()) << 32 | u64::from(self.tie_breaker);
            self.candidates.push(Candidate { rank, novelty, parent, step })?;
        }
        Ok(None)
    }

    /// Whether a state is new cannot be predicted, so nothing here branches on it.
    #[inline]
    fn remove_seen_moves(&mut self, expander: &Expander) {
        let (seen, mut kept) = (&mut self.seen[..], 0);
        for index in 0..self.moves.len() {
            let StateHash(hash) = expander.hash_after(self.moves[index]);
            let (slot, fingerprint) =
                ((hash >> 1) as usize & (seen.len() - 1), (hash >> 31) as u32);
            self.moves[kept] = self.moves[index];
            kept += usize::from(std::mem::replace(&mut seen[slot], fingerprint) != fingerprint);
        }
        self.moves.truncate(kept);
    }
}

/// It is exact at powers of two, and linear between them.
#[inline]
fn log2_times_256(value: u32) -> u32 {
    let whole = (value | 1).ilog2();
    256 * whole + ((u64::from(value) << 8 >> whole) as u32 & 255)
}
