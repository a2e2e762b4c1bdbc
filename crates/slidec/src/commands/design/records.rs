//! Designs, and the search that found them, as text and as JSON.

use serde::{Deserialize, Serialize};
use serde_json::json;
use slide_check::write::{self, PuzzleSource, letter_name};
use slide_model::{Claim, Goal, Interval, Metric, Placement, Requirement, Size, Statistic, Target};
use slide_solver::design::{Design, DesignSpec, SHARDING_VERSION, Shapes, Shard, Tiling};

use crate::output::json::line;

/// Which search, and which part of it. Shards and checkpoints both hold one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading {
    rows: u8,
    columns: u8,
    gaps: usize,
    top: usize,
    metric: String,
    shapes: String,
    pub shard: usize,
    pub of: usize,
}

impl Heading {
    pub fn new(brief: &DesignSpec, shard: Shard) -> Self {
        Self {
            rows: brief.size.rows as u8,
            columns: brief.size.columns as u8,
            gaps: brief.gaps,
            top: brief.top,
            metric: brief.metric.name().to_owned(),
            shapes: brief.shapes.name().to_owned(),
            shard: shard.number,
            of: shard.of,
        }
    }

    /// `None` if no search could have written this.
    pub fn meaning(&self) -> Option<(DesignSpec, Shard)> {
        let brief = DesignSpec {
            size: Size::new(self.rows.into(), self.columns.into()),
            gaps: self.gaps,
            top: self.top,
            metric: Metric::from_name(&self.metric)?,
            shapes: Shapes::from_name(&self.shapes)?,
        };
        let shard = Shard { number: self.shard, of: self.of };
        let is_sound = self.top > 0 && (1..=self.of).contains(&self.shard);
        super::checked(brief).ok().filter(|_| is_sound).map(|brief| (brief, shard))
    }
}

/// The command that does this search.
pub fn command_line(brief: &DesignSpec, shard: Option<Shard>) -> String {
    let DesignSpec { size: Size { rows, columns }, gaps, top, metric, shapes } = brief;
    let shard = shard.map(|Shard { number, of }| format!(" --shard {number}/{of}"));
    format!("slidec design --rows {rows} --columns {columns} --gaps {gaps} --top {top}")
        + &format!(" --metric {metric} --shapes {}", shapes.name())
        + &shard.unwrap_or_default()
}

pub fn source(brief: &DesignSpec, rank: usize, design: &Design) -> String {
    let puzzle = design.start.puzzle(letter_name);
    let want = |(shape, corner)| {
        let class = puzzle.classes().iter().position(|class| class.shape == shape)?;
        Some(Requirement { class, placement: Placement::Corner(corner) })
    };
    let goal =
        Goal { requirements: design.target.blocks().filter_map(want).collect(), ..Goal::default() };
    let diameter = Interval::exactly(design.diameter);
    let sheet = PuzzleSource {
        name: format!("{} {}, rank {rank}", brief.size, brief.shapes.name()),
        puzzle: puzzle.with_target(Target { goals: vec![goal] }),
        metrics: vec![brief.metric],
        claims: vec![
            Claim::Moves(brief.metric, diameter.clone()),
            Claim::Graph(Statistic::Diameter(brief.metric), diameter),
            Claim::Graph(
                Statistic::Configurations,
                Interval::exactly(design.configurations.clone()),
            ),
            Claim::Graph(Statistic::Components, Interval::exactly(design.components.clone())),
        ],
        allowed: Vec::new(),
    };
    sheet.text()
}

/// A shard's record comes after its designs, so that a file that was cut short lacks it.
pub fn json(brief: &DesignSpec, shard: Option<Shard>, designs: &[Design]) -> String {
    let design = |(rank, design): (usize, &Design)| {
        line(&json!({
            "type": "design",
            "rank": rank,
            "diameter": design.diameter,
            "configurations": design.configurations.to_string(),
            "components": u64::try_from(&design.components).ok(),
            "source": source(brief, rank, design),
            "start": picture(&design.start),
            "target": picture(&design.target),
        }))
    };
    let shard = shard.map(|shard| {
        let search = Heading::new(brief, shard);
        line(&json!({ "type": "shard", "search": search, "deal": SHARDING_VERSION, "designs": designs.len() }))
    });
    (1..).zip(designs).map(design).chain(shard).collect()
}

/// `A A . / B . .`
pub fn picture(tiling: &Tiling) -> String {
    write::one_line(&write::board_cells(&slide_model::Game::new(&tiling.puzzle(letter_name))))
}

/// `None` unless the picture shows blocks that this search could have placed.
pub fn tiling(picture: &str, brief: &DesignSpec) -> Option<Tiling> {
    let cells: Vec<&str> = picture.split_whitespace().filter(|&word| word != "/").collect();
    let gaps = cells.iter().filter(|&&cell| cell == ".").count();
    ((cells.len(), gaps) == (brief.size.area(), brief.gaps)).then_some(())?;
    let tiling = Tiling::new(brief.size, |cell| {
        Some(cells[brief.size.index(cell)]).filter(|&name| name != ".")
    });
    let is_allowed = tiling.blocks().all(|(shape, _)| match brief.shapes {
        Shapes::Rectangles => shape.is_rectangle(),
        Shapes::Polyominoes => shape.parts().len() == 1,
    });
    is_allowed.then_some(tiling)
}
