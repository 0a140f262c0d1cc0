import { describe, expect, test } from 'vitest';
import { findPath } from '../../src/nav/find-path.js';
import { defaultPalette } from '../../src/palette/palette.js';
import { asciiMask, drawWalls, orientations } from '../support/ascii.js';
import { follow } from '../support/follow.js';
import { seeded } from '../support/random.js';

/** The path, and the names of the surfaces that the body's centre crosses on it. */
function walk(mask, body, goal, options?) {
  const path = findPath(mask, body, goal, options);
  const crossed = new Set();
  const end = follow(mask, body, path.points, 0.25, ({ x, y }) => crossed.add(mask.pickColor(x, y).name));
  expect(end).not.toBeNull();
  return { ...path, end, crossed: [...crossed].sort() };
}

test('in the open, the path is the straight line', () => {
  expect(findPath(asciiMask('... ...', { zoom: 20 }), { x: 10, y: 10, radius: 4 }, { x: 50, y: 10 })).toEqual({
    status: 'found',
    points: [{ x: 50, y: 10 }],
    length: 40,
  });
});

test('a box bends at the corners of a wall, in map pixels at any scale', () => {
  const mask = asciiMask('..#.. ..#.. .....', { scale: 10 });
  expect(findPath(mask, { x: 5, y: 5, width: 4, height: 6 }, { x: 45, y: 5 }).points).toEqual([
    { x: expect.closeTo(18, 7), y: expect.closeTo(23, 7) },
    { x: expect.closeTo(32, 7), y: expect.closeTo(23, 7) },
    { x: 45, y: 5 },
  ]);
});

test('a point threads a 1 px maze, and never slips between corners', () => {
  const maze = `
    .#...#.
    .#.#.#.
    .#.#..#
    ...##..`;
  for (const view of orientations(maze)) {
    const [mask, start] = [asciiMask(view.rows), view.point({ x: 0.5, y: 0.5 })];
    expect(walk(mask, start, view.point({ x: 6.5, y: 3.5 })).status).toBe('found');
    expect(walk(mask, start, view.point({ x: 6.5, y: 0.5 })).status).toBe('closest');
  }
});

test.each([1, 30])('a 16 px body takes a 16 px door in a wall %s px thick, and not a 15 px one', (thickness) => {
  for (const gap of [16, 15]) {
    const rows = drawWalls(120, 80, (x, y) => x > 40 && x < 40 + thickness && (y < 30 || y > 30 + gap));
    for (const view of orientations(rows)) {
      for (const shape of [{ radius: 8 }, { width: 16, height: 16 }]) {
        const { status } = walk(
          asciiMask(view.rows),
          view.body({ x: 12, y: 70, ...shape }),
          view.point({ x: 105, y: 9 }),
        );
        expect(status).toBe(gap === 16 ? 'found' : 'closest');
      }
    }
  }
});

test('a circle squeezes between two corners exactly its width apart', () => {
  const rows = drawWalls(80, 80, (x, y) => (x < 37 && y > 44 && y < 45) || (x > 43 && y > 35 && y < 36));
  for (const view of orientations(rows)) {
    const status = (radius) =>
      walk(asciiMask(view.rows), view.body({ x: 10, y: 10, radius }), view.point({ x: 70, y: 70 })).status;
    expect([status(5), status(5.01)]).toEqual(['found', 'closest']);
  }
});

test('a goal out of reach gives the nearest place on the near side of the fence', () => {
  const mask = asciiMask(drawWalls(100, 40, (x) => x > 50 && x < 52));
  for (const goal of [51.5, 70, 1e15]) {
    const path = walk(mask, { x: 10, y: 20, radius: 4 }, { x: goal, y: 20 });
    expect([path.status, path.end.x]).toEqual(['closest', 46]);
  }
});

test('a goal in the very middle of a wall is approached from the near side', () => {
  for (const view of orientations('..#.. ..#.. .....')) {
    const [mask, zoom] = [asciiMask(view.rows, { scale: 20 }), ({ x, y }) => ({ x: x * 20, y: y * 20 })];
    const { length } = findPath(
      mask,
      { ...zoom(view.point({ x: 0.5, y: 0.5 })), radius: 4 },
      zoom(view.point({ x: 2.5, y: 0.5 })),
    );
    expect(length).toBeCloseTo(26, 6);
  }
});

test('there is no path for a body that cannot move at all', () => {
  const cell = asciiMask('### #.# ###', { zoom: 16 });
  const none = { status: 'none', points: [], length: 0 };
  expect(findPath(cell, { x: 24, y: 24, radius: 8 }, { x: 0, y: 0 })).toEqual(none);
  expect(findPath(cell, { x: 24, y: 24, radius: 9 }, { x: 0, y: 0 })).toEqual(none);
});

test('a body in a wall gets a path from its way out', () => {
  const path = findPath(asciiMask('...# ...#', { zoom: 20 }), { x: 58, y: 20, radius: 8 }, { x: 10, y: 10 });
  expect(path.points).toEqual([
    { x: 52, y: 20 },
    { x: 10, y: 10 },
  ]);
});

test('each channel has its own walls, and an open sky can be flown round', () => {
  const bird = { x: 5, y: 15, radius: 3, channel: 'air' };
  expect(walk(asciiMask('.#. .#.', { zoom: 10 }), bird, { x: 25, y: 15 }).length).toBe(20);
  const open = asciiMask('.A. .A.', { zoom: 10, palette: { ...defaultPalette, outside: { blocks: [] } } });
  expect(walk(open, bird, { x: 25, y: 15 })).toMatchObject({ status: 'found', crossed: ['outside', 'walkable'] });
  expect(walk(open, { ...bird, x: -500 }, { x: 900, y: 15 }).status).toBe('found');
});

describe('ground to keep off', () => {
  const [hero, goal] = [
    { x: 10, y: 10, radius: 4 },
    { x: 90, y: 10 },
  ];
  const crossed = (drawing, body = hero, options?) =>
    walk(asciiMask(drawing, { zoom: 20 }), body, goal, options).crossed;

  test('traps are gone round when there is a way, unless `avoid` says otherwise', () => {
    expect(crossed('..X.. ..X.. .....')).toEqual(['walkable']);
    expect(crossed('..X.. ..X.. ..X..')).toEqual(['trap', 'walkable']);
    expect(crossed('..X.. ..X.. .....', hero, { avoid: [] })).toEqual(['trap', 'walkable']);
    expect(crossed('.NX.. .NX.. ..X..', hero, { avoid: ['npc'] })).toEqual(['trap', 'walkable']);
    expect(crossed('..X.. ..X.. .....', { ...hero, channel: 'air' })).toEqual(['trap', 'walkable']);
    expect(() => crossed('.....', hero, { avoid: ['trapp'] })).toThrow(/Did you mean "trap"/);
  });

  test('having to cross one trap is no reason to cross another', () => {
    const mask = asciiMask('.X.X. .X.X. .X...', { zoom: 20 });
    const steps = [];
    follow(mask, hero, findPath(mask, hero, goal).points, 0.25, ({ x, y }) =>
      steps.push(x > 50 && mask.pickColor(x, y).name),
    );
    expect(steps).not.toContain('trap');
  });

  test('a teleport is stepped on only as the start or the goal', () => {
    expect(crossed('..T.. ..T.. .....')).toEqual(['walkable']);
    expect(walk(asciiMask('..T.. ..T..', { zoom: 20 }), hero, goal)).toMatchObject({
      status: 'closest',
      crossed: ['walkable'],
    });
    const strip = asciiMask('..T.. ..T..', { zoom: 20 });
    expect(walk(strip, hero, { x: 58, y: 10 })).toMatchObject({ status: 'found', length: 48 });
    expect(walk(strip, { ...hero, x: 42 }, goal)).toMatchObject({ status: 'found', length: 48 });
    expect(walk(strip, { ...hero, x: 42 }, { x: 58, y: 10 })).toMatchObject({ status: 'found', length: 16 });
  });

  test('a goal on a teleport where the body does not fit still leads onto it', () => {
    const path = walk(asciiMask('....T ....T', { zoom: 20 }), hero, { x: 99, y: 10 });
    expect([path.status, path.end.x]).toEqual(['closest', 96]);
  });

  test('a path leaves mud, joins a road and crosses a bog squarely when that is quicker', () => {
    const time = (speed, from, to) => {
      const palette = { ...defaultPalette, mud: { color: '#8b4513', kind: 'walkable', speed } };
      const mask = asciiMask(
        ['.', '.', 'm', '.', '.'].map((cell) => cell.repeat(12)),
        { zoom: 40, colors: { m: 0x8b4513 }, palette },
      );
      let ticks = 0;
      follow(mask, from, findPath(mask, from, to).points, 0.25, ({ x, y }) => {
        ticks += 0.25 / mask.pickColor(x, y).speed;
      });
      return ticks;
    };
    expect(time(0.25, { x: 40, y: 85 }, { x: 240, y: 85 })).toBeLessThan(290);
    expect(time(3, { x: 40, y: 75 }, { x: 440, y: 75 })).toBeLessThan(160);
    expect(time(0.25, { x: 40, y: 70 }, { x: 440, y: 130 })).toBeLessThan(580);
  });

  test('slow ground is gone round only when that is quicker', () => {
    const through = (speed) => {
      const palette = { ...defaultPalette, mud: { color: '#8b4513', kind: 'walkable', speed } };
      return walk(asciiMask('..m.. ..m.. .....', { zoom: 20, colors: { m: 0x8b4513 }, palette }), hero, goal).crossed;
    };
    expect([through(0.8), through(0.25)]).toEqual([['mud', 'walkable'], ['walkable']]);
  });
});

test('paint shows in the next path, and not in a clone made before it', () => {
  const mask = asciiMask(drawWalls(300, 300, (x) => x > 150 && x < 155));
  const [hero, goal] = [
    { x: 20, y: 20, radius: 8 },
    { x: 280, y: 20 },
  ];
  expect(findPath(mask, hero, goal).status).toBe('closest');
  const before = mask.clone();
  mask.paint({ x: 152, y: 250, width: 10, height: 20 }, 'walkable');
  expect([walk(mask, hero, goal).status, walk(before, hero, goal).status]).toEqual(['found', 'closest']);
  mask.paint({ x: 200, y: 150, radius: 30 }, 'trap');
  expect(walk(mask, hero, goal).crossed).toEqual(['walkable']);
});

test('a speckle of walls or traps is no trouble, and what lies beside it is still found', () => {
  for (const speck of ['#', 'X']) {
    const rows = drawWalls(160, 160, (x, y) => x > 40 && x < 120 && y < 130 && (x + y) % 2 === 0);
    const mask = asciiMask(rows.map((row) => row.replaceAll('#', speck)));
    const path = walk(mask, { x: 20, y: 20, radius: 8 }, { x: 140, y: 20 });
    expect(path.status).toBe('found');
    expect(path.crossed).not.toContain('obstacle');
  }
});

test('a thin body that is far taller than a speckled map has no path', () => {
  const random = seeded(1);
  const speckle = () => Array.from({ length: 192 }, () => (random() < 0.3 ? '#' : '.')).join('');
  const mask = asciiMask(Array.from({ length: 192 }, speckle));
  expect(findPath(mask, { x: 30, y: 96, width: 1, height: 4000 }, { x: 150, y: 100 }).status).toBe('none');
});
