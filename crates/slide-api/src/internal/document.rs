//! Selecting from documents, editing them, and the diagnostics that concern several puzzles.

use slide_check::{Code, DuplicateDetector, SeenDiagnostics, write};
use slide_model::CanonicalForm;
use slide_syntax::{Edit, apply_edits};

use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::enums::{Method, Verdict};
use crate::puzzle::Puzzle;
use crate::report::Report;
use crate::solve::Solved;

/// For text that comes from no file, and so has no file name to call an unnamed puzzle by.
pub fn document_with_default_name(path: &str, default_name: &str, bytes: &[u8]) -> Document {
    Document::with_default_name(path, default_name, bytes)
}

/// An index must be below [`Document::puzzle_count`].
pub trait DocumentExt {
    /// This and the next are much cheaper than making the [`Puzzle`].
    fn puzzle_name(&self, index: usize) -> &str;
    fn puzzle_tags(&self, index: usize) -> Vec<String>;
    /// Lines count from 1.
    fn puzzle_on_line(&self, line: u32) -> Option<usize>;
    /// Each line without its line end.
    fn lines(&self) -> impl Iterator<Item = &str>;
    fn has_syntax_errors(&self) -> bool;
    /// False if the bytes were too many or not text, so that only their start was read.
    fn is_whole(&self) -> bool;
    /// The text with the fixes that are certain, and how many statements changed, if any did.
    fn with_fixes(&self, is_selected: &dyn Fn(usize) -> bool) -> Option<(String, usize)>;
    fn with_edits(&self, edits: &[Edit]) -> String;
    /// The text in the encoding that this document was read from.
    fn encode(&self, text: &str) -> Vec<u8>;
}

impl DocumentExt for Document {
    fn puzzle_name(&self, index: usize) -> &str {
        self.source.document.name(index)
    }

    fn puzzle_tags(&self, index: usize) -> Vec<String> {
        self.source.document.tags(index)
    }

    fn puzzle_on_line(&self, line: u32) -> Option<usize> {
        let document = &self.source.document;
        document.puzzle_at(document.lines().line(self.text(), line.saturating_sub(1)).end)
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        let (text, lines) = (self.text(), self.source.document.lines());
        (0..=lines.line_of(text.len() as u32)).map(move |line| &text[lines.line(text, line)])
    }

    fn has_syntax_errors(&self) -> bool {
        !self.source.document.tree().errors.is_empty()
    }

    fn is_whole(&self) -> bool {
        let errors = self.source.document.all_syntax_errors();
        !errors.iter().any(|error| matches!(error.code, Code::BadEncoding | Code::TooLarge))
    }

    fn with_fixes(&self, is_selected: &dyn Fn(usize) -> bool) -> Option<(String, usize)> {
        slide_check::apply_fixes(&self.source.document, is_selected)
    }

    fn with_edits(&self, edits: &[Edit]) -> String {
        apply_edits(self.text(), edits)
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        self.source.encoding.encode(text)
    }
}

/// Adds an `expect` with the report's counts, if the puzzle is solvable and expects no count yet.
pub fn expect_edit(puzzle: &Puzzle, report: &Report) -> Option<Edit> {
    if report.verdict != Verdict::Solvable || puzzle.entry.expects_a_count() {
        return None;
    }
    write::expect_edit(&puzzle.source.document, &puzzle.entry, &report.core).map(|(_, edit)| edit)
}

/// Writes the solution into its puzzle, if it is by the method that was asked for. The diagnostics
/// about a solution that it replaces are dropped from the report.
pub fn solution_edit(solved: &mut Solved) -> Option<Edit> {
    let Solved { report, solution, puzzle, asked_method } = solved;
    let solution = solution.as_ref().filter(|it| it.method == Some(*asked_method))?;
    // In a file with syntax errors there is no telling where a statement belongs.
    let document = Some(&puzzle.source.document).filter(|it| it.tree().errors.is_empty())?;
    // The language has no name for A*, so its solution is written as what it amounts to.
    let method = match *asked_method {
        Method::AStar if solution.optimal => Method::Optimal,
        Method::AStar => Method::Quick,
        method => method,
    };
    let (metric, method) = (solution.metric.into(), method.into());
    let edit = write::solution_edit(document, &puzzle.entry, &solution.route, metric, method)?;
    report.diagnostics.retain(|diagnostic| !edit.span.covers(diagnostic.core.span()));
    Some(edit)
}

/// Lets a mistake in the defaults through once, although every puzzle of the document has it.
#[derive(Default)]
pub struct RepeatFilter(SeenDiagnostics);

impl RepeatFilter {
    pub fn is_new(&mut self, puzzle: Option<&Puzzle>, diagnostic: &Diagnostic) -> bool {
        self.0.is_new(puzzle.map(|puzzle| &*puzzle.entry), &diagnostic.core)
    }
}

/// Detects duplicate puzzles across documents.
#[derive(Default)]
pub struct DuplicateFinder(DuplicateDetector);

impl DuplicateFinder {
    /// This is the costly part, and may be computed on any thread.
    pub fn canonical_form(puzzle: &Puzzle) -> Option<CanonicalForm> {
        puzzle.entry.canonical_form()
    }

    /// Returns a warning if the puzzle repeats an earlier one. Add them document by document.
    pub fn add(&mut self, puzzle: &Puzzle, form: CanonicalForm) -> Option<Diagnostic> {
        let warning = self.0.add(puzzle.path(), &puzzle.entry, form)?;
        puzzle.source.locate(Some(&puzzle.entry), vec![warning]).pop()
    }
}
