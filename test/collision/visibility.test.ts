import { expect, test } from 'vitest';
import { raycast } from '../../src/collision/raycast.js';
import { visibility } from '../../src/collision/sight/visibility.js';
import { asciiMask, orientations } from '../support/ascii.js';
import { forSeeds, pick, randomRows } from '../support/oracle.js';
import { areaOf, holds } from '../support/polygons.js';

test('holds just what rays reach, wherever the eye is', () => {
  let seen = 0;
  forSeeds(400, (random) => {
    const { rows } = pick(random, orientations(randomRows(random)));
    const scale = pick(random, [1, 1, 2.5, 0.3]);
    const palette = { walkable: '#fff', obstacle: '#000', outside: { blocks: random() < 0.3 ? [] : ['sight'] } };
    const mask = asciiMask(rows, { scale, palette });
    const along = (size) => pick(random, [(at) => at, Math.round])(random() * (size + 6) - 3) * scale;
    let eye = { x: along(rows[0].length), y: along(rows.length) };
    const against = raycast(mask, eye, { x: along(rows[0].length), y: along(rows.length) });
    if (against && random() < 0.5) eye = { x: against.x, y: against.y };
    const radius = pick(random, [3, 20, 90 * random()]) * scale;
    const facing = pick(random, [random() * 7, (Math.floor(random() * 8) * Math.PI) / 4]);
    const angle = pick(random, [0.05, Math.PI / 2, Math.PI, 6.28, random() * 6.28]);
    const direction = random() < 0.5 ? { x: 3 * Math.cos(facing), y: 3 * Math.sin(facing) } : undefined;
    const polygon = visibility(mask, eye, { radius, direction, angle });

    expect(areaOf(polygon)).toBeGreaterThanOrEqual(0);
    for (let rays = 0; rays < 150; rays++) {
      const turn = (random() * 2 - 1) * (rays % 2 ? Math.PI : angle / 2);
      const at = (far) => ({ x: eye.x + far * Math.cos(facing + turn), y: eye.y + far * Math.sin(facing + turn) });
      const hit = raycast(mask, eye, at(radius));
      const reach = direction && Math.abs(turn) > angle / 2 ? 0 : (hit?.distance ?? radius);
      const short = Math.min(reach - 1e-4, 0.999 * radius);
      const isRight = !holds(polygon, at(reach + 1e-4)) && (short <= 0 || holds(polygon, at(short)));
      if (!isRight) expect.fail(JSON.stringify({ eye, radius, facing, angle, direction, turn, reach }));
      if (hit && short > 0) seen++;
    }
  });
  expect(seen).toBeGreaterThan(5000);
});

test('passes a slit of one pixel, but no corner that two pixels share', () => {
  const areas = (drawing, eye) =>
    orientations(drawing).map((view) => areaOf(visibility(asciiMask(view.rows), view.point(eye))));
  expect(areas('..#. .#.. #...', { x: 0.5, y: 0.5 })).toEqual(Array(8).fill(expect.closeTo(3, 6)));
  // The slit's far corners cut out a wedge that is 1 wide at its mouth and 5/3 at the map's edge.
  expect(areas('... #.# ...', { x: 1.5, y: 0.5 })).toEqual(Array(8).fill(expect.closeTo(4 + 4 / 3, 6)));
});

test('a room is its corners and the two places level with the eye', () => {
  const polygon = visibility(asciiMask('#### #..# ####', { zoom: 40 }), { x: 70, y: 50 });
  expect(polygon.map(({ x, y }) => `${x.toFixed(6) * 1},${y.toFixed(6) * 1}`).sort()).toEqual(
    ['120,40', '120,50', '120,80', '40,40', '40,50', '40,80'].sort(),
  );
});

test('sees paint at once, on its own channel, and not on a clone', () => {
  const mask = asciiMask('..A.', { zoom: 40 });
  const area = (of, channel) => Math.round(areaOf(visibility(of, { x: 10, y: 10 }, { channel })));
  expect([area(mask, undefined), area(mask, 'air')]).toEqual([6400, 3200]);
  const clone = mask.clone();
  for (const x of [63.5, 31.5]) {
    mask.paint({ x, y: 20, width: 1, height: 40 }, 'obstacle');
    expect([area(mask, 'sight'), area(clone, 'sight')]).toEqual([(x - 0.5) * 40, 6400]);
  }
});

test('an eye in a wall sees nothing, and one far out in the open sees a disc', () => {
  const mask = asciiMask('.#', { zoom: 9, palette: { walkable: '#fff', obstacle: '#000', outside: { blocks: [] } } });
  expect(visibility(mask, { x: 12, y: 4 })).toEqual([]);
  expect(visibility(mask, { x: 2, y: 4 }, { radius: 0 })).toEqual([]);
  expect(areaOf(visibility(mask, { x: -1e5, y: 1e9 }, { radius: 100 })) / (Math.PI * 1e4)).toBeCloseTo(1, 2);
  expect(visibility(mask, { x: 2, y: 4 }, { radius: 1e12 }).length).toBeGreaterThan(50);
});

test.each([
  [{ radius: -1 }, 'radius is -1'],
  [{ radius: '9' }, 'radius is "9"'],
  [{ direction: { x: 1, y: 0 }, angle: 90 }, 'radians'],
  [{ direction: { x: 0, y: 0 } }, 'direction is 0'],
  [{ direction: 1.5 }, 'direction is 1.5'],
  [{ channel: 'sihgt' }, 'sihgt'],
])('refuses %j', (options, message) => {
  expect(() => visibility(asciiMask('..'), { x: 1, y: 0.5 }, options)).toThrow(message);
});
