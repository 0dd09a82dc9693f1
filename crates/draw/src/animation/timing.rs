//! Which steps of a search are shown, and for how long.

use std::time::Duration;

/// One frame of an animation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keyframe {
    /// How many steps the search has taken. A step is a visit or a backtrack.
    pub step: u64,
    /// How much of the path is drawn, from 0 to 1.
    pub path_fraction: f64,
    /// How long the frame is shown.
    pub delay: Duration,
}

const FRAMES_A_SECOND: f64 = 25.0;
const MAX_FRAMES: f64 = 1500.0;
/// The rate of a short search. A long one is sped up to fit [`LONGEST_SEARCH`].
const STEPS_A_SECOND: f64 = 6.0;
// In seconds, at speed 1.
const LONGEST_SEARCH: f64 = 10.0;
const PATH_TIME: f64 = 0.8;
const LAST_FRAME_TIME: f64 = 2.0;

pub(super) fn keyframes(steps: u64, has_path: bool, speed: f64) -> Vec<Keyframe> {
    let delay =
        |seconds: f64| Duration::try_from_secs_f64(seconds / speed).unwrap_or(Duration::MAX);
    // Each frame's number, the number of frames, and its delay, for a part of the animation.
    let frames = |seconds: f64, limit: u64| {
        let count =
            ((seconds / speed * FRAMES_A_SECOND).min(MAX_FRAMES) as u64).clamp(1, limit.max(1));
        (0..count).map(move |frame| (frame, count, delay(seconds / count as f64)))
    };
    let search = frames((steps as f64 / STEPS_A_SECOND).min(LONGEST_SEARCH), steps).map(
        |(frame, count, delay)| Keyframe { step: steps * frame / count, path_fraction: 0.0, delay },
    );
    let path = frames(PATH_TIME, 20).filter(|_| has_path).map(|(frame, count, delay)| Keyframe {
        step: steps,
        path_fraction: frame as f64 / count as f64,
        delay,
    });
    let last = Keyframe { step: steps, path_fraction: 1.0, delay: delay(LAST_FRAME_TIME) };
    search.chain(path).chain([last]).collect()
}
