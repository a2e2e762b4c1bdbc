//! Random targets. Each goal describes some placement of the blocks, as the checker demands.

use slide_model::{
    Cell, ClassId, Direction, Game, Goal, Placement, Position, Puzzle, Requirement, Size, Symmetry,
    Target,
};

use crate::random_boards::{cell, orbit};
use crate::reference::ReachableStates;
use crate::rng::Rng;

pub fn any(rng: &mut Rng, puzzle: &Puzzle, reach: &ReachableStates) -> Target {
    let all_whole = rng.one_in(3);
    let goals = (0..rng.pick(&[1, 1, 1, 2, 3])).map(|_| {
        let game = Game::at(puzzle, placement(rng, puzzle, reach));
        match rng.below(4) {
            _ if all_whole => whole(&game),
            0 => floating(rng, &game),
            _ => partial(rng, &game),
        }
    });
    Target { goals: goals.collect() }
}

/// A goal together with its images, so that a search may merge mirrored states.
pub fn symmetric(
    rng: &mut Rng,
    puzzle: &Puzzle,
    reach: &ReachableStates,
    symmetries: &[Symmetry],
) -> Target {
    let game = Game::at(puzzle, placement(rng, puzzle, reach));
    let goal = if rng.one_in(2) { whole(&game) } else { partial(rng, &game) };
    Target { goals: orbit(goal, symmetries, |goal, symmetry| mirrored(puzzle, goal, symmetry)) }
}

pub fn whole(game: &Game) -> Goal {
    Goal { requirements: corners(game).collect(), ..Goal::default() }
}

fn corners(game: &Game) -> impl Iterator<Item = Requirement> {
    let blocks = game.puzzle().blocks().iter().zip(game.position());
    blocks.filter(|it| *it.1 != Cell::HIDDEN).map(|(block, &corner)| Requirement {
        class: block.class,
        placement: if corner == Cell::OUT { Placement::Out } else { Placement::Corner(corner) },
    })
}

fn partial(rng: &mut Rng, game: &Game) -> Goal {
    let puzzle = game.puzzle();
    let mut requirements: Vec<Requirement> = corners(game).collect();
    rng.shuffle(&mut requirements);
    requirements.truncate(1 + rng.below(5));
    for requirement in &mut requirements {
        if let Placement::Corner(corner) = requirement.placement
            && rng.one_in(3)
        {
            let shape = &puzzle.classes()[requirement.class].shape;
            let mut edges = Direction::ALL;
            rng.shuffle(&mut edges);
            let touched = edges.iter().find(|&&e| shape.touches(corner, e, puzzle.board().size()));
            requirement.placement =
                Placement::Edge(*touched.filter(|_| !rng.one_in(4)).unwrap_or(&edges[0]));
        }
    }
    Goal { requirements, empty: game.gaps().filter(|_| rng.one_in(4)).collect(), ..Goal::default() }
}

/// What a random window on the board shows.
fn floating(rng: &mut Rng, game: &Game) -> Goal {
    let (puzzle, size) = (game.puzzle(), game.puzzle().board().size());
    let offset = cell(rng, Size::new(size.rows / 2 + 1, size.columns / 2 + 1));
    let far = cell(rng, Size::new(size.rows - offset.row, size.columns - offset.column));
    let window = Size::new(size.rows - offset.row - far.row / 2, far.column + 1);
    let shown = corners(game).filter_map(|Requirement { class, placement }| {
        let Placement::Corner(corner) = placement else { return None };
        let mut cells = puzzle.classes()[class].shape.cells_at(corner - offset);
        let placement = Placement::Corner(corner - offset);
        cells.all(|cell| window.contains(cell)).then_some(Requirement { class, placement })
    });
    let gaps: Vec<Cell> = game.gaps().collect();
    Goal {
        is_all_out: false,
        requirements: shown.collect(),
        empty: window
            .cells()
            .filter(|&at| gaps.contains(&(at + offset)) && rng.one_in(2))
            .collect(),
        walls: window.cells().filter(|&at| puzzle.board().is_wall(at + offset)).collect(),
        floating: Some(window),
    }
}

/// A position far from the start. Sometimes blocks are also swapped or put elsewhere, so that it
/// may be unreachable.
fn placement(
    rng: &mut Rng,
    puzzle: &Puzzle,
    ReachableStates(reached): &ReachableStates,
) -> Position {
    let mut position = reached[reached.len() - 1 - rng.below(reached.len() / 3 + 1)].0.clone();
    for _ in 0..if position.is_empty() { 0 } else { rng.pick(&[0, 0, 12]) } {
        let mut changed = position.clone();
        let [block, other] = [(); 2].map(|()| rng.below(position.len()));
        changed.swap(block, other);
        if rng.one_in(2) {
            changed[block] = cell(rng, puzzle.board().size());
        }
        if is_placement(puzzle, &changed) {
            position = changed;
        }
    }
    position
}

/// Gates are not looked at: a target may ask for a block on one that is closed to it.
fn is_placement(puzzle: &Puzzle, position: &Position) -> bool {
    let cells_of = |(block, &corner)| puzzle.class_of(block).shape.cells_at(corner);
    let mut cells: Vec<Cell> = position.iter().enumerate().flat_map(cells_of).collect();
    cells.sort_unstable();
    cells.windows(2).all(|pair| pair[0] != pair[1])
        && cells.iter().all(|&cell| !puzzle.board().is_wall(cell))
}

fn mirrored(puzzle: &Puzzle, goal: &Goal, symmetry: Symmetry) -> Goal {
    let size = puzzle.board().size();
    let requirements = goal.requirements.iter().map(|requirement| {
        let placement = match requirement.placement {
            Placement::Corner(corner) => Placement::Corner(symmetry.corner(
                corner,
                puzzle.classes()[requirement.class].shape.size(),
                size,
            )),
            Placement::Out => Placement::Out,
            Placement::Edge(edge) => {
                let [from, to] = [Cell::default(), edge.offset()].map(|at| symmetry.cell(at, size));
                Placement::Edge(Direction::between(from, to).unwrap())
            }
        };
        Requirement { class: mirrored_class(puzzle, requirement.class, symmetry), placement }
    });
    let empty = goal.empty.iter().map(|&cell| symmetry.cell(cell, size));
    Goal { requirements: requirements.collect(), empty: empty.collect(), ..Goal::default() }
}

/// The class of whichever block starts as the image of this class's first.
fn mirrored_class(puzzle: &Puzzle, class: ClassId, symmetry: Symmetry) -> ClassId {
    let block = puzzle.members()[class][0];
    let cell = puzzle.start()[block] + puzzle.classes()[class].shape.cells()[0];
    let image = Game::new(puzzle).occupant(symmetry.cell(cell, puzzle.board().size()));
    puzzle.blocks()[image.unwrap()].class
}
