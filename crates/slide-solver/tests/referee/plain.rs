//! Breadth-first search over [`Game`], with no short cuts.

use std::collections::{HashMap, HashSet};

use slide_model::{Cell, ClassId, Game, Metric, Position, Puzzle, Step};

/// A position with the blocks of each class made anonymous.
type State = Vec<(ClassId, Cell)>;

fn state(puzzle: &Puzzle, position: &[Cell]) -> State {
    let classes = puzzle.blocks().iter().map(|block| block.class);
    let mut state: State = classes.zip(position.iter().copied()).collect();
    state.sort_unstable();
    state
}

/// The end of every run of steps that the metric counts as one move.
fn one_move_from(puzzle: &Puzzle, metric: Metric, position: &Position) -> Vec<Position> {
    let mut runs: Vec<(Game, Option<Step>)> = vec![(Game::at(puzzle, position.clone()), None)];
    let mut ends = Vec::new();
    while let Some((game, last)) = runs.pop() {
        for step in game.legal_steps() {
            if last.is_none_or(|last| metric.joins(last, step)) {
                let mut next = game.clone();
                next.play(step).unwrap();
                if next.position() != position && !ends.contains(next.position()) {
                    ends.push(next.position().clone());
                    runs.push((next, Some(step)));
                }
            }
        }
    }
    ends
}

/// A position of each state with its distance, nearest first.
pub struct Reach(pub Vec<(Position, u32)>);

impl Reach {
    /// `None` if more than `most` states can be reached.
    pub fn of(puzzle: &Puzzle, metric: Metric, most: usize) -> Option<Self> {
        let mut seen = HashSet::from([state(puzzle, puzzle.start())]);
        let mut found = vec![(puzzle.start().clone(), 0)];
        let mut done = 0;
        while let Some((position, distance)) = found.get(done).cloned() {
            done += 1;
            for next in one_move_from(puzzle, metric, &position) {
                if seen.insert(state(puzzle, &next)) {
                    found.push((next, distance + 1));
                }
            }
            if found.len() > most {
                return None;
            }
        }
        Some(Self(found))
    }

    pub fn optimum(&self, puzzle: &Puzzle) -> Option<u32> {
        let solves = |position: &Position| Game::at(puzzle, position.clone()).is_solved();
        self.0.iter().find(|(position, _)| solves(position)).map(|&(_, distance)| distance)
    }
}

/// A position of each state, reachable or not. `None` if there are more than `most` on the way.
pub fn configurations(puzzle: &Puzzle, most: usize) -> Option<Vec<Position>> {
    let mut partial: Vec<(Position, Vec<Cell>)> = vec![Default::default()];
    for block in 0..puzzle.blocks().len() {
        let class = puzzle.class_of(block);
        let (mut seen, mut longer) = (HashSet::new(), Vec::new());
        for (position, taken) in &partial {
            for corner in puzzle.board().size().cells() {
                let cells = || class.shape.cells_at(corner);
                if puzzle.board().fits(class, corner) && cells().all(|c| !taken.contains(&c)) {
                    let position = [&position[..], &[corner]].concat();
                    if seen.insert(state(puzzle, &position)) {
                        longer.push((position, taken.iter().copied().chain(cells()).collect()));
                    }
                }
            }
        }
        partial = Some(longer).filter(|longer| longer.len() <= most)?;
    }
    Some(partial.into_iter().map(|(position, _)| position).collect())
}

/// The moves among a set of states that none leads away from, and a search from each of them.
pub struct Table {
    pub neighbours: Vec<Vec<usize>>,
    pub distances: Vec<Vec<Option<u32>>>,
}

impl Table {
    pub fn of(puzzle: &Puzzle, metric: Metric, all: &[Position]) -> Self {
        let index: HashMap<State, usize> =
            all.iter().map(|at| state(puzzle, at)).zip(0..).collect();
        let neighbours_of = |position| {
            let ends = one_move_from(puzzle, metric, position);
            ends.iter().map(|end| index[&state(puzzle, end)]).collect()
        };
        let neighbours: Vec<Vec<usize>> = all.iter().map(neighbours_of).collect();
        let search = |root: usize| {
            let (mut distances, mut layer) = (vec![None; all.len()], vec![root]);
            for distance in 0..all.len() as u32 {
                layer.retain(|&vertex| {
                    distances[vertex].is_none() && distances[vertex].replace(distance).is_none()
                });
                layer = layer.iter().flat_map(|&vertex| &neighbours[vertex]).copied().collect();
            }
            distances
        };
        Self { distances: (0..all.len()).map(search).collect(), neighbours }
    }

    /// The size of each component.
    pub fn components(&self) -> Vec<u32> {
        let is_first =
            |(root, row): &(usize, &Vec<Option<u32>>)| row[..*root].iter().all(Option::is_none);
        let rows = self.distances.iter().enumerate().filter(is_first);
        rows.map(|(_, row)| row.iter().flatten().count() as u32).collect()
    }

    pub fn diameter(&self) -> u32 {
        *self.distances.iter().flatten().flatten().max().unwrap()
    }
}
