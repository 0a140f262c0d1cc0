import { once } from 'node:events';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { type Edition, toEdition } from '../../src/cli/play/edition.js';
import { runPlay } from '../../src/cli/play/run.js';
import { PlayServer } from '../../src/cli/play/server.js';
import { checkAll } from '../../src/validate/outcome.js';

const PAGE = new URL('../../src/cli/play/page/', import.meta.url);
let folder: string;
let server: PlayServer;
let address: URL;
let edition: Edition | undefined;

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'maskmap-play-'));
  await cp('masks', folder, { recursive: true });
  edition = undefined;
  server = new PlayServer(PAGE);
  address = new URL(await server.listen(0));
});

afterEach(() => {
  server.close();
  return rm(folder, { recursive: true });
});

async function publish(map) {
  const file = join(folder, 'one.json');
  await writeFile(file, typeof map === 'string' ? map : JSON.stringify({ maps: { cave: map } }));
  edition = await toEdition(file, await checkAll([file], {}, () => {}), edition);
  server.publish(edition);
  const { level, errors } = edition.update;
  return { ...edition.update, world: level?.world, error: errors[0] };
}

/** Unlike fetch, this sends the path and the Host header as they are given. */
async function ask(path, host = address.host) {
  const [response] = await once(
    get({ host: address.hostname, port: address.port, path, headers: { host } }),
    'response',
  );
  return { status: response.statusCode, body: await text(response) };
}

test("serves the page and the world's images, and no other file", async () => {
  const { world } = await publish({ mask: 'cave.mask.png', image: 'cave.png' });
  expect(address.hostname).toBe('127.0.0.1');
  expect((await ask('/')).body).toContain('<canvas');
  const served = await fetch(new URL(world.maps.cave.image, address));
  expect(Buffer.from(await served.arrayBuffer()).equals(await readFile('masks/cave.png'))).toBe(true);
  for (const path of ['/village.png', '/files/2', '/files/../world.json', '/../server.ts', '/main.ts']) {
    expect((await ask(path)).status, path).toBe(404);
  }
  expect((await fetch(address, { method: 'POST' })).status).toBe(405);
});

test('answers only to its own host names', async () => {
  const statusFor = async (host) => (await ask('/', `${host}:${address.port}`)).status;
  expect(await statusFor('localhost')).toBe(200);
  expect(await statusFor('example.test')).toBe(403);
  expect(await statusFor('localhost.example.test')).toBe(403);
});

test('does not serve a file that is named as art but is not an image', async () => {
  const { world } = await publish({ mask: 'cave.mask.png', image: 'cave.png' });
  await writeFile(join(folder, 'cave.png'), 'private notes');
  expect((await ask(world.maps.cave.image)).body).not.toContain('private notes');
  const update = await publish({ mask: 'cave.mask.png', image: 'cave.png' });
  expect(update.world.maps.cave.image).toBeUndefined();
  expect(update.error).toContain('not an image');
});

test('a broken file gives an error and no world; a broken link gives both', async () => {
  for (const broken of ['{ "maps": ', { mask: 'gone.png' }, { maks: 'cave.mask.png' }]) {
    const { world, error } = await publish(broken);
    expect([world, typeof error]).toEqual([undefined, 'string']);
  }
  const { world, error } = await publish({
    mask: 'cave.mask.png',
    regions: { exit: { at: [160, 586], to: 'no/where' } },
  });
  expect(Object.keys(world.maps)).toEqual(['cave']);
  expect(error).toContain('no/where');
});

test('after a broken save it still serves the last level that worked, and lists what broke', async () => {
  const { world } = await publish({ mask: 'cave.mask.png' });
  await writeFile(join(folder, 'cave.mask.png'), 'half a file');
  for (const broken of [{ mask: 'cave.mask.png' }, '{ "maps": ']) {
    const update = await publish(broken);
    expect(update).toMatchObject({ world, isBroken: true });
    expect(update.findings[0].severity).toBe('error');
    const served = await fetch(new URL(world.maps.cave.mask, address));
    expect(Buffer.from(await served.arrayBuffer()).equals(await readFile('masks/cave.mask.png'))).toBe(true);
  }
});

test('wrong usage is named', async () => {
  await expect(new PlayServer(PAGE).listen(Number(address.port))).rejects.toThrow(/is in use\. Pass another --port/);
  await expect(runPlay(join(folder, 'gone.json'), {})).rejects.toMatchObject({ code: 'file-missing' });
  await expect(runPlay(folder, {})).rejects.toThrow('is a folder');
  await expect(runPlay(join(folder, 'world.json'), { radius: 3 })).rejects.toThrow('--radius is for a bare mask');
});
