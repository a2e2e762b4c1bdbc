//! Lists every configuration of a puzzle's blocks by backtracking, or estimates their number by sampling.
//!
//! The first cell that is not yet decided is either left empty or becomes the first cell of some
//! block, so each configuration comes up exactly once.

use std::ops::Range;

use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::MemoryPool;
use crate::rng::Rng;
use crate::space::bitboard::{Bitboard, with_bitboard};
use crate::space::layout::Layout;
use crate::space::place::{Group, PlaceId};

/// The estimate is then seldom off by half, unless the board is nearly full.
const SAMPLES: usize = 400;

type Visit<'a> = &'a mut dyn FnMut(&[PlaceId]) -> Result<(), Limit>;

/// Visits each configuration that has a block on each of the `fixed` places, which must not overlap. It is
/// a list of places that is sorted, except that a group's fixed places come before its others. It fails
/// with [`Limit::Work`] once it has put blocks down `max_tries` times.
pub fn for_each(
    layout: &Layout,
    fixed: &[PlaceId],
    max_tries: u64,
    memory: &MemoryPool,
    budget: &Budget,
    visit: Visit,
) -> Result<(), Limit> {
    let area: usize =
        layout.start.iter().map(|&place| layout.class_at(place).shape.cells().len()).sum();
    with_bitboard!(layout.bits, B => {
        let _memory = memory.reserve(2 * layout.places.len() * size_of::<Choice<B>>())?;
        let check = |tries| if tries > max_tries { Err(Limit::Work) } else { budget.check() };
        backtrack(layout, fixed, &choices_by_cell::<B>(layout), layout.bits - area, &check, visit)
    })
}

/// About how many configurations there are, by Knuth's estimator: the blocks are placed at random, the
/// largest first, and the numbers of choices are multiplied. The result is the same on every run.
pub fn estimate(layout: &Layout) -> f64 {
    with_bitboard!(layout.bits, B => estimate_with::<B>(layout))
}

fn estimate_with<B: Bitboard>(layout: &Layout) -> f64 {
    let places = 0..layout.places.len() as PlaceId;
    let masks = Vec::from_iter(places.map(|place| B::mask(layout.covered_bits(place))));
    let mut groups = Vec::from_iter(&layout.groups);
    groups.sort_by_key(|group| std::cmp::Reverse(layout.area_of(group)));
    let (mut rng, mut free) = (Rng::new(0), Vec::new());
    let mut sample = || {
        let (mut occupied, mut count) = (B::empty(layout.bits), 1.0);
        for Group { places, slots, .. } in &groups {
            for placed in 1..=slots.len() {
                let own = masks[places.start as usize..places.end as usize].iter();
                free.clear();
                free.extend(own.filter(|cells| !occupied.intersects(cells)));
                occupied.toggle(rng.pick(&free)?);
                count *= free.len() as f64 / placed as f64;
            }
        }
        Some(count)
    };
    (0..SAMPLES).filter_map(|_| sample()).sum::<f64>() / SAMPLES as f64
}

/// A place that a block could be put on.
struct Choice<B: Bitboard> {
    place: PlaceId,
    group: u32,
    cells: B::Mask,
}

/// For each cell, the places that have it as their first cell.
fn choices_by_cell<B: Bitboard>(layout: &Layout) -> Vec<Vec<Choice<B>>> {
    let mut choices: Vec<Vec<Choice<B>>> = (0..layout.bits).map(|_| Vec::new()).collect();
    for (place, details) in (0..).zip(&layout.places) {
        // The place of blocks that have left covers nothing, and is in no configuration.
        let Some(first) = layout.covered_bits(place).next() else { continue };
        let cells = B::mask(layout.covered_bits(place));
        choices[first as usize].push(Choice { place, group: details.group, cells });
    }
    choices
}

/// How far the search for the next block's place has got.
struct Cursor<'a, B: Bitboard> {
    /// The choices on the current cell that have not been tried.
    untried: std::slice::Iter<'a, Choice<B>>,
    next_cell: usize,
    /// How many more empty cells the block may be tried on. Each cell that it passes becomes a gap.
    cells_to_try: usize,
}

/// The search goes one level deeper for each block, so it keeps its own stack.
fn backtrack<B: Bitboard>(
    layout: &Layout,
    fixed: &[PlaceId],
    choices: &[Vec<Choice<B>>],
    gaps: usize,
    check: &dyn Fn(u64) -> Result<(), Limit>,
    visit: Visit,
) -> Result<(), Limit> {
    let mut state = vec![0; layout.start.len()];
    // For each group, the slots that have no place yet.
    let mut unfilled: Vec<Range<usize>> = layout.groups.iter().map(|it| it.slots.clone()).collect();
    let mut occupied = B::empty(layout.bits);
    for &place in fixed {
        let slot = unfilled[layout.places[place as usize].group as usize].next();
        state[slot.expect("a group has a block for each of its fixed places")] = place;
        occupied.toggle(&B::mask(layout.covered_bits(place)));
    }
    let unplaced = state.len() - fixed.len();
    if unplaced == 0 {
        return visit(&state);
    }
    // Each block that has been placed, with the cursor to go on from when it is taken back.
    let mut stack: Vec<(&Choice<B>, Cursor<B>)> = Vec::with_capacity(state.len());
    let mut cursor = Cursor { untried: [].iter(), next_cell: 0, cells_to_try: gaps + 1 };
    let mut tries = 0_u64;
    loop {
        let fits = |choice: &&Choice<B>| {
            !unfilled[choice.group as usize].is_empty() && !occupied.intersects(&choice.cells)
        };
        if let Some(choice) = cursor.untried.find(fits) {
            tries += 1;
            if tries.is_multiple_of(1024) {
                check(tries)?;
            }
            let slots = &mut unfilled[choice.group as usize];
            state[slots.start] = choice.place;
            if stack.len() + 1 == unplaced {
                visit(&state)?;
                continue;
            }
            slots.start += 1;
            occupied.toggle(&choice.cells);
            // The current cell holds a block, so it does not use up a gap.
            let deeper =
                Cursor { untried: [].iter(), cells_to_try: cursor.cells_to_try + 1, ..cursor };
            stack.push((choice, std::mem::replace(&mut cursor, deeper)));
        } else if cursor.cells_to_try > 0
            && let Some(cell) = (cursor.next_cell..choices.len()).find(|&it| !occupied.contains(it))
        {
            let cells_to_try = cursor.cells_to_try - 1;
            cursor = Cursor { untried: choices[cell].iter(), next_cell: cell + 1, cells_to_try };
        } else if let Some((choice, earlier)) = stack.pop() {
            unfilled[choice.group as usize].start -= 1;
            occupied.toggle(&choice.cells);
            cursor = earlier;
        } else {
            return Ok(());
        }
    }
}
