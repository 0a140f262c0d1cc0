import { expect, test } from 'vitest';
import { move } from '../../src/collision/move.js';
import { findPath, preparePaths } from '../../src/nav/find-path.js';
import { asciiMask, orientations } from '../support/ascii.js';
import { follow } from '../support/follow.js';
import {
  floodLabels,
  forSeeds,
  oracleFits,
  pick,
  randomBody,
  randomRows,
  randomShape,
  randomStep,
} from '../support/oracle.js';

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const anywhere = (random, rows) => ({ x: random() * (rows[0].length + 6) - 3, y: random() * (rows.length + 6) - 3 });
const describeCase = (rows, details) => `${JSON.stringify(details)}\n${rows.join('\n')}`;

test('the mover follows every path to its end, in whole segments or small steps', { timeout: 3_600_000 }, () => {
  forSeeds(200, (random) => {
    const { rows } = pick(random, orientations(randomRows(random, pick(random, [50, 150]))));
    const mask = asciiMask(rows);
    const shape = randomShape(random);
    for (let tries = 0; tries < 12; tries++) {
      const body = randomBody(random, rows, shape);
      if (!body) return;
      if (random() < 0.3) move(mask, body, ...randomStep(random));
      const goal = (random() < 0.7 && randomBody(random, rows, shape)) || anywhere(random, rows);
      const { status, points, length } = findPath(mask, body, goal);
      const end = follow(mask, body, points, pick(random, [Infinity, 0.7, 4.27]));
      if (!end) expect.fail(`stopped: ${describeCase(rows, { body, goal, points })}`);
      if (status === 'found') expect(points.at(-1)).toEqual({ x: goal.x, y: goal.y });
      expect(length).toBeCloseTo(
        points.reduce((sum, point, i) => sum + distance(point, points[i - 1] ?? body), 0),
        6,
      );
    }
  });
});

test('a point finds a path exactly when the floor is connected', { timeout: 3_600_000 }, () => {
  forSeeds(150, (random) => {
    const rows = randomRows(random, 100);
    const [mask, labelAt] = [asciiMask(rows), floodLabels(rows)];
    for (let tries = 0; tries < 15; tries++) {
      const [body, goal] = [randomBody(random, rows, {}), randomBody(random, rows, {})];
      if (!body || !goal) return;
      const expected = labelAt(body) === labelAt(goal) ? 'found' : 'closest';
      if (findPath(mask, body, goal).status !== expected)
        expect.fail(`not ${expected}: ${describeCase(rows, { body, goal })}`);
    }
  });
});

test('wherever the mover wanders a path leads, and no closest path ends further from its goal', {
  timeout: 3_600_000,
}, () => {
  forSeeds(150, (random) => {
    const rows = randomRows(random);
    const mask = asciiMask(rows);
    const start = randomBody(random, rows);
    if (!start || !oracleFits(rows, start, 1.5)) return;
    const goal = anywhere(random, rows);
    const nearest = distance(findPath(mask, start, goal).points.at(-1) ?? start, goal);
    const body = { ...start };
    for (let moves = 0; moves < 100; moves++) {
      move(mask, body, ...randomStep(random));
      // Only a stair notch, or the polygon round a corner, is nearer than the mesh.
      if (distance(body, goal) < nearest - 1.5) expect.fail(`nearer: ${describeCase(rows, { start, goal, body })}`);
      if (moves % 5 === 0 && findPath(mask, start, body).status !== 'found') {
        expect.fail(`no path: ${describeCase(rows, { start, body })}`);
      }
    }
  });
});

test('no detour by any other place is shorter, and building ahead changes no path', { timeout: 3_600_000 }, () => {
  forSeeds(60, (random) => {
    const rows = randomRows(random, 120);
    const [mask, prepared] = [asciiMask(rows), asciiMask(rows)];
    const shape = randomShape(random);
    preparePaths(prepared, shape);
    for (let tries = 0; tries < 10; tries++) {
      const [a, b, via] = [0, 1, 2].map(() => randomBody(random, rows, shape));
      if (!a || !b || !via) return;
      const [direct, first, second] = [findPath(mask, a, b), findPath(mask, a, via), findPath(mask, via, b)];
      expect(findPath(prepared, a, b)).toEqual(direct);
      if (first.status !== 'found' || second.status !== 'found') continue;
      expect(direct.status).toBe('found');
      expect(direct.length).toBeLessThan(first.length + second.length + 1.5);
    }
  });
});
