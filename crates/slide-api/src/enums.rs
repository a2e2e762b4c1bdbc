//! The public enums that have a name for each value. They are copies of the core crates' enums, so
//! that those stay free to change.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

/// The error of parsing a name, such as that of a [`Metric`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{name}` is not one of: {expected}")]
pub struct UnknownName {
    name: String,
    expected: String,
}

macro_rules! named_enum {
    ($(#[$about:meta])* $type:ident = $core:ty { $($(#[$doc:meta])* $variant:ident $name:literal,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$doc])* $variant,)+
        }

        impl $type {
            /// Every value. A later release may add more.
            pub const ALL: &[Self] = &[$(Self::$variant,)+];

            /// The name in `.slide` text, on the command line and in JSON.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ }
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $type {
            type Err = UnknownName;

            fn from_str(name: &str) -> Result<Self, UnknownName> {
                let found = Self::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(name));
                let unknown = || UnknownName { name: name.to_owned(), expected: [$($name,)+].join(", ") };
                found.copied().ok_or_else(unknown)
            }
        }

        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": "string", "enum": [$($name,)+] })
            }
        }

        #[doc(hidden)]
        impl From<$core> for $type {
            fn from(core: $core) -> Self {
                type Core = $core;
                match core { $(Core::$variant => Self::$variant,)+ }
            }
        }

        #[doc(hidden)]
        impl From<$type> for $core {
            fn from(public: $type) -> Self {
                match public { $($type::$variant => Self::$variant,)+ }
            }
        }
    };
}

named_enum! {
    /// What counts as one move.
    Metric = slide_model::Metric {
        /// One block moves by one cell.
        Unit "unit",
        /// One block slides any distance in one direction.
        Straight "straight",
        /// One block slides any way, round corners too.
        Finger "finger",
        /// A line of tiles is pushed at once. It applies only to tile puzzles.
        Multi "multi",
        /// A step that pushes another block. It applies only where a block can push.
        Pushes "pushes",
    }
}

named_enum! {
    /// How a solution is found.
    Method = slide_model::Method {
        /// A search that proves its solution to be a shortest one.
        Optimal "optimal",
        /// A heuristic search for a short solution, without a proof.
        Quick "quick",
        /// The human method for a rectangle of tiles that finishes the rows from the top.
        Layers "layers",
        /// The human method that finishes the top row and the left column in turn.
        Fringe "fringe",
        /// The textbook A* with Manhattan distance, for a rectangle of distinct tiles.
        AStar "astar",
    }
}

named_enum! {
    /// Whether a puzzle can be solved.
    Verdict = slide_check::Verdict {
        /// It is proved that a solution exists.
        Solvable "solvable",
        /// It is proved that no solution exists.
        Unsolvable "unsolvable",
        /// A limit ran out before either was proved.
        Undecided "undecided",
        /// The puzzle has no target.
        NoTarget "no-target",
        /// A mistake in the text leaves the puzzle's meaning in doubt.
        Invalid "invalid",
    }
}

named_enum! {
    /// How serious a [`Diagnostic`](crate::Diagnostic) is.
    Severity = slide_check::Severity {
        /// The text is probably not what its author meant.
        Warning "warning",
        /// The text is wrong.
        Error "error",
    }
}

named_enum! {
    /// Why a search stopped early.
    Limit = slide_solver::Limit {
        /// The time limit ran out.
        Time "time",
        /// The memory limit ran out.
        Memory "memory",
        /// The solver's cancel flag was set.
        Cancelled "cancelled",
        /// A search that has a fixed amount of work, such as the quick method, did all of it.
        Work "work",
        /// The work folder is nearly full, or could not be used.
        Disk "disk",
    }
}

impl Limit {
    /// A clause such as "the time limit ran out".
    pub fn cause(self) -> &'static str {
        slide_check::describe::limit(self.into())
    }
}

named_enum! {
    /// A format that [`import`](crate::import()) reads.
    ImportFormat = slide_import::Format {
        /// The input of the Jimslide solver.
        Jimslide "jimslide",
        /// A size, and then rows of numbered tiles.
        Npuzzle "npuzzle",
        /// Rush Hour boards.
        Rush "rush",
        /// A level of GNOME Klotski.
        Gnome "gnome",
        /// Numbered tiles, as rows or as a list.
        Tiles "tiles",
        /// The codes of Huarong Dao layouts.
        Hrd "hrd",
        /// A board drawn with a character for each cell.
        Grid "grid",
        /// A Rush Hour board whose car `P` must reach the exit `K`, from a course at ITB.
        Itb "itb",
        /// A CSV file of cars, from a course in Amsterdam.
        Amsterdam "amsterdam",
        /// The Rush Hour boards of `jams.txt`.
        Jams "jams",
        /// Klotski drawn with arrows or with digits, from a course in Toronto.
        Toronto "toronto",
        /// A tray of rectangles, whose goal is in a second file, from a course at Berkeley.
        Berkeley "berkeley",
        /// Sokoban levels in the usual symbols.
        Sokoban "sokoban",
    }
}

named_enum! {
    /// Where imported numbered tiles are to go.
    TileTarget = slide_import::TileTarget {
        /// In reading order, with the gap last.
        Ordered "ordered",
        /// In reading order, with the gap first.
        GapFirst "gap-first",
        /// In a clockwise spiral from the top left corner.
        Spiral "spiral",
    }
}

named_enum! {
    /// What the one number too many on a line of imported tiles is.
    ExtraNumber = slide_import::ExtraNumber {
        /// The first number counts the lines.
        Index "index",
        /// The last number is the length of a solution.
        Length "length",
    }
}
