//! Cuts a region into its 2-connected parts, by Hopcroft and Tarjan's depth-first search.

use slide_model::{Board, Cell, Grid};

pub struct Outline {
    /// The first is the door: the root, or the cell that joins this part to the root's side.
    /// Those of a cycle are in order.
    pub cells: Vec<Cell>,
    /// The part on the other side of the door. It comes earlier in the list.
    pub parent: Option<usize>,
    /// How many independent cycles it has: none for a bridge, and one for a plain cycle.
    pub cycles: usize,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    /// From 1. It is 0 until the search arrives.
    depth: usize,
    /// The least depth that one edge from this cell's subtree leads to.
    low: usize,
    back_edges: usize,
    /// The part that has this cell, other than as its door.
    owner: Option<usize>,
}

/// Serves all the regions of one board, so that many small ones cost no more than one large one.
pub struct Cutter<'a> {
    board: &'a Board,
    marks: Grid<Mark>,
}

impl<'a> Cutter<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, marks: Grid::filled(board.size(), Mark::default()) }
    }

    pub fn parts_around(&mut self, root: Cell) -> Vec<Outline> {
        let mut parts = self.leaves_first(root);
        parts.reverse();
        for (index, part) in parts.iter_mut().enumerate() {
            part.parent = self.marks[part.cells[0]].owner;
            part.cells[1..].iter().for_each(|&cell| self.marks[cell].owner = Some(index));
        }
        parts
    }

    fn leaves_first(&mut self, root: Cell) -> Vec<Outline> {
        let Self { board, marks } = self;
        let (mut parts, mut unclaimed) = (Vec::new(), Vec::new());
        marks[root] = Mark { depth: 1, low: 1, ..Mark::default() };
        // Each cell on the path has its untried neighbours, and its index among the unclaimed.
        let mut path = vec![(root, root.neighbours().into_iter(), 0)];
        while let Some((cell, untried, index)) = path.last_mut() {
            let (cell, index, depth) = (*cell, *index, marks[*cell].depth);
            match untried.find(|&next| !board.is_wall(next)) {
                Some(next) if marks[next].depth == 0 => {
                    marks[next] = Mark { depth: depth + 1, low: depth + 1, ..Mark::default() };
                    path.push((next, next.neighbours().into_iter(), unclaimed.len()));
                    unclaimed.push(next);
                }
                Some(next) if marks[next].depth + 1 < depth => {
                    marks[cell].low = marks[cell].low.min(marks[next].depth);
                    marks[cell].back_edges += 1;
                }
                Some(_) => {}
                None => {
                    path.pop();
                    let Some(&(door, ..)) = path.last() else { break };
                    marks[door].low = marks[door].low.min(marks[cell].low);
                    if marks[cell].low >= marks[door].depth {
                        let cells: Vec<Cell> =
                            [door].into_iter().chain(unclaimed.drain(index..)).collect();
                        let cycles = cells[1..].iter().map(|&cell| marks[cell].back_edges).sum();
                        parts.push(Outline { cells, parent: None, cycles });
                    }
                }
            }
        }
        parts
    }
}
