//! A graph's figures, for people.

use slide_check::Entry;
use slide_check::describe::{self, counted, grouped};
use slide_check::write::{self, Anonymizer};
use slide_model::{Game, Metric, Position, Puzzle, PuzzleSymmetry};
use slide_render::{Diagram, side_by_side};
use slide_solver::graph::{Analysis, ConfigurationCount, ExtremalPairs, GoalDistances, GraphScope};
use slide_syntax::{grid_lines, printable};

use super::style::{self, Palette};

const WIDTH: usize = 76;
const MOST_SIZES: usize = 12;
const MOST_PAIRS: usize = 12;
/// A longer chart is set in columns.
const CHART_ROWS: usize = 24;
const CHART_COLUMNS: usize = 3;

type Rows<'a> = Vec<Vec<&'a str>>;

pub struct View<'a> {
    pub entry: &'a Entry,
    pub puzzle: &'a Puzzle,
    pub metric: Metric,
    pub scope: GraphScope,
    pub analysis: &'a Analysis,
    anonymizer: Anonymizer<'a>,
}

impl<'a> View<'a> {
    pub fn new(
        entry: &'a Entry,
        puzzle: &'a Puzzle,
        metric: Metric,
        scope: GraphScope,
        analysis: &'a Analysis,
    ) -> Self {
        Self { entry, puzzle, metric, scope, analysis, anonymizer: Anonymizer::new(puzzle) }
    }

    /// The extremal pairs, each as the least of its images, and the least first.
    pub fn pairs(&self) -> Vec<[Rows<'_>; 2]> {
        let Some(ExtremalPairs { pairs, reflections, .. }) = &self.analysis.extremes else {
            return Vec::new();
        };
        let image = |pair: &[Position; 2], reflection: &PuzzleSymmetry| {
            let mut image = pair
                .each_ref()
                .map(|end| self.anonymizer.cells(&reflection.apply(self.puzzle, end)));
            image.sort_unstable();
            image
        };
        let least = |pair| reflections.iter().map(|reflection| image(pair, reflection)).min();
        let mut pairs: Vec<[Rows; 2]> = pairs.iter().filter_map(least).collect();
        pairs.sort_unstable();
        pairs
    }

    pub fn for_people(&self, palette: Palette) -> String {
        let name = palette.paint(style::STRONG, &printable(&self.entry.name));
        let blocks = describe::board(self.puzzle);
        let mut parts = vec![format!(
            "{name}, in {} moves\n  {}\n",
            self.metric,
            palette.paint(style::FAINT, &blocks)
        )];
        parts.extend(
            self.size().filter(|_| self.scope == GraphScope::Whole).map(|text| indented(&text)),
        );
        parts.extend(self.start().map(|text| indented(&text)));
        parts.extend(
            self.analysis.extremes.as_ref().map(|extremes| indented(&self.extremes(extremes))),
        );
        parts.join("\n")
    }

    fn size(&self) -> Option<String> {
        let mut text = match self.analysis.configurations.as_ref()? {
            ConfigurationCount::Exactly(count) => counted(count, "configuration"),
            ConfigurationCount::AtLeast(count) => {
                format!("At least {}", counted(count, "configuration"))
            }
        };
        text.extend(
            self.analysis.components.iter().map(|n| format!(" in {}", counted(n, "component"))),
        );
        if let Some(sizes) =
            self.analysis.component_sizes.as_ref().filter(|sizes| sizes[0].1 > 1 || sizes.len() > 1)
        {
            let (shown, rest) = sizes.split_at(sizes.len().min(MOST_SIZES));
            let size = |&(size, count): &(u32, u32)| {
                format!("{} with {}", grouped(count), counted(size, "state"))
            };
            let mut words: Vec<String> = shown.iter().map(size).collect();
            let smaller: u32 = rest.iter().map(|(_, count)| count).sum();
            words.extend((smaller > 0).then(|| format!("and {} smaller", grouped(smaller))));
            let lines: Vec<String> = words.chunks(3).map(|line| line.join(", ")).collect();
            text += &format!(":\n  {}", lines.join(",\n  "));
        }
        Some(text + ".\n")
    }

    fn start(&self) -> Option<String> {
        let reach =
            format!("The start reaches {}", counted(self.analysis.states.as_ref()?, "state"));
        Some(match &self.analysis.goal_distances {
            Some(Some(goal_distances)) => {
                format!("{reach}.\n{}", self.goal_distances(goal_distances))
            }
            Some(None) if self.entry.has_target() => {
                format!("{reach}, and none meets the target.\n")
            }
            _ => format!("{reach}.\n"),
        })
    }

    fn goal_distances(&self, goal_distances: &GoalDistances) -> String {
        let GoalDistances { optimum, optimal_solutions, hardest_start, hardest_optimum, layers } =
            goal_distances;
        let is_on_gate = (*hardest_optimum as usize) < layers.len() - 1;
        let these = if is_on_gate { "those that leave the gates empty" } else { "them" };
        let hardest = match hardest_optimum > optimum {
            true => {
                let rows = write::board_cells(&Game::at(self.puzzle, hardest_start.clone()));
                let picture = indented(&grid_lines(&rows).join("\n"));
                format!(
                    "The hardest start among {these} takes {}:\n\n{picture}",
                    counted(hardest_optimum, "move")
                )
            }
            false => format!("This is the hardest start among {these}.\n"),
        };
        format!(
            "It is {} from the target, and has {}.\n\nStates at each distance from the target:\n\n{}\n{hardest}",
            counted(optimum, "move"),
            counted(optimal_solutions, "optimal solution"),
            indented(&chart(layers)),
        )
    }

    fn extremes(&self, extremes: &ExtremalPairs) -> String {
        let pairs = self.pairs();
        let more = if extremes.has_more_pairs { "more than " } else { "" };
        let is_split = self.analysis.components.as_ref().is_some_and(|count| *count > 1_u8.into());
        let heading = format!(
            "The diameter{} is {}",
            if is_split { ", over all components," } else { "" },
            counted(extremes.diameter, "move")
        );
        if pairs.is_empty() {
            return format!("{heading}: no block can move.\n");
        }
        let diagram = |(number, pair): (usize, &[Rows; 2])| {
            let [near, far] = pair.each_ref().map(|end| grid_lines(end));
            Diagram::joined(format!("pair {number}"), &near, "↔", &far)
        };
        let diagrams: Vec<Diagram> = (1..).zip(&pairs).take(MOST_PAIRS).map(diagram).collect();
        let rest = (pairs.len() > MOST_PAIRS).then_some("\n`--format json` lists more of them.\n");
        format!(
            "{heading}, with {more}{}.\nInterchangeable blocks are lettered afresh in each picture:\n\n{}{}",
            counted(pairs.len(), "extremal pair"),
            indented(&side_by_side(&diagrams, WIDTH)),
            rest.unwrap_or_default()
        )
    }
}

fn chart(layers: &[u32]) -> String {
    let columns = layers.len().div_ceil(CHART_ROWS).min(CHART_COLUMNS);
    let most = layers.iter().copied().max().unwrap_or(1);
    let (distance_width, count_width) = ((layers.len() - 1).to_string().len(), grouped(most).len());
    let bar_width =
        (WIDTH / columns).min(48).saturating_sub(distance_width + count_width + 6).max(1);
    let row = |(distance, &count): (usize, &u32)| {
        let eighths = (8 * bar_width as u64 * u64::from(count)).div_ceil(most.into()) as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        format!("{distance:>distance_width$} {bar:<bar_width$} {:>count_width$}", grouped(count))
    };
    let rows: Vec<String> = layers.iter().enumerate().map(row).collect();
    let height = rows.len().div_ceil(columns);
    let line = |top| {
        rows.iter().skip(top).step_by(height).cloned().collect::<Vec<_>>().join("    ") + "\n"
    };
    (0..height).map(line).collect()
}

fn indented(text: &str) -> String {
    text.lines()
        .map(|line| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") })
        .collect()
}
