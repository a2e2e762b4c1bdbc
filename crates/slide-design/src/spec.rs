//! Which search is meant: its validation, its stored form and its command.

use serde::{Deserialize, Serialize};
use slide_model::{Metric, Size};
use slide_solver::design::{DesignSpec, Shapes, Shard};
use slide_syntax::counted;

/// Which search, and which part of it. Shards and checkpoints both hold one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredSpec {
    rows: u8,
    columns: u8,
    gaps: usize,
    top: usize,
    metric: String,
    shapes: String,
    pub shard: usize,
    pub of: usize,
}

impl StoredSpec {
    pub fn new(spec: &DesignSpec, shard: Shard) -> Self {
        Self {
            rows: spec.size.rows as u8,
            columns: spec.size.columns as u8,
            gaps: spec.gaps,
            top: spec.top,
            metric: spec.metric.name().to_owned(),
            shapes: spec.shapes.name().to_owned(),
            shard: shard.number,
            of: shard.of,
        }
    }

    /// `None` if no search could have written this.
    pub fn to_spec(&self) -> Option<(DesignSpec, Shard)> {
        let spec = DesignSpec {
            size: Size::new(self.rows.into(), self.columns.into()),
            gaps: self.gaps,
            top: self.top,
            metric: Metric::from_name(&self.metric)?,
            shapes: Shapes::from_name(&self.shapes)?,
        };
        let shard = Shard { number: self.shard, of: self.of };
        let is_valid = self.top > 0 && (1..=self.of).contains(&self.shard);
        checked(spec).ok().filter(|_| is_valid).map(|spec| (spec, shard))
    }
}

/// The command that does this search.
pub fn command_line(spec: &DesignSpec, shard: Option<Shard>) -> String {
    let DesignSpec { size: Size { rows, columns }, gaps, top, metric, shapes } = spec;
    let shard = shard.map(|Shard { number, of }| format!(" --shard {number}/{of}"));
    format!("slidec design --rows {rows} --columns {columns} --gaps {gaps} --top {top}")
        + &format!(" --metric {metric} --shapes {}", shapes.name())
        + &shard.unwrap_or_default()
}

/// The spec, or why it cannot be searched.
pub fn checked(spec: DesignSpec) -> Result<DesignSpec, String> {
    let DesignSpec { size, gaps, shapes, .. } = spec;
    if size.area() > shapes.most_cells() {
        let (most, area) = (shapes.most_cells(), size.area());
        Err(format!(
            "a search of {} takes at most {most} cells, and {size} has {area}",
            shapes.name()
        ))
    } else if !(1..size.area()).contains(&gaps) {
        Err(format!("a {size} board with {} has no room for a block", counted(gaps, "gap")))
    } else if spec.metric == Metric::Pushes {
        Err("`pushes` needs a block that can push, and `design` has none".to_owned())
    } else if spec.metric == Metric::Multi {
        Err("`multi` counts moves only in a tile puzzle, and a search tries larger blocks too"
            .to_owned())
    } else {
        Ok(spec)
    }
}
