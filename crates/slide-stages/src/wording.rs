//! An aim in words, for someone who holds the puzzle. A block's place is that of its first cell.

use std::collections::HashMap;

use slide_model::{BlockId, Cell, Condition, Puzzle, number_in};
use slide_syntax::listed;

use crate::aim::{Aim, Journey};

/// More blocks than this are counted, and not named.
const MAX_NAMES: usize = 5;

const VERBS: [&str; 6] = ["bring", "move", "push", "take", "clear", "shuffle"];
/// Every name has one of these words.
const OUTCOMES: [&str; 7] = ["row", "column", "out", "home", "target", "clear", "shuffle"];
const OTHER_WORDS: [&str; 16] = [
    "the", "box", "boxes", "blocks", "at", "to", "and", "up", "down", "left", "right", "make",
    "way", "for", "of", "unlock",
];

pub fn name(puzzle: &Puzzle, aim: &Aim) -> String {
    let words = Words(puzzle);
    match aim {
        Aim::TakeOut(all) => {
            let purpose = words.locked_until(all).map(|name| format!(", to unlock {name}"));
            format!("take {} out{}", words.subjects(all), purpose.unwrap_or_default())
        }
        Aim::Clear(all) => format!("clear {}", words.by_name(all)),
        Aim::BringHome(all) => {
            let verb = words.verb(all[0].block, true);
            match all[..] {
                [only] if words.shares_name(only.block) => {
                    format!(
                        "{verb} {} home to {}",
                        words.subject(only),
                        words.place(only.block, only.to)
                    )
                }
                _ => format!("{verb} {} home", words.subjects(all)),
            }
        }
        &Aim::Finish(journey) => {
            format!("{} {} to the target", words.verb(journey.block, true), words.subject(journey))
        }
        &Aim::Move { journey, is_progress, makes_way_for } => {
            let (verb, subject) = (words.verb(journey.block, is_progress), words.subject(journey));
            let other = makes_way_for.filter(|&other| !words.shares_name(other));
            let purpose = other.map(|other| format!(", to make way for {}", words.name(other)));
            format!(
                "{verb} {subject} {}{}",
                words.destination(journey),
                purpose.unwrap_or_default()
            )
        }
        Aim::Shuffle => "shuffle the blocks".to_owned(),
    }
}

/// Whether the text has only our own words, apart from those where the name of a block goes.
pub fn is_name(text: &str) -> bool {
    let words = Vec::from_iter(text.split(' '));
    let fits = |index: usize| {
        let (word, before) = (words[index].trim_end_matches(','), words[index - 1]);
        let is_a_name = VERBS.contains(&before)
            || ["and", "for", "of", "unlock"].contains(&before)
            || before.ends_with(',')
            || before == "the" && words.get(index + 1) == Some(&"at");
        is_a_name
            || OUTCOMES.contains(&word)
            || OTHER_WORDS.contains(&word)
            || word.parse::<u32>().is_ok()
    };
    VERBS.contains(&words[0])
        && words.iter().any(|it| OUTCOMES.contains(&it.trim_end_matches(',')))
        && (1..words.len()).all(fits)
}

struct Words<'a>(&'a Puzzle);

impl Words<'_> {
    fn name(&self, block: BlockId) -> &str {
        &self.0.blocks()[block].name
    }

    fn shares_name(&self, block: BlockId) -> bool {
        self.0.blocks()[block].ordinal.is_some()
    }

    fn is_box(&self, block: BlockId) -> bool {
        self.0.class_of(block).is_passive && self.0.has_pushers()
    }

    /// A block that waits for one of these to leave.
    fn locked_until(&self, leaving: &[Journey]) -> Option<&str> {
        let keys = || leaving.iter().filter_map(|journey| self.0.class_of(journey.block).key);
        let waits = |lock: &Condition| matches!(lock, Condition::KeysOut(all) if keys().any(|key| all.contains(key)));
        let locked = (0..self.0.blocks().len())
            .find(|&block| self.0.class_of(block).locks.iter().any(waits));
        locked.map(|block| self.name(block))
    }

    fn verb(&self, block: BlockId, is_progress: bool) -> &'static str {
        match is_progress {
            _ if self.is_box(block) => "push",
            true => "bring",
            false => "move",
        }
    }

    /// The row and the column, from 1.
    fn numbers(&self, block: BlockId, corner: Cell) -> Cell {
        corner + self.0.class_of(block).shape.cells()[0] + Cell::new(1, 1)
    }

    fn place(&self, block: BlockId, corner: Cell) -> String {
        let Cell { row, column } = self.numbers(block, corner);
        format!("row {row}, column {column}")
    }

    fn destination(&self, Journey { block, from, to, .. }: Journey) -> String {
        let Cell { row, column } = self.numbers(block, to);
        match (to.row - from.row, to.column - from.column) {
            (..0, 0) => format!("up to row {row}"),
            (_, 0) => format!("down to row {row}"),
            (0, ..0) => format!("left to column {column}"),
            (0, _) => format!("right to column {column}"),
            _ => format!("to {}", self.place(block, to)),
        }
    }

    fn subject(&self, Journey { block, from, .. }: Journey) -> String {
        let noun = if self.is_box(block) { "box" } else { self.name(block) };
        match self.shares_name(block) {
            true => format!("the {noun} at {}", self.place(block, from)),
            false => self.name(block).to_owned(),
        }
    }

    fn subjects(&self, all: &[Journey]) -> String {
        match *all {
            [only] => self.subject(only),
            _ if all.iter().all(|it| self.is_box(it.block) && self.shares_name(it.block)) => {
                format!("{} boxes", all.len())
            }
            _ => self.by_name(all),
        }
    }

    /// "A and B", or "2 of a and 3 of b". Numbers ascend, and other names are in the order of play.
    fn by_name(&self, all: &[Journey]) -> String {
        let mut names = Vec::from_iter(all.iter().map(|journey| self.name(journey.block)));
        let first_places =
            HashMap::<_, _>::from_iter(names.iter().copied().zip(0..names.len()).rev());
        names.sort_by_key(|name| (number_in(name), first_places[name]));
        let counted = |same: &[&str]| match same {
            [only] => (*only).to_owned(),
            _ => format!("{} of {}", same.len(), same[0]),
        };
        let names = Vec::from_iter(names.chunk_by(|a, b| a == b).map(counted));
        if names.len() > MAX_NAMES { format!("{} blocks", all.len()) } else { listed(names, "and") }
    }
}
