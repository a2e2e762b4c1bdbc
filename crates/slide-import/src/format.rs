//! The formats that can be imported.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Jimslide,
    Npuzzle,
    Rush,
    Gnome,
    Tiles,
    Hrd,
    Grid,
    Itb,
    Amsterdam,
    Jams,
    Toronto,
    Berkeley,
    Sokoban,
}

impl Format {
    pub const ALL: [Self; 13] = [
        Self::Jimslide,
        Self::Npuzzle,
        Self::Rush,
        Self::Gnome,
        Self::Tiles,
        Self::Hrd,
        Self::Grid,
        Self::Itb,
        Self::Amsterdam,
        Self::Jams,
        Self::Toronto,
        Self::Berkeley,
        Self::Sokoban,
    ];

    pub fn name(self) -> &'static str {
        [
            "jimslide",
            "npuzzle",
            "rush",
            "gnome",
            "tiles",
            "hrd",
            "grid",
            "itb",
            "amsterdam",
            "jams",
            "toronto",
            "berkeley",
            "sokoban",
        ][self as usize]
    }

    /// When to choose this format, for a text that could be in several.
    pub fn purpose(self) -> &'static str {
        match self {
            Self::Jimslide => "for the commands of Jimslide",
            Self::Npuzzle => "for numbered tiles after the side of their board",
            Self::Rush => "for cars, which keep to their lanes",
            Self::Gnome => "for a level of GNOME Klotski",
            Self::Tiles => "for numbered tiles",
            Self::Hrd => "for a Huarong Dao code",
            Self::Grid => "for blocks that slide every way, and their target",
            Self::Itb => "for cars and an exit `K`",
            Self::Amsterdam => "for a table of cars",
            Self::Jams => "for lists of cars",
            Self::Toronto => "for Klotski with a symbol for each shape",
            Self::Berkeley => "for a tray of rectangles",
            Self::Sokoban => "for a player who pushes boxes",
        }
    }
}
