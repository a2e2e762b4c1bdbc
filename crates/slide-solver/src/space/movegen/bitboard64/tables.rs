//! What the 64-cell generator looks up for each place, laid out so that its loops need few instructions.

use slide_model::{Direction, Metric};

use crate::bits::set_bits;
use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation};
use crate::proofs::OneBlockMoves;
use crate::space::layout::Layout;
use crate::space::movegen::masks::masks64;
use crate::space::movegen::place_table::{NUMBERS, PlaceTable};
use crate::space::place::{Group, NOWHERE, PlaceId};
use crate::space::state_space::StateSpace;

fn number_of(layout: &Layout, place: PlaceId) -> u8 {
    (place - layout.group_of(place).places.start) as u8
}

fn bit_of(layout: &Layout, place: PlaceId) -> u64 {
    1 << number_of(layout, place)
}

/// For each [`Direction`], the cells that a step from some place needs empty. Where there is no step
/// that is every cell, so the direction is clear only on an empty board.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Entered([u64; 4]);

impl Entered {
    /// A bit for each direction in which no block is in the way.
    #[inline(always)]
    pub fn clear_directions(&self, occupied: u64) -> u8 {
        let mut clear = 0;
        for (direction, cells) in self.0.iter().enumerate() {
            clear |= u8::from(cells & occupied == 0) << direction;
        }
        clear
    }

    /// The same, as an index. The compiler would otherwise take the bits apart again, and add them one by one.
    #[inline(always)]
    pub fn index_of_clear(&self, occupied: u64) -> usize {
        std::hint::black_box(usize::from(self.clear_directions(occupied))) % 16
    }
}

/// Where the fields of a group are in a key. They are next to each other, in order of number.
#[derive(Clone, Copy)]
pub struct GroupFields {
    pub first_slot: u8,
    pub blocks: u8,
    pub word: u8,
    pub shift: u32,
    pub width: u32,
}

impl GroupFields {
    fn new(layout: &Layout, group: &Group) -> Self {
        let (word, shift, width) = layout.packing.span(group).unwrap_or_default();
        let (first_slot, blocks) = (group.slots.start as u8, group.slots.len() as u8);
        Self { first_slot, blocks, word: word as u8, shift, width }
    }

    /// What a move adds to the key's word, and the block's rank in its group afterwards. Its old field is
    /// cut out, and the new one is inserted where it keeps the fields sorted. `taken` has the group's numbers.
    #[inline(always)]
    pub fn change(self, word: u64, taken: u64, from: u8, to: u8) -> (u64, u8) {
        let rank_among = |numbers: u64, number: u8| (numbers & ((1 << number) - 1)).count_ones();
        let (old_rank, new_rank) = (rank_among(taken, from), rank_among(taken ^ 1 << from, to));
        let (old_shift, new_shift) = (old_rank * self.width, new_rank * self.width);
        let fields = word >> self.shift & ((1 << (u32::from(self.blocks) * self.width)) - 1);
        let from_old = fields >> old_shift;
        let removed = fields - ((from_old - (from_old >> self.width)) << old_shift);
        let from_new = removed >> new_shift;
        let inserted =
            removed + (((from_new << self.width | u64::from(to)) - from_new) << new_shift);
        (inserted.wrapping_sub(fields) << self.shift, new_rank as u8)
    }
}

/// How a state's image under one symmetry is written.
pub struct View {
    /// The number of each place's image.
    pub numbers: PlaceTable<u8>,
    /// The fields of each group's image.
    pub groups: Vec<GroupFields>,
}

impl View {
    fn new(layout: &Layout, image_of: impl Fn(PlaceId) -> PlaceId) -> Self {
        let number = |place| number_of(layout, image_of(place));
        let images = layout.groups.iter().map(|it| layout.group_of(image_of(it.places.start)));
        Self {
            numbers: (0..layout.places.len() as PlaceId).map(number).collect(),
            groups: images.map(|image| GroupFields::new(layout, image)).collect(),
        }
    }
}

/// What all the forks of a generator share.
pub struct Tables<'a> {
    pub space: StateSpace<'a>,
    pub cells: PlaceTable<u64>,
    pub entered: PlaceTable<Entered>,
    /// For each set of directions, the numbers that a step in one of them leads to.
    pub next: PlaceTable<[u64; 16]>,
    /// The other numbers that a move from each place may end at. It reaches those that it can step to
    /// without leaving them.
    pub in_range: PlaceTable<u64>,
    pub identity: View,
    pub symmetries: Vec<View>,
    /// Two finger moves of one block make one, so only in that metric can a used block be skipped.
    pub can_tag: bool,
    _memory: Reservation<'a>,
}

impl<'a> Tables<'a> {
    pub fn new(
        proof: OneBlockMoves<StateSpace<'a>>,
        key_words: usize,
        pool: &'a MemoryPool,
    ) -> Result<Self, Limit> {
        let (space, layout) = (*proof, proof.layout);
        let count = layout.places.len();
        let memory = pool.reserve(
            2 * PlaceTable::<u64>::bytes(count)
                + PlaceTable::<Entered>::bytes(count)
                + PlaceTable::<[u64; 16]>::bytes(count)
                + (1 + space.symmetries.len()) * PlaceTable::<u8>::bytes(count),
        )?;
        let masks = masks64(proof.map(|it| it.layout));
        let next = masks.iter().map(|masks| {
            let bits = masks.next.map(|to| if to == NOWHERE { 0 } else { bit_of(layout, to) });
            std::array::from_fn(|directions| set_bits(directions).fold(0, |all, it| all | bits[it]))
        });
        let places = 0..count as PlaceId;
        let symmetries =
            space.symmetries.iter().map(|it| View::new(layout, |place| it.places[place as usize]));
        Ok(Self {
            space,
            cells: masks.iter().map(|masks| masks.cells).collect(),
            entered: masks.iter().map(|masks| Entered(masks.entered)).collect(),
            next: next.collect(),
            in_range: places.map(|place| in_range(space, place)).collect(),
            identity: View::new(layout, |place| place),
            symmetries: symmetries.collect(),
            can_tag: space.metric == Metric::Finger
                && layout.packing.leaves_room_for_tag(key_words),
            _memory: memory,
        })
    }
}

fn in_range(StateSpace { layout, metric, .. }: StateSpace, from: PlaceId) -> u64 {
    let along = |direction: Direction| {
        let next = move |&place: &PlaceId| {
            Some(layout.places[place as usize].next[direction as usize]).filter(|&it| it != NOWHERE)
        };
        std::iter::successors(next(&from), next).take(if metric == Metric::Straight {
            NUMBERS
        } else {
            1
        })
    };
    let numbers = match metric {
        Metric::Finger => u64::MAX,
        _ => Direction::ALL.into_iter().flat_map(along).fold(0, |all, it| all | bit_of(layout, it)),
    };
    numbers & !bit_of(layout, from)
}
