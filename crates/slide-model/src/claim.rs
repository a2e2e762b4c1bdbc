//! What an author claims about a puzzle.

use num_bigint::BigUint;

use serde::{Deserialize, Serialize};

use crate::metric::Metric;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    Solvable,
    Unsolvable,
    Moves(Metric, Interval),
    Graph(Statistic, Interval),
}

impl Claim {
    pub fn is_about_target(&self) -> bool {
        !matches!(self, Self::Graph(statistic, _) if !matches!(statistic, Statistic::Solutions(_)))
    }
}

/// A statistic of the state graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Statistic {
    States,
    Configurations,
    Components,
    Diameter(Metric),
    /// The shortest solutions that differ in more than the order of their moves.
    Solutions(Metric),
}

impl Statistic {
    pub fn name(self) -> &'static str {
        match self {
            Self::States => "states",
            Self::Configurations => "configurations",
            Self::Components => "components",
            Self::Diameter(_) => "diameter",
            Self::Solutions(_) => "solutions",
        }
    }

    /// Whether it goes by what the start can reach. The others need moves that can be undone.
    pub fn depends_on_start(self) -> bool {
        matches!(self, Self::States | Self::Solutions(_))
    }
}

/// The numbers from `least` to `most`, ends included. Without `most` there is no end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Interval {
    pub least: BigUint,
    pub most: Option<BigUint>,
}

impl Interval {
    pub fn exactly(value: impl Into<BigUint>) -> Self {
        let value = value.into();
        Self { least: value.clone(), most: Some(value) }
    }

    pub fn is_empty(&self) -> bool {
        self.ends_before(&self.least)
    }

    /// Whether a value that is known only to lie in `known` lies in this interval. `None` if that
    /// depends on the exact value.
    pub fn holds_for(&self, known: &Self) -> Option<bool> {
        if self.ends_before(&known.least) || known.ends_before(&self.least) {
            return Some(false);
        }
        let upper_end_fits =
            known.most.as_ref().map_or(self.most.is_none(), |most| !self.ends_before(most));
        (upper_end_fits && self.least <= known.least).then_some(true)
    }

    fn ends_before(&self, value: &BigUint) -> bool {
        self.most.as_ref().is_some_and(|most| most < value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn interval(least: u32, most: Option<u32>) -> Interval {
        Interval { least: least.into(), most: most.map(Into::into) }
    }

    #[test]
    fn bounds_settle_a_claim_only_when_all_or_none_of_them_agree() {
        let claim = interval(20, Some(30));
        assert_eq!(claim.holds_for(&interval(20, Some(30))), Some(true));
        assert_eq!(claim.holds_for(&interval(31, None)), Some(false));
        assert_eq!(claim.holds_for(&interval(0, Some(19))), Some(false));
        assert_eq!(claim.holds_for(&interval(25, None)), None);
        assert_eq!(claim.holds_for(&interval(19, Some(20))), None);
        assert_eq!(interval(20, None).holds_for(&interval(25, None)), Some(true));
    }
}
