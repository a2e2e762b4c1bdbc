//! Random choices read from a list of numbers that proptest generates, so that it can shrink a
//! failure by lowering them.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestRunner};

pub struct Rng(std::vec::IntoIter<u16>);

impl Rng {
    pub fn below(&mut self, bound: usize) -> usize {
        usize::from(self.0.next().unwrap_or(0)) % bound
    }

    pub fn within(&mut self, range: RangeInclusive<i16>) -> i16 {
        range.start() + self.below(range.len()) as i16
    }

    /// False when the number is zero, so that shrinking removes features.
    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, last - self.below(last + 1)));
    }
}

/// Runs the same cases every time. `PROPTEST_CASES` asks for more of them.
pub fn for_all(cases: u32, property: impl FnMut(&mut Rng)) {
    let more = std::env::var_os("PROPTEST_CASES").map(|_| Config::default().cases);
    let config = Config {
        cases: more.unwrap_or(0).max(cases),
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        max_shrink_iters: 2000,
        max_shrink_time: 10_000,
        ..Config::default()
    };
    let property = RefCell::new(property);
    let outcome = TestRunner::new(config).run(&vec(any::<u16>(), 600), |numbers| {
        property.borrow_mut()(&mut Rng(numbers.into_iter()));
        Ok(())
    });
    if let Err(proptest::test_runner::TestError::Fail(why, _)) = &outcome {
        panic!("{why}");
    }
    assert!(outcome.is_ok());
}
