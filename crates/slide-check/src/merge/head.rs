//! The text above a document's first puzzle: its defaults and their comments.

use std::collections::{HashMap, HashSet};

use slide_syntax::tree::Statement;
use slide_syntax::{Edit, Span, apply_edits};
use slide_write::removal;

use super::defaults::{family, without_unused};
use crate::document::Document;

pub struct Head<'a> {
    text: &'a str,
    /// Each default, with all the words of those that stand or fall with it.
    statements: Vec<(&'a Statement, String)>,
    /// Each run of comments on lines that follow each other.
    comments: Vec<Span>,
}

/// What every head has.
pub struct Shared<'a> {
    statements: HashSet<&'a str>,
    comments: HashSet<&'a str>,
}

/// The words of a statement, and the number of one of them or else `None` for the whole.
pub type Place = (String, Option<usize>);

impl<'a> Head<'a> {
    pub fn text_of(document: &Document) -> &str {
        &document.text()[..document.start_of_text(0)]
    }

    pub fn of(document: &'a Document) -> Self {
        let (text, defaults) = (Self::text_of(document), document.defaults());
        let mut families: HashMap<_, String> = HashMap::new();
        for statement in defaults {
            *families.entry(family(statement)).or_default() +=
                &(words(&text[statement.span]) + "\n");
        }
        let with_family = |statement: &'a Statement| match family(statement) {
            None => (statement, words(&text[statement.span])),
            family => (statement, families[&family].clone()),
        };
        let all = &document.tree().comments;
        let all = &all[..all.partition_point(|comment| (comment.start as usize) < text.len())];
        let follows = |last: &Span, next: &Span| {
            let between = &text[Span::new(last.end, next.start)];
            is_one_line_end(between) && begins_line(text, *last)
        };
        let comments = all.chunk_by(follows).map(|run| run[0].to(run[run.len() - 1])).collect();
        Self { text, statements: defaults.iter().map(with_family).collect(), comments }
    }

    pub fn shared_by(heads: &'a [Self]) -> Shared<'a> {
        let in_all = |of: fn(&'a Self) -> HashSet<&'a str>| {
            heads.iter().map(of).reduce(|these, those| &these & &those).unwrap_or_default()
        };
        Shared {
            statements: in_all(|head| head.statements.iter().map(|it| it.1.as_str()).collect()),
            comments: in_all(|head| head.comments().collect()),
        }
    }

    pub fn comments(&self) -> impl Iterator<Item = &'a str> {
        self.comments.iter().map(|&span| &self.text[span])
    }

    /// Those of its comments that this text has too.
    pub fn comments_within(&self, text: &str) -> impl Iterator<Item = &'a str> {
        let is_whole = |comment: &str, at: usize| {
            text[at + comment.len()..].chars().next().is_none_or(|it| it == '\r' || it == '\n')
        };
        self.comments().filter(move |it| text.match_indices(it).any(|(at, _)| is_whole(it, at)))
    }

    /// The comments just above the default, and the one after it on its line.
    pub fn comments_on(&self, statement: &Statement) -> [Option<&'a str>; 2] {
        let between = |end: u32, start: u32| self.text.get(end as usize..start as usize);
        let is_above = |it: &&Span| {
            between(it.end, statement.span.start).is_some_and(is_one_line_end)
                && begins_line(self.text, **it)
        };
        let is_after = |it: &&Span| {
            between(statement.span.end, it.start)
                .is_some_and(|it| it.trim_matches([' ', '\t']).is_empty())
        };
        let comments = || self.comments.iter();
        [comments().find(is_above), comments().find(is_after)]
            .map(|it| it.map(|&it| &self.text[it]))
    }

    /// The defaults that some other head lacks.
    pub fn own_statements(&self, shared: &Shared) -> impl Iterator<Item = &'a Statement> {
        let own = self.statements.iter().filter(|it| !shared.statements.contains(it.1.as_str()));
        own.map(|it| it.0)
    }

    /// `None` unless the span is in a default.
    pub fn place_of(&self, span: Span) -> Option<Place> {
        let (statement, _) = self.statements.iter().find(|it| it.0.span.covers(span))?;
        let before = &self.text[Span::new(statement.span.start, span.start)];
        let word = (span != statement.span).then(|| words(before).len());
        Some((words(&self.text[statement.span]), word))
    }

    /// The text with only what is shared, and of that only the defaults and the names that are used.
    pub fn reduced_to(&self, shared: &Shared, is_used: impl Fn(Span) -> bool) -> String {
        let reduce = |(statement, family): &(&Statement, String)| {
            let kept = shared.statements.contains(family.as_str());
            match kept.then(|| without_unused(self.text, statement, &is_used, Vec::new())).flatten()
            {
                Some(text) => Edit::replace(statement.span, text),
                None => removal(self.text, statement.span),
            }
        };
        let foreign = self.comments.iter().filter(|&&it| !shared.comments.contains(&self.text[it]));
        // A comment within a statement overlaps that one's edit, and so goes where the statement goes.
        let edits = self.statements.iter().map(reduce).chain(foreign.map(|&it| Edit::delete(it)));
        apply_edits(self.text, &Vec::from_iter(edits))
    }
}

fn is_one_line_end(between: &str) -> bool {
    matches!(between.trim_matches([' ', '\t']), "\n" | "\r\n" | "\r")
}

fn begins_line(text: &str, span: Span) -> bool {
    let before = text[..span.start as usize].trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with(['\r', '\n'])
}

/// The text with one space between words. A string stays as it is, since its spaces count.
fn words(text: &str) -> String {
    if text.contains('"') {
        return text.to_owned();
    }
    let lines = text.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
    Vec::from_iter(lines.map(|line| Vec::from_iter(line.split_whitespace()).join(" "))).join("\n")
}
