//! The names by which an answer may refer to a puzzle's blocks.

use std::collections::{HashMap, HashSet};

use slide_model::{BlockId, Puzzle};

pub struct Names<'a> {
    pub puzzle: &'a Puzzle,
    pub is_tile_puzzle: bool,
    pub only_choice: Option<BlockId>,
    blocks: HashMap<String, Vec<BlockId>>,
    characters: HashSet<char>,
    has_letters: bool,
    /// The digits of the longest name that is a number.
    most_digits: usize,
    pub most_bytes: usize,
}

impl<'a> Names<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Self {
        let mut blocks: HashMap<String, Vec<BlockId>> = HashMap::new();
        for (id, block) in puzzle.blocks().iter().enumerate() {
            blocks.entry(block.name.clone()).or_default().push(id);
            if block.ordinal.is_some() {
                blocks.insert(block.unique_name(), vec![id]);
            }
        }
        let names = || puzzle.blocks().iter().map(|block| block.name.as_str());
        Self {
            puzzle,
            is_tile_puzzle: puzzle.is_tile_puzzle(),
            only_choice: puzzle.only_choice(),
            characters: names().flat_map(str::chars).collect(),
            has_letters: names().any(is_letter),
            most_digits: names().filter(|it| is_number(it)).map(str::len).max().unwrap_or(0),
            most_bytes: blocks.keys().map(String::len).max().unwrap_or(0),
            blocks,
        }
    }

    pub fn allow_bare_directions(&self) -> bool {
        self.is_tile_puzzle || self.only_choice.is_some()
    }

    pub fn has_character(&self, character: char) -> bool {
        self.characters.contains(&character)
    }

    pub fn has_exactly(&self, name: &str) -> bool {
        self.blocks.contains_key(name)
    }

    /// The blocks with this name or, if there are none, with the name in the other letter case.
    pub fn find(&self, name: &str) -> Option<&[BlockId]> {
        let found = self.blocks.get(name).or_else(|| self.blocks.get(&name.to_uppercase()));
        let found = found.or_else(|| self.blocks.get(&name.to_lowercase()));
        // The language lets the only block of a name have a number too.
        let only = || self.blocks.get(name.strip_suffix(".1")?);
        found.or_else(only).map(Vec::as_slice)
    }

    /// Whether the word is like the puzzle's names. Any other word is more likely part of some other
    /// notation than the name of a block that is missing. 0 is how many people write the gap.
    pub fn could_have(&self, word: &str) -> bool {
        is_letter(word) && self.has_letters
            || is_number(word) && word.len() <= self.most_digits && !word.starts_with('0')
    }
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_letter(word: &str) -> bool {
    matches!(word.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}
