//! Reads tokens as moves.

use slide_model::{Axes, BlockId, Direction};
use slide_syntax::{printable, truncated};

use crate::names::Names;
use crate::token::{Break, Leg, Spelling, Token, TokenKind, name_and_path};

/// Steps in one direction.
#[derive(Clone, Copy)]
pub struct StraightRun {
    pub direction: Direction,
    pub count: u32,
    /// The count of "right 2" is one of cells, which a glide covers in one step. That of `R2` is not.
    pub is_distance: bool,
}

pub enum Move<'a> {
    Block(BlockId, Vec<StraightRun>),
    /// Whichever of these tiles is beside the gap slides into it.
    Tile(&'a str, &'a [BlockId]),
    /// A direction that names no block.
    Bare(StraightRun),
    /// A move of a block that the board lacks.
    Missing(&'a str),
}

/// One way to read an answer.
#[derive(Default)]
pub struct Reading<'a> {
    pub moves: Vec<Move<'a>>,
    /// The answer may well mean something else, so this reading counts only if it solves the puzzle.
    pub is_doubtful: bool,
}

pub struct BadMove {
    /// It counts from 1. Each step of a run of bare letters is a move.
    pub number: usize,
    pub message: String,
}

/// Whether numbers and letters may be the names of blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grammar {
    Named,
    OnlyDirections,
    OnlyNames,
}

pub fn parse<'a>(
    tokens: &[Token<'a>],
    names: &'a Names,
    grammar: Grammar,
) -> Result<Reading<'a>, BadMove> {
    let mut parser = Parser { rest: tokens, names, grammar, reading: Reading::default() };
    let mut forms = Vec::new();
    while let Some(first) = parser.rest.first() {
        let number = parser.reading.moves.len() + 1;
        let form = parser.next_move(first).map_err(|message| BadMove { number, message })?;
        if form != Notation::WithColon && !forms.contains(&form) {
            forms.push(form);
        }
    }
    if forms.len() > 1 {
        return Err(BadMove { number: 1, message: MIXED.to_owned() });
    }
    Ok(parser.reading)
}

const MIXED: &str = "it mixes tile numbers with directions; \
                     write one kind only, or each tile and then its direction";

/// How a move is written. An answer keeps to one form, since "left 2" could be one move or two.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Notation {
    Direction,
    Name,
    NameAndDirection,
    /// `5:R` is clear among moves of any form.
    WithColon,
}

struct Parser<'t, 'a> {
    rest: &'t [Token<'a>],
    names: &'a Names<'a>,
    grammar: Grammar,
    reading: Reading<'a>,
}

impl<'t, 'a> Parser<'t, 'a> {
    fn next_move(&mut self, first: &'t Token<'a>) -> Result<Notation, String> {
        let is_tile_puzzle = self.names.is_tile_puzzle;
        match self.grammar {
            Grammar::OnlyDirections => self.bare_directions(),
            Grammar::OnlyNames => {
                self.skip(1);
                self.tile(first.text)
            }
            Grammar::Named if is_tile_puzzle && first.is_path() && !self.is_lettered_tile() => {
                self.bare_directions()
            }
            Grammar::Named => self.named_move(first),
        }
    }

    fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }

    fn is_name(&self, token: &Token) -> bool {
        !matches!(token.kind, TokenKind::Count(_) | TokenKind::Unknown)
            && self.names.find(token.text).is_some()
    }

    fn is_before_colon(&self) -> bool {
        self.rest.get(1).is_some_and(|it| it.kind == TokenKind::Colon)
    }

    /// Whether the next word, which could be a direction, is a name, as in `D:R` and "D right".
    fn is_lettered_tile(&self) -> bool {
        let is_before_word = self.rest.get(1).is_some_and(|it| {
            matches!(it.kind, TokenKind::Path(_, Spelling::Word)) && it.before == Break::Space
        });
        self.is_before_colon() || is_before_word && self.names.has_exactly(self.rest[0].text)
    }

    fn not_a_move(&self, token: &Token) -> String {
        let example = match self.names.is_tile_puzzle {
            true => "`R`, `right`, `→` or a tile's number",
            false => "`A:R`",
        };
        format!("`{}` is not a move; write one as {example}", shown(token.text))
    }

    fn bare_directions(&mut self) -> Result<Notation, String> {
        let rest = self.rest;
        let runs = self.runs(true)?.ok_or_else(|| self.not_a_move(&rest[0]))?;
        // The number in "left 2" or "two left" could also be a tile.
        let has_number = rest[0].is_number_word()
            || rest[..rest.len() - self.rest.len()].iter().any(Token::is_number);
        self.reading.is_doubtful |= has_number && self.names.is_tile_puzzle;
        self.reading.moves.extend(runs.into_iter().map(Move::Bare));
        Ok(Notation::Direction)
    }

    fn tile(&mut self, name: &'a str) -> Result<Notation, String> {
        let found = self.names.find(name).map(|tiles| Move::Tile(name, tiles));
        let missing = || self.names.could_have(name).then_some(Move::Missing(name));
        self.reading.moves.push(found.or_else(missing).ok_or_else(|| no_block(name))?);
        Ok(Notation::Name)
    }

    fn named_move(&mut self, first: &'t Token<'a>) -> Result<Notation, String> {
        let (names, has_colon) = (self.names, self.is_before_colon());
        let form = match has_colon || !names.is_tile_puzzle {
            true => Notation::WithColon,
            false => Notation::NameAndDirection,
        };
        self.skip(1 + usize::from(has_colon));
        let is_name = has_colon || self.is_name(first);
        if let Some((name, legs)) = name_and_path(first.text, names).filter(|_| !is_name) {
            let runs = self.counted(&legs, true)?;
            return self.block_move(name, runs, true).map(|()| form);
        }
        if !is_name
            && !matches!(first.kind, TokenKind::Name | TokenKind::Number(_) | TokenKind::Path(..))
        {
            return Err(self.not_a_move(first));
        }
        if let Some(sign @ &Token { kind: TokenKind::Signed(is_forward, count), .. }) =
            self.rest.first()
        {
            if count == 0 || sign.before > Break::Comma || names.is_tile_puzzle {
                return Err(self.not_a_move(sign));
            }
            self.skip(1);
            let direction = self.along_lane(first.text, is_forward)?;
            let run = StraightRun { direction, count, is_distance: true };
            return self.block_move(first.text, vec![run], true).map(|()| form);
        }
        let is_path_next = self.rest.first().is_some_and(Token::is_path);
        if names.is_tile_puzzle && !has_colon && !is_path_next {
            return self.tile(first.text);
        }
        let Some(runs) = self.path_of_block(has_colon)? else {
            return Err(match self.rest.first() {
                Some(next) if next.kind == TokenKind::Unknown => self.not_a_move(next),
                _ => needs_both(first.text),
            });
        };
        if form == Notation::NameAndDirection && runs.len() > 1 {
            return Err(MIXED.to_owned());
        }
        if first.is_path() && !is_name {
            return Err(needs_both(first.text));
        }
        self.block_move(first.text, runs, has_colon || first.is_number()).map(|()| form)
    }

    /// A loose letter, as in "I go right", is no evidence that a missing block is meant.
    fn block_move(
        &mut self,
        name: &'a str,
        runs: Vec<StraightRun>,
        is_clear: bool,
    ) -> Result<(), String> {
        self.reading.moves.push(match self.names.find(name) {
            Some(&[block]) => Move::Block(block, runs),
            Some(blocks) => {
                let (count, name) = (blocks.len(), shown(name));
                return Err(format!(
                    "{count} blocks are named `{name}`; write `{name}.1` and so on"
                ));
            }
            None if is_clear && self.names.could_have(name) => Move::Missing(name),
            None => return Err(no_block(name)),
        });
        Ok(())
    }

    /// `+` is right or down, as in the usual notation for Rush Hour.
    fn along_lane(&self, name: &str, is_forward: bool) -> Result<Direction, String> {
        let axes = self.names.find(name).map(|blocks| self.names.puzzle.class_of(blocks[0]).axes);
        let forward = match axes.map(Axes::lane) {
            None => Direction::Right,
            Some(Some(forward)) => forward,
            Some(None) => {
                let name = shown(name);
                return Err(format!(
                    "`{name}` keeps to no lane, so `+` and `-` give no direction; \
                     write one as in `{name}:R`"
                ));
            }
        };
        Ok(if is_forward { forward } else { forward.opposite() })
    }

    /// The directions after a name. A block may have several, as in "A right 2, down 1".
    fn path_of_block(&mut self, has_colon: bool) -> Result<Option<Vec<StraightRun>>, String> {
        let (names, start) = (self.names, self.rest);
        // In `5:R 4` the second number is the next tile.
        let Some(mut runs) = self.runs(!(names.is_tile_puzzle && has_colon))? else {
            return Ok(None);
        };
        let spelling = |token: &Token| match token.kind {
            TokenKind::Path(_, spelling) => Some(spelling),
            _ => None,
        };
        let first_spelling = start.iter().find_map(spelling);
        while let Some(next) = self.rest.first().filter(|_| !names.is_tile_puzzle) {
            let is_name = self.is_name(next) || self.is_before_colon();
            let is_letters = spelling(next) == Some(Spelling::Letters);
            let begins_move = is_name
                || is_letters && name_and_path(next.text, names).is_some()
                || self.rest.get(1).is_some_and(|it| matches!(it.kind, TokenKind::Signed(..)));
            if begins_move || self.rest.iter().take(2).find_map(spelling) != first_spelling {
                break;
            }
            let Some(more) = self.runs(true)? else { break };
            // A letter could also be meant as the name of a block.
            self.reading.is_doubtful |= is_letters;
            runs.extend(more);
        }
        Ok(Some(runs))
    }

    /// One word of directions, with any count before or after it.
    fn runs(&mut self, takes_number: bool) -> Result<Option<Vec<StraightRun>>, String> {
        match self.rest {
            [word @ Token { kind: TokenKind::Path(legs, _), .. }, ..] => {
                if legs.iter().any(|&(_, count)| count == Some(0)) {
                    return Err(self.not_a_move(word));
                }
                self.skip(1);
                self.counted(legs, takes_number).map(Some)
            }
            [number, Token { kind: TokenKind::Path(legs, _), before, .. }, ..] => {
                let (Some(count @ 1..), &[(direction, None)], true) =
                    (number.count(), &legs[..], *before <= Break::Comma)
                else {
                    return Ok(None);
                };
                self.skip(2);
                Ok(Some(vec![StraightRun { direction, count, is_distance: true }]))
            }
            _ => Ok(None),
        }
    }

    /// The runs of a word that has just been read, with the count that follows it, if one does.
    fn counted(&mut self, legs: &[Leg], takes_number: bool) -> Result<Vec<StraightRun>, String> {
        if let &[(direction, None)] = legs
            && let Some(count) = self.count_after(takes_number)?
        {
            // In "4 down, 1 and 2 left", the 1 is more likely a tile.
            if let [number, next, ..] = self.rest {
                self.reading.is_doubtful |= self.is_name(number)
                    && self.is_name(next)
                    && [number.before, next.before] == [Break::Comma; 2];
            }
            self.skip(1);
            return Ok(vec![StraightRun { direction, count, is_distance: true }]);
        }
        let run = |&(direction, count): &Leg| StraightRun {
            direction,
            count: count.unwrap_or(1),
            is_distance: false,
        };
        Ok(legs.iter().map(run).collect())
    }

    /// A number between two directions goes with the one that it is nearer to.
    fn count_after(&self, takes_number: bool) -> Result<Option<u32>, String> {
        let Some((number, rest)) = self.rest.split_first() else { return Ok(None) };
        let is_free = number.before <= Break::Comma && (takes_number || !number.is_number());
        let Some(count @ 1..) = number.count().filter(|_| is_free) else { return Ok(None) };
        let is_count = match rest.first() {
            Some(next) if next.kind == TokenKind::Colon => false,
            Some(next) if next.has_direction() && next.before != number.before => {
                number.before < next.before
            }
            Some(next) if next.has_direction() && number.is_number() => match self.grammar {
                Grammar::Named if self.names.is_tile_puzzle => false,
                Grammar::Named => {
                    next.kind == TokenKind::NameAndPath || !self.names.has_exactly(number.text)
                }
                _ if self.names.is_tile_puzzle => return Err(MIXED.to_owned()),
                _ => true,
            },
            _ => true,
        };
        Ok(is_count.then_some(count))
    }
}

pub fn no_block(name: &str) -> String {
    format!("the board has no block `{}`", shown(name))
}

fn needs_both(word: &str) -> String {
    format!("`{}` needs both a block and a direction, as in `A:R`", shown(word))
}

fn shown(word: &str) -> String {
    printable(&truncated(word)).into_owned()
}
