import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { validate } from '../../src/validate/index.js';
import { brief, checkMask, checkWorld, only, rect, scratch } from './scratch.js';
import {
  BOX,
  checkSideView,
  DOOR,
  GOAL,
  LADDER,
  PLATFORM,
  palette,
  SHAPES,
  sideMap,
  TELEPORT,
  TRAP,
} from './side-view-support.js';

const FLOOR = rect(0, 300, 600, 100);
const MISSED = ['warning unreachable-area'];
const check = async (shapes, hero?, map?) => checkSideView({ main: await sideMap(shapes, map) }, hero);
const found = async (shapes, hero?, map?) => brief((await check(shapes, hero, map)).findings);
const cliff = (height) => [FLOOR, rect(400, 300 - height, 200, height)];
const chasm = (width) => [rect(0, 300, 200, 100), rect(200 + width, 300, 400, 100), rect(200, 390, width, 10, TRAP)];
const pit = (depth) => [rect(0, 300, 200, 100), rect(200, 300 + depth, 50, 100), rect(250, 300, 350, 100)];

describe.each([1, -1])('facing %i', (facing) => {
  test.each(SHAPES)('%j gets up 90% of its jump, and 115% is reported with the shortfall', async (shape) => {
    expect(await found(cliff(54), shape, { facing })).toEqual([]);
    const { findings } = await check(cliff(69), shape, { facing });
    expect(brief(findings)).toEqual(MISSED);
    expect(findings[0].message).toMatch(/falls [6-9] px short in height\./);
    expect(findings[0].y).toBeCloseTo(231, -1);
  });

  test.each([
    {},
    { speed: 200, jump: 90, gravity: 1400 },
    { speed: 150, acceleration: 150 },
    { speed: 300, jump: 40, gravity: 500 },
  ])('with %j it gets across 90% of its range, and 115% is reported', async (platformer) => {
    const { speed = 120, jump = 60, gravity = 900 } = platformer;
    const range = 2 * speed * Math.sqrt((2 * jump) / gravity);
    expect(await found(chasm(Math.round(0.9 * range)), { platformer }, { facing })).toEqual([]);
    const { findings } = await check(chasm(Math.ceil(1.15 * range) + 1), { platformer }, { facing });
    expect(brief(findings)).toEqual(MISSED);
    expect(Number(/falls (\d+) px short in range\./.exec(findings[0].message)[1])).toBeCloseTo(0.15 * range - 10, -1);
  });
});

describe('moves', () => {
  test.each(SHAPES)(
    '%j steers back onto a shelf straight overhead, and under one that it falls from',
    async (shape) => {
      expect(
        await found(
          [rect(0, 300, 60, 10), rect(0, 250, 60, 10), rect(0, 350, 60, 10), rect(0, 395, 600, 5, TRAP)],
          shape,
        ),
      ).toEqual([]);
    },
  );

  test('it lands on thin posts at any distance', async () => {
    const posts = [130, 165, 240, 290, 380, 415].map((x) => rect(x, 300, 4, 100));
    expect(
      await found([rect(0, 390, 600, 10, TRAP), rect(0, 300, 80, 100), ...posts, rect(490, 300, 110, 100)]),
    ).toEqual([]);
  });

  test('it taps the key under a ceiling of spikes, and a full jump would spring them', async () => {
    const level = [...chasm(45), rect(0, 0, 600, 245), rect(0, 245, 600, 5, TRAP)];
    expect(await found(level)).toEqual([]);
  });

  test('it jumps up through platforms and drops through them', async () => {
    const stack = [250, 200, 150, 300, 340].map((y) => rect(0, y, 600, 1, PLATFORM));
    const { findings, routes } = await check([...stack, rect(0, 380, 600, 20)]);
    expect(findings).toEqual([]);
    expect(routes.map(({ to }) => Math.round(to.y + 10)).sort()).toEqual([150, 200, 250, 300, 340, 380]);
  });

  test('it climbs ladders: from the ground, caught in the air, and down a shaft', async () => {
    expect(await found(cliff(200))).toEqual(MISSED);
    expect(await found([...cliff(200), rect(384, 100, 16, 200, LADDER)])).toEqual([]);
    expect(await found([...cliff(200), rect(340, 100, 6, 150, LADDER)])).toEqual([]);
    expect(await found([rect(0, 300, 600, 10), rect(0, 390, 600, 10), rect(300, 300, 14, 90, LADDER)])).toEqual([]);
  });

  test('traps are felt by the sense of the body', async () => {
    const tunnel = [FLOOR, rect(200, 0, 200, 278), rect(220, 297, 160, 3, TRAP), rect(300, 278, 4, 8, TRAP)];
    expect(only('unreachable-area', (await check(tunnel)).findings)).toHaveLength(1);
    expect(only('unreachable-area', (await check(tunnel, { sense: 'centre' })).findings)).toEqual([]);
  });

  test('doors and locks count as open, and teleports lead to other maps', async () => {
    const pad = rect(560, 270, 20, 30, TELEPORT);
    const main = await sideMap([FLOOR, rect(300, 0, 10, 300, DOOR), pad], {
      regions: { down: { at: [570, 280], to: 'cave/start', when: 'key' } },
    });
    const cave = await sideMap([FLOOR, pad, rect(300, 230, 6, 6, GOAL)], {
      spawns: { start: [40, 100] },
      regions: { up: { at: [570, 280], to: 'main/start' }, coin: { at: [302, 232] } },
    });
    const { findings, reached } = await checkSideView({ main, cave });
    expect(findings).toEqual([]);
    expect(reached).toEqual(expect.arrayContaining(['down', 'up', 'coin']));
  });

  test('every route replays on random ground', { timeout: 60_000 }, async () => {
    const int = (min, max) => fc.integer({ min, max });
    const fill = fc.constantFrom('#000', '#000', PLATFORM, LADDER, TRAP, GOAL);
    const block = fc
      .tuple(int(80, 300), int(100, 300), int(4, 90), int(2, 50), fill, fc.oneof(fc.constant(0), int(-60, 60)))
      .map(([x, y, w, h, color, angle]) => `<g transform="rotate(${angle} ${x} ${y})">${rect(x, y, w, h, color)}</g>`);
    const hero = fc.tuple(fc.constantFrom(...SHAPES), fc.constantFrom(2400, 300), fc.boolean());
    await fc.assert(
      fc.asyncProperty(
        fc.array(block, { minLength: 8, maxLength: 20 }),
        hero,
        async (blocks, [shape, acceleration, solid]) => {
          await check(
            [FLOOR, ...blocks],
            { ...shape, solid, platformer: { acceleration } },
            { width: 360, spawns: { start: [12, 40] } },
          );
        },
      ),
      { numRuns: 6, seed: 15, endOnFailure: true },
    );
  });
});

describe('dead ends', () => {
  test('a pit is one only if nothing leads out', async () => {
    expect(await found(pit(54))).toEqual([]);
    const { findings } = await check(pit(69));
    expect(findings).toMatchObject([{ rule: 'dead-end', severity: 'warning', y: 369 }]);
    expect(findings[0].message).toContain('falls 9 px short in height');
    expect(await found([...pit(69), rect(200, 365, 10, 4, TRAP)])).toEqual([]);
    expect(await found([...pit(69), rect(200, 300, 14, 69, LADDER)])).toEqual([]);
  });

  test('a fall off the map is none', async () => {
    const map = await sideMap(pit(200));
    expect(
      (await checkSideView({ map }, {}, { palette: { ...palette, outside: { kind: 'walkable' } } })).findings,
    ).toEqual([]);
    expect(await found(pit(200))).toEqual(['warning dead-end']);
  });

  test('one-way drops are reported only where they end, and as info at a goal', async () => {
    const stairs = [rect(0, 100, 200, 300), rect(200, 200, 200, 200), FLOOR];
    const spawns = { start: [40, 20] };
    expect((await check(stairs, {}, { spawns })).findings).toMatchObject([{ rule: 'dead-end', y: 300 }]);
    const regions = { flag: { at: [570, 290] } };
    expect(await found([...stairs, rect(560, 270, 20, 30, GOAL)], {}, { spawns, regions })).toEqual(['info dead-end']);
  });
});

describe('findings', () => {
  test('open sky, a slit in a wall and a spawn in mid-air are none', async () => {
    expect(
      await found(
        [FLOOR, rect(0, 100, 600, 1), rect(0, 0, 600, 85), rect(594, 200, 6, 4)],
        {},
        { spawns: { start: [40, 150] } },
      ),
    ).toEqual([]);
  });

  test('one ledge stands for all beyond it, and ignoring it silences what it cuts off', async () => {
    const shapes = [...cliff(100), rect(450, 150, 40, 6), rect(520, 100, 80, 6), rect(580, 70, 20, 30, TELEPORT)];
    const regions = { exit: { at: [590, 80], to: 'sky/start' } };
    const sky = await sideMap([FLOOR, rect(560, 270, 20, 30, TELEPORT)], {
      regions: { back: { at: [570, 280], to: 'main/top' } },
    });
    const spawns = { start: [40, 280], top: [540, 90] };
    const { findings } = await checkSideView({ main: await sideMap(shapes, { regions, spawns }), sky });
    expect(brief(findings)).toEqual(['warning unreachable-map', 'warning unreachable-region', ...MISSED]);
    expect(findings[1].message).toContain('falls 40 px short in height');
    expect(findings[2].message).toContain('2 more beyond it');
    const ignore = [JSON.parse(/\{.*\}/.exec(findings[2].message)[0])];
    expect((await checkSideView({ main: await sideMap(shapes, { regions, spawns, ignore }), sky })).findings).toEqual(
      [],
    );
  });

  test('a region in the air says how far below it the jump ends', async () => {
    const { findings } = await check([FLOOR, rect(300, 200, 10, 10, GOAL)]);
    expect(brief(findings)).toEqual(['warning unreachable-region']);
    expect(findings[0].message).toContain('falls 10 px short in height');
  });

  test('a sealed room blames no jump', async () => {
    const { findings } = await check([FLOOR, rect(200, 330, 100, 50, '#fff')]);
    expect(findings).toMatchObject([{ y: 380, message: expect.stringContaining('Walls, ceilings or traps') }]);
  });

  test('a teleport to a map that cannot be read is a way out', async () => {
    const main = await sideMap([...pit(69), rect(200, 350, 10, 19, TELEPORT)], {
      regions: { down: { at: [205, 360], to: 'lost/start' } },
    });
    const lost = { mask: Buffer.from('no image'), spawns: { start: [1, 1] } };
    const findings = await checkWorld({ main, lost }, { palette, bodies: { hero: { ...BOX, platformer: {} } } });
    expect(findings.filter(({ map }) => map === 'main')).toEqual([]);
  });

  test('a region that a walker and a platformer both miss is reported once, for the hero', async () => {
    const main = await sideMap([FLOOR, rect(300, 0, 20, 300), rect(400, 260, 40, 40, GOAL)]);
    const [walker, jumper] = [{ radius: 6 }, { ...BOX, platformer: {} }];
    for (const bodies of [
      { hero: walker, jumper },
      { hero: jumper, walker },
    ]) {
      const findings = only('unreachable-region', await checkWorld({ main }, { palette, bodies }));
      expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining('"hero"')]);
    }
  });

  test('a platformer that fits nowhere is not searched for', async () => {
    const main = await sideMap([FLOOR, rect(400, 260, 40, 40, GOAL)]);
    const findings = await checkWorld(
      { main },
      { palette, bodies: { hero: { width: 12, height: 350, platformer: {} } } },
    );
    expect(brief(findings)).toEqual(['error spawn-blocked', 'warning not-checked']);
  });

  test('other bodies keep their own view', async () => {
    const main = await sideMap([...cliff(100), rect(500, 180, 10, 20, GOAL)]);
    const [walker, bat] = [{ ...BOX, platformer: {} }, { radius: 4 }];
    expect(brief(await checkWorld({ main }, { palette, bodies: { hero: bat, walker } }))).toEqual([
      'info unreachable-region',
    ]);
    expect(brief(await checkWorld({ main }, { palette, bodies: { hero: walker, bat } }))).toEqual([
      'warning unreachable-region',
      ...MISSED,
    ]);
  });

  test('a bare mask is played from its longest ground', async () => {
    const { mask } = await sideMap(cliff(150));
    expect(await checkMask(mask)).toEqual([]);
    expect(brief(await checkMask(mask, { sideView: true }))).toEqual(MISSED);
  });

  test.each([{ jump: 0 }, { jump: 1e300 }, { speed: 1e9 }, { speed: 1e-9 }, { gravity: 1e-9 }])(
    'the search ends with %j',
    { timeout: 30_000 },
    async (platformer) => {
      const main = await sideMap([rect(0, 50, 80, 10)], { width: 80, height: 60, spawns: { start: [40, 40] } });
      const findings = await checkWorld({ main }, { palette, bodies: { hero: { ...BOX, platformer } } });
      expect(findings.filter(({ rule }) => rule !== 'not-checked')).toEqual([]);
    },
  );
});

test('pictures draw the ground that is reached, and the jump to it', async () => {
  const folder = scratch();
  const [overlay, report] = [join(folder, 'out.png'), join(folder, 'out.html')];
  await checkSideView({ main: await sideMap([...cliff(50), rect(100, 100, 80, 10)]) }, {}, {}, { overlay, report });
  const data = await sharp(overlay).removeAlpha().raw().toBuffer();
  const hex = (index) => data.subarray(3 * index, 3 * index + 3).toString('hex');
  expect([hex(300 * 600 + 200), hex(250 * 600 + 500)]).toEqual(['00beff', '00beff']);
  expect(hex(100 * 600 + 115)).not.toBe('00beff');
  expect(Array.from({ length: 100 * 600 }, (_, i) => hex(200 * 600 + i))).toContain('0a9f4d');
  expect(readFileSync(report, 'utf8')).toContain('how it gets there');
});

test('the sample level is clean, and routes come only when asked for', async () => {
  expect(await validate('masks/hills.json')).toEqual({ version: 1, findings: [] });
});
