//! Move generation for boards of up to 64 cells on which every block is a car in a lane,
//! as in Rush Hour.
//!
//! Cars never pass each other, so each keeps its field of the key, and a move only adds to that field.
//! How far a car can go is a population count. Children are written a few at a time whether or not
//! there are that many, so that little branches on the state.

use std::sync::Arc;

use multiversion::multiversion;
use slide_model::{Direction, Metric};

use super::generator::{BoxedGenerator, ChildLists, MoveGenerator, UsedSlots, in_batches};
use super::masks::masks64;
use super::parent_batch::{MAX_PARENTS, ParentBatch};
use super::place_table::{PlaceTable, number_in};
use crate::bits::set_bits;
use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation};
use crate::proofs::{OneBlockMoves, Reversible};
use crate::space::key::{Field, Key};
use crate::space::layout::Layout;
use crate::space::place::{Group, NOWHERE, PlaceId};
use crate::space::state_space::StateSpace;
use crate::space::step_rules::continuations;

/// How many children are written at once.
const STRIDE: usize = 4;

pub fn supports(space: OneBlockMoves<StateSpace>) -> bool {
    let layout = space.map(|space| space.layout);
    let is_cars_in_a_lane = |group: &Group| {
        layout.step_rules(group.class).is_car() && is_one_lane(*layout, group.places.clone())
    };
    layout.bits <= 64 && space.symmetries.is_empty() && layout.groups.iter().all(is_cars_in_a_lane)
}

/// Whether each place is one step on from the last.
fn is_one_lane(layout: &Layout, places: std::ops::Range<PlaceId>) -> bool {
    places.skip(1).all(|place| layout.places[place as usize].next.contains(&(place - 1)))
}

#[derive(Clone, Copy)]
struct LaneMasks {
    cells: u64,
    /// The cells that one move could enter, towards lower bits and towards higher.
    behind: u64,
    ahead: u64,
    /// The cells that a first step could enter. The car can move if one of them is empty.
    adjacent: u64,
}

fn lane_masks(space: OneBlockMoves<StateSpace>) -> Vec<LaneMasks> {
    let masks = masks64(space.map(|space| space.layout));
    let cells_entered_going = |direction: Direction, mut place: usize| {
        let continues = continuations(space.metric, direction) >> direction as u8 & 1 == 1;
        let mut cells = 0;
        while masks[place].next[direction as usize] != NOWHERE {
            cells |= masks[place].entered[direction as usize];
            place = masks[place].next[direction as usize] as usize;
            if !continues {
                break;
            }
        }
        cells
    };
    let of_place = |place: usize| {
        let [up, down, left, right] = Direction::ALL.map(|it| cells_entered_going(it, place));
        let steps =
            masks[place].entered.iter().zip(masks[place].next).filter(|&(_, next)| next != NOWHERE);
        let adjacent = steps.fold(0, |cells, (entered, _)| cells | entered);
        LaneMasks { adjacent, cells: masks[place].cells, behind: up | left, ahead: down | right }
    };
    (0..masks.len()).map(of_place).collect()
}

/// One block's field, and what each number of steps ahead adds to a key.
struct Car<const N: usize> {
    field: Field,
    steps: [Key<N>; STRIDE],
}

/// What all the forks of a generator share.
struct Precomputed<'a, const N: usize> {
    fields: &'a [Field],
    masks: Vec<LaneMasks>,
    /// Two parts of the masks again, packed tightly for the loops over every car.
    cells: PlaceTable<u64>,
    adjacent: PlaceTable<u64>,
    cars: Vec<Car<N>>,
    /// The room that one parent's children need, including the writes that are not counted.
    slots_per_parent: usize,
    /// Two slides of one car make one, so a used car can be skipped unless steps are counted.
    can_tag: bool,
    _memory: Reservation<'a>,
}

pub struct LaneGenerator<'a, const N: usize> {
    precomputed: Arc<Precomputed<'a, N>>,
    pool: &'a MemoryPool,
    parents: ParentBatch<N>,
    /// Scratch space, which grows as it is needed.
    children: Vec<Key<N>>,
    /// For each parent of the last batch, where its children end.
    ends: [usize; MAX_PARENTS],
    _memory: Reservation<'a>,
}

impl<'a, const N: usize> LaneGenerator<'a, N> {
    pub fn new(
        space: Reversible<OneBlockMoves<StateSpace<'a>>>,
        pool: &'a MemoryPool,
    ) -> Result<Self, Limit> {
        let layout = space.layout;
        let memory = pool.reserve(
            layout.places.len() * size_of::<LaneMasks>()
                + 2 * PlaceTable::<u64>::bytes(layout.places.len())
                + layout.start.len() * size_of::<Car<N>>(),
        )?;
        let car = |&field: &Field| Car {
            field,
            steps: std::array::from_fn(|more| {
                let mut change = Key::NONE;
                change.replace(field, 0, more as PlaceId + 1);
                change
            }),
        };
        let masks = lane_masks(*space);
        let precomputed = Precomputed {
            fields: &layout.packing.fields,
            cells: masks.iter().map(|it| it.cells).collect(),
            adjacent: masks.iter().map(|it| it.adjacent).collect(),
            masks,
            cars: layout.packing.fields.iter().map(car).collect(),
            slots_per_parent: space.max_children() + STRIDE,
            can_tag: matches!(space.metric, Metric::Straight | Metric::Finger)
                && layout.packing.leaves_room_for_tag(N),
            _memory: memory,
        };
        Self::with_precomputed(Arc::new(precomputed), pool)
    }

    fn with_precomputed(
        precomputed: Arc<Precomputed<'a, N>>,
        pool: &'a MemoryPool,
    ) -> Result<Self, Limit> {
        let slots = MAX_PARENTS * precomputed.slots_per_parent;
        // The last batch can exceed the caller's batch size, so reserve room for it there too.
        let memory = pool.reserve(3 * slots * size_of::<Key<N>>())?;
        let (parents, ends) = (ParentBatch::EMPTY, [0; MAX_PARENTS]);
        Ok(Self { precomputed, pool, parents, children: Vec::new(), ends, _memory: memory })
    }
}

/// Writes the keys after each of `count` steps, and perhaps a few more.
#[inline(always)]
fn write_run<const N: usize>(
    children: &mut [Key<N>],
    from: &Key<N>,
    car: &Car<N>,
    count: usize,
    apply: fn(u64, u64) -> u64,
) {
    let run = car.steps.map(|by| Key(std::array::from_fn(|w| apply(from.0[w], by.0[w]))));
    children[..STRIDE].copy_from_slice(&run);
    if count > STRIDE {
        finish_long_run(children, car, count, apply);
    }
}

#[cold]
#[inline(never)]
fn finish_long_run<const N: usize>(
    children: &mut [Key<N>],
    car: &Car<N>,
    count: usize,
    apply: fn(u64, u64) -> u64,
) {
    let from = children[STRIDE - 1];
    write_run(&mut children[STRIDE..], &from, car, count - STRIDE, apply);
}

/// Writes the children of the parents, and returns how many there are. They are tagged if `used` is
/// given.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn expand_batch<const N: usize>(
    generator: &mut LaneGenerator<'_, N>,
    parents: &[Key<N>],
    used: Option<&[UsedSlots]>,
) -> usize {
    let LaneGenerator { precomputed, parents: batch, children, ends, .. } = generator;
    batch.load(parents, used.unwrap_or_default(), precomputed.fields, &precomputed.cells);
    let mut movable = [0_u64; MAX_PARENTS];
    for &field in precomputed.fields.iter().rev() {
        let (adjacent, words) = (precomputed.adjacent.of(field), batch.words_of(field));
        for (index, slots) in movable[..batch.len()].iter_mut().enumerate() {
            let empty = adjacent[number_in(words[index], field)] & !batch.occupied[index];
            *slots = 2 * *slots + u64::from(empty != 0);
        }
    }
    let (mut count, max_tag) = (0, if used.is_some() { UsedSlots::BITS as u8 } else { 0 });
    for (index, &parent) in parents[..batch.len()].iter().enumerate() {
        if children.len() < count + precomputed.slots_per_parent {
            children.resize(count + 4 * precomputed.slots_per_parent, Key::NONE);
        }
        let (children, occupied) = (&mut children[..], batch.occupied[index]);
        for slot in set_bits(movable[index] & !u64::from(batch.used[index])) {
            let car = &precomputed.cars[slot];
            let LaneMasks { behind, ahead, .. } =
                precomputed.masks[parent.place(car.field) as usize];
            let parent = parent.with_tag(max_tag.min(slot as u8));
            let (stop_behind, stop_ahead) = (behind & occupied, ahead & occupied);
            let back = (behind >> (u64::BITS - stop_behind.leading_zeros())).count_ones();
            let forward = (ahead & !stop_ahead & stop_ahead.wrapping_sub(1)).count_ones();
            write_run(&mut children[count..], &parent, car, back as usize, u64::wrapping_sub);
            count += back as usize;
            write_run(&mut children[count..], &parent, car, forward as usize, u64::wrapping_add);
            count += forward as usize;
        }
        ends[index] = count;
    }
    count
}

impl<'a, const N: usize> MoveGenerator<'a, N> for LaneGenerator<'a, N> {
    fn expand_unused(
        &mut self,
        parents: &[Key<N>],
        used: Option<&[UsedSlots]>,
        children: &mut Vec<Key<N>>,
        batch_size: usize,
    ) -> usize {
        in_batches(MAX_PARENTS, parents, used, children, batch_size, |batch, used, children| {
            let count = expand_batch(self, batch, used);
            children.extend_from_slice(&self.children[..count]);
        })
    }

    fn expand_in_order(&mut self, parents: &[Key<N>], lists: &mut ChildLists<N>) {
        let parents = &parents[..parents.len().min(MAX_PARENTS)];
        let count = expand_batch(self, parents, None);
        self.children[..count].clone_into(&mut lists.children);
        self.ends[..parents.len()].clone_into(&mut lists.ends);
    }

    fn can_tag(&self) -> bool {
        self.precomputed.can_tag
    }

    /// Every key is canonical, because this generator supports no symmetries.
    fn canonicalize(&mut self, _: &mut Key<N>) {}

    fn fork(&self) -> Result<BoxedGenerator<'a, N>, Limit> {
        Ok(Box::new(Self::with_precomputed(Arc::clone(&self.precomputed), self.pool)?))
    }
}
