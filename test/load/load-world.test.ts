import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { afterAll, expect, test } from 'vitest';
import { inspectWorld, loadWorld } from '../../src/load/load-world.js';
import { asciiPixels } from '../support/ascii.js';

const folder = mkdtempSync(join(tmpdir(), 'maskmap wörld '));
afterAll(() => rmSync(folder, { recursive: true }));

const png = (drawing, colors) => PNG.sync.write(asciiPixels(drawing, { zoom: 10, colors }));
mkdirSync(join(folder, 'my maps'));
writeFileSync(join(folder, 'my maps', 'café.png'), png('..T #.X'));
writeFileSync(join(folder, 'odd.png'), png('#.o', { o: 0x3399cc }));

function save(content) {
  const file = join(folder, 'world.json');
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
  return file;
}

const town = { mask: 'my maps/café.png', spawns: { well: [5, 5] }, regions: { door: { at: [25, 5], to: 'well' } } };

test('loads the sample world', async () => {
  const world = await loadWorld('masks/world.json');
  expect(world.spawn('hero')).toMatchObject({ map: 'village', x: 400, y: 300 });
  expect(world.maps.village.image).toBe('masks/village.png');
});

test('reads a file as saved on Windows, by path or by URL', async () => {
  const file = save(
    '\uFEFF{\r\n// mine\r\n"maps": {"town": {"mask": ".\\\\my maps\\\\café.png", "regions": {"door": {"at": [25, 5],},},},},\r\n}',
  );
  for (const source of [file, pathToFileURL(file)]) {
    expect((await loadWorld(source)).maps.town.regionAt(29, 9).name).toBe('door');
  }
});

test('takes an object, with `resolve` for its paths', async () => {
  const files = { 'a.png': readFileSync(join(folder, town.mask)), 'art.png': '/assets/art-123.png' };
  const definition = { maps: { town: { ...town, mask: 'a.png', image: 'art.png' } } };
  const { maps } = await loadWorld(definition, { resolve: (path) => files[path] });
  expect([maps.town.image, maps.town.regions.door.kind]).toEqual(['/assets/art-123.png', 'teleport']);
  await expect(loadWorld(definition, { resolve: () => undefined })).rejects.toThrow('resolve("a.png") is undefined');
});

test("a map's palette and scale win over the world's", async () => {
  const palette = { walkable: 'other', obstacle: '#f00' };
  const own = { mask: town.mask, scale: 3, palette: { walkable: 'other', trap: '#f00' } };
  const { maps } = await loadWorld(save({ palette, scale: 2, maps: { a: { mask: town.mask }, b: own } }));
  expect([maps.a.mask.pickColor(50, 30).name, maps.b.mask.pickColor(75, 45).name]).toEqual(['obstacle', 'trap']);
});

test('one bad map hides no finding of another, and the loader throws them', async () => {
  const regions = { lost: { at: [5, 5] }, door: { at: [25, 5], to: 'town/wel' } };
  const file = save({ maps: { gone: { mask: 'gone.png' }, odd: { mask: 'odd.png' }, town: { ...town, regions } } });
  const { findings } = await inspectWorld(file);
  expect(findings.filter(({ severity }) => severity === 'error').map(({ rule, map }) => `${map} ${rule}`)).toEqual([
    'gone file-missing',
    'odd unknown-color',
    'town destination-missing',
    'town region-missing',
  ]);
  await expect(loadWorld(file)).rejects.toMatchObject({
    code: 'file-missing',
    message: expect.stringMatching(/gone\.png.*Did you mean "town\/well"/s),
  });
});

test.each([
  ['{"maps": {', 'invalid-json', /world\.json, line 1/],
  ['{"maps": {"a": {"mask": "maps\\town.png"}}}', 'invalid-world', /maps\.a\.mask .* with \/ between folders/],
  [{ palette: { obstacle: 'blak' }, maps: { town } }, 'invalid-palette', /palette\.obstacle/],
  ['null', 'invalid-world', /The world is null/],
])('names what is wrong with a file, case %#', async (content, code, message) => {
  await expect(loadWorld(save(content))).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});
