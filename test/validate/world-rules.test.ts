import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { validate } from '../../src/validate/index.js';
import { brief, checkMask, checkWorld, drawn, only, scratch } from './scratch.js';

const room = drawn(`
  ############
  #..........#
  #......TT..#
  #......TT..#
  #..........#
  #..........#
  ############`);
const door = { at: [80, 30], to: 'home' };
const map = { mask: room, spawns: { home: [30, 30] }, regions: { door } };

test('a sound world has no findings', async () => {
  expect(await checkWorld({ room: map })).toEqual([]);
});

describe('size-mismatch', () => {
  const check = (extra, zoom) =>
    checkWorld(
      { room: { ...map, image: 'art.png', ...extra } },
      {},
      { 'art.png': drawn(Array(7).fill('.'.repeat(12)), { zoom }) },
    );

  test('gives both sizes and the scale that would match', async () => {
    const [finding, ...rest] = await check({}, 20);
    expect(finding).toMatchObject({ rule: 'size-mismatch', severity: 'error', map: 'room' });
    expect(finding.message).toMatch(/120×70.*240×140.*"scale": 2/);
    expect(rest).toEqual([]);
  });

  test('takes the scale into account', async () => {
    expect(await check({ scale: 2, regions: { door: { ...door, at: [160, 60] } } }, 20)).toEqual([]);
    expect(await check({}, 10)).toEqual([]);
  });

  test('missing art is an error of its own', async () => {
    expect(brief(await checkWorld({ room: { ...map, image: 'gone.png' } }))).toEqual(['error file-missing']);
  });
});

test('unknown-color names the colour, in the mask file', async () => {
  const findings = await checkMask(drawn('#### #... #.m. #...', { colors: { m: 0x8b4513 } }));
  expect(findings).toMatchObject([{ rule: 'unknown-color', severity: 'error', map: 'room' }]);
  expect(findings[0].message).toContain('#8b4513');
  expect(findings[0].file).toMatch(/room\.mask\.png$/);
});

describe('spawn-blocked', () => {
  const check = async (spawns, extra) => only('spawn-blocked', await checkWorld({ room: { ...map, spawns } }, extra));

  test.each([
    [[5, 30], 'stand in "obstacle"'],
    [[15, 30], 'overlap "obstacle"'],
    [[-40, 30], 'off the 120×70 map'],
  ])('at %j says why, and where it would fit', async (home, cause) => {
    const [finding] = await check({ home });
    expect(finding).toMatchObject({ severity: 'error', x: home[0], y: 30 });
    expect(finding.message).toContain(cause);
    expect(finding.message).toContain('[18, 30]');
  });

  test('touching a wall is not overlapping it', async () => {
    expect(await check({ home: [18, 18] })).toEqual([]);
  });

  test('a spawn that suits another body is no error', async () => {
    const bodies = { bird: { radius: 2, channel: 'air' }, hero: { radius: 8 } };
    expect(brief(await check({ home: [30, 30], nest: [5, 5] }, { bodies }))).toEqual(['warning spawn-blocked']);
  });
});

describe('teleport-unlinked', () => {
  test('finds a patch with no entry, and one with no destination', async () => {
    for (const regions of [{}, { door: { at: door.at } }]) {
      const findings = await checkWorld({ room: { ...map, regions } });
      expect(findings).toMatchObject([{ rule: 'teleport-unlinked', severity: 'error', x: 80, y: 30 }]);
    }
  });

  test('spares a bare mask, which cannot link anything', async () => {
    expect(await checkMask(room, { radius: 8 })).toEqual([]);
  });
});

test('region-missing and destination-missing are both reported, once each', async () => {
  const regions = { door: { ...door, to: 'room/hom' }, ghost: { at: [30, 50] } };
  const findings = await checkWorld({ room: { ...map, regions } });
  expect(brief(findings).sort()).toEqual(['error destination-missing', 'error region-missing']);
});

test('a mistyped channel is named', async () => {
  const [finding, ...rest] = await checkWorld({ room: map }, { bodies: { bird: { channel: 'ari' } } });
  expect(finding.message).toContain('Did you mean "air"?');
  expect(brief(rest)).toEqual(['warning not-checked']);
});

test("a map whose mask is missing does not hide another map's findings", async () => {
  const findings = await checkWorld({ room: { ...map, regions: {} }, attic: { mask: 'not an image' } });
  expect(findings.map(({ map }) => map)).toEqual(['attic', 'room', 'attic']);
});

describe('rules and ignores', () => {
  const unlinked = { ...map, regions: {} };

  test('the world file sets severities', async () => {
    const check = async (rules) => brief(await checkWorld({ room: unlinked }, { rules }));
    expect(await check({ 'teleport-unlinked': 'info' })).toEqual(['info teleport-unlinked']);
    expect(await check({ 'teleport-unlinked': 'off' })).toEqual([]);
    expect(await check({ 'teleport-unlinkd': 'off' })).toEqual(['error teleport-unlinked', 'warning unknown-rule']);
  });

  test('an ignore silences one place, and an unused one is reported', async () => {
    const check = async (...ignore) => brief(await checkWorld({ room: { ...unlinked, ignore } }));
    const rule = 'teleport-unlinked';
    expect(await check({ rule, at: [71, 21] })).toEqual([]);
    expect(await check({ rule })).toEqual([]);
    expect(await check({ rule, at: [20, 50] })).toEqual(['error teleport-unlinked', 'info unused-ignore']);
    expect(await check({ rule: 'constructor', at: [80, 30] })).toEqual([
      'error teleport-unlinked',
      'info unused-ignore',
    ]);
  });

  test('an ignore cannot hide what stops the world from loading', async () => {
    const broken = { ...map, regions: { door, ghost: { at: [30, 50] } }, ignore: [{ rule: 'region-missing' }] };
    expect(brief(await checkWorld({ room: broken }))).toEqual(['error region-missing', 'info unused-ignore']);
  });
});

test('validate rejects when it cannot run', async () => {
  const folder = scratch({ 'empty.png': '' });
  await expect(validate(join(folder, 'gone.json'))).rejects.toMatchObject({
    name: 'MaskmapError',
    code: 'file-missing',
  });
  await expect(validate(join(folder, 'empty.png'))).rejects.toMatchObject({ name: 'MaskmapError' });
  await expect(validate([])).rejects.toMatchObject({ code: 'invalid-argument' });
});
