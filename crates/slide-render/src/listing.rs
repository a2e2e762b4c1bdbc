//! A puzzle with its solution, ready for any format, and the moments at which to draw it.

use std::ops::Range;

use slide_model::{BlockId, Game, Metric, Position, Puzzle, Route, Step};

/// A listing thins its diagrams to about so many, and to so many cells in all.
const MOST_DIAGRAMS: usize = 240;
const MOST_CELLS: usize = 40_000;
/// It draws no more than this even when asked.
const MOST_CELLS_ON_REQUEST: usize = 20_000_000;

/// The memory that one step of a route takes in the largest listing, with every copy of it.
pub const BYTES_PER_LISTED_STEP: usize = 512;

pub struct Listing {
    pub title: String,
    /// Such as "81 finger moves, optimal".
    pub summary: String,
    /// Paragraphs about the puzzle.
    pub about: Vec<String>,
    pub puzzle: Puzzle,
    /// How the file counts moves, which the solution may not.
    pub own_metric: Metric,
    pub solution: Option<Solution>,
}

pub struct Solution {
    /// It must be legal.
    pub route: Route,
    pub metric: Metric,
    pub is_optimal: bool,
    /// A short word for each move.
    pub notation: Vec<String>,
    /// A name for each stage of the route.
    pub stage_names: Vec<String>,
}

/// The board before a move, or at the end.
pub(crate) struct Frame<'a> {
    pub position: Position,
    /// The moves from here to the next frame, counted from 0. None at the end.
    pub moves: Range<usize>,
    /// The steps of the first of them.
    pub steps: &'a [Step],
    pub stage: Option<usize>,
    pub locked: Vec<bool>,
}

/// How many moves lie between diagrams.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub every: usize,
    /// The route is too long for the pace that was wanted.
    is_forced: bool,
}

impl Pace {
    pub fn remark(self) -> Option<String> {
        let why = "The route is long, so there is a diagram only every";
        self.is_forced.then(|| format!("{why} {} moves.", self.every))
    }
}

impl Solution {
    pub(crate) fn pace(&self, puzzle: &Puzzle, asked: Option<usize>, usual: usize) -> Pace {
        let cells = puzzle.board().size().area();
        let room = match asked {
            Some(_) => MOST_CELLS_ON_REQUEST / cells,
            None => (MOST_CELLS / cells).clamp(2, MOST_DIAGRAMS),
        };
        let (wanted, least) = (asked.unwrap_or(usual), self.notation.len().div_ceil(room));
        let round_numbers =
            (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
        let mut enough = round_numbers.filter(|&every| every >= least);
        Pace {
            every: if least > wanted { enough.next().unwrap_or(least) } else { wanted },
            is_forced: least > wanted,
        }
    }

    /// Each stage that has moves, by its index, with those moves.
    pub(crate) fn stages(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let moves = self.route.staged_moves(self.metric).map(|(_, moves)| moves);
        moves.enumerate().filter(|(_, moves)| !moves.is_empty())
    }

    pub(crate) fn frames(&self, puzzle: &Puzzle, pace: Pace) -> Vec<Frame<'_>> {
        let (mut game, mut frames) = (Game::new(puzzle), Vec::new());
        let (mut locked, mut done) = (vec![false; puzzle.blocks().len()], 0);
        let (mut stages, count) =
            (self.route.stages.iter().enumerate().peekable(), self.notation.len());
        for (number, steps) in self.route.moves(self.metric).chain([&[][..]]).enumerate() {
            while let Some((_, over)) = stages.next_if(|(_, stage)| stage.steps.end <= done) {
                over.locks().iter().for_each(|&tile| locked[tile] = true);
            }
            if number % pace.every == 0 || steps.is_empty() {
                frames.push(Frame {
                    position: game.position().clone(),
                    moves: number..count.min(number.saturating_add(pace.every)),
                    steps,
                    stage: stages.peek().map(|&(index, _)| index),
                    locked: if steps.is_empty() {
                        vec![false; locked.len()]
                    } else {
                        locked.clone()
                    },
                });
            }
            steps.iter().for_each(|&step| game.play(step).expect("the route is legal"));
            done += steps.len();
        }
        frames
    }

    /// "12. a:D2", or "solved".
    pub(crate) fn caption(&self, frame: &Frame) -> String {
        let first = frame.moves.start;
        self.notation
            .get(first)
            .map_or("solved".to_owned(), |word| format!("{}. {word}", first + 1))
    }

    /// What goes under a diagram: its stage, and the moves that come before the next one.
    pub(crate) fn footnotes(&self, frame: &Frame, width: usize) -> Vec<String> {
        const MOST_LINES: usize = 6;
        let stage =
            frame.stage.map(|stage| self.stage_names[stage].split(' ').collect::<Vec<&str>>());
        let mut lines = wrapped(stage.into_iter().flatten(), width);
        let later = self.notation[frame.moves.clone()].get(1..).unwrap_or_default();
        if !later.is_empty() {
            let words = later.iter().take(MOST_LINES * width).map(String::as_str);
            let listed = wrapped(["then"].into_iter().chain(words), width);
            let fits = listed.len() <= MOST_LINES;
            lines.extend(if fits { listed } else { vec![format!("then {} more", later.len())] });
        }
        lines
    }
}

impl Frame<'_> {
    /// The blocks of the first move, each with its steps.
    pub fn movers(&self) -> impl Iterator<Item = (BlockId, &[Step])> {
        self.steps.chunk_by(|a, b| a.block == b.block).map(|steps| (steps[0].block, steps))
    }
}

pub(crate) fn wrapped<'a>(words: impl Iterator<Item = &'a str>, width: usize) -> Vec<String> {
    let text = words.collect::<Vec<&str>>().join(" ");
    let lines = textwrap::wrap(&text, width).into_iter().filter(|line| !line.is_empty());
    lines.map(String::from).collect()
}
