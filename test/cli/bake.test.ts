import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadPixels } from '../../src/load/image.js';
import { parseJson } from '../../src/load/json.js';
import { loadWorld } from '../../src/load/load-world.js';
import { loadTiledMap } from '../../src/tiles/index.js';
import { maskRows, objectLayer, properties, strip, tiledJson, tileLayer, tileset } from '../tiles/maps.js';
import { drawn, scratch } from '../validate/scratch.js';
import { useCommand } from './command.js';

const { run } = useCommand();

/** A corridor with a wall at its left end and a door at its right. */
function corridor({ to = 'start', x = 10, wall = 2, spawn = 'start' } = {}) {
  const door = { name: 'door', type: 'teleport', x: 20, y: 0, width: 4, height: 8, ...properties({ to }) };
  const walls = tileLayer(
    [
      [2, 0, 0, 0, 0, 0],
      [wall, 0, 0, 0, 0, 0],
    ],
    { name: 'collision' },
  );
  return tiledJson([walls, objectLayer([{ name: spawn, point: true, x, y: 4 }, door])]);
}

function project(files = { 'hall.tmj': corridor() }) {
  const folder = scratch({ 'strip.png': strip, ...files });
  const path = (name) => join(folder, name);
  return {
    path,
    bake: (...args) => run(folder, ['bake', '--out', 'out', ...args]),
    validate: () => run(folder, ['validate', 'out/world.json']),
    read: (name) => readFileSync(path(name), 'utf8'),
    write: (name, data) => writeFileSync(path(name), data.layers ? JSON.stringify(data) : data),
    contents: () => readdirSync(path('out')).map((name) => [name, readFileSync(path(`out/${name}`), 'hex')]),
  };
}

test('Tiled maps and a tile array become one world that validates', async () => {
  const vault = {
    tiles: [[1, 0, 0, 2]],
    tileWidth: 4,
    mask: 'strip.png',
    spawns: { in: [8, 2] },
    regions: { out: { at: [14, 2], to: 'hall/start' } },
  };
  const maps = {
    'hall.tmj': corridor({ to: 'cave.tmj' }),
    'cave.tmj': corridor({ to: 'vault/in' }),
    'vault.json': vault,
  };
  const { bake, validate, path } = project(maps);
  expect(bake(...Object.keys(maps))).toMatchObject({ status: 0, stderr: '' });
  expect(validate()).toMatchObject({ status: 0 });
  const world = await loadWorld(path('out/world.json'));
  const source = await loadTiledMap(path('hall.tmj'));
  expect(maskRows(world.maps.hall)).toEqual(maskRows(source));
  expect(maskRows(world.maps.vault, 4)).toEqual(['#..T']);
  expect([...(await loadPixels(path('out/hall.png'))).data]).toEqual([...source.picture().data]);
  const hero = world.spawn('hero');
  hero.move(20, 0);
  expect(hero).toMatchObject({ map: 'cave', x: 10 });
});

test('a large map is written in bands that join up', async () => {
  const rows = Array.from({ length: 210 }, (_, y) => Array.from({ length: 301 }, (_, x) => (x * x + y * 3) % 5));
  const { bake, path } = project({ 'big.tmj': tiledJson([tileLayer(rows, { name: 'collision' })]) });
  bake('big.tmj');
  const source = await loadTiledMap(path('big.tmj'));
  expect(Buffer.compare((await loadPixels(path('out/big.png'))).data, Buffer.from(source.picture().data))).toBe(0);
  expect(maskRows((await loadWorld(path('out/world.json'))).maps.big, 4)).toEqual(maskRows(source, 4));
});

test('a map with no collision bakes and says so, and options supply it', async () => {
  const { bake, path } = project({ 'hall.tmj': tiledJson([tileLayer([[1, 0]], { name: 'Water' })]) });
  expect(bake('hall.tmj')).toMatchObject({ status: 0, stdout: expect.stringContaining('hall.tmj has no collision') });
  const palette = '{ "walkable": "other", "water": { "color": "transparent", "kind": "obstacle" } }';
  expect(bake('hall.tmj', '--surface', 'water=water', '--palette', palette).status).toBe(0);
  const { mask } = (await loadWorld(path('out/world.json'))).maps.hall;
  expect([mask.pickColor(1, 1).name, mask.pickColor(5, 1).name]).toEqual(['water', 'walkable']);
});

test("baking again brings in the map's changes and keeps a person's edits to the world", () => {
  const { bake, read, write, validate } = project({ 'hall.tmj': corridor(), 'cave.tmj': corridor() });
  bake('hall.tmj');
  const edited = read('out/world.json').replace('"to":', '"data": { "toll": 1 }, /* mine */ "to":');
  write('out/world.json', `\uFEFF${edited.replaceAll('\n', '\r\n')}`);
  write('hall.tmj', corridor({ x: 12, wall: 0, spawn: 'gate', to: 'cave/start' }));
  expect([bake('hall.tmj').status, bake('cave.tmj').status, validate().status]).toEqual([0, 0, 0]);
  expect(read('out/world.json')).toContain('/* mine */');
  const { start, maps } = parseJson(read('out/world.json'), '');
  expect([start, maps.hall.spawns, maps.hall.regions.door]).toEqual([
    'hall/gate',
    { gate: [12, 4] },
    { at: [22, 4], data: { toll: 1 }, to: 'cave/start' },
  ]);
});

test('edits that clash with a bake stop it until --force', () => {
  const { bake, read, write, contents } = project();
  bake('hall.tmj');
  write('out/hall.mask.png', drawn('#.'));
  write('out/world.json', read('out/world.json').replace('[10, 4]', '[11, 4]'));
  const edited = contents();
  expect(bake('hall.tmj')).toMatchObject({ status: 0, stdout: expect.stringContaining('Kept your edits') });
  write('hall.tmj', corridor({ x: 12, wall: 0 }));
  expect(bake('hall.tmj')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/hall\.mask\.png[\s\S]*maps\.hall\.spawns\.start[\s\S]*--force/),
  });
  expect(contents()).toEqual(edited);
  expect(bake('hall.tmj', '--force').status).toBe(0);
  expect(read('out/world.json')).toContain('[12, 4]');
});

test("files that no bake wrote are a person's, and a map's own are spared even by --force", () => {
  const map = tiledJson([], { tilesets: [tileset({ image: 'out/cave.png' })] });
  const { bake, contents } = project({
    'hall.tmj': corridor(),
    'out/hall.png': strip,
    'cave.tmj': map,
    'out/cave.png': strip,
  });
  const before = contents();
  expect(bake('hall.tmj')).toMatchObject({ status: 2, stderr: expect.stringContaining('hall.png') });
  expect(bake('cave.tmj', '--force')).toMatchObject({ status: 2, stderr: expect.stringContaining('files in use') });
  expect(contents()).toEqual(before);
});

test('a bake that fails part of the way leaves the old files whole', () => {
  const { bake, write, path, contents } = project({ 'hall.tmj': corridor(), 'bad.tmx': '<map' });
  bake('hall.tmj');
  rmSync(path('out/.maskmap-bake.json'));
  const before = contents();
  write('hall.tmj', corridor({ x: 12, wall: 0 }));
  expect(bake('hall.tmj', 'bad.tmx', '--force')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('bad.tmx'),
  });
  // The record is the last file to be written.
  mkdirSync(path('out/.maskmap-bake.json'));
  expect(bake('hall.tmj', '--force')).toMatchObject({ status: 2, stderr: expect.stringContaining('Cannot write') });
  rmSync(path('out/.maskmap-bake.json'), { recursive: true });
  expect(contents()).toEqual(before);
});

test('names stay text, and maps of one name keep files of their own', async () => {
  const odd = (spawn) => corridor({ spawn, to: spawn });
  const names = ['__proto__.tmj', 'a.tmj', 'A.json', 'a.mask.tmj'];
  const { bake, path, write } = project(Object.fromEntries(names.map((name) => [name, odd('../x')])));
  expect(bake(...names).status).toBe(0);
  write('__proto__.tmj', odd('__proto__'));
  expect(bake(...names).status).toBe(0);
  const { maps } = await loadWorld(path('out/world.json'));
  expect(Object.entries(maps).map(([name, { spawns }]) => `${name} ${Object.keys(spawns)}`)).toEqual([
    '__proto__ __proto__',
    'a ../x',
    'A-2 ../x',
    'a.mask-2 ../x',
  ]);
  expect(existsSync(path('out/__proto__.mask.png'))).toBe(true);
});

test('a field of traps with no walls loads once baked, and again after the next bake', async () => {
  const { bake, path } = project({ 'lava.tmj': tiledJson([tileLayer([[1, 1, 0]], { name: 'lava' })]) });
  for (const _ of ['first', 'second']) {
    expect(bake('lava.tmj', '--surface', 'lava=trap').status).toBe(0);
    expect((await loadWorld(path('out/world.json'))).maps.lava.mask.pickColor(1, 1).name).toBe('trap');
  }
});
