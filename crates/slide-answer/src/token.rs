//! The tokens of an answer, and what each word means.

use slide_model::Direction;

use crate::names::{Names, is_number};

/// Words that add nothing to the moves, as in "then slide the car A right by 2".
const FILLERS: &str = "move moves moved slide slides shift push go goes then and next first \
    finally lastly the to by in into it tile tiles block piece car truck vehicle number direction \
    directions distance step steps cell cells square squares spaces position total optimal done \
    solved sure tilt board pushes";
/// After a number, these make it a count and not a name.
const UNITS: &str = "step steps cell cells square squares space spaces unit units place places \
    position positions spot spots time times";
const GAP_WORDS: &str = "gap blank empty space hole";
const NUMBER_WORDS: &str = "one two three four five six seven eight nine ten";

/// What stands between a token and the one before it, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Break {
    None,
    Space,
    /// A comma, a semicolon or an opening bracket.
    Comma,
    ClosingBracket,
    /// The end of a line or of a sentence.
    Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Letters,
    Word,
    Arrow,
}

/// A direction, with the count that is written as part of it, as in `R2`.
pub type Leg = (Direction, Option<u32>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// One or more directions. It may also be the name of a block, such as `R`.
    Path(Vec<Leg>, Spelling),
    /// A name, a count or the answer's length.
    Number(u32),
    /// A number that is no name, as in `x2` or `2 cells`.
    Count(u32),
    /// A distance along a lane: `+3` or `-1`.
    Signed(bool, u32),
    Name,
    /// A name and a path in one word, such as `BD3`.
    NameAndPath,
    /// The gap, as in "blank left".
    Gap,
    Colon,
    /// `>` between two moves.
    Link,
    /// The number of an item in a list.
    Item,
    Filler,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub kind: TokenKind,
    pub before: Break,
    /// The text that follows it.
    pub rest: &'a str,
}

impl Token<'_> {
    /// Whether it is one of these words, which have spaces between them and are no moves.
    pub fn is_among(&self, words: &str) -> bool {
        // Nearly every token of a long answer is a path or a number, so those are spared the search.
        !self.is_path()
            && !self.is_number()
            && words.split(' ').any(|word| word.eq_ignore_ascii_case(self.text))
    }

    pub fn is_unit(&self) -> bool {
        self.is_among(UNITS)
    }

    pub fn is_number_word(&self) -> bool {
        self.is_among(NUMBER_WORDS)
    }

    pub fn is_path(&self) -> bool {
        matches!(self.kind, TokenKind::Path(..))
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, TokenKind::Number(_))
    }

    pub fn has_direction(&self) -> bool {
        matches!(self.kind, TokenKind::Path(..) | TokenKind::Signed(..) | TokenKind::NameAndPath)
    }

    pub fn count(&self) -> Option<u32> {
        match self.kind {
            TokenKind::Number(count) | TokenKind::Count(count) => Some(count),
            _ => None,
        }
    }
}

/// A number that is too large for the type is capped, since no board has room for it.
pub fn number(digits: &str) -> Option<u32> {
    is_number(digits).then(|| digits.parse().unwrap_or(u32::MAX))
}

pub fn kind_of(word: &str, names: &Names) -> TokenKind {
    let lower = word.to_lowercase();
    let place_in = |words: &str| words.split(' ').position(|it| it == lower);
    let times = lower.strip_prefix(['x', '×']).or(lower.strip_suffix(['x', '×'])).and_then(number);
    if let Some(number) = number(word) {
        TokenKind::Number(number)
    } else if let Some((legs, spelling)) = path(word) {
        TokenKind::Path(legs, spelling)
    } else if names.has_exactly(word) {
        TokenKind::Name
    } else if let Some(place) = place_in(NUMBER_WORDS).or(place_in("once twice")) {
        TokenKind::Count(place as u32 + 1)
    } else if let Some(times) = times {
        TokenKind::Count(times)
    } else if names.is_tile_puzzle && place_in(GAP_WORDS).is_some() {
        TokenKind::Gap
    } else if names.find(word).is_some() || names.could_have(word) {
        TokenKind::Name
    } else if place_in(FILLERS).is_some() {
        TokenKind::Filler
    } else if name_and_path(word, names).is_some() {
        TokenKind::NameAndPath
    } else {
        TokenKind::Unknown
    }
}

/// Splits a word such as `BD3` after the longest name that leaves a path.
pub fn name_and_path<'a>(word: &'a str, names: &Names) -> Option<(&'a str, Vec<Leg>)> {
    (1..word.len().min(names.most_bytes + 1)).rev().find_map(|at| {
        let (name, rest) = word.split_at_checked(at)?;
        names.find(name)?;
        let (legs, spelling) = path(rest)?;
        // "or", "all" and "bright" are no moves of the blocks O, A and B.
        let is_plain_word = rest.chars().all(char::is_lowercase)
            && (spelling == Spelling::Letters || !names.has_exactly(name));
        (!is_plain_word).then_some((name, legs))
    })
}

fn path(word: &str) -> Option<(Vec<Leg>, Spelling)> {
    let (stem, digits) = word.split_at(word.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    if let Some(direction) = named_direction(&stem.to_lowercase()) {
        return Some((vec![(direction, number(digits))], Spelling::Word));
    }
    let (mut legs, mut rest) = (Vec::new(), word);
    while let Some(letter) = rest.chars().next() {
        let direction = Direction::from_letter(letter)?;
        let after = rest[1..].trim_start_matches(|it: char| it.is_ascii_digit());
        legs.push((direction, number(&rest[1..rest.len() - after.len()])));
        rest = after;
    }
    Some((legs, Spelling::Letters))
}

fn named_direction(word: &str) -> Option<Direction> {
    match word.strip_suffix("wards").or(word.strip_suffix("ward")).unwrap_or(word) {
        "up" | "north" => Some(Direction::Up),
        "down" | "south" => Some(Direction::Down),
        "left" | "west" => Some(Direction::Left),
        "right" | "east" => Some(Direction::Right),
        _ => None,
    }
}

pub fn arrow(character: char) -> Option<Direction> {
    match character {
        '↑' | '⬆' => Some(Direction::Up),
        '↓' | '⬇' => Some(Direction::Down),
        '←' | '⬅' => Some(Direction::Left),
        '→' | '➡' => Some(Direction::Right),
        _ => None,
    }
}
