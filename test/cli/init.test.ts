import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { runInit } from '../../src/cli/init/run.js';
import { updateJson } from '../../src/cli/json-text.js';
import { loadWorld } from '../../src/index.js';
import { parseJson } from '../../src/load/json.js';
import { validate } from '../../src/validate/index.js';
import { brief, drawn, scratch } from '../validate/scratch.js';
import { useCommand } from './command.js';

const { run } = useCommand();
const colors = { m: 0x8b4513, b: 0x0000a8, g: 0x404040 };
const village = '########## #........# #.XX..NN.# #.XX..NN.# #........# #........# #........# #........# ##########';
const grown = village.replace('#........# ##########', '#TT....mm# ##########');

beforeEach(() => {
  vi.spyOn(console, 'log').mockImplementation(() => {});
});

async function init(folder, ...masks) {
  const out = join(folder, 'world.json');
  await runInit(
    masks.map((mask) => join(folder, mask)),
    { out },
  );
  return readFileSync(out, 'utf8');
}

test('writes a world that validates, with the art, its scale, a spawn and every patch', async () => {
  const folder = scratch({ 'art/côte est.mask.png': drawn(village), 'art/côte est.png': drawn(village, { zoom: 20 }) });
  expect(run(folder, ['init', 'art/côte est.mask.png', 'art/côte est.png']).status).toBe(0);
  const world = JSON.parse(readFileSync(join(folder, 'world.json'), 'utf8'));
  expect(world).toMatchObject({ start: 'côte est/start', bodies: { hero: { radius: 8 } } });
  expect(world.maps).toEqual({
    'côte est': {
      image: 'art/côte est.png',
      mask: 'art/côte est.mask.png',
      scale: 2,
      spawns: { start: expect.any(Array) },
      regions: { 'trap-1': { at: [61, 61] }, 'npc-1': { at: [141, 61] } },
    },
  });
  expect((await validate(join(folder, 'world.json'))).findings).toEqual([]);
});

test('run again, it only adds: patches, colours and maps', async () => {
  const mine = `\uFEFF{\r
\t// my world\r
\t"bodies": {"hero":{"radius":4.0}},\r
\t"maps": {\r
\t\t"town": { /* first */\r
\t\t\t"mask": ".\\\\a.mask.png",\r
\t\t\t"spawns": { "well": [50,60] },\r
\t\t\t"regions": {\r
\t\t\t\t"teleport-1": { "at": [30,30], "data": {"damage":1e1} } // ouch\r
\t\t\t},\r
\t\t},\r
\t},\r
}`;
  const folder = scratch({
    'world.json': mine,
    'a.mask.png': drawn(grown, { colors }),
    '__proto__.png': drawn(village),
  });
  const text = await init(folder, 'a.mask.png', '__proto__.png');
  expect([...text].reduce((kept, letter) => kept + Number(letter === mine[kept]), 0)).toBe(mine.length);
  expect(text).toContain('{"damage":1e1} }, // ouch\r\n\t\t\t\t"npc-1": { "at": [70, 30] },\r\n\t\t\t\t"teleport-2"');
  expect(text).not.toMatch(/[^\r]\n/);
  expect(Object.keys(parseJson(text, '').maps)).toEqual(['town', '__proto__']);
  expect(brief((await validate(join(folder, 'world.json'))).findings)).toEqual(['error teleport-unlinked']);
  expect(await init(folder, 'a.mask.png', '__proto__.png')).toBe(text);
});

test('says which entries name nothing now, and keeps them', async () => {
  const folder = scratch({ 'a.png': drawn(village) });
  const text = await init(folder, 'a.png');
  writeFileSync(join(folder, 'a.png'), drawn(village.replaceAll('N', '.')));
  console.log.mockClear();
  expect(await init(folder, 'a.png')).toBe(text);
  const said = console.log.mock.calls.join('\n');
  expect(said).toMatch(/maps\.a\.regions.*npc-1.* names nothing at 70, 30/);
  expect(said).not.toMatch(/trap-1|up to date/);
});

test('a colour painted later joins the palette that was proposed', async () => {
  const folder = scratch({ 'a.png': drawn(village.replaceAll('#', 'X')) });
  expect(JSON.parse(await init(folder, 'a.png')).palette).toEqual({
    walkable: '#ffffff',
    obstacle: '#ff0000',
    npc: '#00ff00',
  });
  writeFileSync(join(folder, 'a.png'), drawn(grown.replaceAll('#', 'X'), { colors }));
  const { palette, maps } = JSON.parse(await init(folder, 'a.png'));
  expect(palette).toMatchObject({ teleport: '#ffff00', saddlebrown: { color: '#8b4513', kind: 'walkable' } });
  expect(Object.keys(maps.a.regions)).toEqual(['npc-1', 'teleport-1']);
});

test.each([
  ['broken', '{ "maps": { ', 'a.png'],
  ['not a world', '{ "name": "game" }', 'a.png'],
  ['not UTF-8', Buffer.from('{ "maps": { "caf\xe9": { "mask": "a.png" } } }', 'latin1'), 'a.png'],
  ['given a missing mask', '{ "maps": { "a": { "mask": "a.png" } } }', 'gone.png'],
])('a world file that is %s is left alone', async (_, content, mask) => {
  const folder = scratch({ 'world.json': content, 'a.png': drawn(village) });
  await expect(init(folder, 'a.png', mask)).rejects.toMatchObject({ name: 'MaskmapError' });
  expect(readFileSync(join(folder, 'world.json'))).toEqual(Buffer.from(content));
});

describe('--floor and --wall', () => {
  const pond = '######## #......# #..ww..# #..ww..# #.XX...# #......# #......# ########';
  const files = () => ({ 'a.png': drawn(pond, { zoom: 20, colors: { w: 0x3399ff } }) });
  const read = (folder) => readFileSync(join(folder, 'world.json'), 'utf8');
  const isWall = async (folder, x, y, map = 'a') =>
    (await loadWorld(join(folder, 'world.json'))).maps[map].mask.pickColor(x, y).blocks.includes('ground');

  test('the flag that a doubt names settles it, on the world just written', async () => {
    const folder = scratch(files());
    const flag = /In doubt: #3399ff .* taken for floor.* (--wall \d+,\d+)$/m.exec(
      run(folder, ['init', 'a.png']).stdout,
    )[1];
    expect(await isWall(folder, 80, 60)).toBe(false);
    expect(run(folder, ['init', 'a.png', ...flag.split(' ')]).stdout).not.toContain('In doubt');
    expect(await isWall(folder, 80, 60)).toBe(true);
    expect(run(folder, ['init', 'a.png', ...flag.split(' ')]).stdout).toContain('up to date');

    expect(run(folder, ['init', 'a.png', '--wall', '50,90']).status).toBe(0);
    expect([await isWall(folder, 80, 60), await isWall(folder, 50, 90)]).toEqual([true, true]);
    expect((await validate(join(folder, 'world.json'))).findings).toEqual([]);
  });

  test('a new guess keeps entries that were edited, and other maps’ palette', async () => {
    const folder = scratch({ ...files(), 'b.png': files()['a.png'] });
    const edited = (await init(folder, 'a.png', 'b.png')).replace('"trap-1"', '/* mine */ "pit"');
    writeFileSync(join(folder, 'world.json'), edited);
    expect(run(folder, ['init', 'a.png', '--wall', '80,60']).status).toBe(0);
    expect(read(folder)).toContain('/* mine */ "pit"');
    expect([await isWall(folder, 80, 60), await isWall(folder, 80, 60, 'b')]).toEqual([true, false]);
  });

  test.each([
    ['"kind": "walkable"', '"kind": "walkable", "speed": 0.5'],
    ['"dodgerblue"', '"pond"'],
    ['"dodgerblue"', '/* pond */ "dodgerblue"'],
  ])('a palette in which %s became %s is left alone', async (before, after) => {
    const folder = scratch(files());
    const edited = (await init(folder, 'a.png')).replace(before, after);
    writeFileSync(join(folder, 'world.json'), edited);
    expect(run(folder, ['init', 'a.png', '--wall', '80,60']).stderr).toContain('by hand');
    expect(read(folder)).toBe(edited);
  });

  test.each([
    ['--wall 80', /X,Y/],
    ['--wall 160,5', /outside a.png.*159,159/],
    ['--wall 1,1 --floor 2,2', /both on #000000/],
    ['--wall 1,1 --wall 30,30 --wall 80,60 --wall 50,90', /no floor/],
    ['--wall 1,1 b.png', /one mask/],
    ['--wall 1,1 --palette {}', /cannot be used with/],
  ])('%s is refused', (flags, message) => {
    const folder = scratch({ ...files(), 'b.png': drawn(village) });
    const { status, stderr } = run(folder, ['init', 'a.png', ...flags.split(' ')]);
    expect([status, existsSync(join(folder, 'world.json'))]).toEqual([2, false]);
    expect(stderr).toMatch(message);
  });

  test('a doubt is asked once for all masks', async () => {
    const folder = scratch({ ...files(), 'b.png': files()['a.png'] });
    const ask = vi.fn(async () => 'wall');
    await runInit([join(folder, 'a.png'), join(folder, 'b.png')], { out: join(folder, 'world.json') }, ask);
    expect(ask.mock.calls).toEqual([[expect.stringContaining('#3399ff'), ['floor', 'wall']]]);
    expect(await isWall(folder, 80, 60, 'b')).toBe(true);
  });

  test.each([false, true])(
    'a world saved while a question waits is kept (it was there before: %s)',
    async (wasThere) => {
      const folder = scratch({ ...files(), 'b.png': drawn(village) });
      if (wasThere) await init(folder, 'b.png');
      const out = join(folder, 'world.json');
      const ask = async () => {
        writeFileSync(out, 'mine');
        return 'wall';
      };
      await expect(runInit([join(folder, 'a.png')], { out }, ask)).rejects.toThrow(/meanwhile/);
      expect(read(folder)).toBe('mine');
    },
  );
});

test.each([
  '{}',
  '{ }',
  '{\n}',
  '{ /* none */ }',
  '{ // none\n}',
  '{"a":1}',
  '{ "a": 1, }',
  '{ "a": 1 /* , */ }',
  '{ "a": 1 // one\n}',
  '{\n"a": 1\n,\n// end\n}',
])('a property can be added to %j', (text) => {
  const added = updateJson(text, { ...parseJson(text, ''), b: { at: [1, 2] } });
  expect(parseJson(added, '')).toEqual({ ...parseJson(text, ''), b: { at: [1, 2] } });
});

test('JSON text is changed only where its value is', () => {
  const text = '\uFEFF{ "a": 1e1, /* kept */ "b": { "x": 1, "y": [2] }, "c": {"gone":1,"kept":2}, "d": 4 }';
  const value = { a: 10, b: { x: 1, y: [3] }, c: { kept: 2, new: true }, d: undefined };
  expect(updateJson(text, value)).toBe(
    '\uFEFF{ "a": 1e1, /* kept */ "b": { "x": 1, "y": [3] }, "c": {"kept":2, "new": true} }',
  );
});
