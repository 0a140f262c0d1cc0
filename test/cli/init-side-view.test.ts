import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { runInit } from '../../src/cli/init/run.js';
import { runPlay } from '../../src/cli/play/run.js';
import { loadWorld } from '../../src/index.js';
import { createPlatformer } from '../../src/platformer/index.js';
import { validate } from '../../src/validate/index.js';
import { drawn, scratch } from '../validate/scratch.js';

const colors = { m: 0x8b4513, s: 0x87ceeb, g: 0x3cb043 };
const HILL = [
  '------------',
  '------------',
  '------------',
  '------------',
  '-----^^-----',
  '^^^^^@@^^^^^',
  '@@@@@@@@@@@@',
];
const hill = (sky, turf, ground) =>
  HILL.map((row) => row.replaceAll('-', sky).replaceAll('^', turf).replaceAll('@', ground));

let printed: string;
beforeEach(() => {
  printed = '';
  vi.spyOn(console, 'log').mockImplementation((...lines) => {
    printed += lines.join('\n');
  });
});

async function init(drawing, flags = {}, files = {}) {
  const folder = scratch({ 'a.mask.png': drawn(drawing, { zoom: 24, colors }), ...files });
  const out = join(folder, 'world.json');
  await runInit([join(folder, 'a.mask.png')], { out, sideView: true, ...flags });
  return { world: await loadWorld(out), text: readFileSync(out, 'utf8'), out };
}

function expectToStand(world) {
  const hero = world.spawn('hero');
  const { x, y } = hero;
  const player = createPlatformer(hero);
  player.update({}, 1);
  expect([player.isGrounded, hero.x, hero.y, hero.region]).toEqual([true, x, expect.closeTo(y, 2), null]);
  return hero;
}

test.each([
  ['black on white', '.', '#', '#'],
  ['white under a black sky', '#', '.', '.'],
  ['brown under a black sky', '#', 'm', 'm'],
  ['turf and earth under a pale sky', 's', 'g', 'm'],
  ['pure green under pure blue', 'A', 'N', 'N'],
  ['turf and earth on white', '.', 'g', 'm'],
])('the sky is floor, and the hero stands on the ground: %s', async (_, ...paints) => {
  const { world } = await init(hill(...paints));
  const kinds = [12, 132, 156].map((y) => world.maps.a.mask.pickColor(12, y).kind);
  expect(kinds).toEqual(['walkable', 'obstacle', 'obstacle']);
  expect(expectToStand(world).y).toBe(110);
  expect(printed).toMatch(/"kind": "platform".*"kind": "ladder"/);
});

test.each([
  ['a cave', '######## #......# #......# #......# ########'],
  ['a roof over a pit', '######## ........ ........ ........ ..####.. ........'],
  ['spikes at the left', '........ ........ ........ XXX..... ########'],
  ['a bottomless pit at the left', '........ ........ ........ ....####'],
])('the spawn is on safe, painted ground: %s', async (_, drawing) => {
  const { world } = await init(drawing, { radius: 7 });
  const { x, y, radius } = expectToStand(world);
  expect([radius, world.maps.a.mask.pickColor(x, y + 8).name]).toEqual([7, 'obstacle']);
});

test.each([
  ['{ "bodies": { "hero": { "radius": 5 } }, /* mine */ "maps": { "a": { "mask": "a.mask.png" } } }', 5],
  ['{ "bodies": {}, /* mine */ "maps": { "a": { "mask": "a.mask.png" } } }', undefined],
  ['{ /* mine */ "maps": { "a": { "mask": "a.mask.png" } } }', undefined],
])('the hero of an existing world learns to jump: %s', async (old, radius) => {
  const { world, text } = await init(hill('.', '#', '#'), {}, { 'world.json': old });
  expect(text).toContain('/* mine */');
  expect(JSON.parse(text.replace('/* mine */', '')).bodies.hero.platformer.jump).toBe(60);
  expect(expectToStand(world).radius).toBe(radius);
});

test('a world whose hero jumps needs no flag', async () => {
  const old = { bodies: { hero: { radius: 5, platformer: {} } }, maps: { a: { mask: 'a.mask.png' } } };
  expectToStand((await init(hill('.', '#', '#'), { sideView: undefined }, { 'world.json': old })).world);
});

test('play says what a world lacks for --side-view', async () => {
  const { out } = await init(hill('.', '#', '#'), { sideView: undefined });
  await expect(runPlay(out, { sideView: true })).rejects.toThrow('"platformer": {}');
});

test('the sample level has no findings', async () => {
  expect((await validate('masks/hills.json')).findings).toEqual([]);
});
