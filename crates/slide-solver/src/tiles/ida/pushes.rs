//! The kernel for the multi-tile metric.
//!
//! One push carries tiles of several patterns, so their costs cannot be added. Instead one table of
//! whole pushes is looked up in every mirror of the board, each of which shows it other tiles, and
//! the greatest value counts.

use multiversion::multiversion;
use slide_model::{Cell, Symmetry};

use super::deepening::{Kernel, Meter, Stop, search_in_batches};
use super::frame::{Frame, Problem};
use super::kits::Kit;
use crate::tiles::pdb::{FACTORIALS, MOST_CELLS, SetRanks, cells_of, order_rank};

const MOST_VIEWS: usize = 8;
/// A cell's code is its row times this, plus its column, so that a mask picks out either.
const ROW: u8 = 8;

pub struct Pushes<'a> {
    frame: Frame,
    entries: &'a [u8],
    ranks: SetRanks,
    views: Vec<View>,
    /// By the gap's code: the vertical pushes, then the horizontal ones.
    pushes: Vec<[Vec<Push>; 2]>,
    start: Node,
    goal: [u8; MOST_CELLS],
}

struct View {
    tiles: Vec<u8>,
    /// From a code to the number of the cell's image.
    cells: [u8; 256],
}

/// Tiles whose code is in the range and matches the line move by `shift`.
#[derive(Clone, Copy)]
struct Push {
    least: u8,
    span: u8,
    line_mask: u8,
    line: u8,
    shift: u8,
    stop: u8,
}

#[derive(Clone, Copy)]
pub struct Node {
    /// The code of each tile's cell. The gap's own entry is unused.
    positions: [u8; MOST_CELLS],
    /// No view's value is above this. One push changes it by at most one, which saves look-ups.
    ceilings: [u8; MOST_VIEWS],
    gap: u8,
    left: u8,
    /// Bit 0 allows vertical pushes, and bit 1 horizontal ones.
    axes: u8,
}

fn code(cell: Cell) -> u8 {
    cell.row as u8 * ROW + cell.column as u8
}

impl<'a> Pushes<'a> {
    pub fn new(problem: &Problem, kit: &'a Kit) -> Self {
        let (frame, pattern, size) = (problem.frame, kit.patterns[0], problem.frame.size);
        let view = |symmetry: Symmetry| {
            let image = |cell: usize| size.index(symmetry.cell(size.cell(cell), size));
            let mut cells = [0; 256];
            (0..size.area())
                .for_each(|cell| cells[code(size.cell(cell)) as usize] = image(cell) as u8);
            let tiles = cells_of(pattern.homes)
                .filter_map(|home| (0..size.area()).find(|&tile| image(tile) == home));
            let view = View { tiles: tiles.map(|tile| tile as u8).collect(), cells };
            (pattern.gap_homes >> image(frame.gap_home) & 1 == 1).then_some(view)
        };

        let mut pushes = vec![[Vec::new(), Vec::new()]; 256];
        for gap in size.cells() {
            for (way, stop) in frame.stops_from(size.index(gap)) {
                let (near, stop) = (code(gap.step(way)), code(size.cell(stop)));
                let line_mask = if way.is_horizontal() { !(ROW - 1) } else { ROW - 1 };
                let (least, span, shift) =
                    (near.min(stop), near.abs_diff(stop), code(gap).wrapping_sub(near));
                let push = Push { least, span, line_mask, line: stop & line_mask, shift, stop };
                pushes[code(gap) as usize][usize::from(way.is_horizontal())].push(push);
            }
        }

        let codes = |cell_of: &dyn Fn(usize) -> usize| {
            let is_tile = |tile: usize| tile < size.area() && tile != frame.gap_home;
            std::array::from_fn(|tile| {
                if is_tile(tile) { code(size.cell(cell_of(tile))) } else { u8::MAX }
            })
        };
        let positions = problem.positions();
        let gap = code(size.cell(problem.gap));
        let mut kernel = Self {
            frame,
            entries: kit.tables[0].entries(),
            ranks: SetRanks::new(size.area(), pattern.tiles()),
            views: Symmetry::of(size).filter_map(view).collect(),
            pushes,
            start: Node {
                positions: codes(&|tile| positions[tile]),
                ceilings: [0; MOST_VIEWS],
                gap,
                left: 0,
                axes: 3,
            },
            goal: codes(&|tile| tile),
        };
        for (number, view) in kernel.views.iter().enumerate() {
            kernel.start.ceilings[number] = kernel.entries[kernel.index(view, &kernel.start)];
        }
        kernel
    }

    #[inline(always)]
    fn index(&self, view: &View, node: &Node) -> usize {
        let cell = |code: u8| view.cells[code as usize] as usize % MOST_CELLS;
        let (set, order) = order_rank(
            view.tiles.iter().map(|&tile| cell(node.positions[tile as usize % MOST_CELLS])),
        );
        let gap = (!set & ((1 << cell(node.gap)) - 1)).count_ones() as usize;
        let free_cells = self.frame.size.area() - view.tiles.len();
        (self.ranks.rank(set) * free_cells + gap) * FACTORIALS[view.tiles.len()] + order
    }
}

#[derive(Default)]
struct Scratch {
    leads: Vec<Node>,
    alive: Vec<u16>,
    doubtful: Vec<u16>,
    indices: Vec<usize>,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand(
    kernel: &Pushes<'_>,
    parents: &[Node],
    children: &mut Vec<Node>,
    scratch: &mut Scratch,
) -> usize {
    let Scratch { leads, alive, doubtful, indices } = scratch;
    leads.clear();
    for parent in parents.iter().filter(|parent| parent.left > 0) {
        let ceilings = parent.ceilings.map(|ceiling| ceiling.saturating_add(1));
        for axis in cells_of(parent.axes.into()) {
            for push in &kernel.pushes[parent.gap as usize][axis] {
                let mut positions = parent.positions;
                for at in &mut positions {
                    let is_pushed = (at.wrapping_sub(push.least) <= push.span)
                        & (*at & push.line_mask == push.line);
                    *at = at.wrapping_add(if is_pushed { push.shift } else { 0 });
                }
                leads.push(Node {
                    positions,
                    ceilings,
                    gap: push.stop,
                    left: parent.left - 1,
                    axes: 2 >> axis,
                });
            }
        }
    }

    alive.clear();
    alive.extend(0..leads.len() as u16);
    doubtful.resize(leads.len(), 0);
    for (number, view) in kernel.views.iter().enumerate().take(MOST_VIEWS) {
        let is_over = |lead: &Node| lead.ceilings[number] > lead.left;
        let mut count = 0;
        for &at in alive.iter() {
            doubtful[count] = at;
            count += usize::from(is_over(&leads[at as usize]));
        }
        indices.clear();
        for &at in &doubtful[..count] {
            indices.push(kernel.index(view, &leads[at as usize]));
        }
        for (&at, &index) in doubtful.iter().zip(indices.iter()) {
            leads[at as usize].ceilings[number] = kernel.entries[index];
        }
        let mut kept = 0;
        for place in 0..alive.len() {
            alive[kept] = alive[place];
            kept += usize::from(!is_over(&leads[alive[place] as usize]));
        }
        alive.truncate(kept);
    }
    children.extend(alive.iter().map(|&at| leads[at as usize]));
    leads.len()
}

impl Kernel for Pushes<'_> {
    type Node = Node;

    fn estimate(&self) -> u32 {
        self.start.ceilings.into_iter().max().unwrap_or(0).into()
    }

    fn root(&self, moves: u32) -> Node {
        Node { left: moves as u8, ..self.start }
    }

    fn gap(&self, node: &Node) -> usize {
        self.frame.size.index(Cell::new((node.gap / ROW).into(), (node.gap % ROW).into()))
    }

    fn is_goal(&self, node: &Node) -> bool {
        node.left == 0 && node.positions == self.goal
    }

    fn children(&self, node: &Node) -> Vec<Node> {
        let mut children = Vec::new();
        expand(self, std::slice::from_ref(node), &mut children, &mut Scratch::default());
        children
    }

    fn reaches_goal(&self, node: &Node, meter: &mut Meter) -> Result<bool, Stop> {
        let mut scratch = Scratch::default();
        search_in_batches(self, node, meter, |parents, children| {
            expand(self, parents, children, &mut scratch)
        })
    }
}
