//! Help that depends on the front end.
//!
//! The same step is a flag on the command line, a setting in an editor and an argument in a
//! library. So a diagnostic names the step as data, and each front end may word it for itself.

use slide_solver::Limit;

use crate::code::Code;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    RaiseTimeLimit,
    RaiseMemoryLimit,
    /// The search was cancelled.
    RunAgain,
    MendWorkFolder,
    UseOptimalMethod,
    ReplaceSolution,
    FinishSolution,
    RenamePuzzle,
    /// The puzzle is unsolvable, but its blocks may be solvable from another start.
    Rearrange,
    Import,
    ListCodes,
    /// Read the page of this code, which is an error and so cannot be allowed.
    Explain(Code),
}

impl Remedy {
    pub fn for_limit(limit: Limit) -> Self {
        match limit {
            Limit::Time => Self::RaiseTimeLimit,
            Limit::Memory => Self::RaiseMemoryLimit,
            Limit::Cancelled => Self::RunAgain,
            Limit::Work => Self::UseOptimalMethod,
            Limit::Disk => Self::MendWorkFolder,
        }
    }

    /// The help in words that hold in every front end.
    pub fn help(self) -> String {
        match self {
            Self::RaiseTimeLimit => "raise the time limit",
            Self::RaiseMemoryLimit => "raise the memory limit",
            Self::RunAgain => "run it again, and let it finish",
            Self::MendWorkFolder => "put the work folder right, and run it again",
            Self::UseOptimalMethod => "search in full with the `optimal` method",
            Self::ReplaceSolution => {
                "replace it with an optimal solution, or mark it `by hand` to keep it without this warning"
            }
            Self::FinishSolution => "add the missing moves, or replace it with a whole solution",
            Self::RenamePuzzle => "rename one, so that reports can tell them apart",
            Self::Rearrange => "try another arrangement of these blocks or, if it is meant to be unsolvable, add `expect unsolvable`",
            Self::Import => "import it, or accept the quick fix that converts it",
            Self::ListCodes => "write the code of a warning, such as `no-target`",
            Self::Explain(code) => return format!("correct the mistake that causes `{code}`"),
        }
        .to_owned()
    }
}
