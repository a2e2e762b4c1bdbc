//! Splits the tokens into statements, and decides where one with an unclosed `{` ends.

use std::collections::VecDeque;

use crate::keyword::Keyword;
use crate::lexer::{Token, TokenKind};
use crate::span::Span;

/// One statement's tokens, without comments, and with a final [`TokenKind::End`].
#[derive(Default)]
pub struct StatementTokens<'a> {
    pub tokens: Vec<Token<'a>>,
    pub starts_line: bool,
    /// The `{` that lacks its `}`.
    pub unclosed: Option<Span>,
}

impl StatementTokens<'_> {
    pub fn span(&self) -> Span {
        self.tokens[0].span.to(self.tokens[self.tokens.len() - 1].span)
    }

    /// Whether the statement has visibly ended, so that the next line cannot be more of it.
    pub fn is_closed(&self) -> bool {
        let closes = |kind| matches!(kind, TokenKind::Close | TokenKind::MisquotedString);
        matches!(self.tokens[..], [.., last, _] if closes(last.kind) && self.starts_line)
    }
}

pub struct StatementSplitter<'a, I> {
    source: I,
    lookahead: VecDeque<Token<'a>>,
    comments: Vec<Span>,
    current: StatementTokens<'a>,
    /// No `}` closes a brace that opens before this offset, so none need be looked for again.
    unclosed_until: u32,
}

impl<'a, I: Iterator<Item = Token<'a>>> StatementSplitter<'a, I> {
    pub fn new(source: I) -> Self {
        let (lookahead, comments, current) = Default::default();
        Self { source, lookahead, comments, current, unclosed_until: 0 }
    }

    pub fn into_comments(self) -> Vec<Span> {
        self.comments
    }

    pub fn next(&mut self) -> Option<&StatementTokens<'a>> {
        self.current.starts_line = self.current.tokens.is_empty();
        self.current.tokens.clear();
        self.current.unclosed = None;
        while self.kind_at(0)? == TokenKind::Newline {
            self.lookahead.pop_front();
            self.current.starts_line = true;
        }
        self.take_header();
        if self.kind_at(0) == Some(TokenKind::Open) {
            self.take_body();
        }
        let end = Span::at(self.current.tokens[self.current.tokens.len() - 1].span.end);
        self.current.tokens.push(Token {
            kind: TokenKind::End,
            text: "",
            span: end,
            joined: false,
        });
        Some(&self.current)
    }

    /// Takes the rest of the line up to any `{`, which may also stand on a later line.
    fn take_header(&mut self) {
        while !matches!(self.kind_at(0), None | Some(TokenKind::Newline | TokenKind::Open)) {
            self.take(1);
        }
        let mut blank = 0;
        while self.kind_at(blank) == Some(TokenKind::Newline) {
            blank += 1;
        }
        if self.kind_at(blank) == Some(TokenKind::Open) {
            self.lookahead.drain(..blank);
        }
    }

    fn take_body(&mut self) {
        let open = self.lookahead[0].span;
        if open.start >= self.unclosed_until
            && let Some(close) = self.closing_brace()
        {
            return self.take(close + 1);
        }
        // The brace is unclosed, so the statement ends before the next line that starts with a
        // keyword. That rule is only a fallback, because a keyword may also name a block.
        self.current.unclosed = Some(open);
        let mut length = 1;
        for index in 1.. {
            match self.kind_at(index) {
                None => break,
                Some(TokenKind::Newline) if self.keyword_at(index + 1) => break,
                Some(TokenKind::Newline) => {}
                Some(_) => length = index + 1,
            }
        }
        self.take(length);
    }

    /// The index of the matching `}`. The search stops at a keyword that is followed by a `{` or a
    /// string, since no grid could contain that.
    fn closing_brace(&mut self) -> Option<usize> {
        let mut after_keyword = false;
        let mut index = 1;
        while let Some(kind) = self.kind_at(index) {
            match kind {
                TokenKind::Close => return Some(index),
                TokenKind::Newline if self.keyword_at(index + 1) => after_keyword = true,
                TokenKind::Open | TokenKind::String if after_keyword => break,
                _ => {}
            }
            index += 1;
        }
        self.unclosed_until = self.lookahead[index - 1].span.end;
        None
    }

    fn keyword_at(&mut self, index: usize) -> bool {
        self.kind_at(index) == Some(TokenKind::Word)
            && Keyword::among(Keyword::STATEMENTS, self.lookahead[index].text).is_some()
    }

    fn kind_at(&mut self, index: usize) -> Option<TokenKind> {
        while self.lookahead.len() <= index {
            match self.source.next()? {
                token if token.kind == TokenKind::Comment => self.comments.push(token.span),
                token => self.lookahead.push_back(token),
            }
        }
        Some(self.lookahead[index].kind)
    }

    fn take(&mut self, count: usize) {
        self.current.tokens.extend(self.lookahead.drain(..count));
    }
}
