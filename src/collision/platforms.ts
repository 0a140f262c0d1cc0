import type { Collider } from '../geometry/collider.js';
import type { Segment, Segments } from '../geometry/segments.js';
import { FIT_SLACK } from '../geometry/tolerances.js';
import type { Range } from './candidates.js';
import { isWithin } from './overlap.js';
import { SKIN } from './tolerances.js';
import type { Walls } from './walls.js';

/** Segments whose ends come this close, in mask pixels, are parts of one platform. */
const JOINED = 1;

/**
 * Adds the tops of platforms, which stop a body only from above. One that the body is part way through stops nothing.
 * `lip` is how far above the body's foot their ends catch it from the side. It is above 0 for one on the ground.
 */
export function gatherPlatforms(
  segments: Segments,
  collider: Collider,
  range: Range,
  platforms: Walls,
  lip: number,
): void {
  const first = segments.count;
  platforms.gather(segments, collider, range);
  if (segments.count === first) return;
  segments.drop(first, ({ normalY }) => normalY >= 0);
  const tops = segments.items.slice(first, segments.count);
  for (const top of tops) top.lip = lip;

  // A neighbour of a part that it is in would catch it by the corner, unless it is wholly above it or stands on it.
  const passed = tops.filter((top) => isWithin(collider, top));
  for (const part of passed) {
    for (const top of tops) {
      const isBelow = top.heightOf(collider) < top.support - FIT_SLACK;
      const isJoined = isBelow && !passed.includes(top) && (endsOn(top, part) || endsOn(part, top));
      if (isJoined && !(lip > 0 && restsOn(collider, top))) passed.push(top);
    }
  }
  if (passed.length > 0) segments.drop(first, (top) => passed.includes(top));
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
