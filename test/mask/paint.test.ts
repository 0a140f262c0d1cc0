import { describe, expect, test } from 'vitest';
import { fits, touching } from '../../src/collision/fits.js';
import { move } from '../../src/collision/move.js';
import { nearestFit } from '../../src/collision/nearest-fit.js';
import { raycast } from '../../src/collision/raycast.js';
import { findPath } from '../../src/nav/find-path.js';
import { asciiMask, drawWalls, toRows } from '../support/ascii.js';
import { floodLabels, forSeeds, pick, randomRows, randomShape, randomStep } from '../support/oracle.js';

const KEYS = { walkable: '.', obstacle: '#', trap: 'X', 'air-barrier': 'A', 'full-barrier': 'F' };
const NAMES = Object.keys(KEYS);
const SCALES = [1, 1, 2, 0.5, 1.3];

const blank = (width, height, options?) =>
  asciiMask(
    drawWalls(width, height, () => false),
    options,
  );

function rowsOf(mask) {
  const centres = (side) => Array.from({ length: Math.round(side / mask.scale) }, (_, i) => (i + 0.5) * mask.scale);
  const columns = centres(mask.width);
  return centres(mask.height).map((y) => columns.map((x) => KEYS[mask.pickColor(x, y).name]).join(''));
}

/** Whether a shape covers a mask pixel, from the definition of each shape. */
function covers(shape, column, row, scale) {
  const [x, y] = [(column + 0.5) * scale, (row + 0.5) * scale];
  if (shape.points) {
    const above = shape.points.filter((a, i) => {
      const b = shape.points.at(i - 1);
      return a.x < x !== b.x < x && a.y + ((x - a.x) / (b.x - a.x)) * (b.y - a.y) < y;
    });
    return above.length % 2 === 1;
  }
  if (shape.from) {
    const { from, to, width } = shape;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const t = Math.max(0, Math.min(1, ((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy)));
    return Math.hypot(x - from.x - t * dx, y - from.y - t * dy) < Math.max(width, scale) / 2;
  }
  if (shape.radius) return Math.hypot(x - shape.x, y - shape.y) < shape.radius;
  if (shape.width) return Math.abs(x - shape.x) < shape.width / 2 && Math.abs(y - shape.y) < shape.height / 2;
  return Math.floor(shape.x / scale) === column && Math.floor(shape.y / scale) === row;
}

/** Anywhere on a mask or a little off it. */
const randomPlace = (random, mask) => ({
  x: (random() * 1.3 - 0.15) * mask.width,
  y: (random() * 1.3 - 0.15) * mask.height,
});

function randomStroke(random, mask) {
  const place = () => randomPlace(random, mask);
  const size = () => random() * pick(random, [2, 12, 50]) * mask.scale;
  const shape = pick(random, [
    place,
    () => ({ ...place(), radius: size() }),
    () => ({ ...place(), width: 2 * size(), height: 2 * size() }),
    () => ({ points: Array.from({ length: 3 + Math.floor(random() * 4) }, place) }),
    () => ({ from: place(), to: place(), width: size() / 2 }),
  ])();
  const only = random() < 0.3 ? NAMES.filter(() => random() < 0.5) : undefined;
  return { shape, name: pick(random, ['walkable', 'obstacle', ...NAMES]), only };
}

/** A mask beside the drawing of what it should hold. */
function randomCanvas(random, most?) {
  const rows = randomRows(random, most);
  return { rows, mask: asciiMask(rows, { scale: pick(random, SCALES) }) };
}

function paintBoth(canvas, { shape, name, only }) {
  canvas.mask.paint(shape, name, { only });
  const replaced = (only ?? NAMES).map((other) => KEYS[other]);
  canvas.rows = canvas.rows.map((row, y) =>
    row.replace(/./g, (key, x) =>
      replaced.includes(key) && covers(shape, x, y, canvas.mask.scale) ? KEYS[name] : key,
    ),
  );
}

/** Asks a mask and a freshly built one the same questions, which also fills the mask's caches. */
function expectAsFresh(random, { mask, rows }, count) {
  const fresh = asciiMask(rows, { scale: mask.scale });
  for (let i = 0; i < count; i++) {
    const channel = pick(random, ['ground', 'ground', 'air']);
    const body = { ...randomShape(random), ...randomPlace(random, mask), channel };
    const [goal, [dx, dy]] = [randomPlace(random, mask), randomStep(random)];
    const ask = (asked) => {
      const moved = { ...body };
      return {
        fits: fits(asked, body),
        touching: touching(asked, body).map(({ name }) => name),
        nearest: nearestFit(asked, body),
        ray: raycast(asked, body, goal, { channel }),
        contacts: [move(asked, moved, dx, dy), move(asked, moved, goal.x - moved.x, goal.y - moved.y)],
        moved,
      };
    };
    expect(ask(mask)).toEqual(ask(fresh));
  }
}

describe('shapes', () => {
  test.each([
    ['a circle', { x: 3, y: 2, radius: 2 }, '..##.. .####. .####. ..##..'],
    ['a box', { x: 3, y: 2, width: 4, height: 2 }, '...... .####. .####. ......'],
    ['a box whose edges cross pixel centres', { x: 2.5, y: 1.5, width: 2, height: 2 }, '.##... .##... ...... ......'],
    ['a point', { x: 4, y: 1.99 }, '...... ....#. ...... ......'],
    ['a line on a pixel edge', { from: { x: 1, y: 2 }, to: { x: 5, y: 2 }, width: 1 }, '...... .####. ...... ......'],
    ['a line of no length', { from: { x: 3, y: 2 }, to: { x: 3, y: 2 }, width: 2 }, '...... ..##.. ..##.. ......'],
    ['a circle over a corner', { x: 6, y: 4, radius: 2 }, '...... ...... .....# ....##'],
    ['a circle of no size', { x: 2.5, y: 2.5, radius: 0 }, '...... ...... ...... ......'],
    ['a circle far away', { x: 1e15, y: -1e15, radius: 9 }, '...... ...... ...... ......'],
    ['a vast circle', { x: 0, y: 0, radius: 1e200 }, '###### ###### ###### ######'],
    ['a vast line', { from: { x: -1e200, y: 2 }, to: { x: 1e200, y: 2 }, width: 2 }, '...... ###### ###### ......'],
    ['a vast box', { x: 0, y: 0, width: 1e300, height: 2 }, '###### ...... ...... ......'],
  ])('%s', (_, shape, drawing) => {
    const mask = blank(6, 4);
    mask.paint(shape, 'obstacle');
    expect(rowsOf(mask)).toEqual(toRows(drawing));
    expect(mask.pickColor(6, 4).name).toBe('outside');
  });

  test('any shape sets the pixels whose centres it covers, where `only` allows, at any scale', () => {
    forSeeds(60, (random) => {
      const canvas = randomCanvas(random);
      for (let i = 0; i < 8; i++) {
        paintBoth(canvas, randomStroke(random, canvas.mask));
        expect(rowsOf(canvas.mask)).toEqual(canvas.rows);
      }
    });
  });

  test('polygons that share an edge leave no seam and do not overlap', () => {
    forSeeds(60, (random) => {
      const [top, bottom] = [0, 20].map((y) => ({ x: Math.floor(random() * 40) / 2, y }));
      const [left, right] = [0, 20].map((x) => {
        const mask = blank(20, 20);
        mask.paint({ points: [{ x, y: 0 }, top, bottom, { x, y: 20 }] }, 'obstacle');
        return rowsOf(mask).join('');
      });
      expect(left).toBe(right.replace(/./g, (key) => (key === '#' ? '.' : '#')));
    });
  });

  test('the thinnest line is watertight at any angle and scale', () => {
    forSeeds(300, (random) => {
      const scale = pick(random, SCALES);
      const mask = blank(24, 24, { scale });
      const snap = pick(random, [(at) => at, Math.round, (at) => Math.round(at) + 0.5]);
      const isLevel = random() < 0.5;
      const at = (along, across) => (isLevel ? { x: along, y: across } : { x: across, y: along });
      const [from, to] = [0, 24].map((along) => at(along * scale, snap(2 + random() * 19) * scale));
      mask.paint({ from, to, width: pick(random, [0, 0.1, scale]) }, 'obstacle');
      const label = floodLabels(rowsOf(mask));
      expect(label(at(12, 0))).not.toBe(label(at(12, 23)));
    });
  });
});

describe('after painting', () => {
  test('every query is answered as on a freshly built mask', () => {
    forSeeds(8, (random) => {
      const canvas = randomCanvas(random, 220);
      expectAsFresh(random, canvas, 30);
      for (let i = 0; i < 8; i++) {
        paintBoth(canvas, randomStroke(random, canvas.mask));
        expectAsFresh(random, canvas, 20);
      }
    });
  });

  test('paths are the same as on a freshly built mask, in a clone too', () => {
    forSeeds(10, (random) => {
      const first = randomCanvas(random, 160);
      const [family, shape] = [[first], randomShape(random)];
      for (let i = 0; i < 6; i++) {
        if (i === 3) family.push({ rows: first.rows, mask: first.mask.clone() });
        const canvas = pick(random, family);
        if (i > 0) paintBoth(canvas, randomStroke(random, canvas.mask));
        for (const { mask, rows } of family) {
          const fresh = asciiMask(rows, { scale: mask.scale });
          for (let query = 0; query < 4; query++) {
            const [body, goal] = [{ ...shape, ...randomPlace(random, mask) }, randomPlace(random, mask)];
            Object.assign(body, nearestFit(fresh, body));
            expect(findPath(mask, body, goal)).toEqual(findPath(fresh, body, goal));
          }
        }
      }
    });
  });

  test('one pixel stops a body that passed a moment ago, wherever it lies among the caches', () => {
    const mask = blank(200, 200);
    for (let at = 20; at < 180; at++) {
      const pass = () => [
        move(mask, { x: at - 12, y: at + 0.5, radius: 8 }, 5, 0, { slide: false }) !== null,
        raycast(mask, { x: at + 0.5, y: 199 }, { x: at + 0.5, y: 1 }) !== null,
      ];
      expect(pass()).toEqual([false, false]);
      mask.paint({ x: at, y: at }, 'obstacle');
      expect(pass()).toEqual([true, true]);
      mask.paint({ x: at, y: at }, 'walkable');
    }
  });

  test('clones, and clones of clones, see only their own paint', () => {
    forSeeds(8, (random) => {
      const family = [randomCanvas(random, 120)];
      for (let i = 0; i < 12; i++) {
        const canvas = pick(random, family);
        if (i % 3 === 0) family.push({ rows: canvas.rows, mask: canvas.mask.clone() });
        else paintBoth(canvas, randomStroke(random, canvas.mask));
        for (const member of family) expectAsFresh(random, member, 4);
      }
      for (const { mask, rows } of family) expect(rowsOf(mask)).toEqual(rows);
    });
  });
});

describe('bad input', () => {
  const spot = { x: 2, y: 2 };
  const disc = { ...spot, radius: 9 };

  test.each([
    [[null, 'obstacle'], 'invalid-argument', 'shape is null'],
    [[{ radius: 2 }, 'obstacle'], 'invalid-argument', 'shape.x'],
    [[{ ...disc, y: Number.NaN }, 'obstacle'], 'invalid-argument', 'shape.y is NaN'],
    [[{ ...spot, radius: -1 }, 'obstacle'], 'invalid-argument', 'shape.radius is -1'],
    [[{ ...spot, radius: Infinity }, 'obstacle'], 'invalid-argument', 'shape.radius'],
    [[{ ...spot, radius: '3' }, 'obstacle'], 'invalid-argument', 'shape.radius is "3"'],
    [[{ ...spot, width: 3 }, 'obstacle'], 'invalid-argument', 'shape.height'],
    [[{ points: [spot, spot] }, 'obstacle'], 'invalid-argument', '3 points'],
    [[{ points: [spot, spot, [1, 2]] }, 'obstacle'], 'invalid-argument', 'shape.points[2].x'],
    [[{ from: spot, width: 1 }, 'obstacle'], 'invalid-argument', 'shape.to'],
    [[{ from: spot, to: spot }, 'obstacle'], 'invalid-argument', 'shape.width'],
    [[disc, 'obstacel'], 'unknown-surface', 'Did you mean "obstacle"?'],
    [[disc, '__proto__'], 'unknown-surface', '"__proto__"'],
    [[disc], 'unknown-surface', 'undefined'],
    [[disc, 'outside'], 'invalid-argument', 'surface is "outside"'],
    [[disc, 'obstacle', { only: 'walkable' }], 'invalid-argument', 'only'],
    [[disc, 'obstacle', { only: ['walkable', 'dirt'] }], 'unknown-surface', '"dirt"'],
  ])('%j is refused, and nothing is painted', (args, code, words) => {
    const mask = blank(4, 2);
    const error = expect.objectContaining({ name: 'MaskmapError', code, message: expect.stringContaining(words) });
    expect(() => mask.paint(...args)).toThrow(error);
    expect(rowsOf(mask)).toEqual(['....', '....']);
  });
});

test('paint returns the bounds and the number of the pixels that it changed, or null', () => {
  forSeeds(150, (random) => {
    const scale = pick(random, [1, 2, 0.5]);
    const mask = blank(45, 37, { scale });
    for (let i = 0; i < 4; i++) {
      const before = rowsOf(mask);
      const shape = { from: randomPlace(random, mask), to: randomPlace(random, mask), width: random() * 30 * scale };
      const result = mask.paint(shape, pick(random, NAMES), { only: ['walkable', pick(random, NAMES)] });
      const changed = rowsOf(mask).flatMap((row, y) =>
        [...row].flatMap((key, x) => (key === before[y][x] ? [] : [[x, y]])),
      );
      const [[left, width], [top, height]] = [0, 1].map((axis) => {
        const places = changed.map((pixel) => pixel[axis] * scale);
        return [Math.min(...places), Math.max(...places) - Math.min(...places) + scale];
      });
      expect(result).toEqual(changed.length > 0 ? { left, top, width, height, count: changed.length } : null);
    }
  });
});
