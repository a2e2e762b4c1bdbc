//! Move generation on keys for any board and any metric, from a list of moves.

use slide_model::{Cell, Direction, Metric};

use super::generator::{BoxedGenerator, MoveGenerator, UsedSlots};
use super::lister::{BoxedLister, Move};
use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation};
use crate::space::key::{Field, Key};
use crate::space::layout::Layout;
use crate::space::place::PlaceId;
use crate::space::state_space::StateSpace;
use crate::space::symmetry::PlaceSymmetry;

/// The parent's image under one symmetry.
struct View<'a, const N: usize> {
    symmetry: &'a PlaceSymmetry,
    key: Key<N>,
    places: Vec<PlaceId>,
    /// For each slot of the parent, the slot that its block has in the image.
    slots: Vec<usize>,
    /// Scratch space for sorting. An entry is a place in its high half and a slot in its low half.
    order: Vec<u64>,
}

impl<const N: usize> View<'_, N> {
    #[inline(always)]
    fn update(&mut self, layout: &Layout, parent: &[PlaceId]) {
        for (slot, (&place, &nearby)) in parent.iter().zip(&self.symmetry.slots).enumerate() {
            self.order[nearby] =
                u64::from(self.symmetry.places[place as usize]) << 32 | slot as u64;
        }
        // Each entry is already within its group, so insertion sort has little to do.
        for unsorted in 1..self.order.len() {
            let mut at = unsorted;
            while at > 0 && self.order[at - 1] > self.order[at] {
                self.order.swap(at - 1, at);
                at -= 1;
            }
        }
        for (slot, (&entry, place)) in self.order.iter().zip(&mut self.places).enumerate() {
            *place = (entry >> 32) as PlaceId;
            self.slots[entry as u32 as usize] = slot;
        }
        self.key = layout.packing.pack(&self.places);
    }
}

/// Moves the block in this slot to another place. `places` is the unpacked key. The fields that the
/// block passes shift by one slot, so that the places stay sorted.
#[inline(always)]
fn move_block<const N: usize>(
    key: &mut Key<N>,
    fields: &[Field],
    places: &[PlaceId],
    mut slot: usize,
    to: PlaceId,
) {
    while slot > 0 && places[slot - 1] > to {
        key.replace(fields[slot], places[slot], places[slot - 1]);
        slot -= 1;
    }
    if places[slot] < to {
        while slot + 1 < places.len() && places[slot + 1] < to {
            key.replace(fields[slot], places[slot], places[slot + 1]);
            slot += 1;
        }
    }
    key.replace(fields[slot], places[slot], to);
}

pub struct ListGenerator<'a, const N: usize> {
    space: StateSpace<'a>,
    lister: BoxedLister<'a>,
    pool: &'a MemoryPool,
    places: Vec<PlaceId>,
    views: Vec<View<'a, N>>,
    moves: Vec<Move>,
    _memory: Reservation<'a>,
}

impl<'a, const N: usize> ListGenerator<'a, N> {
    pub fn new(
        space: StateSpace<'a>,
        lister: BoxedLister<'a>,
        pool: &'a MemoryPool,
    ) -> Result<Self, Limit> {
        let blocks = space.layout.start.len();
        // The last parent's children can exceed the caller's batch size, so reserve room for them.
        let memory =
            pool.reserve(2 * space.max_children() * (size_of::<Key<N>>() + size_of::<Move>()))?;
        let mut views = Vec::new();
        for symmetry in space.symmetries {
            views.push(View {
                symmetry,
                key: Key::NONE,
                places: vec![0; blocks],
                slots: vec![0; blocks],
                order: vec![0; blocks],
            });
        }
        Ok(Self {
            space,
            lister,
            pool,
            places: vec![0; blocks],
            views,
            moves: Vec::new(),
            _memory: memory,
        })
    }

    /// Unpacks the key into the places and the views.
    fn load(&mut self, key: &Key<N>) {
        for (place, &field) in self.places.iter_mut().zip(&self.space.layout.packing.fields) {
            *place = key.place(field);
        }
        self.views.iter_mut().for_each(|view| view.update(self.space.layout, &self.places));
    }

    fn list_moves(&mut self, key: &Key<N>) {
        self.load(key);
        self.moves.clear();
        self.lister.list(&self.places, self.space.metric, &mut self.moves);
    }

    /// Appends the child of each move that has been listed.
    fn make_moves(&mut self, parent: &Key<N>, children: &mut Vec<Key<N>>) {
        let fields = &self.space.layout.packing.fields[..];
        let layout = self.space.layout;
        let reveals = |step: &mut Move| {
            let [from, to] = [self.places[step.slot as usize], step.to]
                .map(|it| layout.places[it as usize].group);
            from != to
        };
        let has_layers = !layout.puzzle.properties().adds_no_blocks;
        let revealing =
            if has_layers { self.moves.extract_if(.., reveals).collect() } else { Vec::new() };
        for &Move { slot, to } in &self.moves {
            let mut child = *parent;
            move_block(&mut child, fields, &self.places, slot as usize, to);
            for view in &self.views {
                let (mut image, to) = (view.key, view.symmetry.places[to as usize]);
                move_block(&mut image, fields, &view.places, view.slots[slot as usize], to);
                if image < child {
                    child = image;
                }
            }
            children.push(child);
        }
        for step in revealing {
            children.push(self.after_revealing(parent, step));
        }
    }

    /// The child in which a block has left, and the one inside it has come out.
    fn after_revealing(&mut self, parent: &Key<N>, Move { slot, to }: Move) -> Key<N> {
        let layout = self.space.layout;
        let mut places = Vec::from_iter(layout.packing.unpack(parent));
        places[slot as usize] = layout.group_of(places[slot as usize]).places.end - 1;
        let hidden = layout.group_of(to).slots.clone().find(|&slot| layout.is_hidden(places[slot]));
        places[hidden.expect("each outer block has an inner one")] = to;
        places.sort_unstable();
        let mut child = layout.packing.pack(&places);
        MoveGenerator::canonicalize(self, &mut child);
        child
    }

    /// Appends the moves of the multi metric, in which a line of tiles steps in the same direction.
    fn push_lines(&mut self, parent: &Key<N>, children: &mut Vec<Key<N>>) {
        let layout = self.space.layout;
        for direction in Direction::ALL {
            let mut key = *parent;
            loop {
                self.list_moves(&key);
                let goes_that_way = |step: &&Move| {
                    layout.places[self.places[step.slot as usize] as usize].next[direction as usize]
                        == step.to
                };
                let Some(&Move { slot, to }) = self.moves.iter().find(goes_that_way) else { break };
                move_block(&mut key, &layout.packing.fields, &self.places, slot as usize, to);
                children.push(key);
            }
        }
    }
}

impl<'a, const N: usize> MoveGenerator<'a, N> for ListGenerator<'a, N> {
    fn expand_unused(
        &mut self,
        parents: &[Key<N>],
        _: Option<&[UsedSlots]>,
        children: &mut Vec<Key<N>>,
        batch_size: usize,
    ) -> usize {
        for (expanded, parent) in parents.iter().enumerate() {
            if children.len() >= batch_size {
                return expanded;
            }
            match self.space.metric {
                Metric::Multi => self.push_lines(parent, children),
                _ => {
                    self.list_moves(parent);
                    self.make_moves(parent, children);
                }
            }
        }
        parents.len()
    }

    fn expand_leaving(&mut self, parent: &Key<N>, children: &mut Vec<Key<N>>) {
        self.list_moves(parent);
        let (places, before) = (&self.space.layout.places, &self.places);
        self.moves.retain(|&Move { slot, to }| {
            let [from, to] = [before[slot as usize], to].map(|place| &places[place as usize]);
            to.corner == Cell::OUT || to.group != from.group
        });
        self.make_moves(parent, children);
    }

    fn canonicalize(&mut self, key: &mut Key<N>) {
        self.load(key);
        for view in &self.views {
            if view.key < *key {
                *key = view.key;
            }
        }
    }

    fn fork(&self) -> Result<BoxedGenerator<'a, N>, Limit> {
        Ok(Box::new(Self::new(self.space, self.lister.fork()?, self.pool)?))
    }
}
