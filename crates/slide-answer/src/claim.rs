//! Recognises the claim that a puzzle has no solution.

use crate::token::{Break, Token, TokenKind};

/// The claims, without the words of `NEUTRAL`. "I found no solution" is not among them.
const CLAIMS: &str = "no solution,no solutions,no_solution,no path,no solution possible,\
    unsolvable,insolvable,insoluble,impossible,infeasible,unreachable,\
    not solvable,non solvable,not possible,not reachable,isn't solvable,isn't possible,\
    can't solved,cannot solved,can not solved,can't reached,cannot reached,\
    not solution,doesn't solution,solution not,solution doesn't";
const NEUTRAL: &str = "the this that a an given initial puzzle board position state configuration \
    instance problem goal target it it's its there there's is are be has have does exist exists \
    found to solve reach valid so therefore thus hence";
/// One of these begins the reason for a claim.
const REASONS: &str = "because since as due for from by";
const DOUBTS: &str = "? if unless whether maybe perhaps probably or but";

pub fn claims_no_solution(clause: &[Token]) -> bool {
    if let [only] = clause
        && only.kind == TokenKind::Signed(false, 1)
    {
        return true;
    }
    let is_in_phrase = |token: &Token, next: &Token| {
        next.before <= Break::Space
            && !next.is_among(REASONS)
            && !token.rest.trim_start().starts_with(['—', ':'])
            && !token.rest.starts_with(" - ")
    };
    !clause.iter().any(|it| it.is_among(DOUBTS)) && clause.chunk_by(is_in_phrase).any(is_claim)
}

fn is_claim(phrase: &[Token]) -> bool {
    let words = phrase.iter().filter(|it| !it.is_among(NEUTRAL)).map(|it| it.text);
    let words = Vec::from_iter(words).join(" ").to_lowercase().replace('’', "'");
    CLAIMS.split(',').any(|claim| claim == words)
}

/// Whether the clause could take back a claim that came before it.
pub fn may_retract(clause: &[Token]) -> bool {
    clause.iter().any(|it| it.is_among("? solvable wait actually but however joking"))
}
