//! A parsed file, split into its puzzles.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use slide_syntax::tree::{Statement, StatementKind};
use slide_syntax::{DecodeError, Keyword, LineIndex, Span, Tree, normalized, parse, truncated};
use xxhash_rust::xxh3::Xxh3Default;

use crate::code::Code;
use crate::diagnostic::Diagnostic;
use crate::entry::Entry;
use crate::foreign_format::ParsedFile;
use crate::remedy::Remedy;
use crate::scope::Scope;
use crate::word_classifier::{Word, WordClassifier};
use crate::{foreign_format, lower};

#[derive(Debug)]
pub struct Document {
    text: String,
    tree: Tree,
    lines: LineIndex,
    /// What a puzzle without a `puzzle` line is called.
    file_name: String,
    /// The statements of each puzzle, its `puzzle` line included.
    sections: Vec<Range<usize>>,
    /// For each puzzle whose name an earlier one has, the span of that earlier name.
    duplicate_names: HashMap<usize, Span>,
    undecodable: Option<Diagnostic>,
    /// Spans of text in another format, each with one error that replaces all the syntax errors in
    /// it.
    foreign_text: Vec<(Span, Diagnostic)>,
}

impl Document {
    pub fn new(text: String, file_name: &str) -> Self {
        let tree = parse(&text);
        let count = tree.statements.len();
        let mut starts: Vec<usize> =
            (0..count).filter(|&i| tree.statements[i].is(Keyword::Puzzle)).collect();
        if starts.is_empty() && count > 0 {
            starts.push(0);
        }
        let ends = starts.iter().skip(1).copied().chain([count]);
        let sections: Vec<Range<usize>> =
            starts.iter().zip(ends).map(|(&start, end)| start..end).collect();
        let duplicate_names = duplicate_names(starts.iter().map(|&start| &tree.statements[start]));
        let (lines, file_name) = (LineIndex::new(&text), file_name.to_owned());
        let document = Self {
            text,
            tree,
            lines,
            file_name,
            sections,
            duplicate_names,
            undecodable: None,
            foreign_text: Vec::new(),
        };
        Self { foreign_text: document.find_foreign_text(), ..document }
    }

    fn find_foreign_text(&self) -> Vec<(Span, Diagnostic)> {
        let statements_at =
            |offset| self.puzzle_at(offset).map_or(&[][..], |puzzle| self.statements(puzzle));
        foreign_format::find(&ParsedFile {
            name: &self.file_name,
            text: &self.text,
            tree: &self.tree,
            lines: &self.lines,
            puzzle_statements_at: &statements_at,
        })
    }

    /// A file that could not be read as text. It holds no puzzle, and one error.
    pub fn undecodable(error: &DecodeError) -> Self {
        let text = match error {
            DecodeError::NotUtf8 { before, .. } => before.clone(),
            _ => String::new(),
        };
        Self {
            lines: LineIndex::new(&text),
            text,
            undecodable: Some(error.into()),
            ..Self::new(String::new(), "")
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn lines(&self) -> &LineIndex {
        &self.lines
    }

    pub fn puzzle_count(&self) -> usize {
        self.sections.len()
    }

    pub fn name(&self, puzzle: usize) -> &str {
        match &self.statements(puzzle)[0] {
            title @ Statement { kind: StatementKind::Text(name), .. }
                if title.is(Keyword::Puzzle) =>
            {
                &name.value
            }
            _ => &self.file_name,
        }
    }

    pub fn tags(&self, puzzle: usize) -> Vec<String> {
        self.scope(puzzle).tags()
    }

    /// A puzzle's own statements. There is at least one.
    pub fn statements(&self, puzzle: usize) -> &[Statement] {
        &self.tree.statements[self.sections[puzzle].clone()]
    }

    pub fn defaults(&self) -> &[Statement] {
        &self.tree.statements[..self.sections.first().map_or(0, |first| first.start)]
    }

    /// The defaults and then one puzzle with its comments, which is all the text that gives that puzzle
    /// its meaning.
    pub fn text_of(&self, puzzle: usize) -> String {
        let [defaults_end, start, end] = [0, puzzle, puzzle + 1].map(|it| self.start_of_text(it));
        [&self.text[..defaults_end], &self.text[start..end]].concat()
    }

    /// Where the comments that introduce a puzzle begin. Those that touch its first line are its own.
    /// So are those further up, unless they touch the puzzle before or head the file.
    pub fn start_of_text(&self, puzzle: usize) -> usize {
        let Some(section) = self.sections.get(puzzle) else { return self.text.len() };
        let statements = &self.tree.statements;
        let from =
            section.start.checked_sub(1).map_or(0, |last| statements[last].span.end as usize);
        let between = &self.text[from..statements[section.start].span.start as usize];
        let line_ends = between.match_indices(['\r', '\n']).map(|(at, _)| at + 1);
        let line_ends = line_ends.filter(|&end| !between[end - 1..].starts_with("\r\n"));
        let line_starts = Vec::from_iter((from == 0).then_some(0).into_iter().chain(line_ends));
        let mut after_blanks = line_starts
            .windows(2)
            .filter(|it| between[it[0]..it[1]].trim().is_empty())
            .map(|it| it[1]);
        let start = if puzzle == 0 { after_blanks.next_back() } else { after_blanks.next() };
        from + start.or(line_starts.first().copied()).unwrap_or(between.len())
    }

    pub fn comments_within(&self, span: Span) -> &[Span] {
        let comments = &self.tree.comments;
        let later = &comments[comments.partition_point(|comment| comment.start < span.start)..];
        &later[..later.partition_point(|comment| comment.end <= span.end)]
    }

    /// The last puzzle that starts at or before this offset.
    pub fn puzzle_at(&self, offset: u32) -> Option<usize> {
        let has_begun =
            |section: &Range<usize>| self.tree.statements[section.start].span.start <= offset;
        let only = (self.sections.len() == 1 && self.defaults().is_empty()).then_some(0);
        self.sections.partition_point(has_begun).checked_sub(1).or(only)
    }

    pub fn statement_at(&self, offset: u32) -> Option<&Statement> {
        let begun =
            self.tree.statements.partition_point(|statement| statement.span.start <= offset);
        self.tree.statements[..begun].last().filter(|statement| statement.span.touches(offset))
    }

    /// The word under a cursor, or else the one that ends at it.
    pub fn word_at(&self, offset: u32) -> Option<Word> {
        let words = self.reading(self.puzzle_at(offset)).words_of(self.statement_at(offset)?);
        words.into_iter().rfind(|word| word.span.touches(offset))
    }

    /// The words of a puzzle, or with `None` those of the defaults.
    pub fn reading(&self, puzzle: Option<usize>) -> WordClassifier<'_> {
        let defaults = Scope { text: &self.text, defaults: &[], own: self.defaults() };
        WordClassifier::new(puzzle.map_or(defaults, |puzzle| self.scope(puzzle)))
    }

    /// For each puzzle, a hash of everything that its entry depends on, apart from its offset in
    /// the file.
    pub fn fingerprints(&self) -> impl Iterator<Item = u128> {
        let add = |hasher: &mut Xxh3Default, statements: &[Statement]| {
            for statement in statements {
                hasher.update(self.text[statement.span.range()].as_bytes());
                hasher.update(&[0xFF]);
            }
        };
        let mut shared = Xxh3Default::new();
        add(&mut shared, self.defaults());
        (0..self.puzzle_count()).map(move |puzzle| {
            let (mut hasher, own) = (shared.clone(), self.statements(puzzle));
            add(&mut hasher, own);
            hasher.update(&[
                self.duplicate_names.contains_key(&puzzle).into(),
                (self.puzzle_count() > 1).into(),
                self.syntax_errors(own).next().is_some().into(),
            ]);
            hasher.digest128()
        })
    }

    /// Lowers the puzzle. The entry has every diagnostic that needs no search.
    pub fn entry(&self, puzzle: usize) -> Entry {
        let mut entry = lower::entry(self.scope(puzzle), self.name(puzzle));
        entry.shares_defaults = self.puzzle_count() > 1;
        entry.diagnostics.extend(self.syntax_errors(self.statements(puzzle)));
        if let Some(&first) = self.duplicate_names.get(&puzzle) {
            let message = format!("two puzzles are named \"{}\"", truncated(&entry.name));
            let warning =
                Diagnostic::new(Code::DuplicateName, message, entry.title, "this name is taken");
            let warning = warning.also(first, "by this puzzle");
            entry.diagnostics.push(warning.remedy(Remedy::RenamePuzzle));
        }
        entry
    }

    /// The mistakes that keep the text from being formatted.
    pub fn all_syntax_errors(&self) -> Vec<Diagnostic> {
        self.undecodable.iter().cloned().chain(self.syntax_errors(&self.tree.statements)).collect()
    }

    /// The syntax errors in the statements that come before the first puzzle.
    pub fn default_syntax_errors(&self) -> Vec<Diagnostic> {
        self.syntax_errors(self.defaults()).collect()
    }

    /// The diagnostics that belong to no one puzzle.
    pub fn file_diagnostics(&self) -> Vec<Diagnostic> {
        if let Some(error) = &self.undecodable {
            return vec![error.clone()];
        }
        if self.tree.statements.is_empty() {
            let warning =
                Diagnostic::new(Code::EmptyFile, "this file holds no puzzle", Span::at(0), "");
            return vec![
                warning.help("draw one: `board { 1 2 3 / 4 . 5 }` and then `target ordered`"),
            ];
        }
        let scope = Scope { text: &self.text, defaults: self.defaults(), own: &[] };
        let mut diagnostics: Vec<Diagnostic> = self.default_syntax_errors();
        diagnostics.extend(lower::default_solutions(scope));
        if diagnostics.is_empty() && !scope.allowed(&mut Vec::new()).contains(&Code::UnusedDefault)
        {
            diagnostics.extend(self.unused_defaults(scope));
        }
        diagnostics
    }

    fn unused_defaults(&self, scope: Scope) -> Vec<Diagnostic> {
        let mut unused: HashSet<Span> = lower::optional_defaults(scope).collect();
        for puzzle in 0..self.puzzle_count() {
            if unused.is_empty() {
                break;
            }
            let entry = self.entry(puzzle);
            // An invalid puzzle might have used any default, so none is reported.
            if entry.puzzle.is_none() {
                return Vec::new();
            }
            for span in &entry.used_spans {
                unused.remove(span);
            }
        }
        lower::unused_default_warnings(scope, &unused)
    }

    fn scope(&self, puzzle: usize) -> Scope<'_> {
        Scope { text: &self.text, defaults: self.defaults(), own: self.statements(puzzle) }
    }

    fn syntax_errors(&self, statements: &[Statement]) -> impl Iterator<Item = Diagnostic> {
        let before =
            |offset: u32| self.tree.errors.partition_point(|error| error.span.start < offset);
        let range = match statements {
            [] => 0..0,
            [first, ..] => {
                before(first.span.start)..before(statements[statements.len() - 1].span.end)
            }
        };
        let mut reported = None;
        self.tree.errors[range].iter().filter_map(move |error| {
            match self.foreign_text.iter().find(|(span, _)| span.touches(error.span.start)) {
                Some((span, diagnostic)) => {
                    (reported.replace(span) != Some(span)).then(|| diagnostic.clone())
                }
                None => Some(error.into()),
            }
        })
    }
}

fn duplicate_names<'a>(titles: impl Iterator<Item = &'a Statement>) -> HashMap<usize, Span> {
    let mut first_uses = HashMap::new();
    let mut duplicate_names = HashMap::new();
    for (puzzle, title) in titles.enumerate() {
        if let StatementKind::Text(name) = &title.kind {
            let first = *first_uses.entry(normalized(&name.value)).or_insert(name.span);
            if first != name.span {
                duplicate_names.insert(puzzle, first);
            }
        }
    }
    duplicate_names
}
