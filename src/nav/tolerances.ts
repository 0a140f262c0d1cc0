// Every tolerance of the path finder, in mask pixels. Together, the first two stay well inside the mover's own slack.

/** Bodies are planned for this much smaller, so that a door of exactly their width is a slit and not a line. */
export const SHRINK = 5e-10;
/** Places this close are one place, and a sight line may clip a corner by this much. */
export const NEAR = 3e-10;
/** Heights closer than this are two roundings of one number. It is no simple fraction of `SHRINK`. */
export const SLIVER = 1.137e-10;
/** How far a point keeps from walls: half the mover's skin, so that a point at rest is in open space. */
export const POINT_MARGIN = 5e-5;
/** How far a body's centre keeps from ground that it goes round, so that a follower's rounding does not set that off. */
export const CENTRE_MARGIN = 0.05;
/** The most that taking back `SHRINK` moves a waypoint. Closer waypoints are one; merging others could clip a corner. */
export const UNSHRUNK: number = 1.5 * SHRINK;
/** Lengths and costs that differ by less than this are equal. */
export const SAME_LENGTH = 1e-8;
/** The cosine of the sharpest bend in a circle's way round a corner, 25°, which adds 1.6% to that arc. */
export const ARC_COSINE = 0.9063;
/** That bend stands this many radii from its corner. */
export const ARC_OUTSET = 1.0243;
