//! Breadth-first search from both ends. Every turn can be undone, so both sides make the same moves.

use std::ops::Range;

use slide_model::{Cell, Direction, Grid, Size};

use super::turn::Turn;
use crate::families::astar::{Outcome, SearchSetup};
use crate::hash_index::HashIndex;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::space::key::{Key, with_key_words};

/// The fewest turns that make one arrangement of colours into the other. It is known to take `at_least`.
pub fn search(
    start: &Grid<u16>,
    end: &Grid<u16>,
    is_straight: bool,
    at_least: u32,
    run: &mut SearchSetup,
) -> Outcome<Vec<Turn>> {
    let mut colours = start.values().to_vec();
    colours.sort_unstable();
    colours.dedup();
    let mover = Mover::new(start.size(), colours.len(), is_straight);
    let ends = [start, end].map(|tiles| {
        mover.pack(tiles.values().iter().map(|it| colours.partition_point(|other| other < it)))
    });
    with_key_words!(ends[0].len(), N => meet::<N>(&mover, &ends, at_least, run))
}

/// Makes turns on packed states.
struct Mover {
    /// The bits that a cell takes. No cell lies in two words.
    width: usize,
    /// Each turn, with the first bit of each cell of its line.
    turns: Vec<(Turn, Vec<usize>)>,
}

impl Mover {
    fn new(size: Size, colours: usize, is_straight: bool) -> Self {
        let width = colours.max(2).next_power_of_two().ilog2().next_power_of_two() as usize;
        let rows = (0..size.rows).map(|row| (Cell::new(row, 0), Direction::Right));
        let lines =
            rows.chain((0..size.columns).map(|column| (Cell::new(0, column), Direction::Down)));
        let mut turns = Vec::new();
        for (cell, forwards) in lines {
            let length = size.extent(forwards);
            for (direction, most) in
                [(forwards, length / 2), (forwards.opposite(), (length - 1) / 2)]
            {
                let counts = 1..=if is_straight { most } else { most.min(1) };
                turns.extend(counts.map(|count| Turn { cell, direction, count }));
            }
        }
        let with_bits =
            |turn: Turn| (turn, turn.line(size).map(|cell| width * size.index(cell)).collect());
        Self { width, turns: turns.into_iter().map(with_bits).collect() }
    }

    fn pack(&self, colours: impl ExactSizeIterator<Item = usize>) -> Vec<u64> {
        let mut words = vec![0; (colours.len() * self.width).div_ceil(64)];
        (0..)
            .step_by(self.width)
            .zip(colours)
            .for_each(|(bit, colour): (usize, _)| words[bit / 64] |= (colour as u64) << (bit % 64));
        words
    }

    /// The state after each turn, in order.
    #[inline]
    fn children<const N: usize>(&self, parent: &Key<N>, children: &mut Vec<Key<N>>) {
        let read = |bit: usize| parent.0[bit / 64 % N] >> (bit % 64) & ((1 << self.width) - 1);
        children.clear();
        for (turn, bits) in &self.turns {
            let child = Key::append(children, &parent.0);
            let (before, after) = bits.split_at(turn.count as usize);
            for (&from, &to) in bits.iter().zip(after.iter().chain(before)) {
                child.0[to / 64 % N] ^= (read(from) ^ read(to)) << (to % 64);
            }
        }
    }
}

/// The states within some distance of one end, nearest first.
struct Side<'a, const N: usize> {
    states: HashIndex<'a, Key<N>>,
    /// The numbers of the states at each distance.
    layers: Vec<Range<usize>>,
}

impl<'a, const N: usize> Side<'a, N> {
    fn new(end: &[u64], memory: &'a MemoryPool) -> Result<Self, Limit> {
        let mut states = HashIndex::new(memory, 1)?.with_growth_factor(2);
        states.insert(Key::append(&mut Vec::new(), end))?;
        Ok(Self { states, layers: Vec::from_iter(std::iter::once(0..1)) })
    }

    fn frontier(&self) -> Range<usize> {
        self.layers[self.layers.len() - 1].clone()
    }

    /// The turns from a state that is at most one beyond the frontier, back to the end.
    fn turns_from(&self, state: &Key<N>, mover: &Mover) -> Vec<Turn> {
        let (mut turns, mut children) = (Vec::new(), Vec::new());
        let mut number = self.states.find(state);
        while number != Some(0) {
            mover.children(
                number.map_or(state, |it| &self.states.keys()[it as usize]),
                &mut children,
            );
            let known = children
                .iter()
                .zip(&mover.turns)
                .filter_map(|(child, (turn, _))| Some((self.states.find(child)?, *turn)));
            // States are numbered by distance, so the neighbour with the lowest number is a nearer one.
            let (nearer, turn) = known.min_by_key(|it| it.0).expect("the state has been reached");
            number = Some(nearer);
            turns.push(turn);
        }
        turns
    }
}

fn meet<const N: usize>(
    mover: &Mover,
    ends: &[Vec<u64>; 2],
    at_least: u32,
    run: &mut SearchSetup,
) -> Outcome<Vec<Turn>> {
    let mut sides = [Side::<N>::new(&ends[0], run.memory)?, Side::new(&ends[1], run.memory)?];
    let _children = run.memory.reserve(2 * mover.turns.len() * size_of::<Key<N>>())?;
    let (mut children, mut next_report) = (Vec::new(), 0);
    if ends[0] == ends[1] {
        return Ok(Some(Vec::new()));
    }
    loop {
        let length = (sides[0].layers.len() + sides[1].layers.len() - 1) as u32;
        let [forward, backward] = &mut sides;
        let (side, other) = if forward.frontier().len() <= backward.frontier().len() {
            (forward, &*backward)
        } else {
            (backward, &*forward)
        };
        let frontier = side.frontier();
        if frontier.is_empty() {
            return Ok(None);
        }
        for parent in frontier.clone() {
            let states = side.states.keys().len() + other.states.keys().len();
            if parent == frontier.start || states >= next_report {
                next_report = states + states / 4;
                run.report(length.max(at_least), states)?;
            }
            if N > 1 || parent.is_multiple_of(64) {
                run.budget.check()?;
            }
            mover.children(&side.states.keys()[parent], &mut children);
            other.states.prefetch(&children);
            if let Some(middle) = children.iter().find(|child| other.states.find(child).is_some()) {
                let [to_start, to_end] =
                    sides.each_ref().map(|side| side.turns_from(middle, mover));
                let undone = |turn: Turn| Turn { direction: turn.direction.opposite(), ..turn };
                return Ok(Some(to_start.into_iter().rev().map(undone).chain(to_end).collect()));
            }
            side.states.prefetch(&children);
            children.iter().try_for_each(|child| side.states.insert(child).map(drop))?;
        }
        side.layers.push(frontier.end..side.states.keys().len());
    }
}
