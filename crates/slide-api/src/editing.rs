//! Writes fixes, counts and solutions into a document's text.

use slide_check::Code;
use slide_check::edits::{self, OldMoves};
use slide_syntax::apply_edits;

use crate::diagnostic::Edit;
use crate::document::Document;
use crate::enums::{Method, Verdict};
use crate::puzzle::Puzzle;
use crate::report::Report;
use crate::solve::Solved;

impl Document {
    /// Whether any statement cannot be parsed.
    pub fn has_syntax_errors(&self) -> bool {
        !self.source.document.tree().errors.is_empty()
    }

    /// False if the contents were too long or were not text, so that only their start was read. That
    /// must never be saved in place of the file.
    pub fn is_whole(&self) -> bool {
        let errors = self.source.document.all_syntax_errors();
        !errors.iter().any(|error| matches!(error.code, Code::BadEncoding | Code::TooLarge))
    }

    /// The text with the fixes that are certain, and how many statements changed, if any did. Only the
    /// puzzles whose indices are selected get any.
    pub fn fixed(&self, is_selected: impl Fn(usize) -> bool) -> Option<(String, usize)> {
        slide_check::apply_fixes(&self.source.document, &is_selected)
    }

    /// The text after these edits, which must be this document's and must not overlap.
    ///
    /// ```
    /// use slide_api::{Document, SolveOptions, Solver};
    ///
    /// let document = Document::new("tiny.slide", "board { A . }\ntarget A at right\n");
    /// let puzzle = &document.valid_puzzles()?[0];
    /// let edit = Solver::default().solve(puzzle, &SolveOptions::default())?.edit();
    /// assert!(document.edited(edit.as_slice()).ends_with("solution unit { R }\n"));
    /// # Ok::<(), slide_api::Error>(())
    /// ```
    pub fn edited(&self, edits: &[Edit]) -> String {
        let core = |edit: &Edit| slide_syntax::Edit::replace(edit.span, &edit.text);
        apply_edits(self.text(), &Vec::from_iter(edits.iter().map(core)))
    }

    /// Any text as bytes, in the encoding that this document was read from.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        self.source.encoding.encode(text)
    }
}

impl Puzzle {
    /// Adds an `expect` with the counts of this puzzle's report, if it is solvable and expects no
    /// count yet.
    pub fn expect_edit(&self, report: &Report) -> Option<Edit> {
        if report.verdict != Verdict::Solvable || self.entry.expects_a_count() {
            return None;
        }
        let (_, edit) = edits::expect_edit(&self.source.document, &self.entry, &report.core)?;
        Some(Edit::new(&self.source.document, &edit))
    }
}

impl Solved {
    /// Writes the solution into its puzzle, if it is by the method that was asked for and the puzzle has
    /// none as good. The diagnostics about a solution that it replaces are dropped from the report.
    pub fn edit(&mut self) -> Option<Edit> {
        let Self { report, solution, puzzle, asked_method } = self;
        let solution = solution.as_ref().filter(|it| it.method == Some(*asked_method))?;
        // In a file with syntax errors there is no telling where a statement belongs.
        let document = Some(&puzzle.source.document).filter(|it| it.tree().errors.is_empty())?;
        // The language has no name for A*, so its solution is written as what it amounts to.
        let method = match *asked_method {
            Method::AStar if solution.optimal => Method::Optimal,
            Method::AStar => Method::Quick,
            method => method,
        };
        let (route, metric, method) = (&solution.route, solution.metric.into(), method.into());
        let edit = edits::solution_edit(
            document,
            &puzzle.entry,
            route,
            metric,
            method,
            OldMoves::Replace,
        )?;
        report.diagnostics.retain(|diagnostic| !edit.span.covers(diagnostic.core.span()));
        Some(Edit::new(document, &edit))
    }
}
