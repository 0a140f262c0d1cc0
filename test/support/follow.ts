import { move } from '../../src/collision/move.js';

/** Walks a copy of a body along waypoints without sliding. Gives where it ends, or null if anything stops it. */
export function follow(mask, start, points, step = Infinity, visit = (_body) => {}) {
  const body = { ...start };
  for (const { x, y } of points) {
    for (let isThere = false; !isThere; ) {
      const share = Math.min(1, step / Math.hypot(x - body.x, y - body.y));
      isThere = share === 1;
      if (move(mask, body, (x - body.x) * share, (y - body.y) * share, { slide: false })) return null;
      visit(body);
    }
  }
  return body;
}
