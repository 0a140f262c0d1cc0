import { expect, test } from 'vitest';
import { travel } from '../../src/collision/move.js';
import { Collider } from '../../src/geometry/collider.js';
import { addObstacle } from '../../src/geometry/obstacle.js';
import { Separation, separate } from '../../src/geometry/separation.js';
import { asciiMask } from '../support/ascii.js';
import { anyShape, forSeeds, gapBetween, randomStep } from '../support/oracle.js';

const mask = asciiMask('.', { zoom: 40 });
const exact = (body) => new Collider(0).set(body, 1);
const sourceOf = (bodies) => ({
  gather(candidates, collider) {
    for (const body of bodies) addObstacle(candidates.open(body), collider, exact(body));
  },
});
const shrunk = (body) =>
  body.width
    ? { ...body, width: body.width - 1e-7, height: body.height - 1e-7 }
    : { ...body, radius: (body.radius ?? 0) - 1e-7 };

test('a body never enters or crosses another that a source adds, and meets it where they touch', () => {
  let meetings = 0;
  forSeeds(300, (random) => {
    const place = () => ({ x: 11 + random() * 18, y: 11 + random() * 18, ...anyShape(random) });
    const body = place();
    const others = [place(), place(), place(), place()].filter((other) => gapBetween(body, other) > 0);
    for (let moves = 0; moves < 20; moves++) {
      const [from, turns, owners] = [{ ...body }, [], []];
      const trace = { turns, meet: (owner, _, isFirst) => isFirst && owners.push(owner) };
      const contact = travel(mask, body, ...randomStep(random), undefined, trace, sourceOf(others));
      const way = [from.x, from.y, ...turns, body.x, body.y];
      for (let i = 0; i + 2 < way.length; i += 2) {
        for (let t = 0; t <= 1; t += 1 / 8) {
          const at = { ...body, x: way[i] + t * (way[i + 2] - way[i]), y: way[i + 1] + t * (way[i + 3] - way[i + 1]) };
          if (others.some((other) => gapBetween(shrunk(at), shrunk(other)) <= 0))
            expect.fail(JSON.stringify({ from, at, others }));
        }
      }
      for (const owner of owners) expect(gapBetween(owner, { x: contact.x, y: contact.y })).toBeLessThan(1e-6);
      meetings += owners.length;
    }
  });
  expect(meetings).toBeGreaterThan(300);
});

test('two that overlap can part, and never go deeper', () => {
  const depthOf = (a, b) => Math.max(0, -separate(exact(a), exact(b), new Separation()).distance);
  let partings = 0;
  forSeeds(300, (random) => {
    const [body, other] = [0, 1].map(() => ({ x: 19 + random() * 2, y: 19 + random() * 2, ...anyShape(random) }));
    const wasIn = depthOf(body, other) > 0;
    for (let moves = 0; moves < 30; moves++) {
      const before = depthOf(body, other);
      travel(mask, body, 4 * random() - 2, 4 * random() - 2, undefined, null, sourceOf([other]));
      expect(depthOf(body, other)).toBeLessThan(before + 1e-8);
    }
    if (wasIn && depthOf(body, other) === 0) partings++;
  });
  expect(partings).toBeGreaterThan(150);
});

test('a box slides flush along a row of boxes', () => {
  const row = [4, 12, 20, 28].map((x) => ({ x, y: 20, width: 8, height: 8 }));
  const box = { x: 4, y: 12, width: 8, height: 8 };
  for (let tick = 0; tick < 20; tick++) travel(mask, box, 1.25, 1, undefined, null, sourceOf(row));
  expect(box).toMatchObject({ x: 29, y: 12 });
});

test('a point that touches a body on a pixel’s edge does not enter it', () => {
  for (const shape of [{ radius: 8 }, { width: 16, height: 16 }, { radius: 4, axis: { x: 4, y: 0 } }]) {
    for (const side of [-1, 1]) {
      const point = { x: 20 + 8 * side, y: 20 };
      const source = sourceOf([{ x: 20, y: 20, ...shape }]);
      expect(travel(mask, point, -3 * side, 0, undefined, null, source)).not.toBeNull();
      expect(point).toEqual({ x: expect.closeTo(20 + 8 * side, 5), y: expect.closeTo(20, 5) });
    }
  }
});
