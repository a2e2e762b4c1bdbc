//! The options of every operation. Each reads those that concern it.

use std::num::NonZeroUsize;
use std::str::FromStr;

use serde::Deserialize;
use serde_json::Value;

use slide_api::{
    GradeOptions, ImportOptions, Letters, Limits, Method, Metric, SolveOptions, UnknownName,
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
    /// The moves to grade or to make: text, or a list.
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
    name.map(|name| name.parse()).transpose().map_err(Failure::unsupported)
}

fn positive(name: &str, number: Option<i64>) -> Result<Option<NonZeroUsize>, Failure> {
    let checked = |number| u32::try_from(number).ok().and_then(|it| NonZeroUsize::new(it as usize));
    let error =
        |number| Failure::unsupported(format!("`{name}` must be 1 or more, and not {number}"));
    number.map(|number| checked(number).ok_or_else(|| error(number))).transpose()
}

fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Options {
    pub fn from_json(json: &str) -> Result<Self, Failure> {
        // Going through a value keeps a line and a column, which mean nothing to the caller, out of errors.
        let value: Value = serde_json::from_str(json)
            .map_err(|_| Failure::unsupported("an option is not a finite number or valid text"))?;
        Self::deserialize(value)
            .map_err(|error| Failure::unsupported(format!("an option is wrong: {error}")))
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
                Err(Failure::unsupported(format!("`{name}` goes with the method `{method}`")))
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
                return Err(Failure::unsupported(format!(
                    "`letters` is `auto`, `tile` or `gap`, and not `{other}`"
                )));
            }
        };
        Ok(GradeOptions::default().metric(self.metric()?).letters(letters))
    }

    pub(crate) fn for_import(&self) -> Result<ImportOptions, Failure> {
        let mut options = ImportOptions::default()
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
            .time(time.map_err(Failure::unsupported)?)
            .memory(
                memory.map_err(|why| {
                    Failure::unsupported(format!("the memory limit is wrong: {why}"))
                })?,
            )
            .threads(positive("threads", self.threads)?.map(NonZeroUsize::get))
            .always_prove(self.prove)
            .remember(self.remember))
    }
}
