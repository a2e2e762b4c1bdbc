//! Random targets. Each goal describes some placement of the blocks, as the checker demands.

use slide_model::{
    Cell, ClassId, Direction, Game, Goal, Position, Puzzle, Size, Spot, Symmetry, Target, Want,
};

use crate::dice::Dice;
use crate::plain::Reach;
use crate::random_boards::{cell, orbit};

pub fn any(dice: &mut Dice, puzzle: &Puzzle, reach: &Reach) -> Target {
    let all_whole = dice.one_in(3);
    let goals = (0..dice.pick(&[1, 1, 1, 2, 3])).map(|_| {
        let game = Game::at(puzzle, placement(dice, puzzle, reach));
        match dice.below(4) {
            _ if all_whole => whole(&game),
            0 => floating(dice, &game),
            _ => partial(dice, &game),
        }
    });
    Target { goals: goals.collect() }
}

/// A goal together with its images, so that a search may merge mirrored states.
pub fn symmetric(dice: &mut Dice, puzzle: &Puzzle, reach: &Reach, mirrors: &[Symmetry]) -> Target {
    let game = Game::at(puzzle, placement(dice, puzzle, reach));
    let goal = if dice.one_in(2) { whole(&game) } else { partial(dice, &game) };
    Target { goals: orbit(goal, mirrors, |goal, mirror| mirrored(puzzle, goal, mirror)) }
}

pub fn whole(game: &Game) -> Goal {
    Goal { wants: corners(game).collect(), ..Goal::default() }
}

fn corners(game: &Game) -> impl Iterator<Item = Want> {
    let blocks = game.puzzle().blocks().iter().zip(game.position());
    blocks.map(|(block, &corner)| Want { class: block.class, spot: Spot::Corner(corner) })
}

fn partial(dice: &mut Dice, game: &Game) -> Goal {
    let puzzle = game.puzzle();
    let mut wants: Vec<Want> = corners(game).collect();
    dice.shuffle(&mut wants);
    wants.truncate(1 + dice.below(5));
    for want in &mut wants {
        if let Spot::Corner(corner) = want.spot
            && dice.one_in(3)
        {
            let shape = &puzzle.classes()[want.class].shape;
            let mut edges = Direction::ALL;
            dice.shuffle(&mut edges);
            let touched = edges.iter().find(|&&e| shape.touches(corner, e, puzzle.board().size()));
            want.spot = Spot::Edge(*touched.filter(|_| !dice.one_in(4)).unwrap_or(&edges[0]));
        }
    }
    Goal { wants, empty: game.gaps().filter(|_| dice.one_in(4)).collect(), ..Goal::default() }
}

/// What a random window on the board shows.
fn floating(dice: &mut Dice, game: &Game) -> Goal {
    let (puzzle, size) = (game.puzzle(), game.puzzle().board().size());
    let offset = cell(dice, Size::new(size.rows / 2 + 1, size.columns / 2 + 1));
    let far = cell(dice, Size::new(size.rows - offset.row, size.columns - offset.column));
    let window = Size::new(size.rows - offset.row - far.row / 2, far.column + 1);
    let shown = corners(game).filter_map(|Want { class, spot }| {
        let Spot::Corner(corner) = spot else { return None };
        let mut cells = puzzle.classes()[class].shape.cells_at(corner - offset);
        let spot = Spot::Corner(corner - offset);
        cells.all(|cell| window.contains(cell)).then_some(Want { class, spot })
    });
    let gaps: Vec<Cell> = game.gaps().collect();
    Goal {
        wants: shown.collect(),
        empty: window
            .cells()
            .filter(|&at| gaps.contains(&(at + offset)) && dice.one_in(2))
            .collect(),
        walls: window.cells().filter(|&at| puzzle.board().is_wall(at + offset)).collect(),
        floating: Some(window),
    }
}

/// Far from the start, or with blocks lifted and swapped, so that it may be out of reach.
fn placement(dice: &mut Dice, puzzle: &Puzzle, Reach(reached): &Reach) -> Position {
    let mut position = reached[reached.len() - 1 - dice.below(reached.len() / 3 + 1)].0.clone();
    for _ in 0..if position.is_empty() { 0 } else { dice.pick(&[0, 0, 12]) } {
        let mut changed = position.clone();
        let [block, other] = [(); 2].map(|()| dice.below(position.len()));
        changed.swap(block, other);
        if dice.one_in(2) {
            changed[block] = cell(dice, puzzle.board().size());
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

fn mirrored(puzzle: &Puzzle, goal: &Goal, mirror: Symmetry) -> Goal {
    let size = puzzle.board().size();
    let wants = goal.wants.iter().map(|want| {
        let spot = match want.spot {
            Spot::Corner(corner) => {
                Spot::Corner(mirror.corner(corner, puzzle.classes()[want.class].shape.size(), size))
            }
            Spot::Edge(edge) => {
                let [from, to] = [Cell::default(), edge.offset()].map(|at| mirror.cell(at, size));
                Spot::Edge(Direction::between(from, to).unwrap())
            }
        };
        Want { class: mirrored_class(puzzle, want.class, mirror), spot }
    });
    let empty = goal.empty.iter().map(|&cell| mirror.cell(cell, size));
    Goal { wants: wants.collect(), empty: empty.collect(), ..Goal::default() }
}

/// The class of whichever block starts as the image of this class's first.
fn mirrored_class(puzzle: &Puzzle, class: ClassId, mirror: Symmetry) -> ClassId {
    let block = puzzle.members()[class][0];
    let cell = puzzle.start()[block] + puzzle.classes()[class].shape.cells()[0];
    let image = Game::new(puzzle).occupant(mirror.cell(cell, puzzle.board().size()));
    puzzle.blocks()[image.unwrap()].class
}
