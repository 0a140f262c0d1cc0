import { createMask, type Point, raycast, traceWalls, visibility } from 'maskmap';
import { computeViewport, type Vector2D } from 'visibility-polygon';
import { areaOf, sidesOf } from '../../test/support/polygons.js';
import { seeded } from '../../test/support/random.js';
import { check, type Job, race } from '../harness.js';
import { freePlaces } from '../places.js';

const EYES = 500;
const RADIUS = 256;
const RAYS = 2000;

export const run: Job = async ({ scenes, seed, report }) => {
  for await (const { name: input, pixels } of scenes()) {
    const mask = createMask(pixels);
    const eyes = freePlaces(mask, {}, EYES, seeded(seed));
    // The peer is handed simplified walls, and only those near each eye.
    const sides: Point[][] = traceWalls(mask).flatMap(({ points, holes }) => [points, ...holes].flatMap(sidesOf));
    const views = eyes.map(({ x, y }) => {
      const min: Vector2D = [Math.max(0, x - RADIUS), Math.max(0, y - RADIUS)];
      const max: Vector2D = [Math.min(mask.width, x + RADIUS), Math.min(mask.height, y + RADIUS)];
      const segments = sides
        .filter(([a, b]) => Math.max(a.x, b.x) > min[0] && Math.min(a.x, b.x) < max[0])
        .filter(([a, b]) => Math.max(a.y, b.y) > min[1] && Math.min(a.y, b.y) < max[1])
        .map((side) => side.map((end): Vector2D => [end.x, end.y]));
      return { eye: [x, y] as Vector2D, segments, min, max };
    });
    const times = await race([
      () => eyes.reduce((sum, eye) => sum + visibility(mask, eye, { radius: RADIUS }).length, 0),
      () =>
        views.reduce((sum, { eye, segments, min, max }) => sum + computeViewport(eye, segments, min, max).length, 0),
    ]);

    const [eye] = eyes;
    let reached = 0;
    for (let i = 0, step = (2 * Math.PI) / RAYS; i < RAYS; i++) {
      const end = { x: eye.x + RADIUS * Math.cos(i * step), y: eye.y + RADIUS * Math.sin(i * step) };
      reached += ((raycast(mask, eye, end)?.distance ?? RADIUS) ** 2 * step) / 2;
    }
    check(Math.abs(areaOf(visibility(mask, eye, { radius: RADIUS })) / reached - 1) < 0.01, 'rays see another area');
    const [ours, theirs] = times.map((ms) => (ms * 1e3) / EYES);
    report({ job: 'visibility', input, ours, peer: 'visibility-polygon', theirs, unit: 'µs', target: 2 });
  }
};
