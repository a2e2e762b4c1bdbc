//! Finds the moves of an answer among its labels and sentences.
//!
//! Text is skipped only where it cannot be part of the moves. What cannot be skipped is kept, so
//! that the parser stops at it.

use crate::claim::{claims_no_solution, may_retract};
use crate::names::is_number;
use crate::token::{Break, Token, TokenKind};

/// A heading with one of these gives the answer, whatever came before it.
const FINAL_WORDS: &str = "answer final";
const HEADING_WORDS: &str = "answer final solution sequence path path_to_goal route plan moves \
    steps actions output result";
/// Text with one of these may add to the moves beside it, or take them back.
const HEDGES: &str = "or alternative alternatively another also not wrong incorrect instead \
    repeat undo reverse again twice remaining rest then next more";
/// Fewer words than this may be a move that is misspelt.
const MIN_SENTENCE_WORDS: usize = 3;

pub enum Passage<'a> {
    NoSolution,
    /// It is doubtful if text that was skipped may hold some of the moves.
    Moves {
        tokens: Vec<Token<'a>>,
        is_doubtful: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Moves,
    Claim,
    /// Words that introduce what follows, as in "The answer is:".
    Label,
    /// The number in "Cost: 5".
    Figure,
    Prose,
}

struct Clause<'t, 'a> {
    tokens: &'t [Token<'a>],
    role: Role,
}

impl Clause<'_, '_> {
    fn says(&self, words: &str) -> bool {
        self.tokens.iter().any(|it| it.is_among(words))
    }

    fn has(&self, test: impl Fn(&Token) -> bool) -> bool {
        self.tokens.iter().any(test)
    }

    fn is_heading(&self) -> bool {
        matches!(self.role, Role::Label | Role::Prose)
            && self.says(HEADING_WORDS)
            && !self.says(HEDGES)
    }

    fn is_plain(&self) -> bool {
        !self.has(is_unknown)
    }

    fn is_number(&self) -> bool {
        matches!(self.tokens, [only] if only.text.split('.').all(is_number))
    }

    fn may_hold_moves(&self) -> bool {
        self.role != Role::Figure && self.has(|it| it.has_direction() || it.is_number())
    }

    /// Whether it is text about the answer, rather than a move in some unknown notation.
    fn is_remark(&self) -> bool {
        let words = self.tokens.iter().filter(|it| it.text.starts_with(char::is_alphabetic));
        let is_sentence = || words.count() >= MIN_SENTENCE_WORDS && !self.has(is_item);
        match self.role {
            Role::Moves | Role::Claim => false,
            Role::Figure => true,
            Role::Label | Role::Prose if self.has(|it| it.has_direction()) => false,
            Role::Label => true,
            Role::Prose => self.is_plain() || self.is_heading() || is_sentence(),
        }
    }
}

fn is_unknown(token: &Token) -> bool {
    token.kind == TokenKind::Unknown
}

fn is_item(token: &Token) -> bool {
    token.kind == TokenKind::Item
}

fn is_part_of_move(token: &Token) -> bool {
    token.has_direction() || matches!(token.kind, TokenKind::Number(_) | TokenKind::Name)
}

pub fn passage<'a>(tokens: &[Token<'a>]) -> Passage<'a> {
    let clauses = clauses(tokens);
    let clauses = without_explanation(&clauses);
    let (skipped, clauses) = clauses.split_at(start_of_answer(clauses));
    let mut is_doubtful = !skipped.last().is_some_and(|it| it.says(FINAL_WORDS))
        && skipped.iter().any(Clause::may_hold_moves);

    let is_moves = |clause: &Clause| clause.role == Role::Moves;
    let (Some(first), Some(last)) =
        (clauses.iter().position(is_moves), clauses.iter().rposition(is_moves))
    else {
        return without_moves(clauses);
    };
    let mut tokens = Vec::new();
    for (index, clause) in clauses.iter().enumerate() {
        let may_change_moves = index > first
            && !clause.is_plain()
            && (clause.may_hold_moves() || clause.says(HEDGES) && clause.role == Role::Prose);
        if clause.is_remark() && !may_change_moves {
            let is_among_moves = (first..last).contains(&index) && !clause.is_plain();
            is_doubtful |= is_among_moves || clause.may_hold_moves();
        } else {
            tokens.extend_from_slice(clause.tokens);
        }
    }
    Passage::Moves { tokens, is_doubtful }
}

fn without_moves<'a>(clauses: &[Clause<'_, 'a>]) -> Passage<'a> {
    if let Some(claim) = clauses.iter().rposition(|it| it.role == Role::Claim)
        && !clauses[claim + 1..].iter().any(|it| may_retract(it.tokens))
    {
        return Passage::NoSolution;
    }
    // An answer that has only labels, such as "path: []", has no moves.
    let is_empty = clauses.iter().all(|it| it.role == Role::Label || it.role == Role::Figure)
        && clauses.last().is_none_or(|it| it.role == Role::Label || it.has(|it| it.text == "0"));
    let kept = clauses.iter().filter(|_| !is_empty).flat_map(|it| it.tokens);
    let mut tokens = Vec::from_iter(kept.cloned());
    // "Done" is not an empty list of moves.
    if !tokens.iter().any(is_unknown)
        && let Some(first) = tokens.first_mut()
    {
        first.kind = TokenKind::Unknown;
    }
    Passage::Moves { tokens, is_doubtful: false }
}

/// Drops what follows "Explanation:", if that comes after the answer.
fn without_explanation<'c, 't, 'a>(clauses: &'c [Clause<'t, 'a>]) -> &'c [Clause<'t, 'a>] {
    let answer = clauses.iter().position(|it| matches!(it.role, Role::Moves | Role::Claim));
    let is_title =
        |it: &Clause| it.tokens.len() <= 2 && it.says("explanation reasoning verification");
    let end = (answer.unwrap_or(clauses.len())..clauses.len()).find(|&at| is_title(&clauses[at]));
    let (kept, dropped) = clauses.split_at(end.unwrap_or(clauses.len()));
    if dropped.iter().any(|it| it.says(FINAL_WORDS)) { clauses } else { kept }
}

/// The index after the last heading that introduces moves or a claim, or 0 if none does.
fn start_of_answer(clauses: &[Clause]) -> usize {
    let (mut start, mut is_before_answer) = (None, false);
    for (index, clause) in clauses.iter().enumerate().rev() {
        if is_before_answer && clause.is_heading() {
            if clause.says(FINAL_WORDS) {
                return index + 1;
            }
            start = start.or(Some(index + 1));
        }
        is_before_answer = match clause.role {
            // The number in "Steps: 3" is no answer, unless it is the first of several.
            Role::Moves if clause.is_number() => {
                clauses.get(index + 1).is_some_and(|it| it.role == Role::Moves)
            }
            Role::Moves | Role::Claim => true,
            Role::Label | Role::Figure => is_before_answer,
            Role::Prose => false,
        };
    }
    start.unwrap_or(0)
}

fn clauses<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<Clause<'t, 'a>> {
    let mut clauses = Vec::new();
    for line in tokens.chunk_by(|_, next| next.before < Break::Line) {
        split_line(line, &mut clauses);
    }
    let is_figure = |index: usize| {
        let (label, value) = (&clauses[index - 1], &clauses[index]);
        label.role == Role::Label
            && !label.is_plain()
            && value.is_number()
            && value.tokens[0].before < Break::Line
            && !clauses.get(index + 1).is_some_and(Clause::is_number)
    };
    let mut figures = Vec::from_iter((1..clauses.len()).filter(|&it| is_figure(it)));
    // In "Answer: 8" alone, the number is a tile.
    if figures.len() == 1 && clauses.len() == 2 && clauses[0].is_heading() {
        figures.clear();
    }
    figures.into_iter().for_each(|index| clauses[index].role = Role::Figure);
    clauses
}

/// Cuts the line after each label.
fn split_line<'t, 'a>(line: &'t [Token<'a>], clauses: &mut Vec<Clause<'t, 'a>>) {
    let mut push = |tokens: &'t [Token<'a>], is_label: bool| {
        let role = if claims_no_solution(tokens) {
            Role::Claim
        } else if is_label {
            Role::Label
        } else if tokens.iter().any(is_part_of_move) && !tokens.iter().any(is_unknown) {
            Role::Moves
        } else {
            Role::Prose
        };
        clauses.extend((!tokens.is_empty()).then_some(Clause { tokens, role }));
    };
    // The clause begins at `start`. From there to `phrase`, which follows a comma, are only moves.
    let (mut start, mut phrase, is_claim) = (0, 0, claims_no_solution(line));
    let (mut has_unknown, mut has_moves, mut has_heading) = (false, false, false);
    for (index, token) in line.iter().enumerate() {
        if token.before >= Break::Comma && has_moves && !has_unknown {
            (phrase, has_heading) = (index, false);
        }
        // A colon with no space round it, as in `truck:R`, is part of a move.
        let is_spaced = line.get(index + 1).is_none_or(|next| next.before > Break::None);
        let ends_label = match token.kind {
            TokenKind::Colon if has_unknown => is_spaced || has_heading,
            TokenKind::Colon => !has_moves,
            _ if token.is_among("is are") => has_heading && !is_claim,
            _ => {
                index == 0
                    && token.is_among(HEADING_WORDS)
                    && line.get(1).is_some_and(Token::is_path)
            }
        };
        if ends_label {
            push(&line[start..phrase], false);
            push(&line[phrase..=index], true);
            (start, phrase) = (index + 1, index + 1);
            (has_unknown, has_moves, has_heading) = (false, false, false);
        } else {
            has_unknown |= is_unknown(token);
            has_moves |= is_part_of_move(token) || token.kind == TokenKind::Gap;
            has_heading |= token.is_among(HEADING_WORDS);
        }
    }
    push(&line[start..], false);
}
