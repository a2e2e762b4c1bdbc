//! A board that plays its solution again and again, with no script.

use slide_model::{BlockId, Cell, Effect, Game, Route, Shift};

use super::drawing::PuzzleDrawing;
use super::units::{CELL, point, translation};
use crate::signs::Waiter;

/// A longer animation would take hours to watch.
pub const MAX_ANIMATED_STEPS: usize = 50_000;
const SECONDS_PER_STEP: f64 = 0.3;
/// The pause at each end, in steps.
const PAUSE_STEPS: usize = 5;

/// What one block does. Times count the phases of steps.
struct Track {
    /// When it is at which point.
    points: Vec<(f64, [i32; 2])>,
    appears_at: Option<usize>,
    leaves_at: Option<usize>,
}

/// What a lock or a door shows, and from when.
type Signs = Vec<(usize, Option<String>)>;

/// The length of the whole animation.
#[derive(Clone, Copy)]
struct Clock(usize);

impl PuzzleDrawing<'_> {
    pub(super) fn animated(&self, route: &Route) -> String {
        let (scene, mut now) = (&self.scene, PAUSE_STEPS);
        let start = scene.puzzle.start();
        let new_track = |&corner: &Cell| Track {
            points: Vec::from_iter(corner.is_on_board().then(|| (0.0, point(corner)))),
            appears_at: None,
            leaves_at: None,
        };
        let mut tracks = Vec::from_iter(start.iter().map(new_track));
        let waiters = Vec::from_iter((0..start.len()).map(Waiter::Lock).chain(scene.doors()));
        let mut signs = Vec::from_iter(waiters.iter().map(|&it| vec![(0, scene.sign(it, start))]));
        let mut game = Game::new(scene.puzzle);
        for &step in &route.steps {
            let transition = game.play(step).expect("the route is legal");
            transition
                .shifts()
                .iter()
                .for_each(|&shift| tracks[shift.block].add(shift, now + usize::from(shift.phase)));
            now += usize::from(transition.phases());
            if transition.shifts().iter().any(|shift| shift.leaves()) {
                for (&waiter, signs) in waiters.iter().zip(&mut signs) {
                    let sign = scene.sign(waiter, game.position());
                    if signs[signs.len() - 1].1 != sign {
                        signs.push((now, sign));
                    }
                }
            }
        }
        let clock = Clock(now + PAUSE_STEPS);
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
        let Some((&(_, [x, y]), &(_, last))) = track.points.first().zip(track.points.last()) else {
            return String::new();
        };
        let (first, mut motion) = (Cell::new((y / CELL) as i16, (x / CELL) as i16), String::new());
        if track.points.len() > 1 {
            track.points.push((clock.0 as f64, last));
            let places = track.points.iter().map(|&(time, [x, y])| (time, format!("{x} {y}")));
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

impl Track {
    fn add(&mut self, shift: Shift, time: usize) {
        let (from, to, start) = (point(shift.from), point(shift.last_seen()), time as f64);
        if shift.effect == Effect::Appears {
            (self.points, self.appears_at) = (vec![(0.0, from)], Some(time));
            return;
        }
        self.leaves_at = shift.leaves().then_some(time);
        let has_waited = self.points.last().is_some_and(|&(last, _)| last < start);
        self.points.extend(has_waited.then_some((start, from)));
        if shift.wraps() {
            // It jumps across the board when it is halfway over the rim.
            let [right, down] = point(shift.direction.offset()).map(|it| it / 2);
            self.points.extend(
                [[from[0] + right, from[1] + down], [to[0] - right, to[1] - down]]
                    .map(|at| (start + 0.5, at)),
            );
        }
        self.points.push((start + 1.0, to));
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
