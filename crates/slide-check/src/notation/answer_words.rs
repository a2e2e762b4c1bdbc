//! Rewrites the notations that people and programs use for an answer as the moves of a `solution`.

use slide_model::Direction;

/// Brackets and quotes are those of a JSON or Python list.
const SEPARATORS: &str = ",;[](){}'\"“”‘’\u{FEFF}";

/// A word for each move. One that is in no known notation is left as it is.
pub fn answer_words(answer: &str, is_tile_puzzle: bool) -> Vec<String> {
    let lines = answer.split(['\n', '\r']).map(|line| line.split("//").next().unwrap_or_default());
    let text = Vec::from_iter(lines).join(" ").replace("->", " → ").replace('\u{FE0F}', "");
    let body = text.split_once('{').filter(|(head, _)| head.trim_start().starts_with("solution"));
    let body = body.map_or(text.as_str(), |(_, body)| body);
    let words = body.split(|it: char| it.is_whitespace() || SEPARATORS.contains(it));
    let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    // In "Up → Left → Down" the arrows are not moves.
    let is_link = |(index, word): (usize, &&str)| {
        if index % 2 == 1 { *word == "→" } else { !word.contains(is_arrow) }
    };
    if words.len() % 2 == 1 && words.iter().enumerate().all(is_link) {
        words.retain(|&word| word != "→");
    }
    let mut moves: Vec<String> = Vec::new();
    for word in words.into_iter().map(with_letters) {
        let is_path = word.starts_with(is_letter)
            && word.chars().all(|it| is_letter(it) || it.is_ascii_digit());
        match moves.last_mut() {
            Some(name) if is_path && name.ends_with(':') => name.push_str(&word),
            // A block puzzle has no bare directions, so "A right" can mean only one thing.
            Some(name) if is_path && !is_tile_puzzle && !name.contains(':') => {
                *name = format!("{name}:{word}");
            }
            _ => moves.push(word),
        }
    }
    moves
}

/// Writes arrows and the names of directions as letters.
fn with_letters(word: &str) -> String {
    let name_end = word.find(':').map(|colon| colon + 1).or(word.find(is_arrow)).unwrap_or(0);
    let (name, path) = word.split_at(name_end);
    let colon = if name.is_empty() || name.ends_with(':') { "" } else { ":" };
    let named = Direction::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(path));
    let letters: String = match named {
        Some(direction) => direction.letter().into(),
        None => path.chars().map(|it| arrow(it).map_or(it, Direction::letter)).collect(),
    };
    format!("{name}{colon}{letters}")
}

fn is_letter(character: char) -> bool {
    Direction::from_letter(character).is_some()
}

fn is_arrow(character: char) -> bool {
    arrow(character).is_some()
}

fn arrow(character: char) -> Option<Direction> {
    match character {
        '↑' | '⬆' => Some(Direction::Up),
        '↓' | '⬇' => Some(Direction::Down),
        '←' | '⬅' => Some(Direction::Left),
        '→' | '➡' => Some(Direction::Right),
        _ => None,
    }
}
