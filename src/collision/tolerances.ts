// The mover's tolerances, on top of those in `geometry`. Distances are in mask pixels. The busiest files copy them into
// constants of their own, which V8 folds into their code; an import is loaded and checked at each use.

/** The gap left to a slanted wall or a corner, so that the slide that follows does not hit it again. */
export const SKIN = 1e-4;
/** The gap left to a horizontal or vertical wall when the touching position would round into it. */
export const ROUNDING_GAP = 1e-10;
/** The most that a grazing move backs up to gain its skin. */
export const MAX_BACKOFF = 0.02;
/** Progress below this is no progress: a wedged body is put back where it was, and so rests exactly. */
export const NEGLIGIBLE = 1e-3;
/** A move no longer than this gathers all that it could meet in one go. A longer one gathers this much of its way at a time. */
export const SHORT_MOVE = 16;
/** How far a slide runs before the asked direction is tried again, in case the wall has ended. */
export const SLIDE_STEP = 8;
/** The sine of 5°, which a chord may differ by from the wall as drawn. A move within it runs along that wall. */
export const GRAZE = 0.0872;
/** How far past a corner the way must be open for a nudge, so that dents and slants cause none. */
export const NUDGE_DEPTH = 2;
/** So short a nudge merely centres a circle in a door of its own width, and may go either way. */
export const CENTRING = 0.01;
/** The most that leaving a stair notch adds to the distance asked for, in map pixels. */
export const MAX_LIFT = 1;
/** The longest chord along either axis. One step in this many is 2.4°, which keeps any slide within 5% of its speed. */
export const MAX_CHORD = 24;
/** A ramp is at most this many times as long as the tread above its step, so that a small bump stays small. */
export const RAMP_PER_TREAD = 4;
/** `nearestFit` is exact beside horizontal and vertical walls, and otherwise at most this much further than the nearest. */
export const SEARCH_PRECISION = 1 / 128;
