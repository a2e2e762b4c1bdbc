//! The small types that several results share.

use std::fmt;

use num_bigint::BigUint;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

use crate::enums::Metric;

/// A value for each of some metrics, with the puzzle's own metric first if it is among them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PerMetric<T>(pub(crate) Vec<(Metric, T)>);

impl<T: Copy> PerMetric<T> {
    /// The value for this metric, if there is one.
    pub fn get(&self, metric: Metric) -> Option<T> {
        self.iter().find(|&(other, _)| other == metric).map(|(_, value)| value)
    }

    /// Each metric with its value.
    pub fn iter(&self) -> impl Iterator<Item = (Metric, T)> {
        self.0.iter().copied()
    }
}

impl<T: Copy + Serialize> Serialize for PerMetric<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<T: JsonSchema> JsonSchema for PerMetric<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("PerMetric_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let (metric, value) = (generator.subschema_for::<Metric>(), generator.subschema_for::<T>());
        json_schema!({ "type": "object", "propertyNames": metric, "additionalProperties": value })
    }
}

/// What is known of an optimal number of moves. In JSON it is `[lower, upper]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, JsonSchema)]
#[non_exhaustive]
#[schemars(with = "(u32, Option<u32>)")]
pub struct Bounds {
    /// No solution is shorter.
    pub lower: u32,
    /// The length of a known solution.
    pub upper: Option<u32>,
}

impl Bounds {
    pub(crate) fn new(slide_solver::Bounds { lower, upper }: slide_solver::Bounds) -> Self {
        Self { lower, upper }
    }
}

impl Serialize for Bounds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.lower, self.upper).serialize(serializer)
    }
}

/// A count that may not fit in 64 bits. It displays as its decimal digits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, JsonSchema)]
#[schemars(
    with = "String",
    description = "A count in decimal digits, since it may be too large for a number."
)]
pub struct BigCount(pub(crate) BigUint);

impl BigCount {
    /// The count, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// For the JSON fields that are numbers, and not decimal strings.
    pub(crate) fn as_number<S: Serializer>(
        count: &Option<Self>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        count.as_ref().and_then(Self::to_u64).serialize(serializer)
    }
}

impl fmt::Display for BigCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for BigCount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A position, as the cells of a `board`. It displays on one line, as `A A . / B . .`.
#[derive(Clone, Debug, PartialEq, Eq, JsonSchema)]
#[schemars(inline)]
pub struct Board(String);

impl Board {
    pub(crate) fn new(rows: &[Vec<&str>]) -> Self {
        Self(slide_write::one_line(rows))
    }

    /// The cells of each row: a block's name, `.` if empty, `#` for a wall or `-` for a gate.
    pub fn rows(&self) -> Vec<Vec<&str>> {
        self.0.split(" / ").map(|row| row.split(' ').collect()).collect()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}
