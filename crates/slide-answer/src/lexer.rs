//! Cuts an answer into tokens. Punctuation, quotes, bullets and emphasis only leave a break.

use crate::names::{Names, is_number};
use crate::token::{Break, Spelling, Token, TokenKind, arrow, kind_of, number};

const DECORATION: &str = "`'\"“”‘’*$+-—•·◦▪‣●○■\u{F0B7}\u{FEFF}\u{FE0F}\u{200B}";

pub fn tokens<'a>(text: &'a str, names: &Names) -> Vec<Token<'a>> {
    let mut tokens = split(text, names);
    mark_items(&mut tokens);
    mark_counts(&mut tokens, names);
    tokens
}

fn break_at(character: char) -> Option<Break> {
    match character {
        '\n' | '.' | '!' | '。' => Some(Break::Line),
        ')' | ']' | '}' => Some(Break::ClosingBracket),
        ',' | ';' | '|' | '(' | '[' | '{' | '，' | '、' => Some(Break::Comma),
        _ => (character.is_whitespace() || DECORATION.contains(character)).then_some(Break::Space),
    }
}

fn split<'a>(text: &'a str, names: &Names) -> Vec<Token<'a>> {
    let (mut tokens, mut before, mut at) = (Vec::new(), Break::Line, 0);
    while let Some(first) = text[at..].chars().next() {
        match token_at(text, at, before, names) {
            Some((length, kind)) => {
                let (text, rest) = text[at..].split_at(length);
                tokens.push(Token { text, kind, before, rest });
                (before, at) = (Break::None, at + length);
            }
            None => {
                before = before.max(break_at(first).unwrap_or(Break::Space));
                at += first.len_utf8();
            }
        }
    }
    tokens
}

/// The length and the kind of the token that begins here, if one does.
fn token_at(text: &str, at: usize, before: Break, names: &Names) -> Option<(usize, TokenKind)> {
    let (earlier, rest) = text.split_at(at);
    let first = rest.chars().next()?;
    let after = &rest[first.len_utf8()..];
    if let word @ 1.. = word_length(rest, names) {
        let word = &rest[..word];
        let digits = &word[..digits_in(word)];
        return Some(match kind_of(word, names) {
            // The number in `5R` or `2left` is a token of its own, since it may be a count.
            TokenKind::Unknown | TokenKind::NameAndPath
                if is_number(digits)
                    && matches!(kind_of(&word[digits.len()..], names), TokenKind::Path(..)) =>
            {
                (digits.len(), kind_of(digits, names))
            }
            kind => (word.len(), kind),
        });
    }
    let digits = if matches!(first, '+' | '-' | '#') { &after[..digits_in(after)] } else { "" };
    let kind = match (first, number(digits)) {
        ('#', Some(_)) => return None,
        // In `5-4-1` the hyphens only stand between tiles.
        ('-', _) if names.is_tile_puzzle && before == Break::None => return None,
        (_, Some(count)) => {
            return Some((1 + digits.len(), TokenKind::Signed(first == '+', count)));
        }
        (':' | '=' | '：', _) => TokenKind::Colon,
        ('>', _) => TokenKind::Link,
        // A dot between spaces is a cell in a drawing of the board.
        ('.', _) if earlier.ends_with(' ') && after.starts_with([' ', '\n']) => TokenKind::Unknown,
        _ if break_at(first).is_some() => return None,
        _ => arrow(first)
            .map_or(TokenKind::Unknown, |it| TokenKind::Path(vec![(it, None)], Spelling::Arrow)),
    };
    Some((first.len_utf8(), kind))
}

fn digits_in(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn word_length(text: &str, names: &Names) -> usize {
    let is_in_word = |it: char| {
        let is_symbol =
            it.is_ascii() || it == '：' || arrow(it).is_some() || break_at(it).is_some();
        it.is_alphanumeric() || it == '_' || !is_symbol || names.has_character(it)
    };
    // These keep `o.2`, `0.25` and "can't" whole.
    let joins = |at: usize, it: char| match it {
        '.' => {
            at > 0 && digits_in(&text[at + 1..]) > 0 && {
                text.starts_with(|it: char| it.is_ascii_digit())
                    || names.find(&text[..at]).is_some()
            }
        }
        '\'' | '’' => at > 0 && text[at + it.len_utf8()..].starts_with(char::is_alphabetic),
        _ => false,
    };
    let end = text.char_indices().find(|&(at, it)| !is_in_word(it) && !joins(at, it));
    end.map_or(text.len(), |(at, _)| at)
}

/// Finds the numbers of a list, such as `1.`, `2)` and `Step 3:`, each of which begins a line.
fn mark_items(tokens: &mut [Token]) {
    let mut last_item = None;
    for index in 0..tokens.len() {
        let (token, next) = (&tokens[index], tokens.get(index + 1));
        let TokenKind::Number(number) = token.kind else { continue };
        let previous = index.checked_sub(1).map(|it| &tokens[it]);
        if previous.is_some_and(|it| it.kind == TokenKind::Item) || next.is_none() {
            continue;
        }
        let has_colon = next.is_some_and(|it| it.kind == TokenKind::Colon);
        let has_heading = token.before <= Break::Space
            && previous.is_some_and(|it| {
                it.kind != TokenKind::Name
                    && (it.is_among("step stage phase") || has_colon && it.is_among("move"))
            });
        let is_next = last_item.is_some_and(|last: u32| last.checked_add(1) == Some(number));
        let begins =
            token.before == Break::Line || previous.is_some_and(|it| it.kind == TokenKind::Colon);
        // "5. 4. 1. 2." are tiles, and no list begins among them.
        let follows_tile = last_item.is_none()
            && previous.is_some_and(|it| it.is_number() && it.rest.starts_with(". "));
        let is_in_sequence = is_next || number <= 1 && (begins && !follows_tile || has_heading);
        // In "1. B down 2." the second number is a distance, since its line ends there.
        let has_mark = token.rest.strip_prefix(['.', ')']).is_some_and(|item| {
            item.trim_start_matches([' ', '\t', '*']).starts_with(|it| !"\n,)]".contains(it))
        });
        if is_in_sequence && (has_heading || has_mark) {
            last_item = Some(number);
            (tokens[index].kind, tokens[index].before) = (TokenKind::Item, Break::Line);
            if has_heading {
                (tokens[index - 1].kind, tokens[index - 1].before) =
                    (TokenKind::Filler, Break::Line);
            }
            if has_colon {
                tokens[index + 1].kind = TokenKind::Filler;
            }
            tokens[index + 1].before = Break::Space;
        }
    }
}

/// Tells the numbers in "2 cells" and "(5 moves)" from that in "5 moves right".
fn mark_counts(tokens: &mut [Token], names: &Names) {
    for index in 1..tokens.len() {
        let (number, word) = (&tokens[index - 1], &tokens[index]);
        let Some(count) = number.count() else { continue };
        let is_verb = tokens.get(index + 1).is_some_and(|it| {
            it.before == Break::Space && (it.is_path() || it.is_among("to into"))
        });
        let is_length =
            word.is_among("move moves push pushes") && !is_verb || word.is_among("puzzle");
        if word.before <= Break::Space
            && !names.has_exactly(word.text)
            && (is_length || word.is_unit())
        {
            let is_remark = is_length && number.before > Break::Space;
            tokens[index - 1].kind =
                if is_remark { TokenKind::Filler } else { TokenKind::Count(count) };
            tokens[index].kind = TokenKind::Filler;
        }
    }
}
