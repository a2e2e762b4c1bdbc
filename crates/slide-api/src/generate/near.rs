//! The puzzles that are one change away from the template.

use std::collections::HashSet;

use slide_check::describe;
use slide_model::{CanonicalForm, Puzzle};
use slide_solver::near::neighbours;
use slide_solver::{Budget, Resources};
use slide_syntax::{counted, printable};
use slide_write::{comment, letter_name};

use super::outcome::Generated;
use super::text::LevelWriter;

/// At effort 1, a change is given up after this much work.
const MAX_WORK: u64 = 2_000_000_000;

pub fn generate(
    writer: &LevelWriter,
    excluded: &[&Puzzle],
    resources: &Resources,
    budget: &Budget,
) -> Generated {
    let (template, metric, options) = (writer.template, writer.entry.own_metric(), writer.options);
    let all = neighbours(
        template,
        metric,
        MAX_WORK.saturating_mul(options.effort.into()),
        resources,
        budget,
    );
    let form = |puzzle: &Puzzle| CanonicalForm::of(&puzzle.without_unused_labels(), metric);
    let excluded = HashSet::<_>::from_iter(excluded.iter().map(|it| form(it)));
    let new_name =
        (0..).map(letter_name).find(|name| template.blocks().iter().all(|it| it.name != *name));
    let new_name = new_name.unwrap_or_default();
    let levels = all.found.iter().filter_map(|&(change, moves)| {
        Some((change, change.applied_to(template, &new_name)?, moves))
    });
    let levels =
        levels.filter(|(_, level, _)| !excluded.contains(&form(level)) && writer.can_write(level));
    let levels = Vec::from_iter(levels.take(options.total()));
    let texts = levels.iter().enumerate().map(|(index, (change, level, moves))| {
        comment(&printable(&describe::change(template, *change)))
            + &writer.text(index, level, *moves)
    });
    let why = all.limit.map_or("no other change leaves a solvable puzzle", describe::limit);
    let is_short = levels.len() < options.total();
    // Unless a count was asked for, all that there are is enough.
    let is_short = is_short && (levels.is_empty() || options.count.is_some());
    Generated {
        text: Vec::from_iter(texts).join("\n"),
        moves: levels.iter().map(|&(.., moves)| moves).collect(),
        missing: Vec::from_iter(is_short.then(|| (1..=u32::MAX, options.total() - levels.len()))),
        exhaustive: all.limit.is_none(),
        limit: all.limit.map(Into::into),
        shortfall: is_short.then(|| {
            format!("made {} of {}, since {why}", levels.len(), counted(options.total(), "puzzle"))
        }),
    }
}
