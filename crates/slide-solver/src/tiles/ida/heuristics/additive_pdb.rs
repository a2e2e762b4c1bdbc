//! The additive pattern database heuristic of Korf and Felner, for the `unit` metric: the sum over
//! disjoint patterns.
//!
//! If the target is symmetric about the diagonal, the sum is taken in two *views*, the board and
//! its reflection, and the greater one counts. A database holds only the *excess* over the
//! Manhattan distance, so the heuristic is `manhattan + 2 × excess`. A step changes one pattern in
//! each view, whose index is updated from the tiles that the moving tile passes in reading order.

use crate::bits::set_bits;
use crate::tiles::ida::canonical::{CanonicalBoard, Problem};
use crate::tiles::ida::move_pruning::PruningAutomaton;
use crate::tiles::ida::node_counter::{Interruption, NodeCounter};
use crate::tiles::ida::pdb_set::PdbSet;
use crate::tiles::ida::tree::{SearchTree, search_in_batches};
use crate::tiles::pdb::{FACTORIALS, MAX_CELLS, Pattern, RegionRanks, SetRanks, order_rank};

/// A vertical step passes one cell fewer than the board is wide, and no board with pattern
/// databases is wider than 5.
const MAX_PASSED: usize = 4;

/// The search tree for up to `P` patterns, in `V` views.
pub struct AdditivePdbTree<'a, const P: usize, const V: usize> {
    lookups: Vec<Lookup<'a>>,
    /// It is there if the databases are zero-aware.
    regions: Option<&'a RegionRanks>,
    views: [View; V],
    /// Indexed by the automaton's number for each step.
    steps: [Step<V>; 4 * MAX_CELLS],
    /// Manhattan distances, by tile and cell.
    distances: [[u16; MAX_CELLS]; MAX_CELLS],
    automaton: &'a PruningAutomaton,
    start: Node<P, V>,
}

/// Reads one pattern database.
struct Lookup<'a> {
    entries: &'a [u8],
    ranks: SetRanks,
    orders: usize,
}

impl<'a> Lookup<'a> {
    fn all(pdbs: &'a PdbSet) -> Vec<Self> {
        (pdbs.patterns.iter().zip(pdbs.databases.iter()))
            .map(|(pattern, database)| Self {
                entries: database.entries(),
                ranks: SetRanks::new(pattern.size.area(), pattern.tiles()),
                orders: FACTORIALS[pattern.tiles()],
            })
            .collect()
    }

    /// Computes a pattern's state from scratch. `positions` has the cell of each tile.
    fn placement_of(
        &self,
        pattern: Pattern,
        regions: Option<&RegionRanks>,
        positions: &[usize],
        board: CanonicalBoard,
        view: usize,
    ) -> PatternState {
        let tiles = set_bits(pattern.homes).map(|home| seen_in(board, view, home));
        let (set, order) = order_rank(tiles.map(|tile| seen_in(board, view, positions[tile])));
        let (set_rank, gap) =
            (self.ranks.rank(set), seen_in(board, view, positions[board.gap_home]));
        let row = regions.map_or(set_rank, |regions| regions.rank(set_rank, gap as u32));
        let index = row * self.orders + order;
        PatternState {
            set,
            order: order as u16,
            excess: self.entries[index / 2] >> (index % 2 * 4) & 15,
        }
    }
}

/// The patterns as they lie on the board or on its reflection.
struct View {
    pattern_of: [u8; MAX_CELLS],
    /// What one tile adds to the rank of its pattern's order by passing another in reading order.
    passing: [[i16; MAX_CELLS]; MAX_CELLS],
}

impl View {
    fn new(patterns: &[Pattern], board: CanonicalBoard, view: usize) -> Self {
        let (mut pattern_of, mut passing) = ([0; MAX_CELLS], [[0; MAX_CELLS]; MAX_CELLS]);
        for (number, pattern) in patterns.iter().enumerate() {
            let tiles: Vec<usize> =
                set_bits(pattern.homes).map(|home| seen_in(board, view, home)).collect();
            for (later, &tile) in tiles.iter().enumerate() {
                pattern_of[tile] = number as u8;
                for &earlier in &tiles[..later] {
                    passing[earlier][tile] = FACTORIALS[later] as i16;
                    passing[tile][earlier] = -(FACTORIALS[later] as i16);
                }
            }
        }
        Self { pattern_of, passing }
    }
}

/// The number of a cell in a view. View 0 is the board itself, and view 1 is its reflection.
fn seen_in(board: CanonicalBoard, view: usize, cell: usize) -> usize {
    if view == 0 { cell } else { board.transposed(cell) }
}

fn manhattan_distances(board: CanonicalBoard) -> [[u16; MAX_CELLS]; MAX_CELLS] {
    let mut distances = [[0; MAX_CELLS]; MAX_CELLS];
    for (tile, row) in distances.iter_mut().enumerate().take(board.size.area()) {
        (0..board.size.area()).for_each(|cell| row[cell] = board.distance(tile, cell) as u16);
    }
    distances
}

/// One step of a tile into the gap.
#[derive(Clone, Copy)]
struct Step<const V: usize> {
    from: u8,
    to: u8,
    /// The two cells, as each view numbers them.
    cells: [u32; V],
    /// Where the gap is afterwards, as each view numbers it.
    gaps: [u8; V],
    /// In each view, 1 or -1 if the tile passes others in reading order, and else 0.
    signs: [i16; V],
    /// The view in which the tile passes others.
    passes_in: u8,
    /// The cells that it passes, padded with the gap's cell.
    passed: [u8; MAX_PASSED],
}

impl<const V: usize> Step<V> {
    fn all(board: CanonicalBoard) -> [Self; 4 * MAX_CELLS] {
        let unused = Self {
            from: 0,
            to: 0,
            cells: [0; V],
            gaps: [0; V],
            signs: [0; V],
            passes_in: 0,
            passed: [0; MAX_PASSED],
        };
        let mut steps = [unused; 4 * MAX_CELLS];
        for gap in 0..board.size.area() {
            for (direction, from) in board.gap_moves(gap) {
                let step = &mut steps[gap * 4 + direction as usize];
                (step.from, step.to, step.passed) =
                    (from as u8, gap as u8, [gap as u8; MAX_PASSED]);
                for view in 0..V {
                    let (from, to) = (seen_in(board, view, from), seen_in(board, view, gap));
                    (step.cells[view], step.gaps[view]) = (1 << from | 1 << to, from as u8);
                    for (passed, cell) in step.passed.iter_mut().zip(from.min(to) + 1..from.max(to))
                    {
                        *passed = seen_in(board, view, cell) as u8;
                        (step.passes_in, step.signs[view]) =
                            (view as u8, if from < to { 1 } else { -1 });
                    }
                }
            }
        }
        steps
    }
}

/// Where one pattern's tiles are, and their entry in its database.
#[derive(Clone, Copy, Default)]
struct PatternState {
    set: u32,
    order: u16,
    excess: u8,
}

#[derive(Clone, Copy)]
pub struct Node<const P: usize, const V: usize> {
    tiles: [u8; MAX_CELLS],
    placements: [[PatternState; P]; V],
    automaton_state: u32,
    excesses: [u8; V],
    manhattan: u16,
    gap: u8,
    moves_left: u16,
}

/// A child whose heuristic is not known yet. Only those that are not pruned become nodes.
#[derive(Clone, Copy)]
struct Candidate<const V: usize> {
    parent: u16,
    step: u8,
    manhattan: u16,
    automaton_state: u32,
    patterns: [u8; V],
    excesses: [u8; V],
    placements: [PatternState; V],
    /// The row of each database, whose entries are for the orders of the tiles.
    rows: [u32; V],
    gaps: [u8; V],
}

impl<'a, const P: usize, const V: usize> AdditivePdbTree<'a, P, V> {
    pub fn new(problem: &Problem, pdbs: &'a PdbSet) -> Self {
        let (board, cells) = (problem.board, problem.tiles.len());
        let (lookups, distances) = (Lookup::all(pdbs), manhattan_distances(board));
        let (positions, regions) = (problem.positions(), pdbs.regions.as_deref());
        let mut start = Node {
            tiles: std::array::from_fn(|cell| {
                problem.tiles.get(cell).map_or(0, |&tile| tile as u8)
            }),
            placements: [[PatternState::default(); P]; V],
            automaton_state: problem.gap as u32,
            excesses: [0; V],
            manhattan: (0..cells)
                .filter(|&tile| tile != board.gap_home)
                .map(|tile| distances[tile][positions[tile]])
                .sum(),
            gap: problem.gap as u8,
            moves_left: 0,
        };
        for view in 0..V {
            for (number, (&pattern, lookup)) in pdbs.patterns.iter().zip(&lookups).enumerate() {
                let placement = lookup.placement_of(pattern, regions, &positions, board, view);
                start.placements[view][number] = placement;
                start.excesses[view] += placement.excess;
            }
        }
        let views = std::array::from_fn(|view| View::new(&pdbs.patterns, board, view));
        let steps = Step::all(board);
        Self { lookups, regions, views, steps, distances, automaton: &pdbs.automaton, start }
    }

    /// Appends the children that the heuristic does not prune, and returns how many were generated.
    ///
    /// No pass has a branch that depends on a database entry, so the look-ups wait for memory
    /// together. This is called once for a whole batch, so inlining it would only add to the
    /// compile time.
    #[inline(never)]
    fn expand(
        &self,
        parents: &[Node<P, V>],
        children: &mut Vec<Node<P, V>>,
        scratch: &mut Scratch<V>,
    ) -> usize {
        let Scratch { edges, candidates } = scratch;
        edges.resize(4 * parents.len() + 4, (0, 0, 0));
        let mut count = 0;
        for (parent, node) in parents.iter().enumerate() {
            let state = &self.automaton.states[node.automaton_state as usize];
            let slots = edges[count..count + 4].iter_mut();
            slots
                .zip(0..4)
                .for_each(|(edge, at)| *edge = (parent as u16, state.steps[at], state.next[at]));
            count += state.count as usize;
        }

        candidates.clear();
        candidates.extend(
            edges[..count]
                .iter()
                .map(|&(parent, step, state)| self.candidate(parents, parent, step, state)),
        );

        if let Some(regions) = self.regions {
            for Candidate { rows, gaps, .. } in candidates.iter_mut() {
                *rows = std::array::from_fn(|view| {
                    regions.rank(rows[view] as usize, gaps[view].into()) as u32
                });
            }
        }
        // The shorter this loop is, the more of its loads the processor can wait for at once.
        for Candidate { rows, patterns, placements, .. } in candidates.iter_mut() {
            for view in 0..V {
                let Lookup { entries, orders, .. } = self.lookups[patterns[view] as usize];
                placements[view].excess = entries
                    [(rows[view] as usize * orders + usize::from(placements[view].order)) / 2];
            }
        }

        let mut kept = 0;
        for (at, candidate) in candidates.iter_mut().enumerate() {
            let mut max_excess = 0;
            for view in 0..V {
                // A row has an even number of entries, so the order says which half of the byte it is.
                let PatternState { order, excess: byte, .. } = candidate.placements[view];
                let excess = byte >> (order % 2 * 4) & 15;
                candidate.placements[view].excess = excess;
                candidate.excesses[view] += excess;
                max_excess = max_excess.max(candidate.excesses[view]);
            }
            edges[kept].0 = at as u16;
            kept += usize::from(
                candidate.manhattan + 2 * u16::from(max_excess)
                    < parents[candidate.parent as usize].moves_left,
            );
        }

        let first = children.len();
        children.extend(
            edges[..kept].iter().map(|&(at, ..)| parents[candidates[at as usize].parent as usize]),
        );
        for (child, &(at, ..)) in children[first..].iter_mut().zip(edges.iter()) {
            let candidate = &candidates[at as usize];
            let step = &self.steps[candidate.step as usize % (4 * MAX_CELLS)];
            child.tiles.swap(step.from as usize % MAX_CELLS, step.to as usize % MAX_CELLS);
            (0..V).for_each(|view| {
                child.placements[view][candidate.patterns[view] as usize % P] =
                    candidate.placements[view];
            });
            (child.automaton_state, child.excesses, child.manhattan, child.gap) =
                (candidate.automaton_state, candidate.excesses, candidate.manhattan, step.from);
            child.moves_left -= 1;
        }
        count
    }

    /// The child after one step. Its excesses do not yet include those of the patterns that
    /// changed.
    #[inline(always)]
    fn candidate(
        &self,
        parents: &[Node<P, V>],
        parent: u16,
        number: u8,
        state: u32,
    ) -> Candidate<V> {
        let (node, step) =
            (&parents[parent as usize], &self.steps[number as usize % (4 * MAX_CELLS)]);
        let tile_on = |cell: u8| node.tiles[cell as usize % MAX_CELLS] as usize % MAX_CELLS;
        let tile = tile_on(step.from);
        let passing = &self.views[step.passes_in as usize % V].passing[tile];
        let change: i16 = step.passed.iter().map(|&cell| passing[tile_on(cell)]).sum();
        let distances = &self.distances[tile];
        let manhattan = node.manhattan + distances[step.to as usize % MAX_CELLS]
            - distances[step.from as usize % MAX_CELLS];
        let mut candidate = Candidate {
            parent,
            step: number,
            manhattan,
            automaton_state: state,
            patterns: [0; V],
            excesses: [0; V],
            placements: [PatternState::default(); V],
            rows: [0; V],
            gaps: step.gaps,
        };
        for view in 0..V {
            let pattern = self.views[view].pattern_of[tile];
            let old = node.placements[view][pattern as usize % P];
            let order = old.order.wrapping_add_signed(change * step.signs[view]);
            candidate.patterns[view] = pattern;
            candidate.excesses[view] = node.excesses[view] - old.excess;
            candidate.placements[view] =
                PatternState { set: old.set ^ step.cells[view], order, excess: 0 };
            candidate.rows[view] =
                self.lookups[pattern as usize].ranks.rank(candidate.placements[view].set) as u32;
        }
        candidate
    }
}

#[derive(Default)]
struct Scratch<const V: usize> {
    /// A parent, a step and the automaton's next state.
    edges: Vec<(u16, u8, u32)>,
    candidates: Vec<Candidate<V>>,
}

impl<const P: usize, const V: usize> SearchTree for AdditivePdbTree<'_, P, V> {
    type Node = Node<P, V>;

    fn start_heuristic(&self) -> u32 {
        u32::from(self.start.manhattan)
            + 2 * u32::from(self.start.excesses.into_iter().max().unwrap_or(0))
    }

    fn root(&self, moves: u32) -> Self::Node {
        Node { moves_left: moves as u16, ..self.start }
    }

    fn gap(&self, node: &Self::Node) -> usize {
        node.gap.into()
    }

    fn is_goal(&self, node: &Self::Node) -> bool {
        node.manhattan == 0
    }

    fn children(&self, node: &Self::Node) -> Vec<Self::Node> {
        let mut children = Vec::new();
        self.expand(std::slice::from_ref(node), &mut children, &mut Scratch::default());
        children
    }

    fn reaches_goal(
        &self,
        node: &Self::Node,
        counter: &mut NodeCounter,
    ) -> Result<bool, Interruption> {
        let mut scratch = Scratch::default();
        search_in_batches(self, node, counter, |parents, children| {
            self.expand(parents, children, &mut scratch)
        })
    }
}
