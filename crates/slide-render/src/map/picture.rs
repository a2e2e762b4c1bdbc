//! Draws a map as SVG. A large one leaves out the dots and the lines that others would hide.

use std::collections::HashSet;
use std::fmt::Write;
use std::hash::Hash;

use super::state_map::{DEAD_END, StateMap};

/// The picture's units are fine enough for it to be enlarged several times.
const WIDTH: i32 = 8000;
const HEIGHTS: [i32; 2] = [1600, 6400];
const MARGIN: i32 = 400;
const LABEL_SIZE: i32 = 190;

/// A browser is slow to draw more than these.
const MAX_DOTS: usize = 60_000;
const MAX_LINES: usize = 40_000;

const SOLVED: &str = "#16a34a";
const LOST: &str = "#9a9a9a";
const ROUTE: &str = "#f07800";
/// From near the target to far from it.
const SHADES: [&str; 6] = ["#5cc8e8", "#4aa8e0", "#4785d6", "#5a64cb", "#7a4fbf", "#a040a8"];

pub struct Picture {
    pub size: [i32; 2],
    /// Where each state is.
    pub places: Vec<[i32; 2]>,
    /// They have no styles but attributes, since a page may forbid any other.
    pub shapes: String,
}

impl StateMap {
    /// Each colour that the map has, and what it means.
    pub fn legend(&self) -> Vec<(&'static str, String)> {
        let farthest = self.farthest();
        let entries = [
            (farthest.is_some(), SOLVED, "solved".to_owned()),
            (farthest > Some(0), SHADES[0], "near the target".to_owned()),
            (
                farthest > Some(1),
                SHADES[SHADES.len() - 1],
                format!("far, up to {} moves", farthest.unwrap_or(0)),
            ),
            (self.distances.contains(&DEAD_END), LOST, "dead end".to_owned()),
            (self.route.len() > 1, ROUTE, "a shortest solution".to_owned()),
        ];
        entries.into_iter().filter(|it| it.0).map(|(_, colour, words)| (colour, words)).collect()
    }

    pub(crate) fn picture(&self) -> Picture {
        let (size, places) = self.fitted();
        let dot = (2400.0 / (places.len() as f64).powf(0.45)).clamp(16.0, 130.0) as i32;
        let mut shapes =
            r#"<g fill="none" stroke-linecap="round" stroke-linejoin="round">"#.to_owned();
        let mut draw = |colour: &str, width: i32, opacity: f32, path: String| {
            if !path.is_empty() {
                let _ = write!(
                    shapes,
                    r#"<path stroke="{colour}" stroke-width="{width}" stroke-opacity="{opacity}" d="{path}"/>"#
                );
            }
        };
        let at = |state: u32| places[state as usize];
        let line = |&[from, to]: &[u32; 2]| {
            let ([x, y], [end_x, end_y]) = (at(from), at(to));
            format!("M{x} {y}l{} {}", end_x - x, end_y - y)
        };
        let lines = thinned(&self.edges, MAX_LINES, |edge, cell| {
            let mut ends = edge.map(|end| at(end).map(|it| it / cell));
            ends.sort_unstable();
            ends
        });
        draw("#888", (dot / 6).max(4), 0.45, lines.iter().map(line).collect());

        let (colours, states) = (self.colours(), Vec::from_iter(0..places.len() as u32));
        let colour_of = |state: u32| colours[state as usize];
        let dots = thinned(&states, MAX_DOTS, |state, cell| {
            (at(state).map(|it| it / cell), colour_of(state))
        });
        let point = |&state: &u32| format!("M{} {}h0", at(state)[0], at(state)[1]);
        for colour in [LOST].into_iter().chain(SHADES.into_iter().rev()).chain([SOLVED]) {
            draw(
                colour,
                dot,
                1.0,
                dots.iter().filter(|&&it| colour_of(it) == colour).map(point).collect(),
            );
        }
        draw(ROUTE, 32, 1.0, self.route.windows(2).map(|pair| line(&[pair[0], pair[1]])).collect());
        let ends = [(0, "start", ROUTE)]
            .into_iter()
            .chain(self.route.last().filter(|&&it| it > 0).map(|&it| (it, "solved", SOLVED)));
        for (state, _, colour) in ends.clone() {
            draw("currentColor", dot.max(70) + 50, 1.0, point(&state));
            draw(colour, dot.max(70) + 15, 1.0, point(&state));
        }
        shapes += "</g>";
        for ((state, word, _), down) in ends.zip([-LABEL_SIZE, LABEL_SIZE * 3 / 2]) {
            let [x, y] = at(state);
            let _ = write!(
                shapes,
                r#"<text x="{x}" y="{}" font-size="{LABEL_SIZE}" font-weight="700" text-anchor="middle" fill="currentColor">{word}</text>"#,
                y + down
            );
        }
        Picture { size, places, shapes }
    }

    /// The size of the picture, and the points scaled to fill it.
    fn fitted(&self) -> ([i32; 2], Vec<[i32; 2]>) {
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let values = self.points.iter().map(|point| point[axis]);
            values.fold((f32::MAX, f32::MIN), |(least, most), it| (least.min(it), most.max(it)))
        });
        let room = |length: i32, extent: f32| (length - 2 * MARGIN) as f32 / extent.max(1e-3);
        let scale = room(WIDTH, right - left).min(room(HEIGHTS[1], bottom - top));
        let height = (((bottom - top) * scale) as i32 + 2 * MARGIN).max(HEIGHTS[0]);
        let place = |&[x, y]: &[f32; 2]| {
            [
                WIDTH / 2 + ((x - left.midpoint(right)) * scale) as i32,
                height / 2 + ((y - top.midpoint(bottom)) * scale) as i32,
            ]
        };
        ([WIDTH, height], self.points.iter().map(place).collect())
    }

    fn colours(&self) -> Vec<&'static str> {
        let steps = self.farthest().unwrap_or(0).saturating_sub(1).max(1) as usize;
        let colour = |state: usize| match self.distances.get(state) {
            None => SHADES[2],
            Some(0) => SOLVED,
            Some(&DEAD_END) => LOST,
            Some(&distance) => {
                SHADES[((distance as usize - 1) * SHADES.len() / steps).min(SHADES.len() - 1)]
            }
        };
        (0..self.points.len()).map(colour).collect()
    }
}

/// At most so many of the items: one for each key, on the finest grid that will do. A lone bridge has a key
/// to itself, and so stays.
fn thinned<T: Copy, K: Hash + Eq>(items: &[T], most: usize, key: impl Fn(T, i32) -> K) -> Vec<T> {
    let (mut kept, mut cell) = (items.to_vec(), 4);
    while kept.len() > most {
        let mut seen = HashSet::with_capacity(kept.len());
        kept.retain(|&item| seen.insert(key(item, cell)));
        cell *= 2;
    }
    kept
}
