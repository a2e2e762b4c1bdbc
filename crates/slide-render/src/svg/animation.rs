//! A board that plays its solution again and again, with no script.

use slide_model::{Cell, Game, Route};

use super::drawing::PuzzleDrawing;
use super::units::point;

/// A longer animation would take hours to watch.
pub const MAX_ANIMATED_STEPS: usize = 50_000;
const SECONDS_PER_STEP: f64 = 0.3;
/// The pause at each end, in steps.
const PAUSE_STEPS: usize = 5;

impl PuzzleDrawing<'_> {
    pub(super) fn animated(&self, route: &Route) -> String {
        let (start, length) = (self.scene.puzzle.start(), route.steps.len() + 2 * PAUSE_STEPS);
        // For each block, when it is where.
        let mut tracks: Vec<Vec<(usize, Cell)>> =
            start.iter().map(|&corner| vec![(0, corner)]).collect();
        let (mut game, mut leaves_at) = (Game::new(self.scene.puzzle), vec![None; start.len()]);
        for (time, &step) in (PAUSE_STEPS..).zip(&route.steps) {
            for &shift in game.play(step).expect("the route is legal").shifts() {
                leaves_at[shift.block] = shift.leaves.then_some(time);
                let track = &mut tracks[shift.block];
                track.extend((track[track.len() - 1].0 < time).then_some((time, shift.from)));
                track.push((time + 1, shift.from.steps(shift.direction, shift.visible_distance())));
            }
        }
        let timing =
            format!(r#"dur="{:.1}s" repeatCount="indefinite""#, length as f64 * SECONDS_PER_STEP);
        let block = |(block, mut track): (usize, Vec<(usize, Cell)>)| {
            track.push((length, track[track.len() - 1].1));
            let times: Vec<String> =
                track.iter().map(|it| format!("{:.6}", it.0 as f64 / length as f64)).collect();
            let places: Vec<String> =
                track.iter().map(|it| point(it.1).map(|it| it.to_string()).join(" ")).collect();
            let mut motion = format!(
                r#"<animateTransform attributeName="transform" type="translate" {timing} keyTimes="{}" values="{}"/>"#,
                times.join(";"),
                places.join(";")
            );
            motion.extend(leaves_at[block].map(|time| {
                let [from, to] = [0.7, 1.0].map(|part| (time as f64 + part) / length as f64);
                format!(r#"<animate attributeName="opacity" {timing} keyTimes="0;{from:.6};{to:.6};1" values="1;1;0;0"/>"#)
            }));
            self.block(block, start[block], if track.len() > 2 { &motion } else { "" })
        };
        self.board(&tracks.into_iter().enumerate().map(block).collect::<String>())
    }
}
