//! Cuts the tokens into statements, and decides where one with an unclosed `{` ends.

use std::collections::VecDeque;

use crate::{Keyword, Span, Token, TokenKind};

/// One statement's tokens, without comments, and with a final [`TokenKind::End`].
#[derive(Default)]
pub struct Piece<'a> {
    pub tokens: Vec<Token<'a>>,
    pub starts_line: bool,
    /// The `{` that lacks its `}`.
    pub unclosed: Option<Span>,
}

impl Piece<'_> {
    pub fn span(&self) -> Span {
        self.tokens[0].span.to(self.tokens[self.tokens.len() - 1].span)
    }

    /// Whether the statement has visibly ended, so that the next line cannot be more of it.
    pub fn is_closed(&self) -> bool {
        let closes = |kind| matches!(kind, TokenKind::Close | TokenKind::MisquotedString);
        matches!(self.tokens[..], [.., last, _] if closes(last.kind) && self.starts_line)
    }
}

pub struct Pieces<'a, I> {
    source: I,
    ahead: VecDeque<Token<'a>>,
    comments: Vec<Span>,
    piece: Piece<'a>,
    /// No `}` closes a brace that opens before this offset, so none need be looked for again.
    unclosed_until: u32,
}

impl<'a, I: Iterator<Item = Token<'a>>> Pieces<'a, I> {
    pub fn new(source: I) -> Self {
        let (ahead, comments, piece) = Default::default();
        Self { source, ahead, comments, piece, unclosed_until: 0 }
    }

    pub fn into_comments(self) -> Vec<Span> {
        self.comments
    }

    pub fn next(&mut self) -> Option<&Piece<'a>> {
        self.piece.starts_line = self.piece.tokens.is_empty();
        self.piece.tokens.clear();
        self.piece.unclosed = None;
        while self.kind_at(0)? == TokenKind::Newline {
            self.ahead.pop_front();
            self.piece.starts_line = true;
        }
        self.take_header();
        if self.kind_at(0) == Some(TokenKind::Open) {
            self.take_body();
        }
        let end = Span::at(self.piece.tokens[self.piece.tokens.len() - 1].span.end);
        self.piece.tokens.push(Token { kind: TokenKind::End, text: "", span: end, joined: false });
        Some(&self.piece)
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
            self.ahead.drain(..blank);
        }
    }

    fn take_body(&mut self) {
        let open = self.ahead[0].span;
        if open.start >= self.unclosed_until
            && let Some(close) = self.closing_brace()
        {
            return self.take(close + 1);
        }
        // Keywords may name blocks, so only now is one that starts a line taken for a statement.
        self.piece.unclosed = Some(open);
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

    /// Gives up at a line that no grid could hold: a keyword, and then a `{` or a string.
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
        self.unclosed_until = self.ahead[index - 1].span.end;
        None
    }

    fn keyword_at(&mut self, index: usize) -> bool {
        self.kind_at(index) == Some(TokenKind::Word)
            && Keyword::among(Keyword::STATEMENTS, self.ahead[index].text).is_some()
    }

    fn kind_at(&mut self, index: usize) -> Option<TokenKind> {
        while self.ahead.len() <= index {
            match self.source.next()? {
                token if token.kind == TokenKind::Comment => self.comments.push(token.span),
                token => self.ahead.push_back(token),
            }
        }
        Some(self.ahead[index].kind)
    }

    fn take(&mut self, count: usize) {
        self.piece.tokens.extend(self.ahead.drain(..count));
    }
}
