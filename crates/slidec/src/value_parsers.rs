//! Parsers for the values of flags.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use slide_api::{Method, Metric, SolveOptions};

/// Takes one of these values by its name.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(move |word| {
        all.iter().copied().find(|&value| name(value) == word).ok_or("unknown")
    })
}

pub fn metric() -> impl TypedValueParser<Value = Metric> {
    one_of(Metric::ALL, Metric::name)
}

/// The methods that every command offers. A* is only for `solve` and `compare`.
pub const USUAL_METHODS: &[Method] =
    &[Method::Optimal, Method::Quick, Method::Layers, Method::Fringe];

pub fn method() -> impl TypedValueParser<Value = Method> {
    one_of(USUAL_METHODS, Method::name)
}

pub fn any_method() -> impl TypedValueParser<Value = Method> {
    one_of(Method::ALL, Method::name)
}

/// A method, or `None` for the solution that is written in the puzzle.
#[derive(Clone, Copy)]
pub struct MethodOrHand(Option<Method>);

impl MethodOrHand {
    pub fn options(self) -> SolveOptions {
        self.0.into_iter().fold(SolveOptions::default().by_hand(), SolveOptions::method)
    }
}

pub fn or_hand(methods: &'static [Method]) -> impl TypedValueParser<Value = MethodOrHand> {
    let names = methods.iter().map(|method| method.name()).chain(["hand"]);
    PossibleValuesParser::new(names).map(|name| MethodOrHand(name.parse().ok()))
}

pub fn weight(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|it| SolveOptions::WEIGHTS.contains(it))
        .ok_or("expected a number from 1 to 1000, such as 1.5")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.strip_suffix('s').unwrap_or(text).parse().ok();
    number
        .and_then(|number| Duration::try_from_secs_f64(number).ok())
        .ok_or("expected seconds, such as 10 or 0.5")
}
