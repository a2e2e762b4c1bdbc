//! The reference that the engines are compared with: plain breadth-first search over [`Game`], with
//! no optimizations.

use std::collections::{HashMap, HashSet, VecDeque};

use slide_model::{Cell, ClassId, Game, Metric, Position, Puzzle, Step};

/// A position in which blocks of the same class are not told apart.
pub type State = Vec<(ClassId, Cell)>;

pub fn state(puzzle: &Puzzle, position: &[Cell]) -> State {
    let classes = puzzle.blocks().iter().map(|block| block.class);
    let mut state: State = classes.zip(position.iter().copied()).collect();
    state.sort_unstable();
    state
}

/// The position after each sequence of steps that the metric counts as one move.
pub fn one_move_from(puzzle: &Puzzle, metric: Metric, position: &Position) -> Vec<Position> {
    let mut sequences: Vec<(Game, Option<Step>)> = vec![(Game::at(puzzle, position.clone()), None)];
    let (mut ends, mut seen) = (Vec::new(), HashSet::new());
    while let Some((game, last)) = sequences.pop() {
        for step in game.legal_steps() {
            if last.is_none_or(|last| metric.joins(last, step)) {
                let mut next = game.clone();
                next.play(step).unwrap();
                let chosen = next.position().get(step.block).copied();
                if seen.insert((state(puzzle, next.position()), chosen, step)) {
                    let is_new = next.position() != position && !ends.contains(next.position());
                    ends.extend(is_new.then(|| next.position().clone()));
                    sequences.push((next, Some(step)));
                }
            }
        }
    }
    ends
}

/// One position for each reachable state, with its distance from the start, nearest first.
pub struct ReachableStates(pub Vec<(Position, u32)>);

impl ReachableStates {
    /// `None` if more than `max_states` states can be reached.
    pub fn of(puzzle: &Puzzle, metric: Metric, max_states: usize) -> Option<Self> {
        let mut seen = HashSet::from([state(puzzle, puzzle.start())]);
        let mut found = vec![(puzzle.start().clone(), 0)];
        let mut expanded = 0;
        while let Some((position, distance)) = found.get(expanded).cloned() {
            expanded += 1;
            for next in one_move_from(puzzle, metric, &position) {
                if seen.insert(state(puzzle, &next)) {
                    found.push((next, distance + 1));
                }
            }
            if found.len() > max_states {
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

/// The fewest pushes that solve the puzzle, by a breadth-first search in which other steps are free.
pub fn fewest_pushes(puzzle: &Puzzle) -> Option<u32> {
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([(Game::new(puzzle), 0)]));
    while let Some((game, pushes)) = queue.pop_front() {
        if game.is_solved() {
            return Some(pushes);
        }
        let is_new = seen.insert(state(puzzle, game.position()));
        for step in game.legal_steps().filter(|_| is_new) {
            let mut next = game.clone();
            match next.play(step).unwrap().pushes() {
                true => queue.push_back((next, pushes + 1)),
                false => queue.push_front((next, pushes)),
            }
        }
    }
    None
}

/// One position for each state, reachable or not. `None` if placing the blocks one at a time ever
/// gives more than `max_states` partial positions.
pub fn configurations(puzzle: &Puzzle, max_states: usize) -> Option<Vec<Position>> {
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
        partial = Some(longer).filter(|longer| longer.len() <= max_states)?;
    }
    Some(partial.into_iter().map(|(position, _)| position).collect())
}

/// The distance between every two states of a set that no move leads out of.
pub struct AllPairsDistances {
    pub neighbours: Vec<Vec<usize>>,
    pub distances: Vec<Vec<Option<u32>>>,
}

impl AllPairsDistances {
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
