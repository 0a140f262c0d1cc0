import { expect, test } from 'vitest';
import { createMask } from '../../src/classify/create-mask.js';
import { findPath } from '../../src/nav/find-path.js';
import { forSeeds } from '../support/oracle.js';

const SIDE = 640;
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Upright and level bars that keep clear of each other and of the map's edge. */
function randomBars(random) {
  const bars = [];
  for (let tries = 0; tries < 40; tries++) {
    const size = [4 + random() * 20, 10 + random() * random() * 550].map(Math.floor);
    const [width, height] = random() < 0.5 ? size : size.reverse();
    const [left, top] = [width, height].map((extent) => 8 + Math.floor(random() * (SIDE - 16 - extent)));
    const bar = { left, top, right: left + width, bottom: top + height };
    const isApart = (other) =>
      Math.max(other.left - bar.right, left - other.right, other.top - bar.bottom, top - other.bottom) >= 8;
    if (bars.every(isApart)) bars.push(bar);
  }
  return bars;
}

function crosses(a, b, { left, top, right, bottom }) {
  const within = (from, to, low, high) =>
    [low + 1e-6, high - 1e-6].map((edge) => (edge - from) / (to - from)).sort((p, q) => p - q);
  const [x, y] = [within(a.x, b.x, left, right), within(a.y, b.y, top, bottom)];
  return Math.max(x[0], y[0], 0) < Math.min(x[1], y[1], 1);
}

/** Dijkstra over every pair of corners. */
function shortest(bars, start, goal) {
  const corners = bars.flatMap((bar) =>
    [bar.left, bar.right].flatMap((x) => [bar.top, bar.bottom].map((y) => ({ x, y }))),
  );
  const open = [...corners, goal].map((place) => ({ place, spent: Infinity }));
  let next = { place: start, spent: 0 };
  for (; next.place !== goal; next = open.sort((a, b) => (a.spent > b.spent ? -1 : 1)).pop()) {
    for (const other of open) {
      if (bars.some((bar) => crosses(next.place, other.place, bar))) continue;
      other.spent = Math.min(other.spent, next.spent + distance(next.place, other.place));
    }
  }
  return next.spent;
}

test('a point’s path among bars is the shortest, whether its detour is slight or long', () => {
  const detours = [];
  forSeeds(25, (random) => {
    const bars = randomBars(random);
    const mask = createMask({ width: SIDE, height: SIDE, data: new Uint8Array(SIDE * SIDE * 4).fill(255) });
    for (const { left, top, right, bottom } of bars) {
      mask.paint(
        { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top },
        'obstacle',
      );
    }
    for (let tries = 0; tries < 12; tries++) {
      const [start, goal] = [0, 1].map(() => ({ x: random() * SIDE, y: random() * SIDE }));
      if ([start, goal].some(({ x, y }) => mask.pickColor(x, y).name === 'obstacle')) continue;
      const length = shortest(bars, start, goal);
      expect(findPath(mask, start, goal).length).toBeCloseTo(length, 2);
      detours.push(length - distance(start, goal));
    }
  });
  expect(detours.some((detour) => detour > 1 && detour < 20)).toBe(true);
  expect(detours.some((detour) => detour > 200)).toBe(true);
});
