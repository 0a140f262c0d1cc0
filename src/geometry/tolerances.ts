// Distances are in mask pixels.

/** A sweep ignores overlaps this shallow, so that a body can run along a wall it touches. Far above rounding error. */
export const SWEEP_SLACK = 2e-9;
/** `fits` forgives more than a sweep lets through, so that rounding never leaves a moved body in a wall. */
export const FIT_SLACK = 4e-9;
/** Deeper than this at the start of a sweep, an overlap is not rounding error, and the side is none that the body faces. */
export const MAX_START_DEPTH = 1e-7;
/** Nearer than this, a segment counts as touching: a body that has come to rest is within it of what stopped it. */
export const TOUCH = 0.01;
/** A point is swept as a box of this half size, which cannot slip through a shared corner. */
export const POINT_HALF = 1e-6;
/** A unit direction whose part along a normal is smaller than this runs parallel to the wall. */
export const PARALLEL = 1e-12;
/** No notch of the pixel stairs lies deeper than this behind the chord over them. */
export const NOTCH_DEPTH = 1.5;
/** Gathering looks this much further than asked, for rounding and for a body that is snapped flush. */
export const SPARE = 1e-3;
