//! Puzzles made from a template: graded packs, and the hardest start for a set of blocks.

mod near;
mod options;
mod outcome;
mod text;

use slide_check::describe;
use slide_solver::Budget;
use slide_solver::generate::{Measure, Pack, Request, generate};
use slide_syntax::{MAX_FILE_BYTES, counted, listed};

use self::text::LevelWriter;
use crate::enums::Limit;
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::ranges::range_text;
use crate::solver::Solver;

pub use self::options::{GenerateOptions, Vary};

pub use self::outcome::Generated;

/// How far [`Solver::generate_with_progress`] has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GenerateProgress {
    /// The number of puzzles found so far.
    pub found: usize,
    /// The optimum of the hardest of them.
    pub most_moves: u32,
}

impl Solver {
    /// Makes puzzles that have the template's board, rules, target and metric. The time limit is for
    /// all of them together, and what was found before a limit ran out is returned.
    ///
    /// ```
    /// use slide_api::{GenerateOptions, Solver, parse};
    ///
    /// let template = parse("board { A A b / c . b / . . . }\ntarget A at 3, 2\nmoves finger")?;
    /// let options = GenerateOptions::new(1).count(2).moves([2..=3, 4..=u32::MAX]);
    /// let pack = Solver::default().generate(&template[0], &options)?;
    /// assert_eq!(parse(&pack.text)?.len(), 2);
    /// assert!(pack.moves[0] <= 3 && pack.moves[1] >= 4);
    /// # Ok::<(), slide_api::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the template is invalid or has no target, or the options contradict each other.
    pub fn generate(
        &self,
        template: &Puzzle,
        options: &GenerateOptions,
    ) -> Result<Generated, Error> {
        self.generate_with_progress(template, options, |_| ())
    }

    /// The same, and calls `on_progress`, on any thread, whenever a puzzle is found.
    ///
    /// # Errors
    ///
    /// As for [`Self::generate`].
    pub fn generate_with_progress(
        &self,
        template: &Puzzle,
        options: &GenerateOptions,
        on_progress: impl Fn(GenerateProgress) + Sync,
    ) -> Result<Generated, Error> {
        let model = template.model()?;
        let writer = LevelWriter { entry: &template.entry, template: model, options };
        if !template.has_target() {
            return Err(Error::Unsupported(
                "a template needs a target, which the puzzles made from it share".to_owned(),
            ));
        }
        options.naming.check().and_then(|()| options.check()).map_err(Error::WrongOption)?;
        options.check_template(model).map_err(Error::Unsupported)?;
        let most = MAX_FILE_BYTES / (2 * writer.text(0, model, 1).len());
        if options.total() > most {
            return Err(Error::WrongOption(format!(
                "only about {} fit in a file of 64 MiB",
                counted(most, "puzzle")
            )));
        }
        let excluded = options.excluded.iter().map(Puzzle::model).collect::<Result<Vec<_>, _>>()?;
        if options.near {
            let resources = self.backend.resources();
            let search = |budget: &Budget| {
                near::generate(&writer, &excluded, resources, &budget.with_time(self.limits.time))
            };
            return Ok(self.tracked(template.name(), search));
        }
        let request = Request {
            template: model,
            metric: template.entry.own_metric(),
            selection: options.selection().map_err(Error::WrongOption)?,
            measure: options.measure,
            variety: &options.variety,
            has_same_blocks: options.same_blocks,
            seed: options.seed,
            effort: options.effort,
            excluded: &excluded,
            is_usable: &|level| writer.can_write(level),
        };
        let on_change = |pack: &Pack| {
            let most_moves = pack.levels.iter().map(|level| level.moves).max().unwrap_or(0);
            on_progress(GenerateProgress { found: pack.levels.len(), most_moves });
        };
        let mut pack = self.tracked(template.name(), |budget| {
            generate(
                &request,
                self.backend.resources(),
                &budget.with_time(self.limits.time),
                &on_change,
            )
        });
        pack.missing.retain(|grade| grade.count > 0);
        let texts = pack
            .levels
            .iter()
            .enumerate()
            .map(|(index, it)| writer.text(index, &it.puzzle, it.moves));
        Ok(Generated {
            text: Vec::from_iter(texts).join("\n"),
            moves: pack.levels.iter().map(|level| level.moves).collect(),
            missing: pack.missing.iter().map(|grade| (grade.moves.clone(), grade.count)).collect(),
            exhaustive: pack.is_exhaustive,
            limit: pack.limit.map(Limit::from),
            shortfall: shortfall(&pack, &request),
        })
    }
}

fn shortfall(pack: &Pack, request: &Request) -> Option<String> {
    let extra = if request.measure == Measure::ExtraMoves { "extra " } else { "" };
    let lacking =
        pack.missing.iter().map(|grade| match grade.moves == (1..=u32::MAX) && extra.is_empty() {
            true => grade.count.to_string(),
            false => format!("{} of {} {extra}moves", grade.count, range_text(&grade.moves)),
        });
    let lacking = Some(listed(lacking, "and")).filter(|words| !words.is_empty())?;
    let hardest = counted(pack.most_moves_seen, &format!("{extra}{}", request.metric.noun()));
    let is_too_hard = pack.missing.iter().any(|grade| *grade.moves.start() > pack.most_moves_seen);
    let why = match (pack.limit, pack.is_exhaustive, pack.most_moves_seen as usize + pack.levels.len()) {
        (Some(limit), ..) => describe::limit(limit).to_owned(),
        (None, true, 0) => "no arrangement of these blocks makes a solvable puzzle".to_owned(),
        (None, true, _) if is_too_hard => format!("the hardest arrangement of these blocks takes {hardest}"),
        (None, true, _) => "every other arrangement of these blocks repeats a puzzle, by mirroring, renaming or moves".to_owned(),
        (None, false, 0) if pack.has_met_large_graphs => {
            "the arrangements that were tried are unsolvable, or have too many states to search".to_owned()
        }
        (None, false, 0) => "no solvable arrangement was found".to_owned(),
        (None, false, _) if is_too_hard => format!("the hardest start that was found takes {hardest}"),
        (None, false, _) => "the search found no more that differ from the others".to_owned(),
    };
    let (found, missing) =
        (pack.levels.len(), pack.missing.iter().map(|it| it.count).sum::<usize>());
    Some(format!(
        "made {found} of {} (missing: {lacking}), since {why}",
        counted(found + missing, "puzzle")
    ))
}
