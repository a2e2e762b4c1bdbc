//! A map as the player reads it.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::state_map::StateMap;

/// `map.js` has the same fields. Each list has a little-endian 32-bit number for each state, in Base64.
#[derive(Debug, Serialize)]
pub struct LiveMap {
    metric: &'static str,
    caption: String,
    legend: Vec<(&'static str, String)>,
    size: [i32; 2],
    svg: String,
    /// The low half is across, and the high half down.
    places: String,
    parents: String,
    hashes: String,
    distances: String,
}

impl LiveMap {
    pub fn new(map: &StateMap) -> Self {
        let encoded = |numbers: &[u32]| {
            BASE64_STANDARD.encode(Vec::from_iter(numbers.iter().flat_map(|it| it.to_le_bytes())))
        };
        let picture = map.picture();
        let [width, height] = picture.size;
        Self {
            metric: map.metric.name(),
            caption: map.caption(),
            legend: map.legend(),
            size: picture.size,
            svg: format!(r#"<svg viewBox="0 0 {width} {height}">{}</svg>"#, picture.shapes),
            places: encoded(&Vec::from_iter(
                picture.places.iter().map(|[x, y]| (x | y << 16) as u32),
            )),
            parents: encoded(&map.parents),
            hashes: encoded(&map.hashes),
            distances: encoded(&map.distances),
        }
    }
}
