//! The current position of a game, as a puzzle, a picture or numbers.

use slide_model::{Step, Terrain};
use slide_render::{Scene, svg, terminal};
use slide_syntax::printable;
use slide_write::PuzzleSource;

use super::Game;
use crate::document::parse;
use crate::error::Error;
use crate::puzzle::Puzzle;

impl Game {
    /// A puzzle that starts from the current position, with the same name and the game's metric.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] if no `.slide` text has this meaning. A board cannot show a block on a gate, and
    /// a target must ask for something of the blocks that are left.
    pub fn to_puzzle(&self) -> Result<Puzzle, Error> {
        let refusal = |why: &str| {
            Error::Unsupported(format!("this position cannot be a puzzle, since {why}"))
        };
        let rest = self.puzzle().remainder(self.position().position());
        let asks_for_something = |it: &slide_model::Puzzle| {
            it.goals().all(|goal| goal.requirements.len() + goal.empty.len() > 0)
        };
        let rest = rest
            .filter(asks_for_something)
            .ok_or_else(|| refusal("its target depends on blocks that have left"))?;
        if !rest.can_start_at(rest.start()) {
            return Err(refusal("a board cannot show a block on a gate"));
        }
        let source = PuzzleSource {
            metrics: vec![self.metric],
            ..PuzzleSource::new(self.name.clone(), rest)
        };
        let puzzles = parse(&source.text())
            .map_err(|_| refusal("a rule or its metric depends on blocks that have left"))?;
        Ok(puzzles[0].clone())
    }

    /// The current position alone, as an SVG picture.
    pub fn svg(&self) -> String {
        svg::position(&printable(&self.name), self.puzzle(), self.position().position())
    }

    /// The current position alone, drawn in characters.
    pub fn diagram(&self) -> String {
        terminal::position(&Scene::new(self.puzzle()), self.position().position())
    }

    /// For each step's number, whether it is legal. That number is four times the index of a block, plus 0 to 3 for
    /// up, down, left and right. Blocks are numbered in reading order at the start, and a tilt comes after the last.
    pub fn legal_steps(&self) -> Vec<bool> {
        let game = self.position();
        let mut all =
            vec![false; 4 * (game.position().len() + usize::from(self.puzzle().board().tilts()))];
        game.legal_steps().for_each(|step| all[step.number()] = true);
        all
    }

    /// Makes the step that has this number, if it is legal. Returns whether it is.
    pub fn make_step(&mut self, number: usize) -> bool {
        let step = Step::from_number(number);
        self.position().has_step(step) && self.play(&[step]).is_ok()
    }

    /// The name of each block, by its index.
    pub fn block_names(&self) -> Vec<&str> {
        self.puzzle().blocks().iter().map(|block| block.name.as_str()).collect()
    }

    /// Each cell in reading order: one more than the index of its block, or else 0 if it is empty, -1 for a wall and -2 for a gate.
    pub fn cells(&self) -> Vec<i32> {
        let (game, board) = (self.position(), self.puzzle().board());
        let code = |cell| match (game.occupant(cell), board.terrain(cell)) {
            (Some(block), _) => block as i32 + 1,
            (None, Terrain::Floor) => 0,
            (None, Terrain::Wall) => -1,
            (None, Terrain::Gate) => -2,
        };
        board.size().cells().map(code).collect()
    }
}
