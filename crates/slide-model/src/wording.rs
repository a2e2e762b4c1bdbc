//! Conditions and refusals in words. They are here so that the player, which has only this crate,
//! says what `check` says.

use crate::game::Game;
use crate::geometry::{Cell, Direction};
use crate::puzzle::Puzzle;
use crate::rules::axes::Axes;
use crate::rules::conditions::{Condition, Keys};
use crate::rules::exits::Exit;
use crate::rules::fences::Fence;
use crate::rules::obstacle::Obstacle;
use crate::step::{BlockId, Step};

/// More names than this are left out of a sentence.
const MAX_NAMES_IN_WORDS: usize = 6;

/// How a sentence writes the name of a block.
pub type Quote<'a> = &'a dyn Fn(&str) -> String;

/// "right of row 2, column 3".
pub fn fence_in_words([first, second]: Fence) -> String {
    format!("{} {first}", if first.row == second.row { "right of" } else { "below" })
}

/// "A, B and C".
fn in_a_list(all: &[&str], quote: Quote) -> String {
    let mut names = Vec::from_iter(all.iter().take(MAX_NAMES_IN_WORDS).map(|name| quote(name)));
    let last = match all.len() - names.len() {
        0 => names.pop().unwrap_or_default(),
        others => format!("{others} more"),
    };
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

impl Puzzle {
    /// The name of each of these keys, in the order of the blocks.
    pub fn key_names(&self, keys: Keys) -> Vec<&str> {
        let firsts = self.blocks().iter().filter(|block| block.is_first_of_name());
        let named =
            firsts.filter(|it| self.classes()[it.class].key.is_some_and(|key| keys.contains(key)));
        named.map(|block| block.name.as_str()).collect()
    }

    /// "at least 2 blocks have left", to follow "until" or "when".
    pub fn condition_in_words(&self, condition: Condition, quote: Quote) -> String {
        let least = if matches!(condition, Condition::AnyOut(_)) { "at least " } else { "" };
        format!("{least}{}", self.wait_in_words(condition, "", quote))
    }

    fn wait_in_words(&self, condition: Condition, more: &str, quote: Quote) -> String {
        match condition {
            Condition::AnyOut(1) => format!("1 {more}block has left"),
            Condition::AnyOut(count) => format!("{count} {more}blocks have left"),
            Condition::OddOut => "an odd number of blocks have left".to_owned(),
            Condition::EvenOut => "an even number of blocks have left".to_owned(),
            Condition::KeysOut(keys) => {
                let names = self.key_names(keys);
                format!(
                    "{} {} left",
                    in_a_list(&names, quote),
                    if names.len() > 1 { "have" } else { "has" }
                )
            }
        }
    }

    /// What a picture writes on a lock or a door while it waits for this condition: how many more
    /// blocks must leave, or which.
    pub fn sign(&self, condition: Condition, position: &[Cell]) -> Option<String> {
        Some(match condition.unmet_part(self.departures(position))? {
            Condition::AnyOut(count) => count.to_string(),
            Condition::OddOut => "odd".to_owned(),
            Condition::EvenOut => "even".to_owned(),
            Condition::KeysOut(keys) => match &self.key_names(keys)[..] {
                [first, _, _, ..] => format!("{first}…"),
                names => names.join("+"),
            },
        })
    }
}

impl Game<'_> {
    /// Why the step is illegal, as in "`B` is in the way". The obstacle is the one that it meets here.
    pub fn refusal(&self, step: Step, obstacle: Obstacle, quote: Quote) -> String {
        self.refusal_naming(step, obstacle, quote, &|block| {
            quote(&self.puzzle().blocks()[block].unique_name())
        })
    }

    /// The same for someone who sees the board, where blocks that share a name have no numbers.
    fn refusal_in_play(&self, step: Step, obstacle: Obstacle) -> String {
        self.refusal_naming(step, obstacle, &str::to_owned, &|block| {
            self.puzzle().blocks()[block].name.clone()
        })
    }

    fn refusal_naming(
        &self,
        step: Step,
        obstacle: Obstacle,
        quote: Quote,
        name: &dyn Fn(BlockId) -> String,
    ) -> String {
        let (puzzle, class) = (self.puzzle(), || self.puzzle().class_of(step.block));
        let edge = step.direction.edge_name();
        let wait = |conditions: &mut dyn Iterator<Item = Condition>| {
            let departures = puzzle.departures(self.position());
            let more = if departures.count > 0 { "more " } else { "" };
            let unmet = conditions.filter_map(|it| it.unmet_part(departures)).next();
            unmet.map(|it| puzzle.wait_in_words(it, more, quote)).unwrap_or_default()
        };
        match obstacle {
            Obstacle::AlreadyOut => "it has left the board".to_owned(),
            Obstacle::Hidden => {
                let outer = puzzle.blocks().iter().position(|it| it.inner == Some(step.block));
                format!("it is still inside {}", outer.map(name).unwrap_or_default())
            }
            Obstacle::Locked => {
                format!("it is locked until {}", wait(&mut class().locks.iter().copied()))
            }
            Obstacle::ClosedExit => {
                let exits = class().exits_at(
                    self.position()[step.block],
                    step.direction,
                    puzzle.board().size(),
                );
                format!(
                    "its exit is closed until {}",
                    wait(&mut exits.filter_map(|exit| exit.when))
                )
            }
            Obstacle::WrongAxis => match class().axes {
                Axes::OneWay(way) => format!("it only slides {}", way.name()),
                axes => format!("it only slides along the {} axis", axes.name()),
            },
            Obstacle::Edge if !class().exits.is_empty() => {
                format!("it is at the {edge} edge, and not within an exit of its own")
            }
            Obstacle::Edge => format!("it is at the {edge} edge"),
            Obstacle::Wall(cell) => format!("the wall at {cell} is in the way"),
            Obstacle::Gate(cell) => format!("the gate at {cell} is closed to it"),
            Obstacle::Hole(cell) => {
                format!("it would come onto the hole at {cell}, which is not its own")
            }
            Obstacle::Closed(cell) => format!("{cell} is outside its region"),
            Obstacle::Fence(fence) => format!("the fence {} is in the way", fence_in_words(fence)),
            Obstacle::NothingToDockAt => "no block would stop it".to_owned(),
            Obstacle::Block(other) => format!("{} is in the way", name(other)),
            Obstacle::Passive => {
                "it is passive, so it moves only when something moves it".to_owned()
            }
            Obstacle::Unpushable(other) => format!("{} cannot be pushed that way", name(other)),
            Obstacle::TooHeavy => match class().push_limit {
                1 => "it can push only one block at a time".to_owned(),
                limit => format!("it can push only {limit} blocks at a time"),
            },
            Obstacle::Tilts => "the board tilts, so a step is a direction alone".to_owned(),
            Obstacle::NothingMoves => "nothing would move".to_owned(),
            Obstacle::WrongHole(other, cell) => {
                format!("{} would come onto the hole at {cell}, which is not its own", name(other))
            }
        }
    }

    /// Why the block cannot use the exit that it stands before, if there is one.
    fn wrong_door(&self, Step { block, direction }: Step) -> Option<String> {
        let (puzzle, size) = (self.puzzle(), self.puzzle().board().size());
        let shape = &puzzle.classes().get(puzzle.blocks().get(block)?.class)?.shape;
        let is_ahead = |exit: &Exit| {
            exit.edge == direction
                && exit
                    .cells(size)
                    .any(|cell| shape.cells_at(self.position()[block]).any(|it| it == cell))
        };
        let may_use = |&user: &BlockId| puzzle.class_of(user).exits.iter().any(is_ahead);
        if may_use(&block) {
            return Some("it does not fit through its door from there".to_owned());
        }
        let firsts =
            (0..puzzle.blocks().len()).filter(|&it| puzzle.blocks()[it].is_first_of_name());
        let users =
            Vec::from_iter(firsts.filter(may_use).map(|it| puzzle.blocks()[it].name.as_str()));
        (!users.is_empty())
            .then(|| format!("that door is for {}", in_a_list(&users, &str::to_owned)))
    }

    /// "A cannot go left: B is in the way.", if the step is illegal.
    pub fn refusal_sentence(&self, step: Step) -> Option<String> {
        let obstacle = self.apply(step).err()?;
        let door =
            matches!(obstacle, Obstacle::Edge | Obstacle::Wall(_)).then(|| self.wrong_door(step));
        let why = door.flatten().unwrap_or_else(|| self.refusal_in_play(step, obstacle));
        Some(match self.puzzle().blocks().get(step.block) {
            Some(block) => {
                format!("{} cannot go {}: {why}.", block.name, step.direction.name())
            }
            None => format!("The board cannot tilt {}: {why}.", step.direction.name()),
        })
    }

    /// A sentence for a block that has no legal step.
    pub fn why_stuck(&self, block: BlockId) -> String {
        let (name, step) =
            (&self.puzzle().blocks()[block].name, Step { block, direction: Direction::Up });
        match self.apply(step) {
            Err(obstacle @ (Obstacle::Locked | Obstacle::Passive | Obstacle::Tilts)) => {
                format!("{name} cannot move: {}.", self.refusal_in_play(step, obstacle))
            }
            _ => format!("{name} cannot move in any direction now."),
        }
    }
}
