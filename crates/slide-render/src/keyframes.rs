//! The positions along a route at which a listing draws a diagram, and their captions.

use std::ops::Range;

use slide_model::{BlockId, Effect, Game, Position, Puzzle, Slide};

use crate::listing::Solution;
use crate::wrap::wrapped;

/// By default a listing has at most about this many diagrams, with this many cells in all.
const MAX_DIAGRAMS: usize = 240;
const MAX_CELLS: usize = 40_000;
/// The limit on cells when the caller chooses the interval between diagrams.
const MAX_CELLS_ON_REQUEST: usize = 20_000_000;

/// The board before a move, or at the end.
pub(crate) struct Keyframe {
    pub position: Position,
    /// The moves from here to the next keyframe, counted from 0. The range is empty at the end.
    pub moves: Range<usize>,
    /// What the blocks do in the first of them.
    pub slides: Vec<Slide>,
    pub stage: Option<usize>,
    pub locked: Vec<bool>,
}

/// How many moves lie between diagrams.
#[derive(Clone, Copy)]
pub(crate) struct DiagramInterval {
    pub every: usize,
    /// The interval was widened, because the route is too long for the preferred one.
    is_forced: bool,
}

impl DiagramInterval {
    pub fn notice(self) -> Option<String> {
        let why = "The route is long, so there is a diagram only every";
        self.is_forced.then(|| format!("{why} {} moves.", self.every))
    }
}

impl Solution {
    pub(crate) fn diagram_interval(
        &self,
        puzzle: &Puzzle,
        requested: Option<usize>,
        default: usize,
    ) -> DiagramInterval {
        let cells = puzzle.board().size().area();
        let max_diagrams = match requested {
            Some(_) => MAX_CELLS_ON_REQUEST / cells,
            None => (MAX_CELLS / cells).clamp(2, MAX_DIAGRAMS),
        };
        let (preferred, min_every) =
            (requested.unwrap_or(default).max(1), self.notation.len().div_ceil(max_diagrams));
        let round_numbers =
            (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
        let mut enough = round_numbers.filter(|&every| every >= min_every);
        DiagramInterval {
            every: if min_every > preferred {
                enough.next().unwrap_or(min_every)
            } else {
                preferred
            },
            is_forced: min_every > preferred,
        }
    }

    /// Each stage that has moves, by its index, with those moves.
    pub(crate) fn stages(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let moves = self.route.staged_moves(self.metric).map(|(_, moves)| moves);
        moves.enumerate().filter(|(_, moves)| !moves.is_empty())
    }

    pub(crate) fn keyframes(&self, puzzle: &Puzzle, interval: DiagramInterval) -> Vec<Keyframe> {
        let (mut game, mut keyframes) = (Game::new(puzzle), Vec::new());
        let (mut locked, mut done) = (vec![false; puzzle.blocks().len()], 0);
        let (mut stages, count) =
            (self.route.stages.iter().enumerate().peekable(), self.notation.len());
        for (number, steps) in self.route.moves(self.metric).chain([&[][..]]).enumerate() {
            while let Some((_, finished)) = stages.next_if(|(_, stage)| stage.steps.end <= done) {
                finished.locks().iter().for_each(|&tile| locked[tile] = true);
            }
            let is_drawn = number % interval.every == 0 || steps.is_empty();
            let position = is_drawn.then(|| game.position().clone());
            let mut slides = game.play_move(steps).expect("the route is legal");
            slides.retain(|slide| slide.shift.effect != Effect::Appears);
            // A block may fall after others have moved, and its path is drawn as one.
            if puzzle.settles() {
                slides.sort_by_key(|slide| slide.shift.block);
            }
            if let Some(position) = position {
                keyframes.push(Keyframe {
                    position,
                    moves: number..count.min(number.saturating_add(interval.every)),
                    slides,
                    stage: stages.peek().map(|&(index, _)| index),
                    locked: if steps.is_empty() {
                        vec![false; locked.len()]
                    } else {
                        locked.clone()
                    },
                });
            }
            done += steps.len();
        }
        keyframes
    }

    /// A caption such as "12. a:D2", or "solved" at the end.
    pub(crate) fn caption(&self, keyframe: &Keyframe) -> String {
        let first = keyframe.moves.start;
        self.notation
            .get(first)
            .map_or("solved".to_owned(), |word| format!("{}. {word}", first + 1))
    }

    /// What goes under a diagram: its stage, and the moves that come before the next one.
    pub(crate) fn footnotes(&self, keyframe: &Keyframe, width: usize) -> Vec<String> {
        const MAX_LINES: usize = 6;
        let stage =
            keyframe.stage.map(|stage| self.stage_names[stage].split(' ').collect::<Vec<&str>>());
        let mut lines = wrapped(stage.into_iter().flatten(), width);
        let later = self.notation[keyframe.moves.clone()].get(1..).unwrap_or_default();
        if !later.is_empty() {
            let words = later.iter().take(MAX_LINES * width).map(String::as_str);
            let listed = wrapped(["then"].into_iter().chain(words), width);
            let fits = listed.len() <= MAX_LINES;
            lines.extend(if fits { listed } else { vec![format!("then {} more", later.len())] });
        }
        lines
    }
}

impl Keyframe {
    /// The first slide that a block makes in the first move, if it moves.
    pub fn slide_of(&self, block: BlockId) -> Option<&Slide> {
        self.slides
            .iter()
            .find(|slide| slide.shift.block == block && slide.shift.visible_distance() > 0)
    }

    /// Each run of slides that one block makes in the first move.
    pub fn paths(&self) -> impl Iterator<Item = &[Slide]> {
        self.slides.chunk_by(|a, b| a.shift.block == b.shift.block)
    }
}
