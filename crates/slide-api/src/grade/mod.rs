//! Marking an answer to a puzzle: the `grade` record.

mod distances;

use schemars::JsonSchema;
use serde::Serialize;
use slide_answer::{BadMove, MEMORY_PER_BYTE, Outcome, PlayedAnswer, Subject, play_answer};
use slide_model as model;

use self::distances::{Distance, Distances};
use crate::enums::{Limit, Metric};
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::record::Record;
use crate::solver::Solver;

/// Whose direction a bare letter, word or arrow gives, in a tile puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Letters {
    /// That of the tile, as in `.slide` text.
    Tile,
    /// That of the gap, as in most textbooks.
    Gap,
    /// Either: an answer is solved if it works one way or the other.
    #[default]
    Auto,
}

impl Letters {
    fn of(subject: Subject) -> Self {
        match subject {
            Subject::Tile => Self::Tile,
            Subject::Gap => Self::Gap,
        }
    }

    fn subject(self) -> Option<Subject> {
        match self {
            Self::Tile => Some(Subject::Tile),
            Self::Gap => Some(Subject::Gap),
            Self::Auto => None,
        }
    }
}

/// How an answer is read and counted.
#[derive(Clone, Debug, Default)]
pub struct GradeOptions {
    metric: Option<Metric>,
    letters: Letters,
    each_move: bool,
}

impl GradeOptions {
    /// How to count moves. The default is the puzzle's own metric.
    #[must_use]
    pub fn metric(self, metric: impl Into<Option<Metric>>) -> Self {
        Self { metric: metric.into(), ..self }
    }

    /// Whose direction a bare letter gives. The default is [`Letters::Auto`].
    #[must_use]
    pub fn letters(self, letters: Letters) -> Self {
        Self { letters, ..self }
    }

    /// Whether to find [`Grade::distances`].
    #[must_use]
    pub fn each_move(self, each_move: bool) -> Self {
        Self { each_move, ..self }
    }
}

/// Whether an answer solves the puzzle, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum GradeResult {
    /// Every move is legal, and the last leaves the puzzle solved.
    Solved,
    /// Every move is legal, but the puzzle is not solved at the end.
    Incomplete,
    /// A move is against the rules, or its short name is that of no block of the puzzle.
    Illegal,
    /// Something in it is not a move, or it is not clear which moves are meant.
    Unreadable,
    /// It rightly says that the puzzle has no solution.
    NoSolution,
    /// It says that the puzzle has no solution, but there is one.
    WrongVerdict,
    /// It says that the puzzle has no solution, and a limit ran out before that was known.
    Undecided,
}

/// The marks of one answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename = "grade")]
#[non_exhaustive]
#[schemars(rename = "Grade")]
pub struct Grade {
    /// What the answer comes to.
    pub result: GradeResult,
    /// The number of legal moves that it begins with. `None` if it cannot be read, or says that
    /// there is no solution.
    pub length: Option<u32>,
    /// The puzzle's optimum. `None` if it is unsolvable, or the optimum is out of reach.
    pub optimum: Option<u32>,
    /// Whether it is a shortest solution. `None` if that is out of reach.
    pub optimal: Option<bool>,
    /// Which move is illegal or unreadable, as they are written and counting from 1.
    pub first_bad_move: Option<usize>,
    /// The fewest moves from where its legal moves end. `None` if there is no way, or it is not known.
    pub moves_left: Option<u32>,
    /// What is wrong with it, if anything.
    pub message: Option<String>,
    /// Whether its bare directions were read as the tiles' or as the gap's. It is never
    /// [`Letters::Auto`], and is `None` if there are none, or this is no tile puzzle.
    #[schemars(extend("enum" = ["tile", "gap", null]), with = "Option<String>")]
    pub letters: Option<Letters>,
    /// If it is asked for, the fewest moves left after each of its legal moves. One is `None` if there is no way
    /// from there, or it is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distances: Option<Vec<Option<u32>>>,
    /// What its figures count. `None` if it could not be graded at all.
    #[serde(skip)]
    pub metric: Option<Metric>,
    /// What ran out, if that left a figure unknown.
    #[serde(skip)]
    pub limit: Option<Limit>,
}

impl crate::record::sealed::Sealed for Grade {}
impl Record for Grade {}

impl Grade {
    /// The marks of an answer that could not be graded at all, such as one that names no puzzle.
    pub fn unreadable(message: String) -> Self {
        Self::without_figures(GradeResult::Unreadable, Some(message))
    }

    fn without_figures(result: GradeResult, message: Option<String>) -> Self {
        let (length, optimum, first_bad_move, moves_left, letters, limit) = Default::default();
        let optimal = Some(false);
        Self {
            metric: None,
            distances: None,
            result,
            length,
            optimum,
            optimal,
            first_bad_move,
            moves_left,
            message,
            letters,
            limit,
        }
    }
}

impl Solver {
    /// Marks an answer. It may be `.slide` moves, direction words or arrows, tile numbers, a list of
    /// these, or "no solution". For many answers to the same puzzles, keep a [`Grader`].
    ///
    /// ```
    /// use slide_api::{GradeOptions, GradeResult, Solver, parse};
    ///
    /// let puzzles = parse("board { 4 1 2 / 5 . 3 }\ntarget ordered")?;
    /// let grade = Solver::default().grade(&puzzles[0], "['right', 'down']", &GradeOptions::default())?;
    /// assert_eq!((grade.result, grade.moves_left), (GradeResult::Incomplete, Some(3)));
    /// # Ok::<(), slide_api::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the puzzle is invalid or has no target, or the metric does not apply to it.
    pub fn grade(
        &self,
        puzzle: &Puzzle,
        answer: &str,
        options: &GradeOptions,
    ) -> Result<Grade, Error> {
        Grader::new(self, options).grade(puzzle, answer)
    }
}

/// Marks many answers, and searches each position only once.
#[derive(Debug)]
pub struct Grader {
    options: GradeOptions,
    distances: Distances,
    max_answer_bytes: usize,
}

impl Grader {
    /// The search for each puzzle's optimum has the solver's limits to itself. That for the moves
    /// left after a wrong answer has at most a twentieth of the time limit.
    pub fn new(solver: &Solver, options: &GradeOptions) -> Self {
        let max_answer_bytes = solver.resources().0.memory_bytes() / MEMORY_PER_BYTE;
        Self { options: options.clone(), distances: Distances::new(solver), max_answer_bytes }
    }

    /// As [`Solver::grade`].
    ///
    /// # Errors
    ///
    /// If the puzzle is invalid or has no target, or the metric does not apply to it.
    pub fn grade(&mut self, puzzle: &Puzzle, answer: &str) -> Result<Grade, Error> {
        let (name, metric) = (puzzle.name(), puzzle.metric_or_own(self.options.metric));
        let model = puzzle.to_solve(metric, model::Method::Optimal)?;
        let model = model.ok_or_else(|| {
            Error::Unsupported("a puzzle with no target has no answer".to_owned())
        })?;
        let whole = self.distances.of_start(name, model, metric);
        if answer.len() > self.max_answer_bytes {
            let message = "it is too long to be read within the memory limit".to_owned();
            let (optimum, limit) = (whole.exactly(), Some(Limit::Memory));
            let distances = self.options.each_move.then(Vec::new);
            return Ok(Grade {
                optimum,
                optimal: None,
                distances,
                limit,
                ..Grade::unreadable(message)
            });
        }
        let outcome = play_answer(model, answer, self.options.letters.subject());
        let (distances, limit) = match &outcome {
            Outcome::Played(played) if self.options.each_move => {
                self.distances.along(name, model, metric, &played.route)
            }
            _ => Default::default(),
        };
        let grade = match outcome {
            Outcome::NoSolution => grade_of_claim(whole),
            Outcome::Unreadable(BadMove { number, message }) => {
                Grade { first_bad_move: Some(number), ..Grade::unreadable(message) }
            }
            Outcome::Played(played) if played.is_solved => {
                let optimal = whole.is_optimum(played.route.length(metric));
                Grade { optimal, ..grade_of_moves(&played, metric, Distance::ZERO) }
            }
            Outcome::Played(played) => {
                let end =
                    played.route.play(model).expect("the moves were played as they were read");
                let rest = self.distances.of_ending(name, model, metric, end.position());
                let message = Some(fault(model, answer, &played, whole, rest));
                Grade { message, ..grade_of_moves(&played, metric, rest) }
            }
        };
        let (optimum, limit) = (whole.exactly(), whole.limit.or(grade.limit).or(limit));
        let distances = self.options.each_move.then_some(distances);
        Ok(Grade { optimum, distances, metric: Some(metric.into()), limit, ..grade })
    }
}

/// For an answer that says that there is no solution.
fn grade_of_claim(whole: Distance) -> Grade {
    let (result, message) = if whole.is_unsolvable() {
        (GradeResult::NoSolution, None)
    } else if whole.is_solvable() {
        (GradeResult::WrongVerdict, Some("it says that there is no solution, but there is one"))
    } else {
        (GradeResult::Undecided, Some("it says that there is no solution, and that is not known"))
    };
    Grade::without_figures(result, message.map(str::to_owned))
}

fn grade_of_moves(played: &PlayedAnswer, metric: model::Metric, rest: Distance) -> Grade {
    let result = match played.illegal_move {
        Some(_) => GradeResult::Illegal,
        None if played.is_solved => GradeResult::Solved,
        None => GradeResult::Incomplete,
    };
    Grade {
        length: Some(played.route.length(metric)),
        first_bad_move: played.illegal_move.as_ref().map(|it| it.number),
        moves_left: rest.exactly(),
        letters: played.subject.map(Letters::of),
        limit: rest.limit,
        ..Grade::without_figures(result, None)
    }
}

/// Why the moves are no solution.
fn fault(
    puzzle: &model::Puzzle,
    answer: &str,
    played: &PlayedAnswer,
    whole: Distance,
    rest: Distance,
) -> String {
    let is_right_as = |subject| matches!(play_answer(puzzle, answer, Some(subject)), Outcome::Played(it) if it.is_solved);
    let remark = match played.subject {
        _ if whole.is_unsolvable() => "; this puzzle has no solution",
        Some(Subject::Tile) if is_right_as(Subject::Gap) => {
            "; the answer is right if its directions are those of the gap"
        }
        Some(Subject::Gap) if is_right_as(Subject::Tile) => {
            "; the answer is right if its directions are those of the tiles"
        }
        _ if rest.is_unsolvable() => "; from there the target is lost",
        _ => "",
    };
    let illegal_move = played.illegal_move.as_ref();
    format!(
        "{}{remark}",
        illegal_move.map_or("the moves do not end on the target", |it| &it.message)
    )
}
