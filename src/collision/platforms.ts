import type { Collider } from '../geometry/collider.js';
import type { Segment, Segments } from '../geometry/segments.js';
import type { Range } from '../geometry/select.js';
import { FIT_SLACK } from '../geometry/tolerances.js';
import { findOverlap, isWithin } from './overlap.js';
import { SKIN } from './tolerances.js';
import type { Walls } from './walls.js';

/** Segments whose ends come this close, in mask pixels, are parts of one platform. */
const JOINED = 1;

/**
 * Fills an empty list with the tops of platforms, which stop a body only from above. One that the body is part way
 * through stops nothing. `lip` is how far above the body's foot their ends catch it from the side. It is above 0 for one
 * on the ground.
 */
export function gatherPlatforms(
  segments: Segments,
  collider: Collider,
  range: Range,
  platforms: Walls,
  lip: number,
): void {
  platforms.gather(segments, collider, range);
  segments.lip = lip;
  segments.drop(({ normalY }) => normalY >= 0);
  if (segments.isEmpty || !findOverlap(collider, segments)) return;
  const tops = segments.copyAll();

  // A neighbour of a part that it is in would catch it by the corner, unless it is wholly above it or stands on it.
  const passed = tops.filter((top) => isWithin(collider, top));
  for (const part of passed) {
    for (const top of tops) {
      const isBelow = top.depthOf(collider) > FIT_SLACK;
      const isJoined = isBelow && !passed.includes(top) && (endsOn(top, part) || endsOn(part, top));
      if (isJoined && !(lip > 0 && restsOn(collider, top))) passed.push(top);
    }
  }
  segments.drop((_, index) => passed.includes(tops[index]));
}

/** Whether no more than its skin is under it, which is taller over a slope. */
function restsOn(collider: Collider, top: Segment): boolean {
  const { y } = collider;
  collider.y += 4 * SKIN;
  const isResting = isWithin(collider, top);
  collider.y = y;
  return isResting;
}

function endsOn(a: Segment, b: Segment): boolean {
  const isOn = (x: number, y: number): boolean => {
    const along = (y - b.startY) * b.normalX - (x - b.startX) * b.normalY;
    const height = (x - b.startX) * b.normalX + (y - b.startY) * b.normalY;
    return Math.abs(height) <= JOINED && along >= -JOINED && along <= b.length + JOINED;
  };
  return isOn(a.startX, a.startY) || isOn(a.endX, a.endY);
}
