//! Move generation for boards of up to 64 cells on which every block is a car in a lane.
//!
//! Cars never pass each other, so each keeps its field of the key, and a move only adds to it.
//! How far a car can go is a count of bits. Children are written a few at a time whether or not
//! there are that many, so that nothing branches on the state.

use std::sync::Arc;

use multiversion::multiversion;
use slide_model::{Axes, Direction, Metric};

use crate::Limit;
use crate::memory::{MemoryPool, Reservation};
use crate::space::key::{Field, Key};
use crate::space::layout::{Layout, NOWHERE, PlaceId};
use crate::space::rules::{Expand, Rules};

/// How many children are written at once.
const STRIDE: usize = 4;
const MOST_PARENTS: usize = 32;

pub fn check_method(rules: Rules) -> bool {
    let layout = rules.layout;
    let is_car = |place: PlaceId| {
        let class = layout.class_at(place);
        let mut ways = Direction::ALL.into_iter().filter(|&way| class.axes.allow(way));
        class.axes != Axes::Free && ways.all(|way| class.shape.entered_by(way).count() == 1)
    };
    layout.bits <= 64
        && rules.mirrors.is_empty()
        && layout
            .groups
            .iter()
            .all(|group| is_car(group.places.start) && is_one_lane(layout, group.places.clone()))
}

/// Whether each place is one step on from the last.
fn is_one_lane(layout: &Layout, places: std::ops::Range<PlaceId>) -> bool {
    places.skip(1).all(|place| layout.places[place as usize].next.contains(&(place - 1)))
}

#[derive(Clone, Copy)]
struct Stand {
    cells: u64,
    /// The cells that one move could enter, towards lower bits and towards higher.
    behind: u64,
    ahead: u64,
}

/// One block's field, and what each number of steps ahead adds to a key.
struct Car<const N: usize> {
    field: Field,
    steps: [Key<N>; STRIDE],
}

struct Tables<'a, const N: usize> {
    stands: Vec<Stand>,
    cars: Vec<Car<N>>,
    /// The room that one parent's children need, with the writes that do not count.
    room: usize,
    _memory: Reservation<'a>,
}

pub struct Lanes<'a, const N: usize> {
    tables: Arc<Tables<'a, N>>,
    pool: &'a MemoryPool,
    children: Vec<Key<N>>,
    _memory: Reservation<'a>,
}

impl<'a, const N: usize> Lanes<'a, N> {
    pub fn new(rules: Rules<'a>, pool: &'a MemoryPool) -> Result<Self, Limit> {
        let layout = rules.layout;
        let memory = pool.reserve(
            layout.places.len() * size_of::<Stand>() + layout.start.len() * size_of::<Car<N>>(),
        )?;
        let cells = |place: PlaceId| layout.covered_bits(place).map(|bit| 1 << bit).sum::<u64>();
        let reach = if rules.metric == Metric::Unit { 1 } else { usize::MAX };
        let swept = |place: PlaceId, ways: [Direction; 2]| {
            let step = |&place: &PlaceId| {
                let next = ways.map(|way| layout.places[place as usize].next[way as usize]);
                next.into_iter().find(|&next| next != NOWHERE)
            };
            let stops = std::iter::successors(step(&place), step).take(reach);
            stops.fold(0, |swept, stop| swept | cells(stop)) & !cells(place)
        };
        let stand = |place: PlaceId| Stand {
            cells: cells(place),
            behind: swept(place, [Direction::Up, Direction::Left]),
            ahead: swept(place, [Direction::Down, Direction::Right]),
        };
        let car = |&field: &Field| Car {
            field,
            steps: std::array::from_fn(|more| {
                let mut change = Key::NONE;
                change.replace(field, 0, more as PlaceId + 1);
                change
            }),
        };
        let tables = Tables {
            stands: (0..layout.places.len() as PlaceId).map(stand).collect(),
            cars: layout.packing.fields.iter().map(car).collect(),
            room: rules.most_children() + STRIDE,
            _memory: memory,
        };
        Self::with_tables(Arc::new(tables), pool)
    }

    fn with_tables(tables: Arc<Tables<'a, N>>, pool: &'a MemoryPool) -> Result<Self, Limit> {
        let room = MOST_PARENTS * tables.room;
        // A batch can overshoot whatever the caller has room for.
        let memory = pool.reserve(3 * room * size_of::<Key<N>>())?;
        Ok(Self { tables, pool, children: vec![Key::NONE; room], _memory: memory })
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

/// Returns how many children there are.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn expand_batch<const N: usize>(
    tables: &Tables<'_, N>,
    parents: &[Key<N>],
    children: &mut [Key<N>],
) -> usize {
    let mut count = 0;
    for &parent in parents {
        let stand_of = |car: &Car<N>| &tables.stands[parent.place(car.field) as usize];
        let occupied = tables.cars.iter().fold(0, |occupied, car| occupied | stand_of(car).cells);
        for car in &tables.cars {
            let Stand { behind, ahead, .. } = *stand_of(car);
            let (stop_behind, stop_ahead) = (behind & occupied, ahead & occupied);
            let back = (behind >> (u64::BITS - stop_behind.leading_zeros())).count_ones();
            let on = (ahead & !stop_ahead & stop_ahead.wrapping_sub(1)).count_ones();
            write_run(&mut children[count..], &parent, car, back as usize, u64::wrapping_sub);
            count += back as usize;
            write_run(&mut children[count..], &parent, car, on as usize, u64::wrapping_add);
            count += on as usize;
        }
    }
    count
}

impl<'a, const N: usize> Expand<'a, N> for Lanes<'a, N> {
    fn expand(&mut self, parents: &[Key<N>], children: &mut Vec<Key<N>>, enough: usize) -> usize {
        let mut taken = 0;
        for batch in parents.chunks(MOST_PARENTS) {
            if children.len() >= enough {
                break;
            }
            let count = expand_batch(&self.tables, batch, &mut self.children);
            children.extend_from_slice(&self.children[..count]);
            taken += batch.len();
        }
        taken
    }

    fn canonical(&mut self, key: &Key<N>) -> Key<N> {
        *key
    }

    fn twin(&self) -> Result<Box<dyn Expand<'a, N> + 'a>, Limit> {
        Ok(Box::new(Self::with_tables(Arc::clone(&self.tables), self.pool)?))
    }
}
