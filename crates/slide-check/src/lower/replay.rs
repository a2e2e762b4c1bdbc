//! Reads written moves, and plays them against the rules.

use std::collections::HashMap;

use slide_model::{BlockId, Cell, Direction, Game, Route, Step};
use slide_syntax::tree::{Move, Path, Solution, Statement, StatementKind};
use slide_syntax::{Span, Spanned, listed, normalized, parse, printable, truncated};
use slide_write::spell;

use super::errors::{not_a_tile_puzzle, unknown_block};
use crate::code::Code;
use crate::describe;
use crate::diagnostic::Diagnostic;
use crate::remedy::Remedy;

/// Where blocks wrap or fall, nothing ends a run such as `A:R999999999`.
const MAX_STEPS_WITH_ENDLESS_RUNS: usize = 10_000_000;

/// The steps of moves that are written as inside a `solution`, or what is wrong with them.
pub fn read_moves(from: &Game, moves: &str) -> Result<Route, String> {
    let text = format!("solution {{ {moves}\n}}");
    let tree = parse(&text);
    match (&tree.statements[..], &tree.errors[..]) {
        ([Statement { kind: StatementKind::Solution(written), .. }], [])
            if !written.moves.is_empty() =>
        {
            let mut replay = Replay::new(&text, from.clone(), false);
            match replay.play_moves(written) {
                Ok(()) => Ok(replay.route),
                Err(error) => Err(error.map(|error| error.message).unwrap_or_default()),
            }
        }
        _ => {
            Err(format!("`{}` is not a move; write one as in `A:R`", printable(&truncated(moves))))
        }
    }
}

/// `None` stands for a move that the parser has reported already.
pub type ReplayError = Option<Box<Diagnostic>>;

fn replay_error<T>(error: Diagnostic) -> Result<T, ReplayError> {
    Err(Some(Box::new(error)))
}

pub struct Replay<'a> {
    text: &'a str,
    by_name: HashMap<&'a str, Vec<BlockId>>,
    pub game: Game<'a>,
    /// The empty cell, which is tracked only in a tile puzzle.
    gap: Option<Cell>,
    /// What a bare letter moves, outside a tile puzzle.
    only_choice: Option<BlockId>,
    /// Reads bare letters as moves of the gap.
    reversed: bool,
    pub route: Route,
    pub moves: Vec<(Span, usize)>,
}

impl<'a> Replay<'a> {
    pub fn new(text: &'a str, game: Game<'a>, reversed: bool) -> Self {
        let puzzle = game.puzzle();
        let mut by_name: HashMap<&str, Vec<BlockId>> = HashMap::new();
        for (id, block) in puzzle.blocks().iter().enumerate() {
            by_name.entry(&block.name).or_default().push(id);
        }
        let gap = game.gaps().next().filter(|_| puzzle.is_tile_puzzle());
        let only_choice = puzzle.only_choice().filter(|_| gap.is_none());
        Self {
            text,
            by_name,
            game,
            gap,
            only_choice,
            reversed,
            route: Route::default(),
            moves: Vec::new(),
        }
    }

    fn play_moves(&mut self, written: &Solution) -> Result<(), ReplayError> {
        for &Spanned { ref value, span } in &written.moves {
            match *value {
                Move::Block { name, ordinal, path } => {
                    let block = self.block(name, ordinal)?;
                    for (direction, count) in runs(self.text, path) {
                        self.repeat(count, span, |it| it.step(Step { block, direction }, span))?;
                    }
                }
                Move::Tiles(path) => {
                    for (direction, count) in runs(self.text, path) {
                        self.repeat(count, span, |it| it.go(direction, span))?;
                    }
                }
                Move::Number => self.slide_number(span)?,
                Move::Broken => return Err(None),
            }
            self.moves.push((span, self.route.steps.len()));
        }
        Ok(())
    }

    /// Plays the moves, and checks that they end on the target.
    pub fn run(&mut self, written: &Solution) -> Result<(), ReplayError> {
        self.play_moves(written)?;
        if self.game.is_solved() {
            return Ok(());
        }
        let close = Span::new(written.braces.end - 1, written.braces.end);
        let message = "this solution does not end on the target";
        replay_error(
            self.with_board(Diagnostic::new(
                Code::IncompleteSolution,
                message,
                close,
                "not solved yet",
            ))
            .remedy(Remedy::FinishSolution),
        )
    }

    fn named(&self, name: Span) -> Result<&[BlockId], ReplayError> {
        match self.by_name.get(normalized(&self.text[name]).as_ref()) {
            Some(blocks) => Ok(blocks),
            None => {
                let blocks =
                    self.game.puzzle().blocks().iter().filter(|block| block.is_first_of_name());
                let names: Vec<&str> = blocks.map(|block| block.name.as_str()).collect();
                replay_error(unknown_block(&names, &self.text[name], name))
            }
        }
    }

    fn block(&self, name: Span, ordinal: Option<Span>) -> Result<BlockId, ReplayError> {
        let (blocks, shown) = (self.named(name)?, truncated(&self.text[name]));
        let numbering = || {
            format!(
                "they are `{shown}.1` to `{shown}.{}`, in reading order on the starting board",
                blocks.len()
            )
        };
        let Some(ordinal) = ordinal else {
            let [block] = blocks else {
                let message = format!("{} blocks are named `{shown}`", blocks.len());
                return replay_error(
                    Diagnostic::new(Code::AmbiguousMove, message, name, "which one?")
                        .help(numbering()),
                );
            };
            return Ok(*block);
        };
        let index =
            self.text[ordinal].parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        index.and_then(|index| blocks.get(index)).copied().map_or_else(
            || {
                let message =
                    format!("the board has no block `{}`", truncated(&self.text[name.to(ordinal)]));
                let help = if blocks.len() > 1 {
                    numbering()
                } else {
                    format!("only one is named `{shown}`")
                };
                replay_error(
                    Diagnostic::new(
                        Code::UnknownBlock,
                        message,
                        name.to(ordinal),
                        "not on the board",
                    )
                    .help(help),
                )
            },
            Ok,
        )
    }

    fn gap(&self, span: Span) -> Result<Cell, ReplayError> {
        let error = || {
            let puzzle = self.game.puzzle();
            if puzzle.has_group_rules() && puzzle.only_choice().is_none() {
                let message = "a move can leave out its block only if just one can be chosen";
                return Diagnostic::new(Code::AmbiguousMove, message, span, "which block?");
            }
            not_a_tile_puzzle(
                self.game.puzzle(),
                "a move can leave out its block or its direction",
                span,
            )
        };
        self.gap.map_or_else(|| replay_error(error().help("write both, as in `A:R`")), Ok)
    }

    /// Plays a step that is written with a count.
    pub fn repeat(
        &mut self,
        count: u32,
        span: Span,
        step: impl Fn(&mut Self) -> Result<(), ReplayError>,
    ) -> Result<(), ReplayError> {
        let total = self.route.steps.len().saturating_add(count as usize);
        // The total is tested first, since the other test looks at every class of block.
        if total > MAX_STEPS_WITH_ENDLESS_RUNS && self.game.puzzle().has_endless_runs() {
            let millions = MAX_STEPS_WITH_ENDLESS_RUNS / 1_000_000;
            let message = format!(
                "where blocks wrap or fall, a solution has at most {millions} million steps"
            );
            return replay_error(
                Diagnostic::new(Code::TooLarge, message, span, "too many steps")
                    .help("leave out the steps that lead back to the same position"),
            );
        }
        (0..count).try_for_each(|_| step(self))
    }

    /// Plays a direction that is written alone.
    pub fn go(&mut self, direction: Direction, span: Span) -> Result<(), ReplayError> {
        match self.only_choice {
            Some(block) => self.step(Step { block, direction }, span),
            None => self.slide_tile(direction, span),
        }
    }

    fn slide_tile(&mut self, written: Direction, span: Span) -> Result<(), ReplayError> {
        let direction = if self.reversed { written.opposite() } else { written };
        match self.game.occupant(self.gap(span)?.step(direction.opposite())) {
            Some(block) => self.step(Step { block, direction }, span),
            None if self.reversed => self.illegal(
                format!("the gap cannot move {}", written.name()),
                span,
                format!("it has no tile on its {} side", written.edge_name()),
            ),
            None => {
                let message = format!("no tile can move {} into the gap", direction.name());
                self.illegal(
                    message,
                    span,
                    format!("the gap has no tile on its {} side", direction.opposite().edge_name()),
                )
            }
        }
    }

    fn slide_number(&mut self, span: Span) -> Result<(), ReplayError> {
        self.gap(span)?;
        let (text, tiles) = (self.text, self.named(span)?.to_vec());
        self.slide_one_of(&tiles, &text[span], span)
    }

    /// Slides whichever of the tiles with this name is beside the gap.
    pub fn slide_one_of(
        &mut self,
        tiles: &[BlockId],
        name: &str,
        span: Span,
    ) -> Result<(), ReplayError> {
        let (gap, name) = (self.gap(span)?, truncated(name));
        let into_gap = |&block: &BlockId| {
            Some(Step { block, direction: Direction::between(self.game.position()[block], gap)? })
        };
        match tiles.iter().filter_map(into_gap).collect::<Vec<Step>>()[..] {
            [step] => self.step(step, span),
            [] => self.illegal(
                format!("`{name}` cannot slide into the gap"),
                span,
                "it is not beside the gap".to_owned(),
            ),
            _ => {
                let message = format!("several tiles beside the gap are named `{name}`");
                replay_error(
                    Diagnostic::new(Code::AmbiguousMove, message, span, "which one?")
                        .help("write its direction instead"),
                )
            }
        }
    }

    pub fn step(&mut self, step: Step, span: Span) -> Result<(), ReplayError> {
        let obstacle = match self.game.play(step) {
            Ok(transition) => {
                self.gap = self.gap.and(Some(transition.shifts()[0].from));
                self.route.add(step, &transition);
                return Ok(());
            }
            Err(obstacle) => obstacle,
        };
        let what = match self.game.puzzle().blocks().get(step.block) {
            Some(block) => format!("{} cannot move", describe::quoted_name(&block.unique_name())),
            None => "the board cannot tilt".to_owned(),
        };
        let why = self.game.refusal(step, obstacle, &describe::quoted_name);
        self.illegal(format!("{what} {}", step.direction.name()), span, why)
    }

    fn illegal(&self, what: String, span: Span, why: String) -> Result<(), ReplayError> {
        let puzzle = self.game.puzzle();
        let legal =
            self.game.legal_steps().map(|step| format!("`{}`", truncated(&spell(puzzle, &[step]))));
        let help = match listed(legal, "or") {
            none if none.is_empty() => "no step is legal here".to_owned(),
            steps => format!("the legal steps here are {steps}"),
        };
        replay_error(
            self.with_board(Diagnostic::new(
                Code::IllegalMove,
                format!("{what}: {why}"),
                span,
                why,
            ))
            .help(help),
        )
    }

    fn with_board(&self, error: Diagnostic) -> Diagnostic {
        match describe::small_board(&self.game) {
            Some(board) => error.note(format!("the board at that point:\n{board}")),
            None => error,
        }
    }
}

fn runs(text: &str, path: Path) -> impl Iterator<Item = (Direction, u32)> {
    path.runs(text).filter_map(|Spanned { value: (letter, count), .. }| {
        Some((Direction::from_letter(letter)?, count))
    })
}
