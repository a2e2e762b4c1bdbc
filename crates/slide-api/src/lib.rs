//! Checks, solves, analyses and draws sliding puzzles: Klotski, Rush Hour, the 15-puzzle and their
//! kin. This is the library behind the `slidec` command, and its only stable Rust interface.
//!
//! ```
//! use slide_api::{Metric, SolveOptions, Solver, parse};
//!
//! let puzzles = parse("board { ARRB / ARRB / CHHD / CabD / c..d }\ntarget R at 4, 2")?;
//! let options = SolveOptions::default().metric(Metric::Finger);
//! let solved = Solver::default().solve(&puzzles[0], &options)?;
//!
//! let solution = solved.solution.expect("Klotski can be solved");
//! assert_eq!((solution.length, solution.optimal), (81, true));
//! # Ok::<(), slide_api::Error>(())
//! ```
//!
//! | to | call |
//! |---|---|
//! | read `.slide` text | [`parse`], or [`Document`] to go on despite mistakes |
//! | read another program's format | [`import`] |
//! | lay text out | [`format()`] |
//! | get the verdict and the optimal counts | [`Solver::check`] |
//! | get a solution | [`Solver::solve`] |
//! | mark someone's answer | [`Solver::grade`] |
//! | describe the state graph | [`Solver::analyze`], or [`Solver::map`] and [`Solver::dot`] to draw it |
//! | set methods side by side | [`Solver::compare`] |
//! | find repeats in a collection | [`Duplicates`] |
//! | choose, sort, merge and split puzzles | [`Solver::pack`] |
//! | write results into a file | [`Document::edited`] |
//! | hand a puzzle to a game | [`Solver::export`] |
//! | make puzzles from a template | [`Solver::generate`] |
//! | make random tile puzzles | [`Solver::scramble`] |
//! | draw a puzzle or a solution | [`render`], and then perhaps `png` |
//! | put a puzzle into words | [`Puzzle::describe`] |
//! | print a book of challenges | [`booklet()`] |
//! | make the parts of a real puzzle | [`Puzzle::cut`] |
//! | play, with hints | [`Puzzle::play`] |
//!
//! "Unsolvable" and "undecided" are results, and not errors. Every search stops at the [`Limits`]
//! of its [`Solver`], and then reports what it has proved. A result serializes as the JSON record
//! that the command prints: see [`Record`].
//!
//! # Features
//!
//! The default feature `native` gives searches threads, the system clock and a cache folder.
//! Without it the library uses no service of the operating system, and compiles for
//! `wasm32-unknown-unknown`. Make the solver with [`Solver::with_clock`] there.
//!
//! The default feature `png` builds in a renderer and a font.
//!
//! # Speed
//!
//! An unoptimised solver is many times slower. To have a fast one in your debug builds too, add this to your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package]
//! slide-model.opt-level = 3
//! slide-solver.opt-level = 3
//! ```
#![warn(missing_docs)]

mod allowance;
mod analyze;
mod booklet;
mod check;
mod compare;
mod cut;
mod diagnostic;
mod document;
mod dot;
mod duplicates;
mod editing;
mod enums;
mod error;
mod explanation;
mod export;
mod game;
mod generate;
mod grade;
mod import;
#[doc(hidden)]
pub mod internal;
mod limits;
mod map;
mod naming;
mod order;
mod pack;
mod puzzle;
mod ranges;
mod record;
mod render;
mod report;
mod scramble;
mod search;
mod solve;
mod solver;
mod source;
mod values;

pub use analyze::{Analysis, AnalyzeOptions, Figure, TargetDistances};
pub use booklet::{BookletOptions, Paper, booklet};
pub use check::CheckOptions;
pub use compare::{Comparison, Lengths, Measured, Ratio};
pub use cut::{CutOptions, Parts};
pub use diagnostic::{Diagnostic, Edit, Fix, Label, Range, Remedy};
pub use document::{Document, format, parse};
pub use dot::DotGraph;
pub use duplicates::{Duplicates, Fingerprint, RepeatFilter};
pub use enums::{
    ExtraNumber, ImportFormat, Limit, Method, Metric, Severity, TileTarget, UnknownName, Verdict,
};
pub use error::Error;
pub use explanation::Explanation;
pub use export::{Exported, LEVEL_SCHEMA, Level, LevelSolution};
pub use game::{Game, MovesLeft};
pub use generate::{GenerateOptions, GenerateProgress, Generated, Vary};
pub use grade::{Grade, GradeOptions, GradeResult, Grader, Letters};
pub use import::{
    ImportChoice, ImportError, ImportMessage, ImportOptions, ImportReading, ImportSetting,
    Imported, import,
};
pub use limits::Limits;
pub use map::Mapped;
pub use order::{Order, SortKey};
pub use pack::{Pack, PackOptions};
pub use puzzle::Puzzle;
pub use record::{Record, json_line};
#[cfg(feature = "png")]
pub use render::png;
pub use render::{Listing, RenderFormat, RenderOptions, render};
pub use report::Report;
pub use scramble::{ScrambleError, ScrambleOptions};
pub use slide_render::level::{
    LevelBlock, LevelBlockRules, LevelCondition, LevelExit, LevelLayout, LevelRequirement,
    LevelShift, LevelSlide, LevelStep, LevelTarget,
};
pub use solve::{Solution, SolveOptions, Solved, Stage};
pub use solver::{SearchProgress, Solver};
pub use values::{BigCount, Board, Bounds, PerMetric};
