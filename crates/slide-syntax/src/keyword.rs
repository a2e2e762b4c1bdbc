//! The words of the language. None is reserved: each means something only in its place.

macro_rules! keywords {
    (statements: $($first:ident $first_text:literal),+; others: $($other:ident $other_text:literal),+;) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Keyword { $($first,)+ $($other,)+ }

        impl Keyword {
            /// The words that begin a statement.
            pub const STATEMENTS: &[Self] = &[$(Self::$first),+];
            pub const ALL: &[Self] = &[$(Self::$first,)+ $(Self::$other,)+];

            /// The canonical spelling.
            pub fn text(self) -> &'static str {
                match self {
                    $(Self::$first => $first_text,)+
                    $(Self::$other => $other_text,)+
                }
            }
        }
    };
}

keywords! {
    statements:
        Puzzle "puzzle", Board "board", Target "target", Or "or", Expect "expect",
        Solution "solution", Moves "moves", Author "author", Source "source", Note "note",
        Tag "tag", Allow "allow", Tiles "tiles", Joined "joined", Labeled "labeled",
        Unlabeled "unlabeled", Alike "alike", Horizontal "horizontal", Vertical "vertical",
        Lengthwise "lengthwise", Free "free", Gate "gate", Fence "fence", Confine "confine",
        Exit "exit", Stepwise "stepwise", Glide "glide", Dock "dock",
        Upward "upward", Downward "downward", Leftward "leftward", Rightward "rightward",
        Colour "colour", Lock "lock", Hide "hide", Hole "hole", Stop "stop",
        Push "push", Passive "passive", Tilt "tilt", Wrap "wrap", Fall "fall", Match "match";
    others:
        All "all", Anywhere "anywhere", Ordered "ordered", At "at", And "and", Top "top",
        Bottom "bottom", Left "left", Right "right", Unit "unit", Straight "straight",
        Finger "finger", Multi "multi", Solvable "solvable", Unsolvable "unsolvable",
        States "states", Configurations "configurations", Components "components",
        Diameter "diameter", Solutions "solutions", By "by", Optimal "optimal", Quick "quick", Layers "layers",
        Fringe "fringe", Hand "hand", Of "of", Below "below", Out "out",
        Until "until", When "when", Any "any", Odd "odd", Even "even", In "in", Row "row", Column "column",
        Pushes "pushes", Up "up", To "to", Rows "rows", Columns "columns";
}

impl Keyword {
    pub const METRICS: &[Self] =
        &[Self::Unit, Self::Straight, Self::Finger, Self::Multi, Self::Pushes];
    pub const EDGES: &[Self] = &[Self::Top, Self::Bottom, Self::Left, Self::Right];
    pub const VERDICTS: &[Self] = &[Self::Solvable, Self::Unsolvable];
    pub const FIGURES: &[Self] =
        &[Self::States, Self::Configurations, Self::Components, Self::Diameter, Self::Solutions];
    pub const METHODS: &[Self] =
        &[Self::Optimal, Self::Quick, Self::Layers, Self::Fringe, Self::Hand];

    pub fn matches(self, word: &str) -> bool {
        let other_spelling = match self {
            Self::Labeled => "labelled",
            Self::Unlabeled => "unlabelled",
            Self::Colour => "color",
            _ => self.text(),
        };
        word.eq_ignore_ascii_case(self.text()) || word.eq_ignore_ascii_case(other_spelling)
    }

    pub fn among(keywords: &[Self], word: &str) -> Option<Self> {
        keywords.iter().copied().find(|keyword| keyword.matches(word))
    }
}

impl std::fmt::Display for Keyword {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.text())
    }
}
