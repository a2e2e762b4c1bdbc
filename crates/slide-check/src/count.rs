//! An optimal number of moves, or bounds on it.

use slide_solver::Bounds;

/// What is known of the optimum in one metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Optimal(u32),
    Within(Bounds),
}

impl Count {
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
