//! Lists what the tokens of some moves could mean.

use std::iter::once;
use std::mem::replace;

use crate::names::Names;
use crate::parser::{BadMove, Grammar, Move, Reading, parse};
use crate::token::{Break, Spelling, Token, TokenKind};

/// In fewer moves than this, a tile's number may well equal a count or a move's number by chance.
const MIN_MOVES_FOR_A_PATTERN: usize = 3;

/// Whose direction a bare direction is, in a tile puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Tile,
    Gap,
}

pub struct Readings<'a> {
    /// The likeliest comes first.
    pub all: Vec<Reading<'a>>,
    /// These take the first of a row of tile numbers for its length, though nothing sets it apart.
    pub rivals: Vec<Reading<'a>>,
    /// Why the answer cannot be read as it stands, if it cannot.
    pub fault: Option<BadMove>,
    /// Whose directions the answer says that it gives.
    pub subject: Option<Subject>,
}

pub fn readings<'a>(tokens: Vec<Token<'a>>, names: &'a Names) -> Readings<'a> {
    let first_path = tokens.iter().position(Token::is_path);
    let names_tile = first_path.is_some_and(|at| {
        at > 0 && tokens[at - 1].is_among("tile") && tokens[at].before == Break::Space
    });
    let (tokens, names_gap) = without_fillers(tokens, names);
    let subject = names_gap.then_some(Subject::Gap).or(names_tile.then_some(Subject::Tile));
    let (mut all, mut fault) = match literal(&tokens, names) {
        Ok(all) => (all, None),
        Err(fault) => (Vec::new(), Some(fault)),
    };
    if names.allow_bare_directions()
        && let Some(moves) = without_echo(&tokens)
    {
        all.iter_mut().for_each(|it| it.is_doubtful = true);
        all.extend(literal(&moves, names).unwrap_or_default());
    }
    let is_unreadable = all.is_empty();
    let is_row_of_tiles = !is_unreadable
        && tokens.iter().all(Token::is_number)
        && tokens.get(1..3).is_some_and(|it| it[0].before <= it[1].before.min(Break::Comma));
    let mut rivals = Vec::new();
    let leading = leading_length(&tokens, is_unreadable).map(|it| (it, is_row_of_tiles));
    let trailing = trailing_length(&tokens, names, is_unreadable).map(|it| (it, false));
    for ((length, moves), is_rival) in leading.into_iter().chain(trailing) {
        for reading in literal(moves, names).unwrap_or_default() {
            if lengths(&reading).contains(&u64::from(length)) {
                if is_rival { &mut rivals } else { &mut all }.push(reading);
            } else if is_unreadable && !reading.is_doubtful {
                let message = format!("`{length}` is neither a move nor the number of moves");
                fault = Some(BadMove { number: 1, message });
            }
        }
    }
    if let Some(moves) = without_numbering(&tokens, names) {
        let numbered = literal(&moves, names).unwrap_or_default();
        all.extend(numbered.into_iter().map(|it| doubted(it, !is_unreadable)));
    }
    if names.puzzle.has_pushers()
        && names.only_choice.is_some()
        && let Some(moves) = with_counts_first(&tokens)
    {
        let counted = literal(&moves, names).unwrap_or_default();
        all.extend(counted.into_iter().map(|it| doubted(it, true)));
    }
    Readings { all, rivals, fault, subject }
}

/// Sokoban programs write a count before its letter, so that `d3rU` has three steps to the right.
fn with_counts_first<'a>(tokens: &[Token<'a>]) -> Option<Vec<Token<'a>>> {
    let (mut moves, mut count) = (Vec::new(), None);
    for token in tokens {
        match &token.kind {
            TokenKind::Number(number) if count.is_none() => count = Some(*number),
            TokenKind::Path(legs, Spelling::Letters) => {
                let legs = legs.iter().map(|&(way, next)| (way, replace(&mut count, next)));
                let kind = TokenKind::Path(legs.collect(), Spelling::Letters);
                moves.push(Token { kind, ..token.clone() });
            }
            _ => return None,
        }
    }
    count.is_none().then_some(moves)
}

fn doubted(reading: Reading, is_doubtful: bool) -> Reading {
    Reading { is_doubtful: reading.is_doubtful || is_doubtful, ..reading }
}

/// Also tells whether the gap is what moves, as in "blank left" or "0 up".
fn without_fillers<'a>(tokens: Vec<Token<'a>>, names: &Names) -> (Vec<Token<'a>>, bool) {
    let is_filler = |token: &Token, previous: Option<&Token>| match token.kind {
        TokenKind::Filler | TokenKind::Item => true,
        // Only a colon after a name means something.
        TokenKind::Colon => {
            previous.is_none_or(|it| matches!(it.kind, TokenKind::Filler | TokenKind::Gap))
        }
        _ => false,
    };
    let tokens =
        without(&tokens, |at| is_filler(&tokens[at], at.checked_sub(1).map(|it| &tokens[it])));
    let is_subject = |at: usize| {
        let is_zero = names.is_tile_puzzle && tokens[at].text == "0" && !names.has_exactly("0");
        (is_zero || tokens[at].kind == TokenKind::Gap)
            && tokens.get(at + 1).is_some_and(|it| it.is_path() && it.before <= Break::Space)
    };
    let first_path = tokens.iter().position(Token::is_path);
    let names_gap = first_path.and_then(|it| it.checked_sub(1)).is_some_and(is_subject);
    let is_link = |at: usize| {
        tokens[at].kind == TokenKind::Link
            && tokens.get(at + 1).is_some_and(|it| it.kind != TokenKind::Link)
    };
    let is_gap = |at: usize| tokens[at].kind == TokenKind::Gap || names_gap && is_subject(at);
    (without(&tokens, |at| is_gap(at) || is_link(at)), names_gap)
}

/// The break before a token that is dropped passes to the next. "Then" is as good as a comma.
fn without<'a>(tokens: &[Token<'a>], is_dropped: impl Fn(usize) -> bool) -> Vec<Token<'a>> {
    let (mut kept, mut before) = (Vec::new(), Break::None);
    for (index, token) in tokens.iter().enumerate() {
        before = before.max(token.before);
        if !is_dropped(index) {
            kept.push(Token { before, ..token.clone() });
            before = Break::None;
        } else if token.is_among("then and >") || token.text == "→" {
            before = before.max(Break::Comma);
        }
    }
    kept
}

/// The readings in which every token is part of a move.
fn literal<'a>(tokens: &[Token<'a>], names: &'a Names) -> Result<Vec<Reading<'a>>, BadMove> {
    // In "Up → Left → Down", and as the bullets of a list, arrows are not moves.
    let is_arrow = |at: usize| matches!(tokens[at].kind, TokenKind::Path(_, Spelling::Arrow));
    let are_bullets = (1..tokens.len()).any(|at| is_arrow(at) && tokens[at].before == Break::Line);
    let is_link = |at: usize| {
        tokens[at].text == "→"
            && (at > 0 || are_bullets)
            && at + 1 < tokens.len()
            && !is_arrow(at + 1)
    };
    if (0..tokens.len()).filter(|&at| is_arrow(at)).all(is_link)
        && let Ok(readings) = by_each_grammar(&without(tokens, is_arrow), names)
    {
        return Ok(readings);
    }
    by_each_grammar(tokens, names)
}

fn by_each_grammar<'a>(
    tokens: &[Token<'a>],
    names: &'a Names,
) -> Result<Vec<Reading<'a>>, BadMove> {
    let mut all = Vec::new();
    if names.allow_bare_directions() && !names.is_tile_puzzle {
        all.extend(parse(tokens, names, Grammar::OnlyDirections));
    }
    let fault = parse(tokens, names, Grammar::Named).map(|it| all.push(it)).err();
    if names.is_tile_puzzle {
        // "2 left" could be two steps, and tiles may have letters such as D for their names.
        let counted = parse(tokens, names, Grammar::OnlyDirections).ok();
        let counted = counted.filter(|it| it.moves.len() >= MIN_MOVES_FOR_A_PATTERN);
        let lettered = parse(tokens, names, Grammar::OnlyNames).ok();
        let has_letters = tokens.iter().any(Token::is_path);
        let is_doubtful = !all.is_empty();
        all.extend(counted.filter(|it| it.is_doubtful || !is_doubtful));
        all.extend(lettered.filter(|_| has_letters).map(|it| doubted(it, true)));
    }
    match fault {
        Some(fault) if all.is_empty() => Err(fault),
        _ => {
            let is_doubtful = is_grid(tokens);
            Ok(all.into_iter().map(|it| doubted(it, is_doubtful)).collect())
        }
    }
}

/// Whether these are rows of numbers, as in a board or a list of coordinates.
fn is_grid(tokens: &[Token]) -> bool {
    let rows =
        Vec::from_iter(tokens.chunk_by(|_, next| next.before <= Break::Comma).map(<[_]>::len));
    tokens.iter().all(Token::is_number)
        && rows.len() > 1
        && rows.iter().all(|&length| length > 1 && length == rows[0])
}

/// The first of two spellings of the same directions, as in "up (U), left (L)" or a list and then
/// its summary.
fn without_echo<'a>(tokens: &[Token<'a>]) -> Option<Vec<Token<'a>>> {
    let path = |token: &'_ Token| match &token.kind {
        TokenKind::Path(legs, spelling) => Some((legs.clone(), *spelling)),
        _ => None,
    };
    let paths: Vec<_> = tokens.iter().map(path).collect::<Option<_>>()?;
    let last_line = tokens.iter().rposition(|it| it.before == Break::Line)?;
    let has_two_spellings = paths.iter().any(|it| it.1 != paths[0].1);
    let is_echo =
        |at: usize| if has_two_spellings { paths[at].1 != paths[0].1 } else { at >= last_line };
    let legs = |echo: bool| {
        (0..paths.len()).filter(move |&at| is_echo(at) == echo).flat_map(|at| &paths[at].0)
    };
    // The same line twice may be a cycle that is made twice.
    let is_restated = has_two_spellings || last_line * 2 != tokens.len();
    (is_restated && legs(false).eq(legs(true))).then(|| without(tokens, is_echo))
}

/// The number at the start of the answer, if that could be its length, with the rest of the answer.
fn leading_length<'t, 'a>(
    tokens: &'t [Token<'a>],
    is_unreadable: bool,
) -> Option<(u32, &'t [Token<'a>])> {
    let (first, rest) = tokens.split_first()?;
    let has_colon = rest.first().is_some_and(|it| it.kind == TokenKind::Colon);
    let (length, rest) = (first.count()?, &rest[usize::from(has_colon)..]);
    let is_apart = match rest.first().map(|it| it.before) {
        None => length == 0,
        Some(Break::None) => false,
        Some(Break::Line) => true,
        // "1 left" moves the tile 1.
        Some(_) => is_unreadable || length > 1,
    };
    is_apart.then_some((length, rest))
}

/// The same for a number at the end.
fn trailing_length<'t, 'a>(
    tokens: &'t [Token<'a>],
    names: &Names,
    is_unreadable: bool,
) -> Option<(u32, &'t [Token<'a>])> {
    let (last, rest) = tokens.split_last()?;
    let (length, previous) = (last.count()?, rest.last()?);
    let is_in_column = previous.is_number() && previous.before == Break::Line;
    let is_after_directions = rest.iter().all(Token::is_path)
        && (names.is_tile_puzzle || last.before > Break::Space && !last.is_number())
        && length as usize >= MIN_MOVES_FOR_A_PATTERN;
    let is_apart = last.before > Break::Comma && !is_in_column
        || is_after_directions
        || is_unreadable && !last.is_number();
    is_apart.then_some((length, rest))
}

/// The numbers of moves that a writer could count: steps, moves as written, and moves of one block.
fn lengths(reading: &Reading) -> [u64; 5] {
    let runs = Vec::from_iter(reading.moves.iter().flat_map(|it| match it {
        Move::Block(block, runs) => {
            runs.iter().map(|run| (Some(*block), Some(run.direction), run.count)).collect()
        }
        Move::Bare(run) => vec![(None, Some(run.direction), run.count)],
        Move::Tile(..) | Move::Missing(_) => vec![(None, None, 1)],
    }));
    [
        runs.iter().map(|&(.., count)| u64::from(count)).sum(),
        reading.moves.len() as u64,
        runs.len() as u64,
        runs.chunk_by(|a, b| a.0.is_some() && a.0 == b.0).count() as u64,
        runs.chunk_by(|a, b| a.0.is_some() && (a.0, a.1) == (b.0, b.1)).count() as u64,
    ]
}

/// The moves of a list that is numbered without full stops, as in "1 R, 2 D" or a table.
fn without_numbering<'a>(tokens: &[Token<'a>], names: &Names) -> Option<Vec<Token<'a>>> {
    let has_lines = tokens.iter().skip(1).any(|it| it.before == Break::Line);
    let starts = tokens.iter().enumerate().filter(|(at, it)| match has_lines {
        true => *at == 0 || it.before == Break::Line,
        false => it.is_number(),
    });
    let starts = Vec::from_iter(starts.map(|(at, _)| at).chain(once(tokens.len())));
    let least = if names.is_tile_puzzle { MIN_MOVES_FOR_A_PATTERN } else { 1 };
    let mut moves = Vec::new();
    for (number, item) in (1..).zip(starts.windows(2).map(|it| &tokens[it[0]..it[1]])) {
        let skipped = 1 + usize::from(item.get(1)?.kind == TokenKind::Colon);
        let (first, rest) = item[skipped..].split_first()?;
        // `1:L` is a move of the tile 1.
        if item[0].kind != TokenKind::Number(number) || first.before == Break::None {
            return None;
        }
        moves.push(Token { before: Break::Line, ..first.clone() });
        moves.extend_from_slice(rest);
    }
    (starts[0] == 0 && starts.len() > least).then_some(moves)
}
