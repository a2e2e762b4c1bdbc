//! Writes a whole puzzle as `.slide` text, with as few statements as possible.

use std::collections::HashSet;

use slide_model::{
    Block, BlockId, Claim, Game, Goal, Grid, Interval, Metric, Placement, Puzzle, Requirement,
    number_in,
};
use slide_syntax::quoted;

use crate::board::{board_cells, grid};
use crate::rule_statements::rule_statements;

/// The puzzle's blocks must have valid names, and none may stand on a gate. A goal that names an
/// edge or an exit can ask for no empty cell.
#[derive(Clone, Debug)]
pub struct PuzzleSource {
    pub name: String,
    pub author: Option<String>,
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
        Self {
            name,
            author: None,
            puzzle,
            metrics,
            claims,
            allowed,
            tags,
            target_names,
            max_conditions: 0,
        }
    }

    pub fn text(&self) -> String {
        let tags = (!self.tags.is_empty()).then(|| format!("tag {}\n", self.tags.join(" ")));
        let (name, tags) = (quoted(&self.name), tags.unwrap_or_default());
        let author =
            self.author.as_ref().map(|it| format!("author {}\n", quoted(it))).unwrap_or_default();
        format!("puzzle {name}\n{author}{tags}{}", self.statements(true, true))
    }

    /// The statements without the `puzzle` line, for a puzzle that already has its name, and
    /// perhaps its `moves` or its `target`.
    pub fn statements(&self, with_moves: bool, with_target: bool) -> String {
        let (targets, shown) = self.targets();
        let mut lines = vec![grid("board", &board_cells(&Game::new(&self.puzzle)))];
        lines.extend(rule_statements(&self.puzzle, &shown));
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
}

fn statement<'a>(keyword: &'a str, words: impl IntoIterator<Item = &'a str>) -> String {
    [keyword].into_iter().chain(words).collect::<Vec<&str>>().join(" ")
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
