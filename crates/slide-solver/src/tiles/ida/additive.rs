//! The kernel for steps: the sum over disjoint patterns, on the board and on its diagonal mirror.
//!
//! A step changes one pattern in each view, and its index is updated from the tiles that it passes.

use super::automaton::Automaton;
use super::deepening::{Kernel, Meter, Stop, search_in_batches};
use super::frame::Problem;
use super::kits::Kit;
use crate::tiles::pdb::{FACTORIALS, MOST_CELLS, SetRanks, cells_of, order_rank};

/// A step passes one cell fewer than the board is wide, and no board with tables is wider than 5.
const MOST_PASSED: usize = 4;

/// For up to `P` patterns, in `V` views.
pub struct Additive<'a, const P: usize, const V: usize> {
    lookups: Vec<Lookup<'a>>,
    views: [View; V],
    /// By the automaton's number for each.
    steps: [Step<V>; 4 * MOST_CELLS],
    /// By tile and cell.
    distances: [[u16; MOST_CELLS]; MOST_CELLS],
    automaton: &'a Automaton,
    start: Node<P, V>,
}

struct Lookup<'a> {
    entries: &'a [u8],
    ranks: SetRanks,
    orders: usize,
}

impl Lookup<'_> {
    #[inline(always)]
    fn index(&self, placement: PatternState) -> usize {
        self.ranks.rank(placement.set) * self.orders + placement.order as usize
    }

    #[inline(always)]
    fn excess(&self, index: usize) -> u8 {
        self.entries[index / 2] >> (index % 2 * 4) & 15
    }
}

struct View {
    pattern_of: [u8; MOST_CELLS],
    /// What one tile adds to its pattern's order by passing another, going forwards.
    passing: [[i16; MOST_CELLS]; MOST_CELLS],
}

#[derive(Clone, Copy)]
struct Step<const V: usize> {
    from: u8,
    to: u8,
    /// The two cells, as each view numbers them.
    cells: [u32; V],
    /// In each view, 1 or -1 if the tile passes others in reading order, and else 0.
    signs: [i16; V],
    /// The view in which it does, and their cells, filled out with the gap's.
    passes_in: u8,
    passed: [u8; MOST_PASSED],
}

#[derive(Clone, Copy, Default)]
struct PatternState {
    set: u32,
    order: u16,
    excess: u8,
}

#[derive(Clone, Copy)]
pub struct Node<const P: usize, const V: usize> {
    tiles: [u8; MOST_CELLS],
    placements: [[PatternState; P]; V],
    state: u32,
    excesses: [u8; V],
    taxicab: u16,
    gap: u8,
    left: u16,
}

/// A child that is not yet known to be worth making.
#[derive(Clone, Copy)]
struct Lead<const V: usize> {
    parent: u16,
    step: u8,
    taxicab: u16,
    state: u32,
    patterns: [u8; V],
    excesses: [u8; V],
    placements: [PatternState; V],
    indices: [u32; V],
}

impl<'a, const P: usize, const V: usize> Additive<'a, P, V> {
    pub fn new(problem: &Problem, kit: &'a Kit) -> Self {
        let (frame, cells) = (problem.frame, problem.tiles.len());
        let seen_in =
            |view: usize, cell: usize| if view == 0 { cell } else { frame.transposed(cell) };
        let lookups: Vec<Lookup> = (kit.patterns.iter().zip(kit.tables.iter()))
            .map(|(pattern, table)| Lookup {
                entries: table.entries(),
                ranks: SetRanks::new(cells, pattern.tiles()),
                orders: FACTORIALS[pattern.tiles()],
            })
            .collect();

        let mut distances = [[0; MOST_CELLS]; MOST_CELLS];
        let mut steps = [Step {
            from: 0,
            to: 0,
            cells: [0; V],
            signs: [0; V],
            passes_in: 0,
            passed: [0; MOST_PASSED],
        }; 4 * MOST_CELLS];
        for gap in 0..cells {
            (0..cells).for_each(|tile| distances[tile][gap] = frame.distance(tile, gap) as u16);
            for (way, from) in frame.stops_from(gap) {
                let step = &mut steps[gap * 4 + way as usize];
                (step.from, step.to, step.passed) =
                    (from as u8, gap as u8, [gap as u8; MOST_PASSED]);
                for view in 0..V {
                    let (from, to) = (seen_in(view, from), seen_in(view, gap));
                    step.cells[view] = 1 << from | 1 << to;
                    for (passed, cell) in step.passed.iter_mut().zip(from.min(to) + 1..from.max(to))
                    {
                        *passed = seen_in(view, cell) as u8;
                        (step.passes_in, step.signs[view]) =
                            (view as u8, if from < to { 1 } else { -1 });
                    }
                }
            }
        }

        let positions = problem.positions();
        let mut start = Node {
            tiles: std::array::from_fn(|cell| {
                problem.tiles.get(cell).map_or(0, |&tile| tile as u8)
            }),
            placements: [[PatternState::default(); P]; V],
            state: problem.gap as u32,
            excesses: [0; V],
            taxicab: (0..cells)
                .filter(|&tile| tile != frame.gap_home)
                .map(|tile| distances[tile][positions[tile]])
                .sum(),
            gap: problem.gap as u8,
            left: 0,
        };
        let views = std::array::from_fn(|index| {
            let mut view =
                View { pattern_of: [0; MOST_CELLS], passing: [[0; MOST_CELLS]; MOST_CELLS] };
            for (number, (pattern, lookup)) in kit.patterns.iter().zip(&lookups).enumerate() {
                let tiles: Vec<usize> =
                    cells_of(pattern.homes).map(|home| seen_in(index, home)).collect();
                for (later, &tile) in tiles.iter().enumerate() {
                    view.pattern_of[tile] = number as u8;
                    for &earlier in &tiles[..later] {
                        view.passing[earlier][tile] = FACTORIALS[later] as i16;
                        view.passing[tile][earlier] = -(FACTORIALS[later] as i16);
                    }
                }
                let (set, order) =
                    order_rank(tiles.iter().map(|&tile| seen_in(index, positions[tile])));
                let placement = &mut start.placements[index][number];
                *placement = PatternState { set, order: order as u16, excess: 0 };
                placement.excess = lookup.excess(lookup.index(*placement));
                start.excesses[index] += placement.excess;
            }
            view
        });
        Self { lookups, views, steps, distances, automaton: &kit.automaton, start }
    }

    /// Each pass is free of branches that depend on the tables, so look-ups overlap.
    #[inline(always)]
    fn expand(
        &self,
        parents: &[Node<P, V>],
        children: &mut Vec<Node<P, V>>,
        scratch: &mut Scratch<V>,
    ) -> usize {
        let Scratch { edges, leads } = scratch;
        edges.resize(4 * parents.len() + 4, (0, 0, 0));
        let mut count = 0;
        for (parent, node) in parents.iter().enumerate() {
            let state = &self.automaton.states[node.state as usize];
            let slots = edges[count..count + 4].iter_mut();
            slots
                .zip(0..4)
                .for_each(|(edge, at)| *edge = (parent as u16, state.steps[at], state.next[at]));
            count += state.count as usize;
        }

        leads.clear();
        leads.extend(
            edges[..count]
                .iter()
                .map(|&(parent, step, state)| self.lead(parents, parent, step, state)),
        );

        let mut kept = 0;
        for (at, lead) in leads.iter_mut().enumerate() {
            let mut most = 0;
            for view in 0..V {
                let excess =
                    self.lookups[lead.patterns[view] as usize].excess(lead.indices[view] as usize);
                lead.placements[view].excess = excess;
                lead.excesses[view] += excess;
                most = most.max(lead.excesses[view]);
            }
            edges[kept].0 = at as u16;
            kept += usize::from(
                lead.taxicab + 2 * u16::from(most) < parents[lead.parent as usize].left,
            );
        }

        let first = children.len();
        children.extend(
            edges[..kept].iter().map(|&(at, ..)| parents[leads[at as usize].parent as usize]),
        );
        for (child, &(at, ..)) in children[first..].iter_mut().zip(edges.iter()) {
            let lead = &leads[at as usize];
            let step = &self.steps[lead.step as usize % (4 * MOST_CELLS)];
            child.tiles.swap(step.from as usize % MOST_CELLS, step.to as usize % MOST_CELLS);
            (0..V).for_each(|view| {
                child.placements[view][lead.patterns[view] as usize % P] = lead.placements[view];
            });
            (child.state, child.excesses, child.taxicab, child.gap) =
                (lead.state, lead.excesses, lead.taxicab, step.from);
            child.left -= 1;
        }
        count
    }

    /// Its excesses still lack those of the patterns that have changed.
    #[inline(always)]
    fn lead(&self, parents: &[Node<P, V>], parent: u16, number: u8, state: u32) -> Lead<V> {
        let (node, step) =
            (&parents[parent as usize], &self.steps[number as usize % (4 * MOST_CELLS)]);
        let tile_on = |cell: u8| node.tiles[cell as usize % MOST_CELLS] as usize % MOST_CELLS;
        let tile = tile_on(step.from);
        let passing = &self.views[step.passes_in as usize % V].passing[tile];
        let change: i16 = step.passed.iter().map(|&cell| passing[tile_on(cell)]).sum();
        let distances = &self.distances[tile];
        let taxicab = node.taxicab + distances[step.to as usize % MOST_CELLS]
            - distances[step.from as usize % MOST_CELLS];
        let mut lead = Lead {
            parent,
            step: number,
            taxicab,
            state,
            patterns: [0; V],
            excesses: [0; V],
            placements: [PatternState::default(); V],
            indices: [0; V],
        };
        for view in 0..V {
            let pattern = self.views[view].pattern_of[tile];
            let old = node.placements[view][pattern as usize % P];
            let order = old.order.wrapping_add_signed(change * step.signs[view]);
            lead.patterns[view] = pattern;
            lead.excesses[view] = node.excesses[view] - old.excess;
            lead.placements[view] =
                PatternState { set: old.set ^ step.cells[view], order, excess: 0 };
            lead.indices[view] = self.lookups[pattern as usize].index(lead.placements[view]) as u32;
        }
        lead
    }
}

#[derive(Default)]
struct Scratch<const V: usize> {
    /// A parent, a step and the automaton's next state.
    edges: Vec<(u16, u8, u32)>,
    leads: Vec<Lead<V>>,
}

impl<const P: usize, const V: usize> Kernel for Additive<'_, P, V> {
    type Node = Node<P, V>;

    fn estimate(&self) -> u32 {
        u32::from(self.start.taxicab)
            + 2 * u32::from(self.start.excesses.into_iter().max().unwrap_or(0))
    }

    fn root(&self, moves: u32) -> Self::Node {
        Node { left: moves as u16, ..self.start }
    }

    fn gap(&self, node: &Self::Node) -> usize {
        node.gap.into()
    }

    fn is_goal(&self, node: &Self::Node) -> bool {
        node.taxicab == 0
    }

    fn children(&self, node: &Self::Node) -> Vec<Self::Node> {
        let mut children = Vec::new();
        self.expand(std::slice::from_ref(node), &mut children, &mut Scratch::default());
        children
    }

    fn reaches_goal(&self, node: &Self::Node, meter: &mut Meter) -> Result<bool, Stop> {
        let mut scratch = Scratch::default();
        search_in_batches(self, node, meter, |parents, children| {
            self.expand(parents, children, &mut scratch)
        })
    }
}
