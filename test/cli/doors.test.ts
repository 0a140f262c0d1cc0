import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadWorld } from '../../src/load/load-world.js';
import { defaultPalette } from '../../src/palette/palette.js';
import { objectLayer, properties, strip, tiledJson, tileLayer } from '../tiles/maps.js';
import { brief, checkWorld, drawn, painted, rect, scratch } from '../validate/scratch.js';
import { useCommand } from './command.js';

const { run } = useCommand();
const palette = { ...defaultPalette, door: { color: '#884400', kind: 'door' } };
const hall = (gate) =>
  drawn(`############ #......#...# #......${gate}.N.# #......${gate}.N.# #......${gate}...# ############`, {
    colors: { D: 0x884400 },
  });

test('init names each door, and the world opens it by that name', async () => {
  const folder = scratch({ 'hall.mask.png': hall('D'), 'palette.json': palette });
  expect(run(folder, ['init', 'hall.mask.png', '--palette', 'palette.json']).status).toBe(0);
  const world = await loadWorld(join(folder, 'world.json'));
  const goal = { x: 95, y: 30 };
  const hero = world.spawn('hero');
  expect(hero.walkTo(goal).status).toBe('closest');
  world.maps.hall.open('door-1');
  expect(hero.walkTo(goal).status).toBe('found');
});

test('the validator counts a door open', async () => {
  const check = async (gate) =>
    brief(await checkWorld({ hall: { mask: hall(gate), spawns: { start: [30, 30] } } }, { palette }));
  expect(await check('D')).toEqual([]);
  expect(await check('#')).toContain('warning unreachable-region');
});

test('the validator finds a crack between a door and its wall', async () => {
  const mask = await painted(200, 100, rect(100, 0, 10, 30) + rect(100, 31, 10, 39, '#884400') + rect(100, 70, 10, 30));
  const findings = await checkWorld({ hall: { mask, spawns: { start: [30, 30] } } }, { palette });
  expect(brief(findings)).toEqual(['warning wall-crack']);
});

test('Tiled objects are doors, drawn over a wall too, and bake keeps them', async () => {
  const door = (name, x, extra) => ({ name, type: 'door', x, y: 0, width: 4, height: 4, ...extra });
  const walls = tileLayer(Array(2).fill([0, 2, 0, 2, 0]), { name: 'collision' });
  const objects = [
    { name: 'start', point: true, x: 2, y: 2 },
    door('west', 4, properties({ open: true })),
    door('east', 12),
  ];
  const map = tiledJson([walls, objectLayer(objects)]);
  const folder = scratch({ 'strip.png': strip, 'hall.tmj': map, 'palette.json': palette });
  expect(run(folder, ['bake', 'hall.tmj', '--out', 'out', '--palette', 'palette.json']).status).toBe(0);
  expect(JSON.parse(readFileSync(join(folder, 'out/world.json'), 'utf8')).maps.hall.regions.west.open).toBe(true);
  const world = await loadWorld(join(folder, 'out/world.json'));
  const hero = world.spawn({});
  hero.move(16, 0);
  expect(hero.x).toBeCloseTo(12, 1);
  world.maps.hall.open('east');
  hero.move(6, 0);
  expect(hero.x).toBeCloseTo(18, 1);
});
