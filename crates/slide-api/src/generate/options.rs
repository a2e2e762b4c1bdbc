//! Which puzzles to generate.

use std::ops::RangeInclusive;

use slide_check::Code;
use slide_solver::generate::{Measure, Quota, Selection, Variety, fewest_blocks};

use crate::enums::Metric;
use crate::naming::Naming;
use crate::puzzle::Puzzle;
use crate::ranges::range_text;

/// Something in which a generated puzzle may differ from its template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Vary {
    /// Where the exits are.
    Exits,
    /// Which exits each block uses.
    Colours,
    /// Shapes are turned and mirrored.
    Turns,
    /// Where the walls are, and how many.
    Walls,
    /// Which blocks have the template's locks, layers and arrows.
    Rules,
}

impl Vary {
    /// Every value. A later release may add more.
    pub const ALL: &[Self] = &[Self::Exits, Self::Colours, Self::Turns, Self::Walls, Self::Rules];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        ["exits", "colours", "turns", "walls", "rules"][self as usize]
    }

    fn switch(self, variety: &mut Variety) -> &mut bool {
        match self {
            Self::Exits => &mut variety.exits,
            Self::Colours => &mut variety.colours,
            Self::Turns => &mut variety.turns,
            Self::Walls => &mut variety.walls,
            Self::Rules => &mut variety.rules,
        }
    }
}

/// Which puzzles [`Solver::generate`](crate::Solver::generate) makes.
#[derive(Clone, Debug)]
pub struct GenerateOptions {
    pub(super) seed: u64,
    pub(super) count: Option<usize>,
    grades: Vec<RangeInclusive<u32>>,
    pub(super) measure: Measure,
    pub(super) variety: Variety,
    pub(super) hardest: bool,
    pub(super) near: bool,
    pub(super) same_blocks: bool,
    pub(super) effort: u32,
    pub(super) naming: Naming,
    pub(super) excluded: Vec<Puzzle>,
}

impl GenerateOptions {
    /// Ten puzzles, each the hardest that a short search finds. Within one release, the same seed
    /// and effort give the same puzzles on any machine and any number of threads.
    pub fn new(seed: u64) -> Self {
        let (count, grades, variety, hardest, same_blocks, naming, excluded) = Default::default();
        Self {
            seed,
            count,
            grades,
            measure: Measure::Moves,
            variety,
            hardest,
            near: false,
            same_blocks,
            effort: 1,
            naming,
            excluded,
        }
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
        Self { grades: grades.into_iter().collect(), measure: Measure::Moves, ..self }
    }

    /// The grades in place of [`Self::moves`], for `target all out`. They are ranges of the optimal length
    /// less the number of blocks that must leave, since each of those costs a move anyway.
    #[must_use]
    pub fn extra_moves(self, grades: impl IntoIterator<Item = RangeInclusive<u32>>) -> Self {
        Self { measure: Measure::ExtraMoves, ..self.moves(grades) }
    }

    /// Lets the puzzles differ from the template in these ways too.
    #[must_use]
    pub fn vary(mut self, ways: impl IntoIterator<Item = Vary>) -> Self {
        ways.into_iter().for_each(|way| *way.switch(&mut self.variety) = true);
        self
    }

    /// How many blocks a puzzle has, hidden ones included. Idle blocks stay if there would otherwise be
    /// too few.
    #[must_use]
    pub fn blocks(mut self, counts: impl Into<Option<RangeInclusive<u32>>>) -> Self {
        self.variety.blocks = counts.into().map(|it| *it.start() as usize..=*it.end() as usize);
        self
    }

    /// Whether the walls and the exits must have a mirror symmetry.
    #[must_use]
    pub fn symmetric(mut self, symmetric: bool) -> Self {
        self.variety.is_symmetric = symmetric;
        self
    }

    /// Whether a puzzle must have only one distinct solution, as [`Solver::analyze`](crate::Solver::analyze) counts them.
    #[must_use]
    pub fn unique_solution(mut self, unique_solution: bool) -> Self {
        self.variety.has_unique_solution = unique_solution;
        self
    }

    /// Whether to keep the hardest puzzles that are found, in place of filling grades.
    #[must_use]
    pub fn hardest(self, hardest: bool) -> Self {
        Self { hardest, ..self }
    }

    /// Whether to make the puzzles that are one change away from the template, the hardest first. A change moves,
    /// adds, removes or turns one block or wall. No other option that chooses puzzles goes with it.
    #[must_use]
    pub fn near(self, near: bool) -> Self {
        Self { near, ..self }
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

    /// Sentences on what would spoil every puzzle that is made from this template, though it is no error.
    pub fn warnings(&self, template: &Puzzle) -> Vec<String> {
        let inherited =
            template.diagnostics().into_iter().filter(|it| it.code == Code::LeftBehind.name());
        let counts_cells = self.measure == Measure::ExtraMoves && template.metric() == Metric::Unit;
        let about_metric = "every cell counts as an extra move in `unit`; most games want `moves finger` in the template";
        let inherited = inherited.map(|it| format!("in the template, {}", it.message));
        inherited.chain(counts_cells.then(|| about_metric.to_owned())).collect()
    }

    pub(super) fn total(&self) -> usize {
        self.count.unwrap_or(if self.hardest { 1 } else { 10 })
    }

    /// The error says which options contradict each other.
    pub(super) fn check(&self) -> Result<(), String> {
        let variety = &self.variety;
        if self.near
            && (self.hardest
                || self.same_blocks
                || !self.grades.is_empty()
                || *variety != Variety::default())
        {
            return Err("the puzzles near the template cannot be chosen in any other way as well"
                .to_owned());
        }
        if variety.blocks.is_some() && self.same_blocks {
            return Err(
                "ask for a number of blocks or for the same blocks, but not for both".to_owned()
            );
        }
        Ok(())
    }

    /// The error says why the options do not suit the template.
    pub(super) fn check_template(&self, template: &slide_model::Puzzle) -> Result<(), String> {
        let (variety, counts) = (&self.variety, self.variety.blocks.as_ref());
        let fewest = fewest_blocks(template);
        if counts.is_some_and(|it| *it.end() < fewest) {
            return Err(format!(
                "a puzzle has at least {fewest} blocks: those that the target names, and those with a lock, a key, a layer or an arrow"
            ));
        }
        let fewest = counts.map_or(fewest, |it| fewest.max(*it.start()));
        // Where several blocks can leave in one step, there may be fewer moves than blocks.
        let each_costs_a_move = template.blocks_to_clear() == Some(template.blocks().len() as u32)
            && template.properties().moves_one_block;
        if self.measure == Measure::Moves
            && each_costs_a_move
            && self.grades.iter().any(|it| (*it.end() as usize) < fewest)
        {
            return Err(format!(
                "every block must leave, so a puzzle takes at least {fewest} moves"
            ));
        }
        let problem = if self.measure == Measure::ExtraMoves && template.blocks_to_clear().is_none()
        {
            "extra moves are counted only for `target all out`"
        } else if counts
            .is_some_and(|it| it.is_empty() || *it.start() > template.board().size().area())
        {
            "no puzzle on this board has that many blocks"
        } else if variety.exits && !template.has_exits() {
            "the template has no exits to vary; holes stay where they are"
        } else if variety.colours && !template.can_lose_blocks() {
            "to vary the colours is to vary which exit a block uses, and the template has none"
        } else if variety.is_symmetric && variety.mirrors(template).is_empty() {
            "the template's walls and exits have no mirror symmetry; draw them with one, or let them vary"
        } else {
            return Ok(());
        };
        Err(problem.to_owned())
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
            let moves =
                u32::from(self.measure == Measure::Moves).max(*range.start())..=*range.end();
            if moves.is_empty() {
                return Err(format!("no puzzle can take {} moves", range_text(range)));
            }
            Ok(Quota { moves, count: total / grades + usize::from(index < total % grades) })
        };
        self.grades.iter().enumerate().map(grade).collect::<Result<_, _>>().map(Selection::Grades)
    }

    /// The flags of the command that makes the same puzzles, apart from those that name files.
    pub fn flags(&self) -> String {
        let grades = Vec::from_iter(self.grades.iter().map(range_text)).join(",");
        let measure = if self.measure == Measure::Moves { "moves" } else { "extra-moves" };
        let ways = Vary::ALL.iter().filter(|way| *way.switch(&mut self.variety.clone()));
        let ways = Vec::from_iter(ways.map(|way| way.name())).join(",");
        let blocks = self
            .variety
            .blocks
            .as_ref()
            .map(|it| range_text(&(*it.start() as u32..=*it.end() as u32)));
        let optional = [
            (!grades.is_empty(), format!(" --{measure} {grades}")),
            (!ways.is_empty(), format!(" --vary {ways}")),
            (blocks.is_some(), format!(" --blocks {}", blocks.unwrap_or_default())),
            (self.variety.is_symmetric, " --symmetric".to_owned()),
            (self.variety.has_unique_solution, " --unique-solution".to_owned()),
            (self.hardest, " --hardest".to_owned()),
            (self.near, " --near".to_owned()),
            (self.same_blocks, " --same-blocks".to_owned()),
            (self.effort > 1, format!(" --effort {}", self.effort)),
        ];
        let optional: String = optional.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        format!("--count {}{optional} --seed {}{}", self.total(), self.seed, self.naming.flags())
    }
}
