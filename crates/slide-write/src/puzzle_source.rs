//! Writes a whole puzzle as `.slide` text, with as few statements as possible.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use slide_model::{
    Axes, Block, BlockId, Claim, Game, Goal, Grid, Interval, Label, Metric, Motion, Placement,
    Puzzle, Requirement, is_numbered_tile, number_in,
};
use slide_syntax::{grid_lines, quoted};

use crate::barriers::{exit_place, fence_statements};
use crate::board::board_cells;

/// The puzzle's blocks must have valid names, and none may stand on a gate. A goal that names an
/// edge or an exit can ask for no empty cell.
#[derive(Clone, Debug)]
pub struct PuzzleSource {
    pub name: String,
    pub puzzle: Puzzle,
    /// The metrics of the `moves` statement, which is left out if there are none.
    pub metrics: Vec<Metric>,
    pub claims: Vec<Claim>,
    /// The codes of the `allow` statement.
    pub allowed: Vec<&'static str>,
    pub tags: Vec<String>,
    /// A goal that places at most this many blocks is written in words, and not drawn.
    pub max_conditions: usize,
    /// Of interchangeable blocks, the target mentions these first.
    pub target_names: Vec<String>,
}

impl PuzzleSource {
    pub fn new(name: String, puzzle: Puzzle) -> Self {
        let (metrics, claims, allowed, tags, target_names) = Default::default();
        Self { name, puzzle, metrics, claims, allowed, tags, target_names, max_conditions: 0 }
    }

    pub fn text(&self) -> String {
        let tags = (!self.tags.is_empty()).then(|| format!("tag {}\n", self.tags.join(" ")));
        let (name, tags) = (quoted(&self.name), tags.unwrap_or_default());
        format!("puzzle {name}\n{tags}{}", self.statements(true, true))
    }

    /// The statements without the `puzzle` line, for a puzzle that already has its name, and
    /// perhaps its `moves` or its `target`.
    pub fn statements(&self, with_moves: bool, with_target: bool) -> String {
        let (targets, shown) = self.targets();
        let mut lines = vec![grid("board", &board_cells(&Game::new(&self.puzzle)))];
        lines.extend(self.rules(&shown));
        if with_moves && !self.metrics.is_empty() {
            lines.push(statement("moves", self.metrics.iter().map(|metric| metric.name())));
        }
        if with_target {
            lines.extend(targets);
        }
        if with_target && !self.claims.is_empty() {
            let claims: Vec<String> = self.claims.iter().map(claim).collect();
            lines.push(format!("expect {}", claims.join(", ")));
        }
        if !self.allowed.is_empty() {
            lines.push(statement("allow", self.allowed.iter().copied()));
        }
        lines.join("\n") + "\n"
    }

    /// The target statements, and the names of the blocks that they mention.
    fn targets(&self) -> (Vec<String>, HashSet<&str>) {
        let (puzzle, mut shown) = (&self.puzzle, HashSet::new());
        let lines = puzzle.goals().enumerate().map(|(index, goal)| {
            let keyword = if index == 0 { "target" } else { "or target" };
            if goal.floating.is_none() && is_ordered(puzzle, goal) {
                return format!("{keyword} ordered");
            }
            let mut assigned = goal.assign_blocks_preferring(puzzle, |block| {
                self.target_names.contains(&puzzle.blocks()[block].name)
            });
            assigned.retain(|&(_, placement)| !goal.is_all_out || placement != Placement::Out);
            shown.extend(assigned.iter().map(|&(block, _)| puzzle.blocks()[block].name.as_str()));
            let can_be_drawn = goal.corners().count() == goal.requirements.len();
            let is_short = goal.empty.is_empty() && assigned.len() <= self.max_conditions;
            if goal.floating.is_some() {
                grid(&format!("{keyword} anywhere"), &target_cells(puzzle, &assigned, goal))
            } else if can_be_drawn && !is_short {
                grid(keyword, &target_cells(puzzle, &assigned, goal))
            } else {
                format!("{keyword} {}", conditions(puzzle, &assigned, goal.is_all_out))
            }
        });
        (lines.collect(), shown)
    }

    fn rules(&self, shown: &HashSet<&str>) -> Vec<String> {
        let puzzle = &self.puzzle;
        let class = |block: &Block| &puzzle.classes()[block.class];
        let numbered = puzzle.blocks().iter().all(|b| is_numbered_tile(&b.name, &class(b).shape));
        let has_label = |block: &Block| numbered || shown.contains(block.name.as_str());
        let is_lengthwise = |block: &Block| {
            let size = class(block).shape.size();
            match class(block).axes {
                Axes::Horizontal => size.columns > size.rows,
                Axes::Vertical => size.rows > size.columns,
                Axes::Free | Axes::OneWay(_) => false,
            }
        };
        let first_of_each_name = || puzzle.blocks().iter().filter(|block| block.ordinal <= Some(1));
        let rule = |keyword: &str, covers: &dyn Fn(&Block) -> bool| {
            let names: Vec<&str> =
                first_of_each_name().filter(|b| covers(b)).map(|b| b.name.as_str()).collect();
            let is_all = names.len() > 1 && names.len() == first_of_each_name().count();
            (!names.is_empty())
                .then(|| statement(keyword, if is_all { vec!["all"] } else { names }))
        };

        let has_no_labels = first_of_each_name().all(|block| block.label == Label::Unlabeled);
        let needs_unlabeled = has_no_labels && first_of_each_name().any(has_label);
        let mut rules = vec![
            rule("tiles", &|block| block.ordinal.is_some()),
            rule("joined", &|block| class(block).shape.parts().len() > 1),
            rule("labeled", &|block| block.label == Label::Named && !has_label(block)),
            rule("unlabeled", &|b| needs_unlabeled || b.label == Label::Unlabeled && has_label(b)),
        ];
        let mut groups: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        for block in first_of_each_name() {
            if let Label::Group(group) = block.label {
                groups.entry(group).or_default().push(&block.name);
            }
        }
        rules.extend(groups.into_values().map(|names| Some(statement("alike", names))));
        if first_of_each_name().all(is_lengthwise) {
            rules.push(rule("lengthwise", &|_| true));
        } else {
            for axes in Axes::ALL.into_iter().filter(|&axes| axes != Axes::Free) {
                rules.push(rule(axes.name(), &|block| class(block).axes == axes));
            }
        }
        rules.push(rule("gate", &|block| class(block).passes_gates));
        for motion in [Motion::Glide, Motion::Dock] {
            rules.push(rule(motion.name(), &|block| class(block).motion == motion));
        }
        rules.extend(fence_statements(puzzle.board().fences()).into_iter().map(Some));
        let size = puzzle.board().size();
        for closed in BTreeSet::from_iter(
            puzzle.classes().iter().map(|it| &it.closed).filter(|it| !it.is_empty()),
        ) {
            let cells = Grid::from_fn(size, |cell| if closed.contains(cell) { "#" } else { "." });
            let header = rule("confine", &|block| class(block).closed == *closed);
            rules.push(
                header.map(|it| grid(&it, &Vec::from_iter(cells.rows().map(<[&str]>::to_vec)))),
            );
        }
        for exit in BTreeSet::from_iter(puzzle.classes().iter().flat_map(|it| &it.exits)) {
            let header = rule("exit", &|block| class(block).exits.contains(exit));
            rules.push(header.map(|it| format!("{it} at {}", exit_place(*exit, size))));
        }
        rules.into_iter().flatten().collect()
    }
}

fn statement<'a>(keyword: &'a str, words: impl IntoIterator<Item = &'a str>) -> String {
    [keyword].into_iter().chain(words).collect::<Vec<&str>>().join(" ")
}

fn grid(header: &str, rows: &[Vec<&str>]) -> String {
    let is_long = |row: &Vec<&str>| slide_syntax::Symbol::is_long(row[0]);
    let lines = match rows[0].len() {
        // Only a comma keeps a column of long names from being read as compact.
        1 if rows.iter().any(is_long) => rows.iter().map(|row| format!("{},", row[0])).collect(),
        _ => grid_lines(rows),
    };
    format!("{header} {{\n  {}\n}}", lines.join("\n  "))
}

fn is_ordered(puzzle: &Puzzle, goal: &Goal) -> bool {
    let number =
        |block: &Block| number_in(&block.name).map(|(size, digits)| (size, digits.to_owned()));
    let mut tiles: Vec<&Block> = puzzle.blocks().iter().collect();
    tiles.sort_by_cached_key(|block| number(block));
    let homes = tiles.iter().zip(puzzle.board().open_cells());
    let requirements: HashSet<Requirement> = homes
        .map(|(tile, home)| Requirement { class: tile.class, placement: Placement::Corner(home) })
        .collect();
    !tiles.is_empty()
        && puzzle.classes().iter().all(|class| class.shape.is_single())
        && tiles.iter().all(|tile| number(tile).is_some())
        && tiles.windows(2).all(|pair| number(pair[0]) != number(pair[1]))
        && requirements == goal.requirements.iter().copied().collect()
}

fn conditions(puzzle: &Puzzle, assigned: &[(BlockId, Placement)], is_all_out: bool) -> String {
    let condition = |&(block, placement): &(BlockId, Placement)| {
        let name = &puzzle.blocks()[block].name;
        match placement {
            Placement::Edge(edge) => format!("{name} at {}", edge.edge_name()),
            Placement::Out => format!("{name} out"),
            Placement::Corner(corner) => {
                format!("{name} at {}, {}", corner.row + 1, corner.column + 1)
            }
        }
    };
    let all_out = is_all_out.then(|| "all out".to_owned());
    assigned.iter().map(condition).chain(all_out).collect::<Vec<String>>().join(" and ")
}

fn target_cells<'a>(
    puzzle: &'a Puzzle,
    assigned: &[(BlockId, Placement)],
    goal: &Goal,
) -> Vec<Vec<&'a str>> {
    let board = puzzle.board();
    let is_wall = |cell| goal.floating.is_none() && board.is_wall(cell);
    let size = goal.floating.unwrap_or(board.size());
    let mut cells = Grid::from_fn(size, |cell| if is_wall(cell) { "#" } else { "." });
    goal.walls.iter().for_each(|&cell| cells[cell] = "#");
    goal.empty.iter().for_each(|&cell| cells[cell] = "_");
    for &(block, placement) in assigned {
        if let Placement::Corner(corner) = placement {
            let name = puzzle.blocks()[block].name.as_str();
            puzzle.class_of(block).shape.cells_at(corner).for_each(|cell| cells[cell] = name);
        }
    }
    cells.rows().map(<[&str]>::to_vec).collect()
}

fn claim(claim: &Claim) -> String {
    let value = |Interval { least, most }: &Interval| match most {
        Some(most) if most == least => least.to_string(),
        Some(most) => format!("{least}..{most}"),
        None => format!("{least}.."),
    };
    match claim {
        Claim::Solvable => "solvable".to_owned(),
        Claim::Unsolvable => "unsolvable".to_owned(),
        Claim::Moves(metric, interval) => format!("{metric} {}", value(interval)),
        Claim::Graph(statistic, interval) => format!("{} {}", statistic.name(), value(interval)),
    }
}
