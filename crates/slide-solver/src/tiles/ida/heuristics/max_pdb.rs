//! The heuristic for the `multi` metric: the maximum over symmetric look-ups in one pattern
//! database.
//!
//! One push moves tiles of several patterns, so their costs cannot be added. Instead, one database
//! that counts whole pushes is looked up in several *views*, the rotations and reflections of the
//! board. Each view puts different tiles in the pattern.

use multiversion::multiversion;
use slide_model::{Cell, Symmetry};

use crate::bits::set_bits;
use crate::tiles::ida::canonical::{CanonicalBoard, Problem};
use crate::tiles::ida::node_counter::{Interruption, NodeCounter};
use crate::tiles::ida::pdb_set::PdbSet;
use crate::tiles::ida::tree::{SearchTree, search_in_batches};
use crate::tiles::pdb::{FACTORIALS, MAX_CELLS, SetRanks, order_rank};

const MAX_VIEWS: usize = 8;
/// A cell's code is its row times this, plus its column, so that a mask picks out either.
const ROW_STRIDE: u8 = 8;

pub struct MaxPdbTree<'a> {
    board: CanonicalBoard,
    entries: &'a [u8],
    ranks: SetRanks,
    views: Vec<View>,
    /// By the gap's code: the vertical pushes, then the horizontal ones.
    pushes: Vec<[Vec<Push>; 2]>,
    start: Node,
    goal: [u8; MAX_CELLS],
}

struct View {
    tiles: Vec<u8>,
    /// From a code to the number of the cell's image.
    cells: [u8; 256],
}

/// A push adds `shift` to each code that is in `min_code..=min_code + span` and on its line.
#[derive(Clone, Copy)]
struct Push {
    min_code: u8,
    span: u8,
    line_mask: u8,
    line: u8,
    shift: u8,
    new_gap: u8,
}

#[derive(Clone, Copy)]
pub struct Node {
    /// The code of each tile's cell. The gap's own entry is unused.
    positions: [u8; MAX_CELLS],
    /// An upper bound on each view's value. One push changes a value by at most one, so a look-up
    /// is needed only when its bound exceeds the moves left.
    upper_bounds: [u8; MAX_VIEWS],
    gap: u8,
    moves_left: u8,
    /// Bit 0 allows vertical pushes, and bit 1 horizontal ones.
    axes: u8,
}

fn code(cell: Cell) -> u8 {
    cell.row as u8 * ROW_STRIDE + cell.column as u8
}

impl<'a> MaxPdbTree<'a> {
    pub fn new(problem: &Problem, pdbs: &'a PdbSet) -> Self {
        let (board, pattern, size) = (problem.board, pdbs.patterns[0], problem.board.size);
        let view = |symmetry: Symmetry| {
            let image = |cell: usize| size.index(symmetry.cell(size.cell(cell), size));
            let mut cells = [0; 256];
            (0..size.area())
                .for_each(|cell| cells[code(size.cell(cell)) as usize] = image(cell) as u8);
            let tiles = set_bits(pattern.homes)
                .filter_map(|home| (0..size.area()).find(|&tile| image(tile) == home));
            let view = View { tiles: tiles.map(|tile| tile as u8).collect(), cells };
            (pattern.gap_homes >> image(board.gap_home) & 1 == 1).then_some(view)
        };

        let mut pushes = vec![[Vec::new(), Vec::new()]; 256];
        for gap in size.cells() {
            for (direction, new_gap) in board.gap_moves(size.index(gap)) {
                let (near, new_gap) = (code(gap.step(direction)), code(size.cell(new_gap)));
                let line_mask =
                    if direction.is_horizontal() { !(ROW_STRIDE - 1) } else { ROW_STRIDE - 1 };
                let (min_code, span, shift) =
                    (near.min(new_gap), near.abs_diff(new_gap), code(gap).wrapping_sub(near));
                let push =
                    Push { min_code, span, line_mask, line: new_gap & line_mask, shift, new_gap };
                pushes[code(gap) as usize][usize::from(direction.is_horizontal())].push(push);
            }
        }

        let codes = |cell_of: &dyn Fn(usize) -> usize| {
            let is_tile = |tile: usize| tile < size.area() && tile != board.gap_home;
            std::array::from_fn(|tile| {
                if is_tile(tile) { code(size.cell(cell_of(tile))) } else { u8::MAX }
            })
        };
        let positions = problem.positions();
        let gap = code(size.cell(problem.gap));
        let mut tree = Self {
            board,
            entries: pdbs.databases[0].entries(),
            ranks: SetRanks::new(size.area(), pattern.tiles()),
            views: Symmetry::of(size).filter_map(view).collect(),
            pushes,
            start: Node {
                positions: codes(&|tile| positions[tile]),
                upper_bounds: [0; MAX_VIEWS],
                gap,
                moves_left: 0,
                axes: 3,
            },
            goal: codes(&|tile| tile),
        };
        for (number, view) in tree.views.iter().enumerate() {
            tree.start.upper_bounds[number] = tree.entries[tree.index(view, &tree.start)];
        }
        tree
    }

    #[inline(always)]
    fn index(&self, view: &View, node: &Node) -> usize {
        let cell = |code: u8| view.cells[code as usize] as usize % MAX_CELLS;
        let (set, order) = order_rank(
            view.tiles.iter().map(|&tile| cell(node.positions[tile as usize % MAX_CELLS])),
        );
        let gap = (!set & ((1 << cell(node.gap)) - 1)).count_ones() as usize;
        let free_cells = self.board.size.area() - view.tiles.len();
        (self.ranks.rank(set) * free_cells + gap) * FACTORIALS[view.tiles.len()] + order
    }
}

#[derive(Default)]
struct Scratch {
    candidates: Vec<Node>,
    /// The candidates that no view has pruned so far.
    unpruned: Vec<u16>,
    /// Those among them that the current view might prune.
    to_look_up: Vec<u16>,
    indices: Vec<usize>,
}

/// Appends the children that the heuristic does not prune, and returns how many were generated.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand(
    tree: &MaxPdbTree<'_>,
    parents: &[Node],
    children: &mut Vec<Node>,
    scratch: &mut Scratch,
) -> usize {
    let Scratch { candidates, unpruned, to_look_up, indices } = scratch;
    candidates.clear();
    for parent in parents.iter().filter(|parent| parent.moves_left > 0) {
        let upper_bounds = parent.upper_bounds.map(|bound| bound.saturating_add(1));
        for axis in set_bits(u32::from(parent.axes)) {
            for push in &tree.pushes[parent.gap as usize][axis] {
                let mut positions = parent.positions;
                for at in &mut positions {
                    let is_pushed = (at.wrapping_sub(push.min_code) <= push.span)
                        & (*at & push.line_mask == push.line);
                    *at = at.wrapping_add(if is_pushed { push.shift } else { 0 });
                }
                candidates.push(Node {
                    positions,
                    upper_bounds,
                    gap: push.new_gap,
                    moves_left: parent.moves_left - 1,
                    axes: 2 >> axis,
                });
            }
        }
    }

    unpruned.clear();
    unpruned.extend(0..candidates.len() as u16);
    to_look_up.resize(candidates.len(), 0);
    for (number, view) in tree.views.iter().enumerate().take(MAX_VIEWS) {
        let exceeds_moves_left =
            |candidate: &Node| candidate.upper_bounds[number] > candidate.moves_left;
        let mut count = 0;
        for &at in unpruned.iter() {
            to_look_up[count] = at;
            count += usize::from(exceeds_moves_left(&candidates[at as usize]));
        }
        indices.clear();
        for &at in &to_look_up[..count] {
            indices.push(tree.index(view, &candidates[at as usize]));
        }
        for (&at, &index) in to_look_up.iter().zip(indices.iter()) {
            candidates[at as usize].upper_bounds[number] = tree.entries[index];
        }
        let mut kept = 0;
        for place in 0..unpruned.len() {
            unpruned[kept] = unpruned[place];
            kept += usize::from(!exceeds_moves_left(&candidates[unpruned[place] as usize]));
        }
        unpruned.truncate(kept);
    }
    children.extend(unpruned.iter().map(|&at| candidates[at as usize]));
    candidates.len()
}

impl SearchTree for MaxPdbTree<'_> {
    type Node = Node;

    fn start_heuristic(&self) -> u32 {
        self.start.upper_bounds.into_iter().max().unwrap_or(0).into()
    }

    fn root(&self, moves: u32) -> Node {
        Node { moves_left: moves as u8, ..self.start }
    }

    fn gap(&self, node: &Node) -> usize {
        self.board
            .size
            .index(Cell::new((node.gap / ROW_STRIDE).into(), (node.gap % ROW_STRIDE).into()))
    }

    fn is_goal(&self, node: &Node) -> bool {
        node.moves_left == 0 && node.positions == self.goal
    }

    fn children(&self, node: &Node) -> Vec<Node> {
        let mut children = Vec::new();
        expand(self, std::slice::from_ref(node), &mut children, &mut Scratch::default());
        children
    }

    fn reaches_goal(&self, node: &Node, counter: &mut NodeCounter) -> Result<bool, Interruption> {
        let mut scratch = Scratch::default();
        search_in_batches(self, node, counter, |parents, children| {
            expand(self, parents, children, &mut scratch)
        })
    }
}
