//! Finds the biconnected components of a region, called *parts*, by Hopcroft and Tarjan's
//! depth-first search. It uses an explicit stack, since a corridor may be thousands of cells long.

use slide_model::{Board, Cell, Grid};

pub struct BiconnectedComponent {
    /// The first cell is the part's *root*: the cell where the search began, or the articulation
    /// point that leads towards it. The cells of a plain cycle are in order.
    pub cells: Vec<Cell>,
    /// The part on the other side of the root. It comes earlier in the list.
    pub parent: Option<usize>,
    /// How many independent cycles it has: none for a bridge, and one for a plain cycle.
    pub cycles: usize,
}

#[derive(Clone, Copy, Default)]
struct DfsLabel {
    /// The depth in the search tree, from 1. It is 0 until the search arrives.
    depth: usize,
    /// The least depth that one edge from this cell's subtree leads to.
    low: usize,
    back_edges: usize,
    /// The part that contains this cell other than as its root.
    owner: Option<usize>,
}

/// Serves all the regions of one board, so that many small ones cost no more than one large one.
pub struct PartFinder<'a> {
    board: &'a Board,
    labels: Grid<DfsLabel>,
}

impl<'a> PartFinder<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, labels: Grid::filled(board.size(), DfsLabel::default()) }
    }

    pub fn parts_around(&mut self, root: Cell) -> Vec<BiconnectedComponent> {
        let mut parts = self.leaves_first(root);
        parts.reverse();
        for (index, part) in parts.iter_mut().enumerate() {
            part.parent = self.labels[part.cells[0]].owner;
            part.cells[1..].iter().for_each(|&cell| self.labels[cell].owner = Some(index));
        }
        parts
    }

    fn leaves_first(&mut self, root: Cell) -> Vec<BiconnectedComponent> {
        let Self { board, labels } = self;
        let (mut parts, mut unclaimed) = (Vec::new(), Vec::new());
        labels[root] = DfsLabel { depth: 1, low: 1, ..DfsLabel::default() };
        // Each cell on the path has its untried neighbours, and its index among the unclaimed.
        let mut path = vec![(root, root.neighbours().into_iter(), 0)];
        while let Some((cell, untried, index)) = path.last_mut() {
            let (cell, index, depth) = (*cell, *index, labels[*cell].depth);
            match untried.find(|&next| !board.is_wall(next)) {
                Some(next) if labels[next].depth == 0 => {
                    labels[next] =
                        DfsLabel { depth: depth + 1, low: depth + 1, ..DfsLabel::default() };
                    path.push((next, next.neighbours().into_iter(), unclaimed.len()));
                    unclaimed.push(next);
                }
                Some(next) if labels[next].depth + 1 < depth => {
                    labels[cell].low = labels[cell].low.min(labels[next].depth);
                    labels[cell].back_edges += 1;
                }
                Some(_) => {}
                None => {
                    path.pop();
                    let Some(&(parent, ..)) = path.last() else { break };
                    labels[parent].low = labels[parent].low.min(labels[cell].low);
                    if labels[cell].low >= labels[parent].depth {
                        let cells: Vec<Cell> =
                            [parent].into_iter().chain(unclaimed.drain(index..)).collect();
                        let cycles = cells[1..].iter().map(|&cell| labels[cell].back_edges).sum();
                        parts.push(BiconnectedComponent { cells, parent: None, cycles });
                    }
                }
            }
        }
        parts
    }
}
