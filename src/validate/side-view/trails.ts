import type { Point } from '../../core/shapes.js';
import type { Course } from './course.js';
import { type Ground, isWide } from './ground.js';
import type { Pose } from './pilot.js';

/** What a picture shows of a course on one map: lines that the body's foot follows, in map pixels. */
export interface Trails {
  ground: Point[][];
  /** The jump, fall or climb by which each ledge and region was first reached. */
  jumps: Point[][];
}

export function trailsOf(course: Course, ground: Ground): Trails {
  const { halfHeight } = ground.figure.size;
  const toFeet = (line: readonly Point[]): Point[] => line.map(({ x, y }) => ({ x, y: y + halfHeight }));
  const ledges = ground.ledges.filter((ledge) => course.ledges.has(ledge));
  const regions = [...ground.map.layout.extents.keys()].filter(({ kind }) => kind !== 'trap');
  const arrivals = [
    ...ledges.filter(isWide).map((ledge) => course.ledges.get(ledge)),
    ...regions.map((region) => course.regions.get(region)),
  ];
  return {
    ground: ledges.map(({ stands }) => toFeet(stands)),
    jumps: arrivals
      .flatMap((pose) => (pose ? [toFeet(flightTo(course, pose))] : []))
      .filter(({ length }) => length > 1),
  };
}

/** The way since the body last stood, or was put somewhere. */
function flightTo({ pilot }: Course, last: Pose): Point[] {
  const holds: Pose[] = [];
  for (let pose = last; pose.before; pose = pose.before) {
    holds.push(pose);
    if (pose.before.state.stance === 'ground' || pose.before.ending) break;
  }
  let way: Point[] = [];
  for (const { before, keys, ticks } of holds.reverse()) {
    let pose = before as Pose;
    if (way.length === 0) way.push(pose);
    for (let tick = 0; tick < ticks; tick++) {
      const wasGrounded = pose.state.stance === 'ground';
      pose = pilot.hold(pose, keys, 1);
      if (pose.ending) return way;
      if (wasGrounded && pose.state.stance === 'ground') way = [];
      way.push(pose);
    }
  }
  return way;
}
