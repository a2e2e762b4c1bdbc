//! The rules that a `level-3` lists, and their conditions as plain data.

use schemars::JsonSchema;
use serde::Serialize;
use slide_model::{Axes, Class, Condition, Puzzle};

/// What a lock or an exit waits for. It is tested on the position before a step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LevelCondition {
    /// It holds when `any` `count` blocks have left, when an `odd` or an `even` number have, or when all
    /// of the `blocks` have.
    #[schemars(extend("enum" = ["any", "odd", "even", "blocks"]))]
    pub kind: &'static str,
    /// For `any`, the least number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    /// For `blocks`, their ids.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocks: Option<Vec<String>>,
}

impl LevelCondition {
    pub(super) fn new(puzzle: &Puzzle, condition: Condition) -> Self {
        let (kind, count, keys) = match condition {
            Condition::AnyOut(count) => ("any", Some(count), None),
            Condition::OddOut => ("odd", None, None),
            Condition::EvenOut => ("even", None, None),
            Condition::KeysOut(keys) => ("blocks", None, Some(keys)),
        };
        let blocks = keys.map(|keys| {
            let is_key =
                |class: usize| puzzle.classes()[class].key.is_some_and(|key| keys.contains(key));
            puzzle
                .blocks()
                .iter()
                .filter(|it| is_key(it.class))
                .map(|it| it.unique_name())
                .collect()
        });
        Self { kind, count, blocks }
    }
}

/// The names of the puzzle's rules that a `level-2` cannot describe.
pub(super) fn listed_rules(puzzle: &Puzzle) -> Vec<&'static str> {
    let of_class = |class: &Class| {
        let Class {
            shape: _,
            axes,
            passes_gates: _,
            motion: _,
            closed: _,
            exits,
            holes: _,
            locks,
            key: _,
            push_limit,
            is_passive,
            falls,
            matches,
        } = class;
        [
            (*push_limit > 0).then_some("push"),
            is_passive.then_some("passive"),
            falls.map(|_| "fall"),
            matches.then_some("match"),
            matches!(axes, Axes::OneWay(_)).then_some("one-way"),
            (!locks.is_empty()).then_some("lock"),
            exits.iter().any(|exit| exit.when.is_some()).then_some("exit-when"),
            exits.iter().any(|exit| exit.line.is_some()).then_some("inner-exit"),
        ]
    };
    let others = [
        puzzle.blocks().iter().any(|block| block.inner.is_some()).then_some("hide"),
        (!puzzle.board().holes().is_empty()).then_some("hole"),
        (!puzzle.board().stops().is_empty()).then_some("stop"),
        puzzle.board().tilts().then_some("tilt"),
        puzzle.board().wrap().is_any().then_some("wrap"),
    ];
    let mut rules =
        Vec::from_iter(puzzle.classes().iter().flat_map(of_class).chain(others).flatten());
    rules.sort_unstable();
    rules.dedup();
    rules
}
