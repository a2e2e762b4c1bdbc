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
}

impl Format {
    /// The formats that are easiest to recognise come first.
    pub const ALL: [Self; 7] = [
        Self::Jimslide,
        Self::Npuzzle,
        Self::Rush,
        Self::Gnome,
        Self::Tiles,
        Self::Hrd,
        Self::Grid,
    ];

    pub fn name(self) -> &'static str {
        ["jimslide", "npuzzle", "rush", "gnome", "tiles", "hrd", "grid"][self as usize]
    }
}
