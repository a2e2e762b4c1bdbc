//! Branchless move generation with a 64-bit bitboard, for boards of up to 64 cells.
//!
//! The processor cannot predict whether a block can move, and a misprediction costs more than the
//! test. So states are expanded in batches, and each pass appends to a list by always writing an entry
//! and advancing only if it counts. The places of a group fit the bits of one word, so a block's rank
//! in its group is a population count, and nothing needs sorting.

use std::sync::Arc;

use multiversion::multiversion;
use slide_model::{Direction, Metric};

use super::generator::{BoxedGenerator, MoveGenerator, UsedSlots, in_batches};
use super::masks::{MoveMasks, masks64};
use crate::bits::set_bits;
use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation};
use crate::proofs::{OneBlockMoves, Reversible};
use crate::space::key::Key;
use crate::space::layout::Layout;
use crate::space::place::{NOWHERE, PlaceId};
use crate::space::state_space::StateSpace;
use crate::space::step_rules::continuations;

const MAX_BATCH_PARENTS: usize = 32;
/// A batch has fewer parents if they could have more children than this.
const MAX_BATCH_CHILDREN: usize = 2048;

pub fn supports(space: StateSpace) -> bool {
    let layout = space.layout;
    space.metric != Metric::Multi
        && layout.bits <= 64
        && layout.groups.iter().all(|group| layout.packing.span(group).is_some())
}

/// The [`MoveMasks`] of a place, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Masks {
    /// The cells that a step needs empty. Where there is no step, `next` is the place itself.
    entered: [u64; 4],
    cells: u64,
    /// The place's own bit among those of its group.
    bit: u64,
    next: [u16; 4],
}

impl Masks {
    #[inline(always)]
    fn clear_directions(&self, occupied: u64) -> u8 {
        (0..4).fold(0, |directions, direction| {
            directions | u8::from(self.entered[direction] & occupied == 0) << direction
        })
    }
}

/// How a place is written in a key: its group, its number there, and where the group's fields are.
#[derive(Clone, Copy)]
struct PlaceEncoding {
    bit: u64,
    fields: u64,
    group: u8,
    first_slot: u8,
    number: u8,
    word: u8,
    shift: u8,
    width: u8,
}

impl PlaceEncoding {
    /// How many of the other occupied places of its group come before this one.
    #[inline(always)]
    fn rank_among(&self, occupied_places: u64) -> u32 {
        (occupied_places & (self.bit - 1)).count_ones()
    }

    /// The bit at which this place's field starts.
    #[inline(always)]
    fn shift_among(&self, occupied_places: u64) -> u32 {
        u32::from(self.shift) + self.rank_among(occupied_places) * u32::from(self.width)
    }
}

/// The same for any place of the block in one slot. Stores whose addresses come from here, and not
/// from the block's place, do not hold up the loads that follow them.
#[derive(Clone, Copy)]
struct SlotEncoding {
    /// It is 0 for the first slot of a group, and all ones for the others.
    continues_group: u64,
    group: u8,
    word: u8,
    shift: u8,
    width: u8,
}

/// How a state's image under one symmetry is written.
struct View {
    places: Vec<PlaceEncoding>,
    /// The `number` of each place again, packed tightly for the loops over every block.
    numbers: Vec<u8>,
    slots: Vec<SlotEncoding>,
}

impl View {
    fn new(places: Vec<PlaceEncoding>, layout: &Layout) -> Self {
        let encode = |(slot, &place): (usize, &PlaceId)| {
            let PlaceEncoding { group, word, shift, width, .. } = places[place as usize];
            let continues_group =
                if slot == layout.group_of(place).slots.start { 0 } else { u64::MAX };
            SlotEncoding { continues_group, group, word, shift, width }
        };
        Self {
            slots: layout.start.iter().enumerate().map(encode).collect(),
            numbers: places.iter().map(|place| place.number).collect(),
            places,
        }
    }
}

/// What all the forks of a generator share.
struct Precomputed<'a> {
    space: StateSpace<'a>,
    masks: Vec<Masks>,
    /// The first view is the identity.
    views: Vec<View>,
    /// For a step in each direction, the directions in which the same move may go on.
    continuations: [u8; 4],
    /// Two finger moves of one block make one, so only in that metric can a used block be skipped.
    can_tag: bool,
    /// The number of parents in a batch.
    batch: usize,
    _memory: Reservation<'a>,
}

impl<'a> Precomputed<'a> {
    fn new(
        proof: OneBlockMoves<StateSpace<'a>>,
        key_words: usize,
        pool: &'a MemoryPool,
    ) -> Result<Self, Limit> {
        let space = *proof;
        let layout = space.layout;
        let view_count = 1 + space.symmetries.len();
        let bytes_per_place = size_of::<Masks>() + view_count * size_of::<PlaceEncoding>();
        let memory = pool.reserve(layout.places.len() * bytes_per_place)?;
        let encode = |place: PlaceId| {
            let group = layout.group_of(place);
            let (word, shift, width) = layout.packing.span(group).unwrap_or_default();
            let number = (place - group.places.start) as u8;
            PlaceEncoding {
                bit: 1 << number,
                fields: ((1 << (width * group.slots.len() as u32)) - 1) << shift,
                group: layout.places[place as usize].group as u8,
                first_slot: group.slots.start as u8,
                number,
                word: word as u8,
                shift: shift as u8,
                width: width as u8,
            }
        };
        let identity: Vec<PlaceEncoding> =
            (0..layout.places.len() as PlaceId).map(encode).collect();
        let compact =
            |(place, MoveMasks { entered, cells, next }): (usize, MoveMasks<u64>)| Masks {
                entered,
                cells,
                bit: identity[place].bit,
                next: next.map(|to| if to == NOWHERE { place as u16 } else { to as u16 }),
            };
        let masks =
            masks64(proof.map(|it| it.layout)).into_iter().enumerate().map(compact).collect();
        let mut views = vec![View::new(identity, layout)];
        for symmetry in space.symmetries {
            let images = symmetry.places.iter().map(|&image| views[0].places[image as usize]);
            views.push(View::new(images.collect(), layout));
        }
        Ok(Self {
            space,
            masks,
            views,
            continuations: Direction::ALL.map(|step| continuations(space.metric, step)),
            can_tag: space.metric == Metric::Finger
                && layout.packing.leaves_room_for_tag(key_words),
            batch: (MAX_BATCH_CHILDREN / space.max_children().max(1)).clamp(1, MAX_BATCH_PARENTS),
            _memory: memory,
        })
    }
}

/// A block of one parent that can make at least one step.
#[derive(Clone, Copy, Default)]
struct MovableBlock {
    /// The cells of all the other blocks.
    others: u64,
    /// The places of its group that it has been found to reach.
    reached: u64,
    parent: u16,
    from: u16,
}

/// The steps that a movable block has yet to try from a place.
#[derive(Clone, Copy, Default)]
struct Candidate {
    block: u16,
    place: u16,
    directions: u8,
}

#[derive(Clone, Copy, Default)]
struct Move {
    parent: u16,
    from: u16,
    to: u16,
}

pub struct Bitboard64Generator<'a, const N: usize> {
    precomputed: Arc<Precomputed<'a>>,
    pool: &'a MemoryPool,
    /// For each parent, a place for each block.
    places: Vec<u16>,
    /// For each parent, the occupied places of each group, in the current view.
    occupied_places: Vec<u64>,
    /// For each parent, its occupied cells and the slots whose blocks are to be moved.
    boards: Vec<(u64, u64)>,
    keys: Vec<Key<N>>,
    movable: Vec<MovableBlock>,
    candidates: Vec<Candidate>,
    moves: Vec<Move>,
    /// For each move, the slot of its block in the child.
    slots: Vec<u8>,
    _memory: Reservation<'a>,
}

impl<'a, const N: usize> Bitboard64Generator<'a, N> {
    pub fn new(
        space: Reversible<OneBlockMoves<StateSpace<'a>>>,
        pool: &'a MemoryPool,
    ) -> Result<Self, Limit> {
        Self::with_precomputed(Arc::new(Precomputed::new(*space, N, pool)?), pool)
    }

    fn with_precomputed(
        precomputed: Arc<Precomputed<'a>>,
        pool: &'a MemoryPool,
    ) -> Result<Self, Limit> {
        let (layout, batch) = (precomputed.space.layout, precomputed.batch);
        let (blocks, children) =
            (batch * layout.start.len(), batch * precomputed.space.max_children());
        // A place has at most four steps to try. Each list has room for a write that is not counted.
        let candidates = 4 * (blocks + children) + 2;
        let per_child = size_of::<Move>() + 2 * size_of::<Key<N>>();
        let memory = pool.reserve(
            blocks * 2 * size_of::<MovableBlock>()
                + candidates * size_of::<Candidate>()
                + children * per_child,
        )?;
        Ok(Self {
            places: vec![0; blocks],
            occupied_places: vec![0; batch * layout.groups.len()],
            boards: vec![(0, 0); batch],
            keys: vec![Key::NONE; batch],
            movable: vec![MovableBlock::default(); blocks + 1],
            candidates: vec![Candidate::default(); candidates],
            moves: vec![Move::default(); children + 1],
            slots: vec![0; children + 1],
            precomputed,
            pool,
            _memory: memory,
        })
    }

    /// Unpacks the parents, and lists the blocks that can move. Returns how many can.
    #[inline(always)]
    fn find_movable_blocks(&mut self, parents: &[Key<N>], used: &[UsedSlots]) -> usize {
        let (masks, fields) =
            (&self.precomputed.masks[..], &self.precomputed.space.layout.packing.fields[..]);
        let (movable, candidates) = (&mut self.movable[..], &mut self.candidates[..]);
        let blocks = fields.len().max(1);
        let boards = &mut self.boards[..parents.len()];
        for (parent, ((key, places), board)) in parents
            .iter()
            .zip(self.places.chunks_exact_mut(blocks))
            .zip(boards.iter_mut())
            .enumerate()
        {
            let mut occupied = 0;
            for (place, &field) in places.iter_mut().zip(fields) {
                *place = key.place(field) as u16;
                occupied |= masks[*place as usize].cells;
            }
            let can_move =
                |&place: &u16| u64::from(masks[place as usize].clear_directions(occupied) != 0);
            let movable_slots =
                places.iter().rev().fold(0, |slots, place| slots << 1 | can_move(place));
            *board = (occupied, movable_slots & !u64::from(used.get(parent).copied().unwrap_or(0)));
        }

        let mut count = 0;
        for ((parent, places), &(occupied, slots)) in
            (0..).zip(self.places.chunks_exact(blocks)).zip(&*boards)
        {
            for from in set_bits(slots).map(|slot| places[slot]) {
                let here = &masks[from as usize];
                movable[count] =
                    MovableBlock { others: occupied ^ here.cells, reached: here.bit, parent, from };
                candidates[count] = Candidate {
                    block: count as u16,
                    place: from,
                    directions: here.clear_directions(occupied),
                };
                count += 1;
            }
        }
        count
    }

    /// Takes one step of one candidate at a time, until none is left. Returns the number of moves.
    #[inline(always)]
    fn try_candidates(&mut self, mut count: usize) -> usize {
        let (masks, continuations) = (&self.precomputed.masks[..], self.precomputed.continuations);
        let (movable, candidates, moves) =
            (&mut self.movable[..], &mut self.candidates[..], &mut self.moves[..]);
        let (mut done, mut move_count) = (0, 0);
        while done < count {
            let Candidate { block: id, place, directions } = candidates[done];
            done += 1;
            let (direction, untried) =
                (directions.trailing_zeros() as usize % 4, directions & (directions - 1));
            candidates[count] = Candidate { block: id, place, directions: untried };
            count += usize::from(untried != 0);

            let (block, to) = (&mut movable[id as usize], masks[place as usize].next[direction]);
            let here = &masks[to as usize];
            let is_new = block.reached & here.bit == 0;
            block.reached |= here.bit;
            moves[move_count] = Move { parent: block.parent, from: block.from, to };
            move_count += usize::from(is_new);
            let directions = here.clear_directions(block.others) & continuations[direction];
            candidates[count] = Candidate { block: id, place: to, directions };
            count += usize::from(is_new & (directions != 0));
        }
        move_count
    }

    /// Fills in the occupied places and the keys of the unpacked parents, in this view.
    #[inline(always)]
    fn encode_parents(&mut self, view: usize, parents: &[Key<N>]) {
        let (View { numbers, slots, .. }, layout) =
            (&self.precomputed.views[view], self.precomputed.space.layout);
        let places = self.places.chunks_exact(layout.start.len().max(1));
        let occupied_places = self.occupied_places.chunks_exact_mut(layout.groups.len().max(1));
        self.keys[..parents.len()].copy_from_slice(parents);
        for ((key, places), occupied_places) in
            self.keys[..parents.len()].iter_mut().zip(places).zip(occupied_places)
        {
            let blocks = || places.iter().map(|&place| numbers[place as usize]).zip(slots);
            // A group's blocks are neighbours in the list, so its bits gather in a register.
            let mut bits = 0;
            for (number, slot) in blocks() {
                bits = bits & slot.continues_group | 1 << number;
                occupied_places[slot.group as usize] = bits;
            }
            if view > 0 {
                *key = blocks().fold(Key::FIRST_PLACES, |key, (number, slot)| {
                    let rank =
                        (occupied_places[slot.group as usize] & ((1 << number) - 1)).count_ones();
                    let shift = u32::from(slot.shift) + rank * u32::from(slot.width);
                    key.with_word(slot.word, |word| word | u64::from(number) << shift)
                });
            }
        }
    }

    /// The key after each move, in this view, and the slot that the block then has.
    /// The block's old field is cut out of its group's fields,
    /// and the new one is inserted where it keeps them sorted.
    #[inline(always)]
    fn keys_after(&self, view: usize, move_count: usize) -> impl Iterator<Item = (Key<N>, u8)> {
        let (encodings, groups) =
            (&self.precomputed.views[view].places[..], self.precomputed.space.layout.groups.len());
        let (occupied_places, keys) = (&self.occupied_places[..], &self.keys[..]);
        self.moves[..move_count].iter().map(move |&Move { parent, from, to }| {
            let (from, to) = (&encodings[from as usize], &encodings[to as usize]);
            let others = occupied_places[parent as usize * groups + from.group as usize] ^ from.bit;
            let (before_old, new_shift) =
                ((1 << from.shift_among(others)) - 1, to.shift_among(others));
            let before_new = (1 << new_shift) - 1;
            let key = keys[parent as usize].with_word(from.word, |word| {
                let fields = word & from.fields;
                let removed = fields & before_old | fields >> from.width & !before_old;
                let with_room = removed & before_new | (removed & !before_new) << from.width;
                word ^ fields | with_room | u64::from(to.number) << new_shift
            });
            (key, to.first_slot + to.rank_among(others) as u8)
        })
    }
}

/// The children are tagged if `used` is given.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn expand_batch<const N: usize>(
    generator: &mut Bitboard64Generator<'_, N>,
    parents: &[Key<N>],
    used: Option<&[UsedSlots]>,
    children: &mut Vec<Key<N>>,
) {
    let movable = generator.find_movable_blocks(parents, used.unwrap_or_default());
    let move_count = generator.try_candidates(movable);
    let (first, mut slots) = (children.len(), std::mem::take(&mut generator.slots));
    children.resize(first + move_count, Key([u64::MAX; N]));
    for view in 0..generator.precomputed.views.len() {
        generator.encode_parents(view, parents);
        let smallest = children[first..].iter_mut().zip(&mut slots);
        for ((child, child_slot), (key, slot)) in
            smallest.zip(generator.keys_after(view, move_count))
        {
            let is_smaller = key.branchless_less(*child);
            *child = Key::branchless_select(is_smaller, key, *child);
            *child_slot = std::hint::select_unpredictable(is_smaller, slot, *child_slot);
        }
    }
    if used.is_some() {
        for (child, &slot) in children[first..].iter_mut().zip(&slots) {
            *child = child.with_tag(slot.min(UsedSlots::BITS as u8));
        }
    }
    generator.slots = slots;
}

impl<'a, const N: usize> MoveGenerator<'a, N> for Bitboard64Generator<'a, N> {
    fn expand_unused(
        &mut self,
        parents: &[Key<N>],
        used: Option<&[UsedSlots]>,
        children: &mut Vec<Key<N>>,
        batch_size: usize,
    ) -> usize {
        in_batches(
            self.precomputed.batch,
            parents,
            used,
            children,
            batch_size,
            |batch, used, children| {
                expand_batch(self, batch, used, children);
            },
        )
    }

    fn can_tag(&self) -> bool {
        self.precomputed.can_tag
    }

    fn canonicalize(&mut self, key: &mut Key<N>) {
        let parents = [*key];
        self.find_movable_blocks(&parents, &[]);
        for view in 0..self.precomputed.views.len() {
            self.encode_parents(view, &parents);
            *key = self.keys[0].min(*key);
        }
    }

    fn fork(&self) -> Result<BoxedGenerator<'a, N>, Limit> {
        Ok(Box::new(Self::with_precomputed(Arc::clone(&self.precomputed), self.pool)?))
    }
}
