//! A route as plain data.

use schemars::JsonSchema;
use serde::Serialize;
use slide_model::{Cause, Direction, Effect, Game, Metric, Puzzle, Route, Shift, Slide};

/// A straight slide of one block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LevelSlide {
    /// The block's id.
    pub block: String,
    /// The way that it goes.
    #[schemars(extend("enum" = Direction::ALL.map(Direction::name)))]
    pub direction: &'static str,
    /// The number of cells that it goes on the board.
    pub distance: usize,
    /// Whether it then leaves the board.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub leaves: bool,
    /// The number of the move that it is part of, from 1.
    #[serde(rename = "move")]
    pub move_number: usize,
    /// The slide as a `solution` writes it and a game takes it, such as `a.2:L2`. Its count is of
    /// steps and not of cells, so a glide has none, and leaving adds one.
    pub notation: String,
}

/// One step of a solution, with all that follows from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LevelStep {
    /// The step as a `solution` writes it and a game takes it, such as `a.2:L`. A tilt is a letter alone.
    pub notation: String,
    /// The number of the move that it is part of, from 1.
    #[serde(rename = "move")]
    pub move_number: usize,
    /// What each block does, in order.
    pub shifts: Vec<LevelShift>,
}

/// What one block does in a step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LevelShift {
    /// The block's id.
    pub block: String,
    /// The top left corner of its bounding box, before it goes.
    pub from: [u16; 2],
    /// The way that it goes.
    #[schemars(extend("enum" = Direction::ALL.map(Direction::name)))]
    pub direction: &'static str,
    /// The number of cells that it goes on the board.
    pub distance: usize,
    /// Its last corner on the board. If it wraps, that is on the other side.
    pub to: [u16; 2],
    /// It then `stays` on the board, `exits` or `drops` into a hole. A hidden block that `appears` goes nowhere,
    /// and nor does a tile that `matches`.
    pub effect: &'static str,
    /// It is the player's `choice`, or part of a `push` or a `tilt`. It is `settling` if it falls, matches or appears.
    pub cause: &'static str,
    /// Shifts of one phase happen together. The step itself is phase 0, and each fall and match has its own.
    pub phase: u16,
}

pub fn slides(puzzle: &Puzzle, route: &Route, metric: Metric) -> Vec<LevelSlide> {
    let (mut game, mut slides) = (Game::new(puzzle), Vec::new());
    for (move_number, steps) in (1..).zip(route.moves(metric)) {
        for Slide { shift, steps } in
            game.play_move(steps).expect("the route is legal").into_iter().filter(Slide::is_chosen)
        {
            let (block, letter) =
                (puzzle.blocks()[shift.block].unique_name(), shift.direction.letter());
            slides.push(LevelSlide {
                notation: match steps {
                    1 => format!("{block}:{letter}"),
                    _ => format!("{block}:{letter}{steps}"),
                },
                block,
                direction: shift.direction.name(),
                distance: shift.distance as usize,
                leaves: shift.leaves(),
                move_number,
            });
        }
    }
    slides
}

pub fn steps(puzzle: &Puzzle, route: &Route, metric: Metric) -> Vec<LevelStep> {
    let id = |block: usize| puzzle.blocks()[block].unique_name();
    let shift = |&Shift { block, from, direction, distance, end, effect, cause, phase }: &Shift| {
        LevelShift {
            block: id(block),
            from: [from.row as u16, from.column as u16],
            direction: direction.name(),
            distance: distance as usize,
            effect: match effect {
                Effect::Stays => "stays",
                Effect::Exits => "exits",
                Effect::Drops => "drops",
                Effect::Appears => "appears",
                Effect::Matches => "matches",
            },
            to: [end.row as u16, end.column as u16],
            cause: match cause {
                Cause::Choice => "choice",
                Cause::Push => "push",
                Cause::Tilt => "tilt",
                Cause::Settling => "settling",
            },
            phase,
        }
    };
    let mut game = Game::new(puzzle);
    let numbered = (1..)
        .zip(route.moves(metric))
        .flat_map(|(number, steps)| steps.iter().map(move |&it| (number, it)));
    numbered
        .map(|(move_number, step)| LevelStep {
            notation: match puzzle.board().tilts() {
                true => step.direction.letter().into(),
                false => format!("{}:{}", id(step.block), step.direction.letter()),
            },
            move_number,
            shifts: game
                .play(step)
                .expect("the route is legal")
                .shifts()
                .iter()
                .map(shift)
                .collect(),
        })
        .collect()
}
