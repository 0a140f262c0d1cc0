import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadWorld } from '../../src/index.js';
import { validate } from '../../src/validate/index.js';
import { drawWalls, orientations } from '../support/ascii.js';
import { brief, drawn, scratch, worldFiles } from '../validate/scratch.js';

/** A room with a patch `depth` mask pixels deep against its right wall, turned and mirrored every way. */
function* rooms(body, scale, depth, { paint = 'T', entry = { to: 'b/home' } } = {}) {
  const isPatch = (x, y) => x > 60 - depth && y > 20 && y < 40;
  const rows = drawWalls(64, 60, (x) => x > 60).map((row, y) =>
    row.replace(/\./g, (floor, x) => (isPatch(x + 0.5, y + 0.5) ? paint : floor)),
  );
  for (const turned of orientations(rows)) {
    const at = (x, y) => {
      const place = turned.point({ x, y });
      return { x: place.x * scale, y: place.y * scale };
    };
    const pair = ({ x, y }) => [x, y];
    const a = {
      mask: drawn(turned.rows, { zoom: 1 }),
      spawns: { home: pair(at(20, 30)) },
      regions: { exit: { at: pair(at(59.5, 30.5)), ...entry } },
    };
    const b = { mask: drawn('#... #... #...'), spawns: { home: [25 * scale, 15 * scale] } };
    const rules = { 'dead-end': 'off', 'unreachable-map': 'off' };
    const push = (actor, x, y) => actor.move(at(x, y).x - at(0, 0).x, at(x, y).y - at(0, 0).y);
    yield {
      file: join(scratch(worldFiles({ a, b }, { bodies: { hero: body }, scale, rules })), 'world.json'),
      at,
      push,
    };
  }
}

describe.each([1, 3, 0.7])('at scale %d', (scale) => {
  const shapes = { circle: (half) => ({ radius: half }), box: (half) => ({ width: 2 * half, height: 2 * half }) };

  test.each([
    ['circle', 8, true],
    ['box', 8, true],
    ['circle', 8.03, false],
    ['box', 8.03, false],
  ])('an exit 8 deep, for a %s of half size %d, works: %s', async (shape, half, works) => {
    for (const { file, at, push } of rooms(shapes[shape](half * scale), scale, 8)) {
      const world = await loadWorld(file);
      const [stepper, slider, walker] = [0, 1, 2].map(() => world.spawn('hero'));
      for (let i = 0; i < 30 && stepper.map === 'a'; i++) push(stepper, 2, 0);
      slider.place(at(40, 10));
      push(slider, 30, 0);
      expect(slider.map).toBe('a');
      push(slider, 1, 40);
      expect(walker.walkTo('b/home').status === 'found').toBe(works);
      for (let i = 0; i < 60; i++) world.update(1 / 60);
      expect([stepper.map, slider.map, walker.map]).toEqual(Array(3).fill(works ? 'b' : 'a'));
      expect((await validate(file)).findings).toMatchObject(works ? [] : [{ rule: 'unreachable-region' }]);
    }
  });

  test('a locked one holds, and works once it is open', async () => {
    for (const { file, push } of rooms({ radius: 8 * scale }, scale, 8, { entry: { to: 'b/home', when: 'key' } })) {
      let hasKey = false;
      const hero = (await loadWorld(file, { conditions: { key: () => hasKey } })).spawn('hero');
      for (let i = 0; i < 3; i++) expect(push(hero, 50, 0).region.name).toBe('exit');
      hasKey = true;
      push(hero, 1, 0);
      expect(hero.map).toBe('b');
    }
  });
});

test('an actor that lands on the edge stays until it leaves and comes back', async () => {
  for (const { file, at, push } of rooms({ radius: 8 }, 1, 8)) {
    const world = await loadWorld(file);
    const hero = world.spawn('hero');
    hero.place(at(52, 30));
    push(hero, 2, 2);
    expect(hero.map).toBe('a');
    expect(hero.walkTo('b/home').status).toBe('found');
    world.update(1);
    expect(hero.map).toBe('b');
  }
});

test('a trap as deep as the radius is reported wherever it does not fire', async () => {
  for (const { file, push } of rooms({ radius: 8 }, 1, 8, { paint: 'X', entry: {} })) {
    const hero = (await loadWorld(file)).spawn('hero');
    push(hero, 50, 0);
    expect(brief((await validate(file)).findings)).toEqual(hero.region ? [] : ['warning unreachable-region']);
  }
});
