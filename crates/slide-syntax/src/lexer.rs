//! The lexer. Every character except a space belongs to some token.

use logos::Logos;

use crate::keyword::Keyword;
use crate::span::Span;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[\t\p{Zs}]+")]
// The keycap emoji `#️⃣` is a name although it starts with the wall's character.
#[logos(subpattern base = r"[\p{L}\p{N}\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}*@+$%&]|#\u{FE0F}?\u{20E3}")]
#[logos(subpattern extender = r"[\p{M}\u{200C}\u{200D}\u{E0020}-\u{E007F}]")]
pub enum TokenKind {
    /// A name, a keyword, a number or a run of direction letters.
    #[regex(r"(?&base)((?&base)|(?&extender))*")]
    Word,
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*""#)]
    String,
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*\\?"#)]
    UnclosedString,
    /// Text between the quotes of a word processor, or between single ones.
    #[regex(r#"[“”‟‘’'＂][^\r\n]*[“”‟»‘’'"＂]"#, allow_greedy = true)]
    // `„` and `«` never close a string. Stopping at the next one keeps a line with many of them
    // from being scanned to its end once for each.
    #[regex(r#"[„«][^„«\r\n]*[“”‟»‘’'"＂]"#, allow_greedy = true)]
    MisquotedString,
    // Exotic line breaks end a comment, so that what follows one is reported and not swallowed.
    #[regex(r"//[^\r\n\u{B}\u{C}\u{85}\u{2028}\u{2029}]*", allow_greedy = true)]
    Comment,
    #[regex(r"\r\n|\r|\n")]
    Newline,
    #[token("{")]
    Open,
    #[token("}")]
    Close,
    #[token(",")]
    Comma,
    #[token("/")]
    Slash,
    #[token(":")]
    Colon,
    #[token(".")]
    Dot,
    #[token("?")]
    Question,
    #[token("_")]
    Underscore,
    #[token("#")]
    Hash,
    #[token("-")]
    Dash,
    /// A reserved character.
    #[regex(r"(?s:.)", priority = 0)]
    Stray,
    /// Not in the text: the parser puts one after each statement.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub span: Span,
    /// No space separates this token from the one before.
    pub joined: bool,
}

pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut previous_end = 0;
    TokenKind::lexer(text).spanned().map(move |(kind, range)| Token {
        kind: kind.unwrap_or(TokenKind::Stray),
        joined: std::mem::replace(&mut previous_end, range.end) == range.start,
        text: &text[range.clone()],
        span: range.into(),
    })
}

/// Whether a block could have this name.
pub fn is_name(text: &str) -> bool {
    let whole_word = |token: Token| token.kind == TokenKind::Word && token.text == text;
    tokens(text).next().is_some_and(whole_word) && !Keyword::All.matches(text)
}
