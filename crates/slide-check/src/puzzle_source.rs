//! Writes a whole puzzle as `.slide` text, with as few statements as possible.

use std::collections::{BTreeMap, HashSet};

use slide_model::{
    Axes, Block, BlockId, Claim, Game, Goal, Grid, Interval, Label, Metric, Placement, Puzzle,
    Requirement, is_numbered_tile, number_in,
};
use slide_syntax::{grid_lines, quoted};

use crate::code::Code;
use crate::notation::board::board_cells;

/// The puzzle's blocks must have valid names, and none may stand on a gate. A goal that names an
/// edge can ask for no empty cell, and none may float. It must have no extended rules.
#[derive(Clone, Debug)]
pub struct PuzzleSource {
    pub name: String,
    pub puzzle: Puzzle,
    /// The metrics of the `moves` statement, which is left out if there are none.
    pub metrics: Vec<Metric>,
    pub claims: Vec<Claim>,
    pub allowed: Vec<Code>,
}

impl PuzzleSource {
    pub fn new(name: String, puzzle: Puzzle) -> Self {
        Self { name, puzzle, metrics: Vec::new(), claims: Vec::new(), allowed: Vec::new() }
    }

    pub fn text(&self) -> String {
        format!("puzzle {}\n{}", quoted(&self.name), self.statements(true, true))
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
            lines.push(statement("allow", self.allowed.iter().map(|code| code.name())));
        }
        lines.join("\n") + "\n"
    }

    /// The target statements, and the names of the blocks that they mention.
    fn targets(&self) -> (Vec<String>, HashSet<&str>) {
        let (puzzle, mut shown) = (&self.puzzle, HashSet::new());
        let goals = puzzle.target().into_iter().flat_map(|target| &target.goals);
        let lines = goals.enumerate().map(|(index, goal)| {
            let keyword = if index == 0 { "target" } else { "or target" };
            if is_ordered(puzzle, goal) {
                return format!("{keyword} ordered");
            }
            let assigned = goal.assign_blocks(puzzle);
            shown.extend(assigned.iter().map(|&(block, _)| puzzle.blocks()[block].name.as_str()));
            match assigned.iter().any(|(_, placement)| matches!(placement, Placement::Edge(_))) {
                true => format!("{keyword} {}", conditions(puzzle, &assigned)),
                false => grid(keyword, &target_cells(puzzle, &assigned, goal)),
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
                Axes::Free => false,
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
            for axes in [Axes::Horizontal, Axes::Vertical] {
                rules.push(rule(axes.name(), &|block| class(block).axes == axes));
            }
        }
        rules.push(rule("gate", &|block| class(block).passes_gates));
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
    puzzle.classes().iter().all(|class| class.shape.is_single())
        && tiles.iter().all(|tile| number(tile).is_some())
        && tiles.windows(2).all(|pair| number(pair[0]) != number(pair[1]))
        && requirements == goal.requirements.iter().copied().collect()
}

fn conditions(puzzle: &Puzzle, assigned: &[(BlockId, Placement)]) -> String {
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
    assigned.iter().map(condition).collect::<Vec<String>>().join(" and ")
}

fn target_cells<'a>(
    puzzle: &'a Puzzle,
    assigned: &[(BlockId, Placement)],
    goal: &Goal,
) -> Vec<Vec<&'a str>> {
    let board = puzzle.board();
    let mut cells = Grid::from_fn(board.size(), |cell| if board.is_wall(cell) { "#" } else { "." });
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
