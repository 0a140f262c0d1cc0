import { expect, test } from 'vitest';
import { fits } from '../../src/collision/fits.js';
import { move, travel } from '../../src/collision/move.js';
import { asciiMask, orientations } from '../support/ascii.js';
import {
  anyShape,
  floodLabels,
  forSeeds,
  gapBetween,
  pick,
  randomBody,
  randomRows,
  randomStep,
  sweepsWall,
} from '../support/oracle.js';

function scaled(body, factor) {
  return Object.fromEntries(
    Object.entries(body).map(([key, value]) => [key, key === 'axis' ? scaled(value, factor) : value * factor]),
  );
}

/** What is wrong with one move, if anything. The oracle works in mask pixels. */
function judgeMove(rows, mask, labelAt, body, [dx, dy], options) {
  const before = { ...body };
  const turns = [];
  const contact = travel(mask, body, dx, dy, options, { turns }, null);
  const [start, end] = [scaled(before, 1 / mask.scale), scaled(body, 1 / mask.scale)];
  const way = [start];
  for (let i = 0; i < turns.length; i += 2) way.push({ x: turns[i] / mask.scale, y: turns[i + 1] / mask.scale });
  way.push(end);
  if (way.some((to, i) => i > 0 && sweepsWall(rows, start, way[i - 1], to))) return `passed through a wall by ${turns}`;
  if (labelAt(start) !== labelAt(end)) return 'changed sides';
  if (!fits(mask, body)) return 'does not fit';
  if (Math.hypot(body.x - before.x, body.y - before.y) > Math.hypot(dx, dy) + 1) return 'went too far';
  if (contact) {
    if (!contact.surface.blocks.includes('ground')) return 'met a surface that does not block';
    if (Math.abs(Math.hypot(contact.normalX, contact.normalY) - 1) > 1e-9) return 'has no unit normal';
    if (!(contact.normalX * dx + contact.normalY * dy < 0)) return 'has a normal that does not oppose the move';
    if (!(contact.fraction >= 0 && contact.fraction <= 1)) return 'has no fraction';
    const [touch, met] = [
      { x: contact.x / mask.scale, y: contact.y / mask.scale },
      { x: start.x + (dx * contact.fraction) / mask.scale, y: start.y + (dy * contact.fraction) / mask.scale },
    ];
    if (!sweepsWall(rows, {}, touch, touch, 1.5)) return 'touched where there is no wall';
    if (gapBetween({ ...start, ...met }, touch) > 0.03) return 'touched where the body was not';
    const goal = { x: start.x + dx / mask.scale, y: start.y + dy / mask.scale };
    if (Math.abs(dx) + Math.abs(dy) < 100 && !sweepsWall(rows, start, start, goal, 1.5)) return 'hit thin air';
  } else if (body.x !== before.x + dx || body.y !== before.y + dy) return 'missed a free landing';
  return null;
}

// 200 moves a seed: SOAK=200 makes ten million.
test('a body that fits never enters or crosses a wall', { timeout: 3_600_000 }, () => {
  forSeeds(250, (random) => {
    const { rows } = pick(random, orientations(randomRows(random)));
    const mask = asciiMask(rows, { scale: pick(random, [1, 1, 1, 2, 0.5]) });
    const labelAt = floodLabels(rows);
    for (let bodies = 0; bodies < 10; bodies++) {
      const body = scaled(randomBody(random, rows, anyShape(random)) ?? randomBody(random, rows, {}) ?? {}, mask.scale);
      if (body.x === undefined) continue;
      let step = randomStep(random);
      for (let moves = 0; moves < 20; moves++) {
        if (random() < 0.4) step = randomStep(random);
        const options = pick(random, [undefined, undefined, undefined, { slide: false }, { nudge: 0 }, { nudge: 6 }]);
        const from = { ...body };
        const fault = judgeMove(rows, mask, labelAt, body, step, options);
        if (fault)
          expect.fail(
            `${fault}: ${JSON.stringify({ from, step, options, body, scale: mask.scale })}\n${rows.join('\n')}`,
          );
      }
    }
  });
});

test('a scale that does not divide evenly keeps bodies out of walls', () => {
  forSeeds(40, (random) => {
    const rows = randomRows(random);
    const mask = asciiMask(rows, { scale: pick(random, [3, 0.7, 5, 1.1]) });
    const labelAt = floodLabels(rows);
    const start = randomBody(random, rows, anyShape(random));
    if (!start) return;
    const body = scaled({ ...start, x: start.x + 1e-11, y: start.y + 1e-11 }, mask.scale);
    for (let moves = 0; moves < 100; moves++) {
      move(mask, body, ...randomStep(random));
      const end = { ...start, x: body.x / mask.scale, y: body.y / mask.scale };
      expect([sweepsWall(rows, end, end, end), labelAt(end)]).toEqual([false, labelAt(start)]);
    }
  });
});

test('the outline is the same in every rotation and mirror image', () => {
  forSeeds(60, (random) => {
    const rows = randomRows(random);
    const views = orientations(rows).map((view) => ({ ...view, mask: asciiMask(view.rows) }));
    for (let tries = 0; tries < 20; tries++) {
      const start = randomBody(random, rows, anyShape(random));
      if (!start || Number.isInteger(start.x * 2)) continue;
      const [dx, dy] = [random() * 24 - 12, random() * 24 - 12];
      const ends = views.map((view) => {
        const body = view.body(start);
        const { x, y } = view.vector(dx, dy);
        move(view.mask, body, x, y, { slide: false });
        return body;
      });
      views.forEach((view, i) => {
        const { x, y } = view.point(ends[0]);
        expect(Math.hypot(ends[i].x - x, ends[i].y - y), JSON.stringify({ start, dx, dy })).toBeLessThan(1e-6);
      });
    }
  });
});

test('nothing passes between two pixels that share a corner', () => {
  for (const view of orientations('...# ..#. .#.. #...')) {
    for (const shape of [{}, { radius: 0.01 }, { width: 0.01, height: 0.01 }]) {
      const body = view.body({ x: 1, y: 1, ...shape });
      const { x, y } = view.vector(1, 1);
      const mask = asciiMask(view.rows);
      for (let tick = 0; tick < 3; tick++) expect(move(mask, body, x, y)?.surface.name).toBe('obstacle');
      expect(floodLabels(view.rows)(body)).toBe(floodLabels(view.rows)(view.point({ x: 0.5, y: 0.5 })));
    }
  }
});

test('moves of any finite length end, under an open sky too', () => {
  const rows = ['........', '........', '########'];
  const closed = asciiMask(rows, { zoom: 8 });
  const open = asciiMask(rows, { zoom: 8, palette: { walkable: '#fff', obstacle: '#000', outside: { blocks: [] } } });
  for (const length of [1e15, 1e300]) {
    const body = { x: 20, y: 8, radius: 4 };
    move(closed, body, length, length);
    expect(body).toMatchObject({ x: 60, y: 12 });
    expect(move(open, body, 0, -length)).toBeNull();
    expect(move(open, body, 0, length * 1.5)?.surface.name).toBe('obstacle');
    expect(body).toMatchObject({ x: 60, y: 12 });
  }
});

test('bad numbers are refused by name and leave the body alone', () => {
  const mask = asciiMask('.... ....');
  const body = { x: 1, y: 1 };
  expect(() => move(mask, body, Number.NaN, 0)).toThrow(/dx is NaN/);
  expect(() => move(mask, { x: 1 }, 0, 0)).toThrow(/body.y is undefined/);
  expect(() => move(mask, { ...body, radius: -1 }, 0, 0)).toThrow(/body.radius is -1/);
  expect(() => move(mask, { ...body, width: 2 }, 0, 0)).toThrow(/body.height is undefined/);
  expect(() => move(mask, { ...body, channel: 'grund' }, 0, 0)).toThrow(/Did you mean "ground"/);
  expect(() => move(mask, body, 0, 0, { nudge: -1 })).toThrow(/nudge is -1/);
  expect(() => move(Promise.resolve(mask), body, 0, 0)).toThrow(/await loadMask/);
  expect(body).toEqual({ x: 1, y: 1 });
});
