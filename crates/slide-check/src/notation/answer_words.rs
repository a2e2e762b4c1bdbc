//! Rewrites the notations that people and programs use for an answer as the moves of a `solution`.

use slide_model::{Direction, number_in};

/// Brackets and quotes are those of a JSON or Python list, and backticks those of Markdown.
const SEPARATORS: &str = ",;[](){}`'\"“”‘’\u{FEFF}";

/// A word for each move. One that is in no known notation is left as it is. `None` if tile numbers
/// and bare directions are mixed other than in pairs, since "left 2" could be one move or two.
pub fn answer_words(answer: &str, is_tile_puzzle: bool) -> Option<Vec<String>> {
    let lines = answer.split(['\n', '\r']).map(|line| line.split("//").next().unwrap_or_default());
    let text = Vec::from_iter(lines).join(" ").replace("->", " → ").replace('\u{FE0F}', "");
    let body = text.split_once('{').filter(|(head, _)| head.trim_start().starts_with("solution"));
    let body = body.map_or(text.as_str(), |(_, body)| body);
    let body = without_decoration(body);
    let words = body.split(|it: char| it.is_whitespace() || SEPARATORS.contains(it));
    let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    // In "Up → Left → Down" the arrows are not moves.
    let is_link = |(index, word): (usize, &&str)| {
        if index % 2 == 1 { *word == "→" } else { !word.contains(is_arrow) }
    };
    if words.len() % 2 == 1 && words.iter().enumerate().all(is_link) {
        words.retain(|&word| word != "→");
    }
    let words = Vec::from_iter(words.into_iter().map(with_letters));
    // A block puzzle has no bare directions, so there even "R right" names a block.
    let are_pairs = !is_tile_puzzle
        || words
            .chunks(2)
            .all(|pair| matches!(pair, [name, path] if !is_path(name) && is_path(path)));
    let mut moves: Vec<String> = Vec::new();
    for word in words {
        match moves.last_mut() {
            Some(name) if is_path(&word) && name.ends_with(':') => name.push_str(&word),
            Some(name) if is_path(&word) && are_pairs && !name.contains(':') => {
                *name = format!("{name}:{word}");
            }
            _ => moves.push(word),
        }
    }
    let is_mixed =
        moves.iter().any(|it| is_path(it)) && moves.iter().any(|it| number_in(it).is_some());
    (are_pairs || !is_mixed).then_some(moves)
}

/// Removes what people write round their moves: a label, bold type, the numbers or the bullets of a
/// list, hyphens between moves, and a final full stop.
fn without_decoration(text: &str) -> String {
    let is_label = |head: &&str| {
        ["answer", "moves", "solution"].iter().any(|it| head.trim().eq_ignore_ascii_case(it))
    };
    let after_label = text.split_once(": ").filter(|(head, _)| is_label(head));
    let text = after_label.map_or(text, |(_, rest)| rest).trim().trim_end_matches('.');
    let text = text.strip_prefix("**").and_then(|it| it.strip_suffix("**")).unwrap_or(text);

    let mut words = Vec::from_iter(text.split_whitespace());
    let is_item = |word: &str, number: usize| {
        word.strip_suffix(['.', ')']).is_some_and(|digits| digits == number.to_string())
    };
    if words.len() > 1 && is_item(words[0], 1) {
        let mut next = 1;
        words.retain(|word| {
            let is_number = is_item(word, next);
            next += usize::from(is_number);
            !is_number
        });
    }
    // A minus sign stays, so that a negative number is not taken for a tile.
    let is_hyphenated = |word: &str| {
        word.split('-').all(|part| !part.is_empty() && part.chars().all(char::is_alphanumeric))
    };
    let unhyphenated = |word: &str| match word == "-" || is_hyphenated(word) {
        true => word.replace('-', " "),
        false => word.to_owned(),
    };
    Vec::from_iter(words.into_iter().map(unhyphenated)).join(" ")
}

fn is_path(word: &str) -> bool {
    word.starts_with(is_letter) && word.chars().all(|it| is_letter(it) || it.is_ascii_digit())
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
