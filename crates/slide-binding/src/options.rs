//! The options of every operation. Each reads those that concern it.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::Deserialize;
use serde_json::Value;

use slide_api::internal::range_from_text;
use slide_api::{
    AnalyzeOptions, Figure, GenerateOptions, GradeOptions, ImportOptions, Letters, Limits, Method,
    Metric, Order, PackOptions, ScrambleOptions, SolveOptions, UnknownName, Vary,
};

use crate::failure::Failure;

/// The aliases are JavaScript's spellings.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    metric: Option<String>,
    method: Option<String>,
    effort: Option<i64>,
    weight: Option<f64>,
    pub(crate) stats: Option<bool>,
    letters: Option<String>,
    #[serde(alias = "eachMove")]
    each_move: bool,
    /// The moves to grade or to make, or ranges of their number: text, or a list.
    pub(crate) moves: Option<Value>,
    pub(crate) format: Option<String>,
    every: Option<i64>,
    name: Option<String>,
    target: Option<String>,
    #[serde(alias = "targetText")]
    target_text: Option<String>,
    car: Option<String>,
    #[serde(alias = "extraNumber")]
    extra_number: Option<String>,
    #[serde(alias = "skipBad")]
    skip_bad: bool,
    reachable: bool,
    only: Vec<String>,
    /// In decimal digits, since JavaScript's numbers have too few.
    seed: String,
    count: Option<i64>,
    rows: usize,
    columns: usize,
    tags: Vec<String>,
    #[serde(alias = "extraMoves")]
    extra_moves: Option<Value>,
    blocks: Option<Value>,
    vary: Vec<String>,
    symmetric: bool,
    #[serde(alias = "uniqueSolution")]
    unique_solution: bool,
    hardest: bool,
    near: bool,
    #[serde(alias = "sameBlocks")]
    same_blocks: bool,
    sort: Option<String>,
    reverse: bool,
    unique: bool,
    #[serde(alias = "timeLimit")]
    time_limit: Option<f64>,
    /// A number of bytes, or text such as `512M`.
    #[serde(alias = "memoryLimit")]
    memory_limit: Option<Value>,
    threads: Option<i64>,
    prove: bool,
    remember: bool,
}

fn named<T: FromStr<Err = UnknownName>>(name: Option<&String>) -> Result<Option<T>, Failure> {
    name.map(|name| name.parse()).transpose().map_err(Failure::wrong_option)
}

fn positive(name: &str, number: Option<i64>) -> Result<Option<NonZeroUsize>, Failure> {
    let checked = |number| u32::try_from(number).ok().and_then(|it| NonZeroUsize::new(it as usize));
    let error =
        |number| Failure::wrong_option(format!("`{name}` must be 1 or more, and not {number}"));
    number.map(|number| checked(number).ok_or_else(|| error(number))).transpose()
}

fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn one_of<T: Copy>(
    option: &str,
    word: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, Failure> {
    all.iter().copied().find(|&it| name(it) == word).ok_or_else(|| {
        let known = Vec::from_iter(all.iter().copied().map(name)).join(", ");
        Failure::wrong_option(format!("`{option}` cannot be `{word}`; choose from {known}"))
    })
}

/// Numbers, or ranges as the command writes them, in a list or with commas between them.
fn ranges(option: &str, value: Option<&Value>) -> Result<Vec<RangeInclusive<u32>>, Failure> {
    let items =
        value.map_or(&[][..], |it| it.as_array().map_or(std::slice::from_ref(it), Vec::as_slice));
    let words =
        items.iter().flat_map(|item| Vec::from_iter(as_text(item).split(',').map(range_from_text)));
    words
        .collect::<Result<_, _>>()
        .map_err(|why| Failure::wrong_option(format!("`{option}` is wrong: {why}")))
}

fn range(option: &str, value: Option<&Value>) -> Result<Option<RangeInclusive<u32>>, Failure> {
    match &ranges(option, value)?[..] {
        [_, _, ..] => Err(Failure::wrong_option(format!(
            "`{option}` takes one range here, such as \"8..12\""
        ))),
        all => Ok(all.first().cloned()),
    }
}

impl Options {
    pub fn from_json(json: &str) -> Result<Self, Failure> {
        // Going through a value keeps a line and a column, which mean nothing to the caller, out of errors.
        let value: Value = serde_json::from_str(json)
            .map_err(|_| Failure::wrong_option("an option is not a finite number or valid text"))?;
        Self::deserialize(value)
            .map_err(|error| Failure::wrong_option(format!("an option is wrong: {error}")))
    }

    pub(crate) fn metric(&self) -> Result<Option<Metric>, Failure> {
        named(self.metric.as_ref())
    }

    fn is_by_hand(&self) -> bool {
        self.method.as_deref() == Some("hand")
    }

    pub(crate) fn method(&self) -> Result<Option<Method>, Failure> {
        named(self.method.as_ref().filter(|_| !self.is_by_hand()))
    }

    pub(crate) fn every(&self) -> Result<Option<NonZeroUsize>, Failure> {
        positive("every", self.every)
    }

    pub(crate) fn moves(&self) -> String {
        self.moves.as_ref().map(as_text).unwrap_or_default()
    }

    pub(crate) fn for_solve(&self) -> Result<SolveOptions, Failure> {
        let options = SolveOptions::default().metric(self.metric()?);
        let options = self.method()?.into_iter().fold(options, SolveOptions::method);
        let options = if self.is_by_hand() { options.by_hand() } else { options };
        let effort = positive("effort", self.effort)?.map(|effort| effort.get() as u32);
        let options = effort.into_iter().fold(options, SolveOptions::effort);
        let options = self.weight.into_iter().fold(options, SolveOptions::weight);
        match options.unused() {
            Some((name, method)) => {
                Err(Failure::wrong_option(format!("`{name}` goes with the method `{method}`")))
            }
            None => Ok(options),
        }
    }

    pub(crate) fn for_grade(&self) -> Result<GradeOptions, Failure> {
        let letters = match self.letters.as_deref() {
            None | Some("auto") => Letters::Auto,
            Some("tile") => Letters::Tile,
            Some("gap") => Letters::Gap,
            Some(other) => {
                return Err(Failure::wrong_option(format!(
                    "`letters` is `auto`, `tile` or `gap`, and not `{other}`"
                )));
            }
        };
        Ok(GradeOptions::default()
            .metric(self.metric()?)
            .letters(letters)
            .each_move(self.each_move))
    }

    pub(crate) fn for_analyze(&self) -> Result<AnalyzeOptions, Failure> {
        let only = self.only.iter().map(|word| one_of("only", word, Figure::ALL, Figure::name));
        Ok(AnalyzeOptions::default()
            .metric(self.metric()?)
            .reachable(self.reachable)
            .only(only.collect::<Result<Vec<_>, _>>()?))
    }

    fn seed(&self) -> Result<u64, Failure> {
        self.seed
            .parse()
            .map_err(|_| Failure::wrong_option("`seed` is a whole number from 0 to 2^64 - 1"))
    }

    pub(crate) fn for_generate(&self) -> Result<GenerateOptions, Failure> {
        let vary = self
            .vary
            .iter()
            .map(|word| one_of("vary", &word.replace("colors", "colours"), Vary::ALL, Vary::name));
        let options = GenerateOptions::new(self.seed()?)
            .count(positive("count", self.count)?.map(NonZeroUsize::get))
            .effort(positive("effort", self.effort)?.map_or(1, |it| it.get() as u32))
            .vary(vary.collect::<Result<Vec<_>, _>>()?)
            .blocks(range("blocks", self.blocks.as_ref())?)
            .symmetric(self.symmetric)
            .unique_solution(self.unique_solution)
            .hardest(self.hardest)
            .near(self.near)
            .same_blocks(self.same_blocks);
        let options = match (&self.moves, &self.extra_moves) {
            (Some(_), Some(_)) => {
                return Err(Failure::wrong_option(
                    "grade by moves or by extra moves, but not by both",
                ));
            }
            (None, Some(extra)) => options.extra_moves(ranges("extra_moves", Some(extra))?),
            (moves, None) => options.moves(ranges("moves", moves.as_ref())?),
        };
        Ok(self
            .tags
            .iter()
            .fold(self.name.iter().fold(options, GenerateOptions::name), GenerateOptions::tag))
    }

    pub(crate) fn for_scramble(&self) -> Result<ScrambleOptions, Failure> {
        let moves = range("moves", self.moves.as_ref())?;
        if moves.as_ref().is_some_and(|it| *it.end() == u32::MAX) {
            return Err(Failure::wrong_option("`moves` needs both ends here, as in \"8..12\""));
        }
        let count = positive("count", self.count)?.map_or(1, NonZeroUsize::get);
        let options =
            ScrambleOptions::new(self.rows, self.columns, self.seed()?).count(count).moves(moves);
        Ok(self
            .tags
            .iter()
            .fold(self.name.iter().fold(options, ScrambleOptions::name), ScrambleOptions::tag))
    }

    pub(crate) fn for_pack(&self) -> Result<PackOptions, Failure> {
        let order = self
            .sort
            .as_ref()
            .map(|word| one_of("sort", word, Order::ALL, Order::name))
            .transpose()?;
        let options = PackOptions::default()
            .moves(range("moves", self.moves.as_ref())?)
            .metric(self.metric()?)
            .sort(order.unwrap_or_default())
            .reverse(self.reverse)
            .unique(self.unique);
        Ok(self.name.iter().fold(options, PackOptions::name))
    }

    pub(crate) fn for_import(&self) -> Result<ImportOptions, Failure> {
        let mut options = ImportOptions::default()
            .skip_bad(self.skip_bad)
            .format(named(self.format.as_ref())?)
            .extra_number(named(self.extra_number.as_ref())?);
        options = self.name.as_deref().into_iter().fold(options, ImportOptions::name);
        options = self.target.as_deref().into_iter().fold(options, ImportOptions::target_from_text);
        options =
            self.target_text.as_deref().into_iter().fold(options, ImportOptions::target_file_text);
        Ok(self.car.as_deref().into_iter().fold(options, ImportOptions::car))
    }

    /// They mean what the flags of the same names do.
    pub fn limits(&self) -> Result<Limits, Failure> {
        let time =
            self.time_limit.map_or(Ok(Some(Limits::DEFAULT_TIME)), Limits::time_from_seconds);
        let memory =
            self.memory_limit.as_ref().map(|it| Limits::memory_from_text(&as_text(it))).transpose();
        Ok(Limits::default()
            .time(time.map_err(Failure::wrong_option)?)
            .memory(memory.map_err(|why| {
                Failure::wrong_option(format!("the memory limit is wrong: {why}"))
            })?)
            .threads(positive("threads", self.threads)?.map(NonZeroUsize::get))
            .always_prove(self.prove)
            .remember(self.remember))
    }
}
