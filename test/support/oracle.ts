import fc from 'fast-check';
import { drawWalls } from './ascii.js';
import { seeded } from './random.js';

// Slow and plain geometry on ASCII rows, sharing nothing with the source.

const TOLERANCE = 1e-8;

/** Runs a check on seeded random streams. `SOAK=100` runs a hundred times as many. */
export function forSeeds(runs, check) {
  const seeds = fc.noShrink(fc.noBias(fc.nat()));
  fc.assert(
    fc.property(seeds, (seed) => void check(seeded(seed))),
    { seed: 1, numRuns: runs * Number(process.env.SOAK ?? 1) },
  );
}

export const pick = (random, choices) => choices[Math.floor(random() * choices.length)];

export const isWall = (rows, x, y) => (rows[y]?.[x] ?? '#') === '#';

export function distanceToSegment(x, y, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const t = Math.max(0, Math.min(1, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(x - a.x - t * dx, y - a.y - t * dy);
}

/** The share of a segment after which it is inside an open box, or Infinity. */
export function entryTime(a, b, left, top, right, bottom) {
  let [enter, exit] = [0, 1];
  for (const [at, delta, low, high] of [
    [a.x, b.x - a.x, left, right],
    [a.y, b.y - a.y, top, bottom],
  ]) {
    if (delta === 0 && (at <= low || at >= high)) return Infinity;
    if (delta === 0) continue;
    enter = Math.max(enter, Math.min((low - at) / delta, (high - at) / delta));
    exit = Math.min(exit, Math.max((low - at) / delta, (high - at) / delta));
  }
  return enter < exit ? enter : Infinity;
}

/** Whether a body, grown by `margin`, overlaps a wall pixel anywhere on the straight way from `a` to `b`. */
export function sweepsWall(rows, { radius, axis = undefined, width = 0, height = 0 }, a, b, margin = -TOLERANCE) {
  if (axis) return capsuleSweepsWall(rows, radius + margin, axis, a, b);
  const [halfX, halfY] = [(radius ?? width / 2) + margin, (radius ?? height / 2) + margin];
  for (let y = Math.floor(Math.min(a.y, b.y) - halfY) - 1; y <= Math.max(a.y, b.y) + halfY; y++) {
    for (let x = Math.floor(Math.min(a.x, b.x) - halfX) - 1; x <= Math.max(a.x, b.x) + halfX; x++) {
      if (!isWall(rows, x, y)) continue;
      const enters = (growX, growY) => entryTime(a, b, x - growX, y - growY, x + 1 + growX, y + 1 + growY) < 1;
      if (!enters(halfX, halfY)) continue;
      if (!radius || enters(halfX, 0) || enters(0, halfY)) return true;
      if ([0, 1, 2, 3].some((i) => distanceToSegment(x + (i & 1), y + (i >> 1), a, b) < halfX)) return true;
    }
  }
  return false;
}

/** How far apart two convex polygons are; 0 if they meet. Either may have shrunk to a segment or a point. */
function polygonDistance(first, second) {
  const edgesOf = (points) => points.map((point, i) => [point, points[(i + 1) % points.length]]);
  const side = ([a, b], p) => Math.sign((b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x));
  let least = Infinity;
  for (const [points, others] of [
    [first, second],
    [second, first],
  ]) {
    const edges = edgesOf(others);
    for (const edge of edgesOf(points)) {
      if (Math.abs(edges.reduce((sum, other) => sum + side(other, edge[0]), 0)) === edges.length) return 0;
      for (const other of edges) {
        const apart = distanceToSegment(edge[0].x, edge[0].y, ...other);
        const isAcross =
          side(other, edge[0]) * side(other, edge[1]) < 0 && side(edge, other[0]) * side(edge, other[1]) < 0;
        least = Math.min(least, isAcross ? 0 : apart);
      }
    }
  }
  return least;
}

export const rectangle = (left, top, right, bottom) => [
  { x: left, y: top },
  { x: right, y: top },
  { x: right, y: bottom },
  { x: left, y: bottom },
];

/** How far apart two bodies are, or 0 or less if they meet. */
export function gapBetween(a, b) {
  const coreOf = ({ x, y, axis = { x: 0, y: 0 }, width = 0, height = 0 }) =>
    width
      ? rectangle(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
      : [1, -1].map((sign) => ({ x: x + sign * axis.x, y: y + sign * axis.y }));
  return polygonDistance(coreOf(a), coreOf(b)) - (a.radius ?? 0) - (b.radius ?? 0);
}

/** The core sweeps out a parallelogram, and the capsule covers all within its radius of that. */
function capsuleSweepsWall(rows, radius, axis, a, b) {
  const end = ({ x, y }, sign) => ({ x: x + sign * axis.x, y: y + sign * axis.y });
  const swept = [end(a, 1), end(b, 1), end(b, -1), end(a, -1)];
  const [xs, ys] = [swept.map(({ x }) => x), swept.map(({ y }) => y)];
  for (let y = Math.floor(Math.min(...ys) - radius) - 1; y <= Math.max(...ys) + radius; y++) {
    for (let x = Math.floor(Math.min(...xs) - radius) - 1; x <= Math.max(...xs) + radius; x++) {
      if (!isWall(rows, x, y) || distanceToSegment(x, y, a, b) > radius + Math.hypot(axis.x, axis.y) + 1.5) continue;
      if (polygonDistance(swept, rectangle(x, y, x + 1, y + 1)) < radius) return true;
    }
  }
  return false;
}

export const oracleFits = (rows, body, margin?) => !sweepsWall(rows, body, body, body, margin);

/** Labels the floor by 4-connected flood fill; walls get 0. */
export function floodLabels(rows) {
  const labels = rows.map((row) => Array(row.length).fill(0));
  let count = 0;
  for (let y = 0; y < rows.length; y++) {
    for (let x = 0; x < rows[0].length; x++) {
      count++;
      for (const stack = [[x, y]]; stack.length > 0; ) {
        const [i, j] = stack.pop();
        if (isWall(rows, i, j) || labels[j][i]) continue;
        labels[j][i] = count;
        stack.push([i + 1, j], [i - 1, j], [i, j + 1], [i, j - 1]);
      }
    }
  }
  return ({ x, y }) => labels[Math.floor(y)]?.[Math.floor(x)] ?? 0;
}

/** Noise, hairlines joined only at corners, blobs or rooms. */
export function randomRows(random, most = 72) {
  const [width, height] = [24 + Math.floor(random() * (most - 24)), 24 + Math.floor(random() * (most - 24))];
  const place = () => ({ x: random() * width, y: random() * height });
  const several = (make) => Array.from({ length: 2 + Math.floor((random() * most) / 10) }, make);
  const styles = [
    () => {
      const density = pick(random, [0.003, 0.02, 0.1, 0.35]);
      return () => random() < density;
    },
    () => {
      const lines = several(() => [place(), place()]).map(([a, b]) => {
        const [dx, dy] = [Math.abs(b.x - a.x), Math.abs(b.y - a.y)];
        return { a, b, half: Math.max(dx, dy) / Math.hypot(dx, dy) / 2 };
      });
      return (x, y) => lines.some(({ a, b, half }) => distanceToSegment(x, y, a, b) < half);
    },
    () => {
      const blobs = several(() => ({ ...place(), radius: 1 + random() * 12, rim: pick(random, [1, 2, 99]) }));
      const depth = (blob, x, y) => blob.radius - Math.hypot(x - blob.x, y - blob.y);
      return (x, y) => blobs.some((blob) => depth(blob, x, y) > 0 && depth(blob, x, y) < blob.rim);
    },
    () => {
      const boxes = several(() => ({ ...place(), halfX: random() * 14, halfY: random() * 14 }));
      return (x, y) => boxes.some((box) => Math.abs(x - box.x) < box.halfX && Math.abs(y - box.y) < box.halfY);
    },
  ];
  const layers = [pick(random, styles)(), ...(random() < 0.4 ? [pick(random, styles)()] : [])];
  return drawWalls(width, height, (x, y) => layers.some((layer) => layer(x, y)));
}

export function randomShape(random) {
  const size = () => pick(random, [0.3, 1, 2, 3, 4, 8, 0.2 + random() * 9]);
  return pick(random, [() => ({}), () => ({ radius: size() / 2 }), () => ({ width: size(), height: size() })])();
}

/** Horizontal, vertical or at any angle. */
export function randomCapsule(random) {
  const [angle, length] = [random() * 7, pick(random, [0.5, 2, 4, random() * 6])];
  const any = { x: length * Math.cos(angle), y: length * Math.sin(angle) };
  const axis = pick(random, [any, any, { x: length, y: 0 }, { x: 0, y: -length }]);
  return { radius: pick(random, [0.15, 0.5, 1, 2, 0.1 + random() * 4]), axis };
}

export const anyShape = (random) => (random() < 0.25 ? randomCapsule(random) : randomShape(random));

/** A body that fits, often on whole or half pixels, where it touches walls and stands in notches. */
export function randomBody(random, rows, shape = randomShape(random)) {
  for (let tries = 0; tries < 200; tries++) {
    const snap = pick(random, [(at) => at, (at) => at, (at) => Math.round(at * 2) / 2]);
    const body = { ...shape, x: snap(random() * rows[0].length), y: snap(random() * rows.length) };
    if (oracleFits(rows, body) && !isWall(rows, Math.floor(body.x), Math.floor(body.y))) return body;
  }
  return null;
}

export function randomStep(random) {
  const length = pick(random, [0.1, 0.5, 1, 3, random() * 8, random() * 8, random() * 40, 10_000]);
  if (random() < 0.3) return [length * pick(random, [-1, 0, 1]), length * pick(random, [-1, 0, 1])];
  const angle = random() * 2 * Math.PI;
  return [length * Math.cos(angle), length * Math.sin(angle)];
}
