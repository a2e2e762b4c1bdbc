//! An optimal number of moves, or bounds on it.

use slide_model::Metric;
use slide_solver::{Bounds, Findings};

/// What is known of the optimum in one metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Optimal(u32),
    Within(Bounds),
}

impl Count {
    /// The fewest moves from the start of the puzzle that was searched. `None` if it is unsolvable.
    pub fn of(findings: &Findings, metric: Metric) -> Option<Self> {
        findings.unsolvable().is_none().then(|| findings.bounds(metric).into())
    }

    pub fn bounds(self) -> Bounds {
        match self {
            Self::Optimal(length) => Bounds { lower: length, upper: Some(length) },
            Self::Within(bounds) => bounds,
        }
    }

    pub fn exactly(self) -> Option<u32> {
        self.bounds().upper.filter(|_| matches!(self, Self::Optimal(_)))
    }

    /// Whether a solution of this length is a shortest one, if that is known.
    pub fn is_optimum(self, length: u32) -> Option<bool> {
        let Bounds { lower, upper } = self.bounds();
        (length == lower || upper.is_some_and(|upper| upper < length)).then_some(length == lower)
    }

    /// A lower bound of 0 with no upper bound says nothing.
    pub fn is_unknown(self) -> bool {
        self == Self::Within(Bounds { lower: 0, upper: None })
    }
}

impl From<Bounds> for Count {
    fn from(bounds: Bounds) -> Self {
        if bounds.upper == Some(bounds.lower) {
            Self::Optimal(bounds.lower)
        } else {
            Self::Within(bounds)
        }
    }
}

impl std::fmt::Display for Count {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Optimal(length) => write!(f, "{length}"),
            Self::Within(Bounds { lower: 0, upper: None }) => write!(f, "an unknown number of"),
            Self::Within(Bounds { lower: 0, upper: Some(upper) }) => write!(f, "at most {upper}"),
            Self::Within(Bounds { lower, upper: Some(upper) }) => {
                write!(f, "between {lower} and {upper}")
            }
            Self::Within(Bounds { lower, upper: None }) => write!(f, "at least {lower}"),
        }
    }
}
