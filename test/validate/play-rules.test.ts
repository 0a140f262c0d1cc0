import { describe, expect, test } from 'vitest';
import { drawWalls, orientations } from '../support/ascii.js';
import { brief, checkMask, checkWorld, drawn, only, painted, rect } from './scratch.js';

const YELLOW = '#ff0';
const ogreAndHero = { ogre: { radius: 14 }, hero: { radius: 8 } };

/** Two rooms, and a door between them at 125, 50. */
const twoRooms = (door, shapes = '', fill = '#000') =>
  painted(200, 120, rect(120, 0, 10, 44, fill) + rect(120, 44 + door, 10, 120, fill) + shapes);
const home = { home: [40, 40] };

describe('narrow-gap', () => {
  test('gives the width, the width needed and what is cut off', async () => {
    const mask = await twoRooms(12, rect(150, 80, 30, 30, '#0f0'));
    const findings = await checkWorld({ hall: { mask, spawns: home, regions: { smith: { at: [160, 90] } } } });
    expect(brief(findings)).toEqual(['error unreachable-region', 'warning narrow-gap', 'warning unreachable-area']);
    expect(Object.keys(findings[1]).sort()).toEqual(['file', 'map', 'message', 'rule', 'severity', 'x', 'y']);
    expect(findings[1].message).toMatch(/12 px wide, and "hero" needs 16 px.*"smith"/);
  });

  test.each([
    [{ radius: 8 }, 16],
    [{ width: 30, height: 11 }, 11],
    [{ width: 6, height: 21 }, 21],
  ])('%j passes a door of %i px and no less, whichever way it lies', async (shape, needed) => {
    for (const door of [needed, needed - 1, 5]) {
      const walls = drawWalls(200, 120, (x, y) => x > 120 && x < 130 && (y < 44 || y > 44 + door));
      for (const { rows, point, body } of orientations(walls)) {
        const { x, y, ...hero } = body({ ...shape, x: 40, y: 40 });
        const map = { mask: drawn(rows, { zoom: 1 }), spawns: { home: [x, y] } };
        const findings = await checkWorld({ map }, { bodies: { hero } });
        expect(brief(findings)).toEqual(door === needed ? [] : ['warning narrow-gap', 'warning unreachable-area']);
        if (door === needed) continue;
        expect(findings[0].message).toContain(`is ${door} px wide, and "hero" needs ${needed} px`);
        const middle = point({ x: 125, y: 44 + door / 2 });
        expect(Math.hypot(findings[0].x - middle.x, findings[0].y - middle.y)).toBeLessThan(8);
      }
    }
  });

  test('measures between round walls, and names only the widest way in', async () => {
    const posts = '<circle cx="125" cy="30" r="20"/><circle cx="125" cy="82" r="20"/>';
    const mask = await painted(200, 120, posts + rect(120, 0, 10, 30) + rect(120, 80, 10, 34));
    const findings = only('narrow-gap', await checkWorld({ hall: { mask, spawns: home } }));
    expect(findings).toMatchObject([{ y: 56, message: expect.stringMatching(/is 1[12](\.\d)? px wide/) }]);
  });

  test('finds each of two gaps in a row', async () => {
    const mask = await twoRooms(12, rect(70, 0, 10, 80) + rect(70, 90, 10, 30));
    const findings = only('narrow-gap', await checkWorld({ hall: { mask, spawns: home } }));
    expect(findings.map(({ message }) => /is (\d+) px/.exec(message)[1])).toEqual(['10', '12']);
  });

  test('finds a doorway that is all teleport, and measures in map pixels', async () => {
    const mask = await painted(100, 60, rect(80, 0, 20, 60) + rect(80, 20, 20, 6, YELLOW));
    const map = { mask, scale: 2, spawns: home, regions: { door: { at: [170, 45], to: 'home' } } };
    const findings = await checkWorld({ map });
    expect(brief(findings)).toEqual(['error unreachable-region', 'warning narrow-gap']);
    expect(findings[1].message).toMatch(/12 px wide, and "hero" needs 16 px. It cuts off the teleport "door"/);
  });

  test('says nothing when there is another way round', async () => {
    const mask = await painted(200, 120, rect(120, 0, 10, 30) + rect(120, 40, 10, 40));
    expect(await checkWorld({ hall: { mask, spawns: home } })).toEqual([]);
  });

  test('checks every body', async () => {
    const findings = await checkWorld({ hall: { mask: await twoRooms(20), spawns: home } }, { bodies: ogreAndHero });
    expect(brief(findings)).toEqual(['warning narrow-gap', 'info unreachable-area']);
    expect(findings[0].message).toContain('"ogre" needs 28 px');
  });

  test('works on a bare mask, from its largest area', async () => {
    expect(brief(await checkMask(await twoRooms(12), { radius: 8 }))).toEqual([
      'warning narrow-gap',
      'warning unreachable-area',
    ]);
    expect(await checkMask(await twoRooms(12), { radius: 5 })).toEqual([]);
  });
});

describe('unreachable-area', () => {
  test('is silenced by an ignore anywhere on that floor', async () => {
    const mask = await twoRooms(0);
    const check = async (...ignore) => brief(await checkWorld({ hall: { mask, spawns: home, ignore } }));
    expect(await check()).toEqual(['warning unreachable-area']);
    expect(await check({ rule: 'unreachable-area', at: [131, 1] })).toEqual([]);
    expect(await check({ rule: 'unreachable-area', at: [110, 10] })).toEqual([
      'warning unreachable-area',
      'info unused-ignore',
    ]);
  });

  test('takes an island for the flyer, and a barrier against it, as meant', async () => {
    const bodies = { hero: { radius: 8 }, bird: { radius: 6, channel: 'air' } };
    const check = async (fill) => checkWorld({ hall: { mask: await twoRooms(0, '', fill), spawns: home } }, { bodies });
    expect(await check('#000')).toMatchObject([
      { severity: 'info', message: expect.stringContaining('Only "bird" can') },
    ]);
    expect(await check('#00f')).toMatchObject([
      { severity: 'info', message: expect.stringContaining('Only "hero" can') },
    ]);
    expect(brief(await check('#800080'))).toEqual(['warning unreachable-area']);
  });

  test('an anti-aliased mask with nooks too small for the hero has no warning', async () => {
    const walls = '<circle cx="150" cy="60" r="45.5"/><path d="M-20 119L90 80.5L100 120z"/>';
    const nooks = `<circle cx="150" cy="60" r="9.5" fill="#fff"/>${rect(100, 40.5, 30, 7, '#fff')}`;
    const findings = await checkWorld({ hall: { mask: await painted(260, 150, walls + nooks), spawns: home } });
    expect(brief(findings)).toEqual(['info soft-edge']);
  });
});

describe('unreachable-region', () => {
  test.each([
    [4, ['error unreachable-region']],
    [12, []],
  ])('a door painted %i px deep along the edge', async (depth, expected) => {
    const mask = await twoRooms(30, rect(0, 0, depth, 60, YELLOW));
    const findings = await checkWorld({ hall: { mask, spawns: home, regions: { door: { at: [1, 30], to: 'home' } } } });
    expect(brief(findings)).toEqual(expected);
  });

  test('nobody walks across a teleport, but a lock counts as open', async () => {
    const check = async (fill, entry) => {
      const mask = await twoRooms(30, rect(120, 44, 10, 30, fill));
      return brief(await checkWorld({ hall: { mask, spawns: home, regions: { gate: { at: [125, 50], ...entry } } } }));
    };
    expect(await check(YELLOW, { to: 'home' })).toEqual(['warning unreachable-area']);
    expect(await check('#f00', { to: 'home' })).toEqual(['warning unreachable-area']);
    expect(await check('#0f0', { when: 'hasKey' })).toEqual([]);
  });
});

describe('between maps', () => {
  const mask = drawn('########## #........# #.....TT.# #.....TT.# #........# #........# ##########');
  const plain = drawn('###### #....# #....# #....# #....# ######');
  const room = (to, spawn = [30, 30]) => ({ mask, spawns: { in: spawn }, regions: { door: { at: [70, 30], to } } });
  const cell = { mask: plain, spawns: { in: [30, 30] } };

  test('a round trip is clean', async () => {
    expect(await checkWorld({ a: room('b/in'), b: room('c/in'), c: room('a/in') })).toEqual([]);
  });

  test('unreachable-map is one finding, with nothing about what the map holds', async () => {
    const findings = await checkWorld({ a: cell, b: room('a/in') });
    expect(findings).toMatchObject([{ rule: 'unreachable-map', map: 'b' }]);
  });

  test('dead-end marks the point of no return alone', async () => {
    const findings = await checkWorld({ a: room('b/in'), b: room('c/in'), c: cell });
    expect(findings).toMatchObject([{ rule: 'dead-end', severity: 'warning', map: 'b', x: 30, y: 30 }]);
  });

  test('destination-blocked needs the whole body to fit', async () => {
    const findings = await checkWorld({ a: room('b/in'), b: room('a/in', [15, 30]) });
    expect(findings).toMatchObject([{ rule: 'destination-blocked', severity: 'error', map: 'b', x: 15, y: 30 }]);
  });

  test('destination-blocked holds for another body that can take the teleport', async () => {
    const findings = await checkWorld({ a: room('b/in'), b: room('a/in', [20, 30]) }, { bodies: ogreAndHero });
    expect(findings).toMatchObject([{ rule: 'destination-blocked', message: expect.stringContaining('"ogre"') }]);
  });

  test('teleport-loop is one finding a ring, and the hero can still step off', async () => {
    const onPad = (to) => ({ ...room(to), spawns: { in: [30, 30], pad: [70, 30] } });
    expect(brief(await checkWorld({ a: onPad('b/pad'), b: onPad('a/pad') }))).toEqual(['warning teleport-loop']);
    expect(brief(await checkWorld({ a: onPad('a/pad') }))).toEqual(['warning teleport-loop']);
    expect(await checkWorld({ a: onPad('b/pad'), b: onPad('a/in') })).toEqual([]);
  });
});

describe('with no spawn', () => {
  const corridor = drawn('###### ...... ######');

  test('a hero that fits nowhere is an error', async () => {
    const expected = ['error spawn-blocked', 'warning not-checked'];
    expect(brief(await checkMask(corridor, { radius: 8 }))).toEqual(expected);
    expect(brief(await checkMask(drawn('## ##')))).toEqual(expected);
    expect(brief(await checkWorld({ a: { mask: await twoRooms(30) }, b: { mask: corridor } }))).toEqual([
      'error spawn-blocked',
    ]);
    expect(await checkMask(corridor, { radius: 5 })).toEqual([]);
  });

  test('another body that fits nowhere is a warning', async () => {
    const bodies = { hero: { radius: 4 }, ogre: { radius: 14 } };
    expect(brief(await checkWorld({ a: { mask: corridor } }, { bodies }))).toEqual([
      'warning spawn-blocked',
      'info not-checked',
    ]);
  });
});

describe('an unknown colour', () => {
  const brownDoor = () => twoRooms(30, rect(120, 44, 10, 30, '#8b4513'));

  test('is checked as the nearest surface, and calls no ignore unused', async () => {
    const hall = { mask: await brownDoor(), spawns: home };
    expect(brief(await checkMask(hall.mask, { radius: 8 }))).toEqual([
      'error unknown-color',
      'warning unreachable-area',
    ]);
    const ignore = [{ rule: 'narrow-gap', at: [125, 50] }];
    expect(brief(await checkWorld({ hall: { ...hall, ignore } }))).toEqual([
      'error unknown-color',
      'warning unreachable-area',
    ]);
    const lowered = await checkWorld({ hall }, { rules: { 'unknown-color': 'off' } });
    expect(brief(lowered)).toEqual(['warning unreachable-area']);
  });

  test('is not taken for specks or a teleport, and hides no real one', async () => {
    const mask = await twoRooms(30, `<circle cx="70" cy="80" r="20" fill="#ffa500"/>${rect(150, 20, 30, 30, YELLOW)}`);
    expect(await checkWorld({ hall: { mask, spawns: home } })).toMatchObject([
      { rule: 'unknown-color' },
      { rule: 'teleport-unlinked', x: expect.closeTo(165, -1) },
    ]);
  });
});

describe('ignoring a narrow gap', () => {
  const gapAt = (...at) => [{ rule: 'narrow-gap', at }];

  test('silences the floor, regions and maps behind it', async () => {
    const mask = await twoRooms(12, rect(150, 80, 30, 30, YELLOW));
    const hall = {
      mask,
      spawns: home,
      regions: { door: { at: [160, 90], to: 'cellar/home' } },
      ignore: gapAt(125, 50),
    };
    expect(await checkWorld({ hall, cellar: { mask: await twoRooms(30), spawns: home } })).toEqual([]);
  });

  test('silences what is further on, and nothing on the near side', async () => {
    const mask = await twoRooms(12, rect(70, 0, 10, 80) + rect(70, 90, 10, 30));
    const check = async (ignore) => checkWorld({ hall: { mask, spawns: home, ignore } });
    expect(await check(gapAt(75, 85))).toEqual([]);
    expect(brief(await check(gapAt(125, 50)))).toEqual(['warning narrow-gap', 'warning unreachable-area']);
  });
});
