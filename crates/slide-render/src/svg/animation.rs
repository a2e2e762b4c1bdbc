//! A board that plays its solution again and again, with no script.

use slide_model::{BlockId, Cell, Effect, Game, Route};

use super::drawing::PuzzleDrawing;
use super::units::{point, translation};
use crate::signs::Waiter;

/// A longer animation would take hours to watch.
pub const MAX_ANIMATED_STEPS: usize = 50_000;
const SECONDS_PER_STEP: f64 = 0.3;
/// The pause at each end, in steps.
const PAUSE_STEPS: usize = 5;

/// What one block does. Times are in steps.
struct Track {
    /// When it is where.
    corners: Vec<(usize, Cell)>,
    appears_at: Option<usize>,
    leaves_at: Option<usize>,
}

/// What a lock or a door shows, and from when.
type Signs = Vec<(usize, Option<String>)>;

/// The length of the whole animation, in steps.
#[derive(Clone, Copy)]
struct Clock(usize);

impl PuzzleDrawing<'_> {
    pub(super) fn animated(&self, route: &Route) -> String {
        let (scene, clock) = (&self.scene, Clock(route.steps.len() + 2 * PAUSE_STEPS));
        let start = scene.puzzle.start();
        let new_track = |&corner: &Cell| Track {
            corners: vec![(0, corner)],
            appears_at: None,
            leaves_at: None,
        };
        let mut tracks = Vec::from_iter(start.iter().map(new_track));
        let waiters = Vec::from_iter((0..start.len()).map(Waiter::Lock).chain(scene.doors()));
        let mut signs = Vec::from_iter(waiters.iter().map(|&it| vec![(0, scene.sign(it, start))]));
        let mut game = Game::new(scene.puzzle);
        for (time, &step) in (PAUSE_STEPS..).zip(&route.steps) {
            let transition = game.play(step).expect("the route is legal");
            for &shift in transition.shifts() {
                let track = &mut tracks[shift.block];
                if shift.effect == Effect::Appears {
                    (track.corners, track.appears_at) = (vec![(0, shift.from)], Some(time));
                    continue;
                }
                track.leaves_at = shift.leaves().then_some(time);
                let has_waited = track.corners[track.corners.len() - 1].0 < time;
                track.corners.extend(has_waited.then_some((time, shift.from)));
                track
                    .corners
                    .push((time + 1, shift.from.steps(shift.direction, shift.visible_distance())));
            }
            if transition.shifts().iter().any(|shift| shift.leaves()) {
                for (&waiter, signs) in waiters.iter().zip(&mut signs) {
                    let sign = scene.sign(waiter, game.position());
                    if signs[signs.len() - 1].1 != sign {
                        signs.push((time + 1, sign));
                    }
                }
            }
        }
        let mut signs = waiters
            .iter()
            .zip(&signs)
            .map(|(&waiter, signs)| self.changing_sign(waiter, signs, clock));
        let blocks = tracks.into_iter().enumerate().zip(&mut signs);
        let blocks = String::from_iter(
            blocks.map(|((block, track), lock)| self.moving_block(block, track, &lock, clock)),
        );
        self.board(&(blocks + &String::from_iter(signs)))
    }

    fn moving_block(&self, block: BlockId, mut track: Track, lock: &str, clock: Clock) -> String {
        let (first, last) = (track.corners[0].1, track.corners[track.corners.len() - 1].1);
        if !first.is_on_board() {
            return String::new();
        }
        let mut motion = String::new();
        if track.corners.len() > 1 {
            track.corners.push((clock.0, last));
            let places = track
                .corners
                .iter()
                .map(|&(time, at)| (time as f64, point(at).map(|it| it.to_string()).join(" ")));
            motion += &clock.animation(
                r#"animateTransform attributeName="transform" type="translate""#,
                places,
            );
        }
        let fade = |time: usize, [from, to]: [f64; 2], [old, new]: [u8; 2]| {
            [(time as f64 + from, old), (time as f64 + to, new)]
        };
        let fades = track.appears_at.map(|time| fade(time, [0.0, 0.7], [0, 1])).into_iter();
        let fades = Vec::from_iter(
            fades.chain(track.leaves_at.map(|time| fade(time, [0.7, 1.0], [1, 0]))).flatten(),
        );
        if let Some((&(_, first), &(_, last))) = fades.first().zip(fades.last()) {
            let opacities = [(0.0, first)].into_iter().chain(fades).chain([(clock.0 as f64, last)]);
            motion += &clock.animation(r#"animate attributeName="opacity""#, opacities);
        }
        if lock.is_empty() && track.appears_at.is_none() {
            return self.block(block, first, &motion);
        }
        let (opacity, body) =
            (u8::from(track.appears_at.is_none()), self.block(block, Cell::default(), ""));
        format!(r#"<g {} opacity="{opacity}">{motion}{body}{lock}</g>"#, translation(first))
    }

    /// Each different sign is drawn once, and is visible at its times.
    fn changing_sign(&self, waiter: Waiter, signs: &Signs, clock: Clock) -> String {
        let texts = std::collections::BTreeSet::from_iter(
            signs.iter().filter_map(|(_, text)| text.as_ref()),
        );
        let draw = |text: &String| {
            let opacities = Vec::from_iter(
                signs.iter().map(|(time, it)| (*time as f64, u8::from(it.as_ref() == Some(text)))),
            );
            let animation = clock.animation(
                r#"animate attributeName="opacity" calcMode="discrete""#,
                opacities.iter().copied(),
            );
            format!(
                r#"<g opacity="{}">{animation}{}</g>"#,
                opacities[0].1,
                self.scene.svg_sign(waiter, text)
            )
        };
        texts.into_iter().map(draw).collect()
    }
}

impl Clock {
    /// An element that begins like this, and gives its attribute each value at its time.
    fn animation<T: ToString>(
        self,
        element: &str,
        values: impl Iterator<Item = (f64, T)>,
    ) -> String {
        let (times, values): (Vec<String>, Vec<String>) = values
            .map(|(time, value)| (format!("{:.6}", time / self.0 as f64), value.to_string()))
            .unzip();
        format!(
            r#"<{element} dur="{:.1}s" repeatCount="indefinite" keyTimes="{}" values="{}"/>"#,
            self.0 as f64 * SECONDS_PER_STEP,
            times.join(";"),
            values.join(";")
        )
    }
}
