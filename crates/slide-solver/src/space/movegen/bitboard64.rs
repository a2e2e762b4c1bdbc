//! Move generation for boards of up to 64 cells, with no branch that depends on the state.
//!
//! Whether a block can move is a coin toss to the processor, and a wrong guess costs more than the
//! test. So states go through in batches, and each pass appends to a list by always writing and
//! only sometimes advancing. A group's places fit one word, so a block's rank among its group is a
//! count of bits, and nothing needs sorting.

use std::sync::Arc;

use multiversion::multiversion;
use slide_model::{Direction, Metric};

use crate::Limit;
use crate::memory::{MemoryPool, Reservation};
use crate::space::key::Key;
use crate::space::layout::{NOWHERE, PlaceId};
use crate::space::rules::{Expand, Rules};

const MOST_PARENTS: usize = 32;
/// A batch has fewer parents if they could have more children than this.
const MOST_CHILDREN: usize = 2048;

pub fn check_method(rules: Rules) -> bool {
    let layout = rules.layout;
    rules.metric != Metric::Multi
        && layout.bits <= 64
        && layout.groups.iter().all(|group| layout.packing.span(group).is_some())
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Stand {
    /// The cells that a step needs empty. Where there is no step, `next` is the place itself.
    entering: [u64; 4],
    cells: u64,
    /// The place's own bit among those of its group.
    bit: u64,
    next: [u16; 4],
}

impl Stand {
    #[inline(always)]
    fn clear_ways(&self, occupied: u64) -> u8 {
        (0..4).fold(0, |ways, way| ways | u8::from(self.entering[way] & occupied == 0) << way)
    }
}

/// A place as some view sees it: its group, its number there, and where the group's fields are.
#[derive(Clone, Copy)]
struct Image {
    bit: u64,
    fields: u64,
    group: u8,
    number: u8,
    word: u8,
    shift: u8,
    width: u8,
}

impl Image {
    /// Where this place's field starts, among the other places taken in its group.
    #[inline(always)]
    fn shift_among(&self, taken: u64) -> u32 {
        u32::from(self.shift) + (taken & (self.bit - 1)).count_ones() * u32::from(self.width)
    }
}

struct Tables<'a> {
    rules: Rules<'a>,
    stands: Vec<Stand>,
    /// The board as it is, and then each mirror.
    views: Vec<Vec<Image>>,
    /// After a step each way, the ways in which the same move may go on.
    onward: [u8; 4],
    batch: usize,
    _memory: Reservation<'a>,
}

/// A block of one parent that has somewhere to go.
#[derive(Clone, Copy, Default)]
struct Mover {
    /// The cells of all the other blocks.
    others: u64,
    reached: u64,
    parent: u16,
    from: u16,
}

/// Steps that a mover has yet to try from a place.
#[derive(Clone, Copy, Default)]
struct Lead {
    mover: u16,
    place: u16,
    ways: u8,
}

#[derive(Clone, Copy, Default)]
struct Arrival {
    parent: u16,
    from: u16,
    to: u16,
}

pub struct Narrow<'a, const N: usize> {
    tables: Arc<Tables<'a>>,
    pool: &'a MemoryPool,
    /// For each parent, a place for each block.
    places: Vec<u16>,
    /// For each parent, the places taken in each group, in the view at hand.
    taken: Vec<u64>,
    keys: Vec<Key<N>>,
    movers: Vec<Mover>,
    leads: Vec<Lead>,
    arrivals: Vec<Arrival>,
    _memory: Reservation<'a>,
}

impl<'a, const N: usize> Narrow<'a, N> {
    pub fn new(rules: Rules<'a>, pool: &'a MemoryPool) -> Result<Self, Limit> {
        let layout = rules.layout;
        let all = || 0..layout.places.len() as PlaceId;
        let memory = pool.reserve(
            all().len() * (size_of::<Stand>() + (1 + rules.mirrors.len()) * size_of::<Image>()),
        )?;
        let image = |place: PlaceId| {
            let group = layout.group_of(place);
            let (word, shift, width) = layout.packing.span(group).unwrap_or_default();
            let fields = ((1 << (width * group.slots.len() as u32)) - 1) << shift;
            let (group, number) =
                (layout.places[place as usize].group as u8, (place - group.places.start) as u8);
            Image {
                bit: 1 << number,
                fields,
                group,
                number,
                word: word as u8,
                shift: shift as u8,
                width: width as u8,
            }
        };
        let plain: Vec<Image> = all().map(image).collect();
        let mirrored = rules
            .mirrors
            .iter()
            .map(|mirror| mirror.places.iter().map(|&place| plain[place as usize]).collect());
        let mut views: Vec<Vec<Image>> = mirrored.collect();

        let cells: Vec<u64> =
            all().map(|place| layout.covered_bits(place).map(|bit| 1 << bit).sum()).collect();
        let stand = |place: usize| {
            let next = layout.places[place].next;
            Stand {
                entering: next.map(|to| {
                    if to == NOWHERE { u64::MAX } else { cells[to as usize] & !cells[place] }
                }),
                cells: cells[place],
                bit: plain[place].bit,
                next: next.map(|to| if to == NOWHERE { place as u16 } else { to as u16 }),
            }
        };
        let stands = (0..cells.len()).map(stand).collect();
        views.insert(0, plain);
        let onward = Direction::ALL.map(|way| match rules.metric {
            Metric::Straight => 1 << way as u8,
            Metric::Finger => 0b1111 ^ 1 << way.opposite() as u8,
            Metric::Unit | Metric::Multi => 0,
        });
        let batch = (MOST_CHILDREN / rules.most_children().max(1)).clamp(1, MOST_PARENTS);
        Self::with_tables(
            Arc::new(Tables { rules, stands, views, onward, batch, _memory: memory }),
            pool,
        )
    }

    fn with_tables(tables: Arc<Tables<'a>>, pool: &'a MemoryPool) -> Result<Self, Limit> {
        let (layout, batch) = (tables.rules.layout, tables.batch);
        let (blocks, children) = (batch * layout.start.len(), batch * tables.rules.most_children());
        // A place has at most four steps to try. Each list has room for writes that do not count.
        let leads = 4 * (blocks + children) + 2;
        let per_child = size_of::<Arrival>() + 2 * size_of::<Key<N>>();
        let memory = pool.reserve(
            blocks * 2 * size_of::<Mover>() + leads * size_of::<Lead>() + children * per_child,
        )?;
        Ok(Self {
            places: vec![0; blocks],
            taken: vec![0; batch * layout.groups.len()],
            keys: vec![Key::NONE; batch],
            movers: vec![Mover::default(); blocks + 1],
            leads: vec![Lead::default(); leads],
            arrivals: vec![Arrival::default(); children + 1],
            tables,
            pool,
            _memory: memory,
        })
    }

    /// Unpacks the parents, and lists the blocks that can move. Returns how many can.
    #[inline(always)]
    fn find_movers(&mut self, parents: &[Key<N>]) -> usize {
        let (stands, fields) =
            (&self.tables.stands[..], &self.tables.rules.layout.packing.fields[..]);
        let (movers, leads) = (&mut self.movers[..], &mut self.leads[..]);
        let mut count = 0;
        for ((parent, key), places) in
            (0..).zip(parents).zip(self.places.chunks_exact_mut(fields.len().max(1)))
        {
            let mut occupied = 0;
            for (place, &field) in places.iter_mut().zip(fields) {
                *place = key.place(field) as u16;
                occupied |= stands[*place as usize].cells;
            }
            for &from in &*places {
                let stand = &stands[from as usize];
                let ways = stand.clear_ways(occupied);
                movers[count] =
                    Mover { others: occupied ^ stand.cells, reached: stand.bit, parent, from };
                leads[count] = Lead { mover: count as u16, place: from, ways };
                count += usize::from(ways != 0);
            }
        }
        count
    }

    /// Takes one step of one lead at a time, until none is left. Returns the number of arrivals.
    #[inline(always)]
    fn follow_leads(&mut self, mut count: usize) -> usize {
        let (stands, onward) = (&self.tables.stands[..], self.tables.onward);
        let (movers, leads, arrivals) =
            (&mut self.movers[..], &mut self.leads[..], &mut self.arrivals[..]);
        let (mut done, mut arrived) = (0, 0);
        while done < count {
            let Lead { mover: id, place, ways } = leads[done];
            done += 1;
            let (way, untried) = (ways.trailing_zeros() as usize % 4, ways & (ways - 1));
            leads[count] = Lead { mover: id, place, ways: untried };
            count += usize::from(untried != 0);

            let (mover, to) = (&mut movers[id as usize], stands[place as usize].next[way]);
            let stand = &stands[to as usize];
            let is_new = mover.reached & stand.bit == 0;
            mover.reached |= stand.bit;
            arrivals[arrived] = Arrival { parent: mover.parent, from: mover.from, to };
            arrived += usize::from(is_new);
            let ways = stand.clear_ways(mover.others) & onward[way];
            leads[count] = Lead { mover: id, place: to, ways };
            count += usize::from(is_new & (ways != 0));
        }
        arrived
    }

    /// Fills in the taken places and the keys of the unpacked parents, as this view sees them.
    #[inline(always)]
    fn look(&mut self, view: usize, parents: &[Key<N>]) {
        let (images, layout) = (&self.tables.views[view][..], self.tables.rules.layout);
        let places = self.places.chunks_exact(layout.start.len().max(1));
        let taken = self.taken.chunks_exact_mut(layout.groups.len().max(1));
        self.keys[..parents.len()].copy_from_slice(parents);
        for ((key, places), taken) in self.keys[..parents.len()].iter_mut().zip(places).zip(taken) {
            let images = || places.iter().map(|&place| &images[place as usize]);
            // A group's blocks are neighbours in the list, so its bits gather in a register.
            let (mut group, mut bits) = (0, 0);
            for image in images() {
                bits = image.bit | std::hint::select_unpredictable(image.group == group, bits, 0);
                (taken[image.group as usize], group) = (bits, image.group);
            }
            if view > 0 {
                *key = images().fold(Key::BLANK, |key, image| {
                    key.with_word(image.word, |word| {
                        word | u64::from(image.number)
                            << image.shift_among(taken[image.group as usize])
                    })
                });
            }
        }
    }

    /// The key after each arrival, as this view sees it.
    #[inline(always)]
    fn keys_after(&self, view: usize, arrived: usize) -> impl Iterator<Item = Key<N>> {
        let (images, groups) =
            (&self.tables.views[view][..], self.tables.rules.layout.groups.len());
        let (taken, keys) = (&self.taken[..], &self.keys[..]);
        self.arrivals[..arrived].iter().map(move |&Arrival { parent, from, to }| {
            let (from, to) = (&images[from as usize], &images[to as usize]);
            let others = taken[parent as usize * groups + from.group as usize] ^ from.bit;
            let (before_old, new_shift) =
                ((1 << from.shift_among(others)) - 1, to.shift_among(others));
            let before_new = (1 << new_shift) - 1;
            keys[parent as usize].with_word(from.word, |word| {
                let fields = word & from.fields;
                let closed = fields & before_old | fields >> from.width & !before_old;
                let opened = closed & before_new | (closed & !before_new) << from.width;
                word ^ fields | opened | u64::from(to.number) << new_shift
            })
        })
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn expand_batch<const N: usize>(
    narrow: &mut Narrow<'_, N>,
    parents: &[Key<N>],
    children: &mut Vec<Key<N>>,
) {
    let movers = narrow.find_movers(parents);
    let arrived = narrow.follow_leads(movers);
    let first = children.len();
    children.resize(first + arrived, Key([u64::MAX; N]));
    for view in 0..narrow.tables.views.len() {
        narrow.look(view, parents);
        for (child, key) in children[first..].iter_mut().zip(narrow.keys_after(view, arrived)) {
            *child = child.lesser(key);
        }
    }
}

impl<'a, const N: usize> Expand<'a, N> for Narrow<'a, N> {
    fn expand(&mut self, parents: &[Key<N>], children: &mut Vec<Key<N>>, enough: usize) -> usize {
        let mut taken = 0;
        for batch in parents.chunks(self.tables.batch) {
            if children.len() >= enough {
                break;
            }
            expand_batch(self, batch, children);
            taken += batch.len();
        }
        taken
    }

    fn canonical(&mut self, key: &Key<N>) -> Key<N> {
        let parents = std::slice::from_ref(key);
        self.find_movers(parents);
        (0..self.tables.views.len()).fold(*key, |least, view| {
            self.look(view, parents);
            least.lesser(self.keys[0])
        })
    }

    fn twin(&self) -> Result<Box<dyn Expand<'a, N> + 'a>, Limit> {
        Ok(Box::new(Self::with_tables(Arc::clone(&self.tables), self.pool)?))
    }
}
