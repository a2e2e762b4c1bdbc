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
}

impl Format {
    pub const ALL: [Self; 12] = [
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
        ][self as usize]
    }
}
