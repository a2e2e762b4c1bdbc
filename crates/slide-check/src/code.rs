//! Diagnostic codes. Their names are stable, and each has a page under `explain/`.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

macro_rules! codes {
    ($($severity:ident: $($code:ident $name:literal),+;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code { $($($code,)+)+ }

        impl Code {
            pub const ALL: &[Self] = &[$($(Self::$code,)+)+];

            pub fn name(self) -> &'static str {
                match self { $($(Self::$code => $name,)+)+ }
            }

            pub fn severity(self) -> Severity {
                match self { $($(Self::$code)|+ => Severity::$severity,)+ }
            }

            /// The explanation in Markdown. Its first line is a summary.
            pub fn page(self) -> &'static str {
                match self { $($(Self::$code => include_str!(concat!("../explain/", $name, ".md")),)+)+ }
            }
        }
    };
}

codes! {
    Error:
        BadEncoding "bad-encoding",
        TooLarge "too-large",
        NotAPuzzle "not-a-puzzle",
        ForeignFormat "foreign-format",
        ReservedCharacter "reserved-character",
        BadString "bad-string",
        UnknownStatement "unknown-statement",
        UnclosedBrace "unclosed-brace",
        UnexpectedToken "unexpected-token",
        BadCell "bad-cell",
        BadMove "bad-move",
        NoBoard "no-board",
        DuplicateStatement "duplicate-statement",
        EmptyGrid "empty-grid",
        RaggedRow "ragged-row",
        NoGap "no-gap",
        SplitBlock "split-block",
        UnknownBlock "unknown-block",
        ConflictingRules "conflicting-rules",
        UnlikeShapes "unlike-shapes",
        SquareLengthwise "square-lengthwise",
        NoGateRule "no-gate-rule",
        BadFence "bad-fence",
        BadRegion "bad-region",
        BadExit "bad-exit",
        NoExit "no-exit",
        BadColour "bad-colour", BadLayer "bad-layer", BadHole "bad-hole", BadStop "bad-stop", BadMatch "bad-match",
        BadMetric "bad-metric", UnsettledStart "unsettled-start",
        IncompatibleRules "incompatible-rules",
        IrreversibleMoves "irreversible-moves",
        NotATilePuzzle "not-a-tile-puzzle",
        DuplicateTarget "duplicate-target",
        NeedsTarget "needs-target",
        EmptyTarget "empty-target",
        AmbiguousTarget "ambiguous-target",
        TargetSize "target-size",
        WrongShape "wrong-shape",
        MisplacedBlock "misplaced-block",
        OverusedBlock "overused-block",
        WallMismatch "wall-mismatch",
        TooManyGaps "too-many-gaps",
        CannotOrder "cannot-order",
        EmptyRange "empty-range",
        UnknownCode "unknown-code",
        DefaultSolution "default-solution",
        AmbiguousMove "ambiguous-move",
        IllegalMove "illegal-move",
        IncompleteSolution "incomplete-solution",
        Unsolvable "unsolvable",
        ExpectationFailed "expectation-failed";
    Warning:
        SuboptimalSolution "suboptimal-solution",
        NoTarget "no-target",
        Undecided "undecided",
        UnusedDefault "unused-default",
        DuplicateName "duplicate-name",
        DuplicatePuzzle "duplicate-puzzle",
        StartsSolved "starts-solved",
        BlockedExit "blocked-exit", LeftBehind "left-behind", NoGlider "no-glider",
        EmptyFile "empty-file";
}

impl Code {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name().eq_ignore_ascii_case(name))
    }

    /// The code that this name is most likely a misspelling of.
    pub fn closest(name: &str) -> Option<Self> {
        Self::from_name(slide_syntax::closest(name, Self::ALL.iter().map(|code| code.name()))?)
    }
}

impl std::fmt::Display for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
