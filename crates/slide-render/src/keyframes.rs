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
    pub locked: Vec<bool>,
}

/// How many moves lie between diagrams.
#[derive(Clone, Copy)]
pub(crate) struct DiagramInterval {
    pub every: usize,
    /// A listing in words has a diagram at the end of each stage instead.
    pub follows_stages: bool,
    /// The interval was widened, because the route is too long for the preferred one.
    is_forced: bool,
}

impl DiagramInterval {
    pub fn notice(self) -> Option<String> {
        let why = "The route is long, so there is a diagram only every";
        self.is_forced.then(|| format!("{why} {} moves.", self.every))
    }
}

fn usual_max_diagrams(puzzle: &Puzzle) -> usize {
    (MAX_CELLS / puzzle.board().size().area()).clamp(2, MAX_DIAGRAMS)
}

impl Solution {
    pub(crate) fn diagram_interval(
        &self,
        puzzle: &Puzzle,
        requested: Option<usize>,
        default: usize,
    ) -> DiagramInterval {
        let max_diagrams = match requested {
            Some(_) => MAX_CELLS_ON_REQUEST / puzzle.board().size().area(),
            None => usual_max_diagrams(puzzle),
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
            follows_stages: false,
            is_forced: min_every > preferred,
        }
    }

    /// The same for a listing in words, which goes by the stages if it can.
    pub(crate) fn interval_in_words(
        &self,
        puzzle: &Puzzle,
        requested: Option<usize>,
        default: usize,
    ) -> DiagramInterval {
        match requested.is_none()
            && (2..=usual_max_diagrams(puzzle)).contains(&self.numbered_stages().count())
        {
            true => DiagramInterval { every: usize::MAX, follows_stages: true, is_forced: false },
            false => self.diagram_interval(puzzle, requested, default),
        }
    }

    pub(crate) fn keyframes(&self, puzzle: &Puzzle, interval: DiagramInterval) -> Vec<Keyframe> {
        match interval.follows_stages {
            true => self
                .keyframes_at(puzzle, self.numbered_stages().map(|(_, stage)| stage.moves.start)),
            false => self.keyframes_at(puzzle, (0..self.notation.len()).step_by(interval.every)),
        }
    }

    /// The boards after these numbers of moves, which must ascend, and the one at the end.
    pub(crate) fn keyframes_at(
        &self,
        puzzle: &Puzzle,
        numbers: impl Iterator<Item = usize>,
    ) -> Vec<Keyframe> {
        let (mut game, mut keyframes) = (Game::new(puzzle), Vec::new());
        let (mut locked, mut done) = (vec![false; puzzle.blocks().len()], 0);
        let (mut stages, mut numbers) = (self.stages.iter().peekable(), numbers.peekable());
        for (number, steps) in self.route.moves(self.metric).chain([&[][..]]).enumerate() {
            while let Some(finished) = stages.next_if(|stage| stage.steps.end <= done) {
                finished.locks.iter().for_each(|&tile| locked[tile] = true);
            }
            let is_drawn = numbers.next_if_eq(&number).is_some() || steps.is_empty();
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
                    moves: number..numbers.peek().copied().unwrap_or(self.notation.len()),
                    slides,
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

    /// The keyframes of each stage under its heading, if there is one for every move.
    pub(crate) fn by_stage<'a>(
        &self,
        mut keyframes: &'a [Keyframe],
    ) -> Vec<(Option<String>, &'a [Keyframe])> {
        let (mut sections, has_headings) = (Vec::new(), keyframes.len() > self.notation.len());
        for (number, stage) in self.numbered_stages().filter(|_| has_headings) {
            let is_last = stage.moves.end == self.notation.len();
            let own;
            (own, keyframes) = keyframes.split_at(
                keyframes.partition_point(|it| is_last || it.moves.start < stage.moves.end),
            );
            sections.push((Some(format!("Stage {number}: {}", stage.name)), own));
        }
        sections.push((None, keyframes));
        sections.retain(|(_, own)| !own.is_empty());
        sections
    }

    /// What goes under a diagram that stands for several moves: its stage, and the moves after the first.
    pub(crate) fn footnotes(&self, keyframe: &Keyframe, width: usize) -> Vec<String> {
        const MAX_LINES: usize = 6;
        let stage =
            self.stages.get(self.stages.partition_point(|it| it.moves.end <= keyframe.moves.start));
        let stage = stage.filter(|_| keyframe.moves.len() > 1);
        let mut lines = wrapped(stage.into_iter().flat_map(|it| it.name.split(' ')), width);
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
