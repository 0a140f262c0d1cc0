import type { Body } from '../core/shapes.js';
import { UNSET } from '../core/unset.js';
import { Collider } from './collider.js';
import { MAX_START_DEPTH, PARALLEL, POINT_HALF } from './tolerances.js';

/** How far apart two shapes are, which is negative if they overlap, and the unit vector that parts the first fastest. */
export class Separation {
  distance: number = UNSET;
  normalX: number = UNSET;
  normalY: number = UNSET;
}

/** The four sides of two cores: each a unit direction and a half length. */
const sides: Float64Array = /* @__PURE__ */ new Float64Array(12);

export function separate(a: Collider, b: Collider, out: Separation): Separation {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const distance = Math.sqrt(x * x + y * y);
  if (a.hasCore || b.hasCore || distance === 0) return separateCores(a, b, out);
  out.distance = distance - a.radius - b.radius;
  out.normalX = x / distance;
  out.normalY = y / distance;
  return out;
}

/** The two cores add up to a polygon of at most eight edges round `b`. Measures from that to the centre of `a`. */
function separateCores(a: Collider, b: Collider, out: Separation): Separation {
  const x = a.x - b.x;
  const y = a.y - b.y;
  readSides(a, 0);
  readSides(b, 6);
  let isInside = true;
  out.distance = -Infinity;
  // Cores that are not turned share their directions.
  for (let i = 0, end = a.unitY === 0 && b.unitY === 0 ? 6 : 12; i < end; i += 3) {
    const sign = sides[i] * y < sides[i + 1] * x ? -1 : 1;
    const normalX = -sides[i + 1] * sign;
    const normalY = sides[i] * sign;
    // From the middle of the edge that faces this way. Sides that run along the edge make up its length.
    let fromX = x;
    let fromY = y;
    let halfEdge = 0;
    for (let j = 0; j < 12; j += 3) {
      const facing = sides[j] * normalX + sides[j + 1] * normalY;
      const step = Math.abs(facing) > PARALLEL ? Math.sign(facing) * sides[j + 2] : 0;
      fromX -= step * sides[j];
      fromY -= step * sides[j + 1];
      halfEdge += sides[j + 2] - Math.abs(step);
    }
    const height = fromX * normalX + fromY * normalY;
    const along = fromX * sides[i] + fromY * sides[i + 1];
    const beyond = height > 0 ? along - Math.max(-halfEdge, Math.min(halfEdge, along)) : 0;
    const distance = beyond === 0 ? height : Math.sqrt(height * height + beyond * beyond);
    // Inside, the shallowest edge counts. Outside, the nearest of those that face the centre.
    if (isInside ? distance <= out.distance : height <= 0 || distance >= out.distance) continue;
    isInside = height <= 0;
    out.distance = distance;
    out.normalX = beyond === 0 ? normalX : (normalX * height + sides[i] * beyond) / distance;
    out.normalY = beyond === 0 ? normalY : (normalY * height + sides[i + 1] * beyond) / distance;
  }
  out.distance -= a.radius + b.radius;
  return out;
}

function readSides({ unitX, unitY, halfLength, halfBreadth }: Collider, at: number): void {
  sides[at] = sides[at + 4] = unitX;
  sides[at + 1] = unitY;
  sides[at + 2] = halfLength;
  sides[at + 3] = -unitY;
  sides[at + 5] = halfBreadth;
}

const first: Collider = /* @__PURE__ */ new Collider(0);
const second: Collider = /* @__PURE__ */ new Collider(0);
const separation: Separation = /* @__PURE__ */ new Separation();

/** Whether two bodies overlap, whatever their channels. Touching is not overlapping, nor is the slack that a move leaves. */
export function overlaps(a: Body, b: Body): boolean {
  first.set(a, 1, 'a');
  second.set(b, 1, 'b');
  if (Math.abs(first.x - second.x) >= first.halfWidth + second.halfWidth) return false;
  if (Math.abs(first.y - second.y) >= first.halfHeight + second.halfHeight) return false;
  // A move starts a point from a hair inside its pixel, which may be a hair inside what it touched.
  const slack = first.isPoint || second.isPoint ? 5 * POINT_HALF : MAX_START_DEPTH;
  return separate(first, second, separation).distance < -slack;
}
