import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { loadMask } from '../../src/load/load-mask.js';
import { loadWorld } from '../../src/load/load-world.js';
import { readBytes, readText, resolveSource } from '../../src/load/source.js';
import { loadAtlas } from '../../src/sprites/index.js';
import { loadTiledMap, loadTileMap } from '../../src/tiles/index.js';
import { greyPng, toDrawing } from '../support/images.js';

const file = greyPng(2, 1, [0, 0, 255]);
const folder = mkdtempSync(join(tmpdir(), 'maskmap-'));
const path = join(folder, 'café #1 100%.jpg');
writeFileSync(path, file);

const server = createServer((request, response) => {
  if (request.url === '/drop') return request.socket.destroy();
  response.writeHead(request.url === '/mask' ? 200 : 404).end(file);
});
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
const origin = `http://127.0.0.1:${server.address().port}`;
afterAll(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

test.each([
  ['a path', path],
  ['a file URL', pathToFileURL(path)],
  ['a name beside a file URL', resolveSource('café #1 100%.jpg', pathToFileURL(join(folder, 'world.json')))],
  ['an HTTP URL', `${origin}/mask`],
  ['a data URL', `data:image/png;base64,${file.toString('base64')}`],
  ['a Buffer', file],
  ['an ArrayBuffer', new Uint8Array(file).buffer],
  ['a Blob', new Blob([file])],
])('loads from %s', async (_, source) => {
  expect(toDrawing(await loadMask(source))).toBe('#.');
});

test('a scaled mask speaks map pixels', async () => {
  const mask = await loadMask(file, { scale: 2.5 });
  expect([mask.width, ...[2.4, 2.5, 5].map((x) => mask.pickColor(x, 0).name)]).toEqual([
    5,
    'obstacle',
    'walkable',
    'outside',
  ]);
});

test.each([
  [join(folder, 'gone.png'), 'file-missing', /gone\.png was not found/],
  [folder, 'file-unreadable', /folder/],
  [`${origin}/gone.png?key=secret`, 'fetch-failed', /gone\.png could not be fetched: the server answered 404/],
  [`${origin}/drop`, 'fetch-failed', /drop could not be fetched/],
  [undefined, 'invalid-argument', /source is undefined/],
  [{ width: 1 }, 'invalid-argument', /a path, a URL/],
])('says why source %# fails', async (source, code, message) => {
  await expect(loadMask(source)).rejects.toMatchObject({
    name: 'MaskmapError',
    code,
    message: expect.stringMatching(message),
  });
});

test.each([[path], [`${origin}/mask`], [new Blob([file])]])('stops at the size limit %#', async (source) => {
  await expect(readBytes(source, 10)).rejects.toMatchObject({ code: 'too-large' });
});

test('text loses its byte-order mark', async () => {
  expect(await readText(Buffer.from('\ufeffé'))).toBe('é');
});

test.each([
  ['art\\a.png', 'levels/world.json', 'levels/art/a.png'],
  ['./a.png', 'C:\\game\\world.json', 'C:\\game\\a.png'],
  ['/a.png', 'levels/world.json', '/a.png'],
  ['../a.png', 'https://example.com/x/y/world.json?v=1', 'https://example.com/x/a.png'],
  ['https://example.com/a.png', 'world.json', 'https://example.com/a.png'],
  ['#1/50%?.png', 'https://example.com/world.json', 'https://example.com/%231/50%25%3F.png'],
  ['#1.png?v=1.2', 'https://example.com/world.json', 'https://example.com/%231.png?v=1.2'],
  ['a.png', new Uint8Array(0), 'a.png'],
])('%s in %s is %s', (written, base, resolved) => expect(resolveSource(written, base)).toBe(resolved));

const page = Buffer.from('\ufeff<!DOCTYPE html>\n<html><meta charset="utf-8">');
const inMap = (extra) =>
  loadTiledMap({ width: 1, height: 1, tilewidth: 4, tileheight: 4, ...extra }, { resolve: () => page });

test.each(
  Object.entries({
    mask: () => loadMask(page),
    world: () => loadWorld(page),
    atlas: () => loadAtlas(page),
    'tile array': () => loadTileMap(page),
    map: () => loadTiledMap(page),
    tileset: () => inMap({ tilesets: [{ source: 'a.tsx' }] }),
    template: () => inMap({ layers: [{ type: 'objectgroup', objects: [{ template: 'a.tx' }] }] }),
  }),
)('an HTML page in place of a %s is called one', (_, load) =>
  expect(load()).rejects.toMatchObject({
    code: 'unsupported-format',
    message: expect.stringContaining('is an HTML page. Servers send one for a wrong path'),
  }),
);
