//! Which puzzles to generate.

use std::ops::RangeInclusive;

use slide_solver::generate::{Grade, Selection};

use crate::naming::{Naming, range_text};
use crate::puzzle::Puzzle;

/// Which puzzles [`Solver::generate`](crate::Solver::generate) makes.
#[derive(Clone, Debug)]
pub struct GenerateOptions {
    pub(super) seed: u64,
    count: Option<usize>,
    grades: Vec<RangeInclusive<u32>>,
    pub(super) hardest: bool,
    pub(super) same_blocks: bool,
    pub(super) effort: u32,
    pub(super) naming: Naming,
    pub(super) excluded: Vec<Puzzle>,
}

impl GenerateOptions {
    /// Ten puzzles, each the hardest that a short search finds. Within one release, the same seed
    /// and effort give the same puzzles on any machine and any number of threads.
    pub fn new(seed: u64) -> Self {
        let (count, grades, hardest, same_blocks, naming, excluded) = Default::default();
        Self { seed, count, grades, hardest, same_blocks, effort: 1, naming, excluded }
    }

    /// How many puzzles to make. The default is 10, or 1 for [`Self::hardest`].
    #[must_use]
    pub fn count(self, count: impl Into<Option<usize>>) -> Self {
        Self { count: count.into(), ..self }
    }

    /// The grades, as ranges of the optimal length in the template's own metric. The count is shared
    /// evenly among them. End a range at `u32::MAX` to leave it open.
    #[must_use]
    pub fn moves(self, grades: impl IntoIterator<Item = RangeInclusive<u32>>) -> Self {
        Self { grades: grades.into_iter().collect(), ..self }
    }

    /// Whether to keep the hardest puzzles that are found, in place of filling grades.
    #[must_use]
    pub fn hardest(self, hardest: bool) -> Self {
        Self { hardest, ..self }
    }

    /// Whether to rearrange exactly the template's blocks. Otherwise a puzzle has those that the
    /// target names, and any number of copies of the others, none of them idle.
    #[must_use]
    pub fn same_blocks(self, same_blocks: bool) -> Self {
        Self { same_blocks, ..self }
    }

    /// Multiplies the work that is spent before the search gives up. The default is 1.
    #[must_use]
    pub fn effort(self, effort: u32) -> Self {
        Self { effort: effort.max(1), ..self }
    }

    /// Calls the puzzles by this name and their number. The default is "Level".
    #[must_use]
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.naming.name = Some(name.into());
        self
    }

    /// Adds a tag to every puzzle.
    #[must_use]
    pub fn tag(mut self, tag: impl Into<String>) -> Self {
        self.naming.tags.push(tag.into());
        self
    }

    /// Makes no puzzle that mirroring, renaming or reversible moves would turn into one of these.
    #[must_use]
    pub fn exclude(mut self, puzzles: impl IntoIterator<Item = Puzzle>) -> Self {
        self.excluded.extend(puzzles);
        self
    }

    pub(super) fn total(&self) -> usize {
        self.count.unwrap_or(if self.hardest { 1 } else { 10 })
    }

    /// The error says why the options make no sense.
    pub(super) fn selection(&self) -> Result<Selection, String> {
        let (total, grades) = (self.total(), self.grades.len());
        if grades == 0 {
            return Ok(if self.hardest {
                Selection::Hardest(total)
            } else {
                Selection::Any(total)
            });
        }
        if self.hardest {
            return Err("ask for grades or for the hardest puzzles, but not for both".to_owned());
        }
        if total < grades {
            return Err(format!("a count of {total} cannot be shared among {grades} grades"));
        }
        let grade = |(index, range): (usize, &RangeInclusive<u32>)| {
            // A level that starts solved is no level.
            let moves = 1.max(*range.start())..=*range.end();
            if moves.is_empty() {
                return Err(format!("no puzzle can take {} moves", range_text(range)));
            }
            Ok(Grade { moves, count: total / grades + usize::from(index < total % grades) })
        };
        self.grades.iter().enumerate().map(grade).collect::<Result<_, _>>().map(Selection::Grades)
    }

    /// The flags of the command that makes the same puzzles, apart from those that name files.
    pub fn flags(&self) -> String {
        let grades = Vec::from_iter(self.grades.iter().map(range_text)).join(",");
        let optional = [
            (!grades.is_empty(), format!(" --moves {grades}")),
            (self.hardest, " --hardest".to_owned()),
            (self.same_blocks, " --same-blocks".to_owned()),
            (self.effort > 1, format!(" --effort {}", self.effort)),
        ];
        let optional: String = optional.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        format!("--count {}{optional} --seed {}{}", self.total(), self.seed, self.naming.flags())
    }
}
