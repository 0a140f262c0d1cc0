// The mover's tolerances, on top of those in `geometry`. Distances are in mask pixels. The busiest files copy them into
// constants of their own, which V8 folds into their code; an import is loaded and checked at each use. They do it one
// by one, since a bundler keeps a whole module that is destructured.

/** The gap left to a slanted wall or a corner, so that the slide that follows does not hit it again. */
export const SKIN = 1e-4;
/** Progress below this is no progress: a wedged body is put back where it was, and so rests exactly. */
export const NEGLIGIBLE = 1e-3;
/** A move no longer than this gathers all that it could meet in one go. A longer one gathers this much of its way at a time. */
export const SHORT_MOVE = 16;
/** The longest chord along either axis. One step in this many is 2.4°, which keeps any slide within 5% of its speed. */
export const MAX_CHORD = 24;
/** A ramp is at most this many times as long as the tread above its step, so that a small bump stays small. */
export const RAMP_PER_TREAD = 4;
/** `nearestFit` is exact beside horizontal and vertical walls, and otherwise at most this much further than the nearest. */
export const SEARCH_PRECISION = 1 / 128;
