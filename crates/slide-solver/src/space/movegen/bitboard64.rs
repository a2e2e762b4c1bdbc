//! Branchless move generation with a 64-bit bitboard, for boards of up to 64 cells.
//!
//! The processor cannot predict whether a block can move, and a misprediction costs more than the
//! test. So states are expanded in batches, and each pass appends to a list by always writing an entry
//! and advancing only if it counts. The places of a group fit the bits of one word, so a block's rank
//! in its group is a population count, and nothing needs sorting.

use std::sync::Arc;

use multiversion::multiversion;
use slide_model::{Direction, Metric};

use super::generator::{BoxedGenerator, MoveGenerator};
use super::masks::{MoveMasks, masks64};
use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation};
use crate::space::key::Key;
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
    number: u8,
    word: u8,
    shift: u8,
    width: u8,
}

impl PlaceEncoding {
    /// The bit at which this place's field starts, given the other occupied places of its group.
    #[inline(always)]
    fn shift_among(&self, occupied_places: u64) -> u32 {
        u32::from(self.shift)
            + (occupied_places & (self.bit - 1)).count_ones() * u32::from(self.width)
    }
}

/// What all the forks of a generator share.
struct Precomputed<'a> {
    space: StateSpace<'a>,
    masks: Vec<Masks>,
    /// A view gives the encoding of each place's image under one symmetry. The first is the identity.
    views: Vec<Vec<PlaceEncoding>>,
    /// For a step in each direction, the directions in which the same move may go on.
    continuations: [u8; 4],
    /// The number of parents in a batch.
    batch: usize,
    _memory: Reservation<'a>,
}

impl<'a> Precomputed<'a> {
    fn new(space: StateSpace<'a>, pool: &'a MemoryPool) -> Result<Self, Limit> {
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
        let masks = masks64(layout).into_iter().enumerate().map(compact).collect();
        let mut views = vec![identity];
        for symmetry in space.symmetries {
            views.push(symmetry.places.iter().map(|&image| views[0][image as usize]).collect());
        }
        Ok(Self {
            space,
            masks,
            views,
            continuations: Direction::ALL.map(|step| continuations(space.metric, step)),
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
    keys: Vec<Key<N>>,
    movable: Vec<MovableBlock>,
    candidates: Vec<Candidate>,
    moves: Vec<Move>,
    _memory: Reservation<'a>,
}

impl<'a, const N: usize> Bitboard64Generator<'a, N> {
    pub fn new(space: StateSpace<'a>, pool: &'a MemoryPool) -> Result<Self, Limit> {
        Self::with_precomputed(Arc::new(Precomputed::new(space, pool)?), pool)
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
            keys: vec![Key::NONE; batch],
            movable: vec![MovableBlock::default(); blocks + 1],
            candidates: vec![Candidate::default(); candidates],
            moves: vec![Move::default(); children + 1],
            precomputed,
            pool,
            _memory: memory,
        })
    }

    /// Unpacks the parents, and lists the blocks that can move. Returns how many can.
    #[inline(always)]
    fn find_movable_blocks(&mut self, parents: &[Key<N>]) -> usize {
        let (masks, fields) =
            (&self.precomputed.masks[..], &self.precomputed.space.layout.packing.fields[..]);
        let (movable, candidates) = (&mut self.movable[..], &mut self.candidates[..]);
        let mut count = 0;
        for ((parent, key), places) in
            (0..).zip(parents).zip(self.places.chunks_exact_mut(fields.len().max(1)))
        {
            let mut occupied = 0;
            for (place, &field) in places.iter_mut().zip(fields) {
                *place = key.place(field) as u16;
                occupied |= masks[*place as usize].cells;
            }
            for &from in &*places {
                let here = &masks[from as usize];
                let directions = here.clear_directions(occupied);
                movable[count] =
                    MovableBlock { others: occupied ^ here.cells, reached: here.bit, parent, from };
                candidates[count] = Candidate { block: count as u16, place: from, directions };
                count += usize::from(directions != 0);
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
        let (encodings, layout) =
            (&self.precomputed.views[view][..], self.precomputed.space.layout);
        let places = self.places.chunks_exact(layout.start.len().max(1));
        let occupied_places = self.occupied_places.chunks_exact_mut(layout.groups.len().max(1));
        self.keys[..parents.len()].copy_from_slice(parents);
        for ((key, places), occupied_places) in
            self.keys[..parents.len()].iter_mut().zip(places).zip(occupied_places)
        {
            let encodings = || places.iter().map(|&place| &encodings[place as usize]);
            // A group's blocks are neighbours in the list, so its bits gather in a register.
            let (mut group, mut bits) = (0, 0);
            for encoding in encodings() {
                bits = encoding.bit
                    | std::hint::select_unpredictable(encoding.group == group, bits, 0);
                (occupied_places[encoding.group as usize], group) = (bits, encoding.group);
            }
            if view > 0 {
                *key = encodings().fold(Key::FIRST_PLACES, |key, encoding| {
                    key.with_word(encoding.word, |word| {
                        word | u64::from(encoding.number)
                            << encoding.shift_among(occupied_places[encoding.group as usize])
                    })
                });
            }
        }
    }

    /// The key after each move, in this view. The block's old field is cut out of its group's fields,
    /// and the new one is inserted where it keeps them sorted.
    #[inline(always)]
    fn keys_after(&self, view: usize, move_count: usize) -> impl Iterator<Item = Key<N>> {
        let (encodings, groups) =
            (&self.precomputed.views[view][..], self.precomputed.space.layout.groups.len());
        let (occupied_places, keys) = (&self.occupied_places[..], &self.keys[..]);
        self.moves[..move_count].iter().map(move |&Move { parent, from, to }| {
            let (from, to) = (&encodings[from as usize], &encodings[to as usize]);
            let others = occupied_places[parent as usize * groups + from.group as usize] ^ from.bit;
            let (before_old, new_shift) =
                ((1 << from.shift_among(others)) - 1, to.shift_among(others));
            let before_new = (1 << new_shift) - 1;
            keys[parent as usize].with_word(from.word, |word| {
                let fields = word & from.fields;
                let removed = fields & before_old | fields >> from.width & !before_old;
                let with_room = removed & before_new | (removed & !before_new) << from.width;
                word ^ fields | with_room | u64::from(to.number) << new_shift
            })
        })
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn expand_batch<const N: usize>(
    generator: &mut Bitboard64Generator<'_, N>,
    parents: &[Key<N>],
    children: &mut Vec<Key<N>>,
) {
    let movable = generator.find_movable_blocks(parents);
    let move_count = generator.try_candidates(movable);
    let first = children.len();
    children.resize(first + move_count, Key([u64::MAX; N]));
    for view in 0..generator.precomputed.views.len() {
        generator.encode_parents(view, parents);
        for (child, key) in children[first..].iter_mut().zip(generator.keys_after(view, move_count))
        {
            *child = child.branchless_min(key);
        }
    }
}

impl<'a, const N: usize> MoveGenerator<'a, N> for Bitboard64Generator<'a, N> {
    fn expand(
        &mut self,
        parents: &[Key<N>],
        children: &mut Vec<Key<N>>,
        batch_size: usize,
    ) -> usize {
        let mut expanded = 0;
        for batch in parents.chunks(self.precomputed.batch) {
            if children.len() >= batch_size {
                break;
            }
            expand_batch(self, batch, children);
            expanded += batch.len();
        }
        expanded
    }

    fn canonicalize(&mut self, key: &mut Key<N>) {
        let parents = [*key];
        self.find_movable_blocks(&parents);
        for view in 0..self.precomputed.views.len() {
            self.encode_parents(view, &parents);
            *key = key.branchless_min(self.keys[0]);
        }
    }

    fn fork(&self) -> Result<BoxedGenerator<'a, N>, Limit> {
        Ok(Box::new(Self::with_precomputed(Arc::clone(&self.precomputed), self.pool)?))
    }
}
