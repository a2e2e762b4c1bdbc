//! Our SVG pictures as PNG. The one font is built in, so the result is the same on every machine.

use std::sync::LazyLock;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree};

/// Text is hard to read at the SVG's own size.
const SCALE: f32 = 2.0;
const MAX_PIXELS: u64 = 50_000_000;

static FONTS: LazyLock<FontdbResolver> = LazyLock::new(|| FontdbResolver::new(fonts));

fn fonts() -> Database {
    let mut all = Database::new();
    all.load_font_data(dejavu::sans::regular().to_vec());
    all.load_font_data(dejavu::sans::bold().to_vec());
    all.set_sans_serif_family("DejaVu Sans");
    all
}

/// A picture in memory, which is opaque.
pub struct Raster(Pixmap);

impl Raster {
    /// The error says why there is no picture.
    pub fn of(svg: &str) -> Result<Self, String> {
        let resolvers = Resolvers { font: &*FONTS, ..Resolvers::default() };
        let tree = Tree::from_str(svg, &Options::default(), &resolvers)
            .map_err(|error| format!("the picture cannot be drawn: {error}"))?;
        let [width, height] =
            [tree.size().width(), tree.size().height()].map(|it| (it * SCALE).ceil() as u32);
        let pixmap = (u64::from(width) * u64::from(height) <= MAX_PIXELS)
            .then(|| Pixmap::new(width, height));
        let mut pixmap = pixmap
            .flatten()
            .ok_or("a PNG may have 50 million pixels; draw fewer puzzles, or write SVG")?;
        resvg::render(&tree, Transform::from_scale(SCALE, SCALE), &mut pixmap.as_mut());
        Ok(Self(pixmap))
    }

    pub fn png(&self) -> Vec<u8> {
        self.0.encode_png().expect("it is written to memory")
    }

    /// The width in pixels, and the red, green, blue and alpha of each pixel in reading order.
    pub fn pixels(&self) -> (u32, &[u8]) {
        (self.0.width(), self.0.data())
    }
}
