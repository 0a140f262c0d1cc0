import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { ASK_FOR_SNAPSHOT, encodeInput, INPUT } from '../../examples/server/shared/protocol.js';
import { isPlayer, MAX_PLAYERS, PLAYER_SPEED, TICK } from '../../examples/server/shared/rules.js';
import { freePort, joinAs, level, STILL, start, startServer, until } from './support.js';

const pixelsOf = (world) => Buffer.from(world.maps.arena.mask.read().data);
const hasSameTerrain = (a, b) => pixelsOf(a).equals(pixelsOf(b));

test('players block each other, a late joiner gets the craters and the open gate, and the next room has neither', async () => {
  const { url } = await startServer('--monsters', '0');
  expect(new URL(url).hostname).toBe('127.0.0.1');
  const ann = await joinAs(url, 'Ann');
  const bob = await joinAs(url, 'Bob');
  await bob.wait(10, { y: 1 });
  expect(bob.find('Ann').y - bob.find().y).toBeCloseTo(16, 1);

  await bob.hold({ x: 1, blast: true }, () => bob.find().x > 470);
  await bob.room.leave();
  await ann.hold({ x: -1 }, () => ann.find().x < 215);
  await ann.wait(10);
  await ann.hold({ x: 1 }, () => ann.find().x > 180);
  await ann.wait(10);

  const late = await joinAs(url, 'Late');
  expect(hasSameTerrain(late.prediction.confirmed, level)).toBe(false);
  expect(hasSameTerrain(late.prediction.confirmed, ann.prediction.confirmed)).toBe(true);
  expect(late.prediction.confirmed.maps.arena.isOpen('gate')).toBe(true);
  await ann.wait(2);
  expect(ann.news).toEqual(['Bob joined', 'Bob left', 'Late joined']);

  for (let i = 2; i < MAX_PLAYERS; i++) expect((await joinAs(url, `P${i}`)).room.roomId).toBe(ann.room.roomId);
  const { room, prediction } = await joinAs(url, 'Ninth');
  expect(room.roomId).not.toBe(ann.room.roomId);
  expect(hasSameTerrain(prediction.confirmed, level)).toBe(true);
  expect(prediction.confirmed.maps.arena.isOpen('gate')).toBe(false);
  expect(ann.snapshots).toHaveLength(1);
});

test('a client that puts itself beyond a wall, or erases the wall, is put back', async () => {
  const { url } = await startServer('--monsters', '0');
  const [ann, cheat] = [await joinAs(url, 'Ann'), await joinAs(url, 'Cheat')];
  const { prediction } = cheat;
  await cheat.wait(2);

  prediction.player.place({ x: 100, y: 300 });
  await cheat.wait(4);
  expect(prediction.player).toMatchObject({ x: 340, y: 280 });
  expect(cheat.snapshots).toHaveLength(1);

  cheat.find().place({ x: 100, y: 300 });
  await cheat.hold({}, () => cheat.snapshots.length === 2);
  expect(cheat.find()).toMatchObject({ x: 340, y: 280 });

  prediction.confirmed.maps.arena.mask.paint({ x: 490, y: 300, radius: 70 }, 'walkable');
  await cheat.hold({ x: 1 }, () => cheat.snapshots.length === 3);
  expect(hasSameTerrain(prediction.confirmed, level)).toBe(true);
  expect(ann.find('Cheat').x).toBeLessThan(490);
  expect(ann.snapshots).toHaveLength(1);
});

test('a fast clock and long steps gain nothing, and snapshots are rationed', async () => {
  const { url } = await startServer('--monsters', '0');
  const [ann, cheat] = [await joinAs(url, 'Ann'), await joinAs(url, 'Cheat')];
  await ann.wait(2);
  const places = [ann.find('Cheat').y];
  ann.room.onMessage('turn', () => places.push(ann.find('Cheat').y));
  let sequence = 0;
  cheat.room.onMessage('turn', () => {
    for (let i = 0; i < 20; i++) {
      cheat.room.sendBytes(INPUT, encodeInput({ ...STILL, y: -128, sequence: ++sequence }));
      cheat.room.sendBytes(ASK_FOR_SNAPSHOT, new Uint8Array());
    }
  });
  await ann.wait(40);
  expect(Math.max(...places.slice(1).map((y, i) => places[i] - y))).toBeCloseTo(PLAYER_SPEED * TICK);
  expect(cheat.snapshots.length).toBeGreaterThan(1);
  expect(cheat.snapshots.length).toBeLessThanOrEqual(1 + cheat.turns.length / 30);
});

test('rubbish harms neither the room nor the process', async () => {
  const { url, child, output } = await startServer();
  const [ann, noisy] = [await joinAs(url, 'Ann'), await joinAs(url, 'Noisy')];
  const { room } = noisy;
  for (const type of [INPUT, ASK_FOR_SNAPSHOT, 99, 'move', 'x'.repeat(200), '__no_message_handler']) {
    for (const message of [undefined, null, 'x'.repeat(200), { x: Number.NaN, y: 1e308 }]) room.send(type, message);
    room.sendBytes(type, new Uint8Array(200));
  }
  // Any code but 12, which is to leave.
  const code = fc.constantFrom(0, 9, 10, 11, 13, 14, 15, 16, 17, 255);
  const type = fc.oneof(fc.constant(INPUT), fc.nat(255));
  const frames = fc.sample(fc.tuple(code, type, fc.uint8Array({ maxLength: 8 })), { numRuns: 3000, seed: 1 });
  for (const [first, second, rest] of frames) room.connection.send(Uint8Array.of(first, second, ...rest));
  for (const frame of [[], [13], [17], [13, 0xcb], [17, 0xcb]]) room.connection.send(Uint8Array.from(frame));
  await noisy.wait(10);
  expect(output()).toBe(`Play at ${url}\n`);

  const post = (body) => fetch(`${url}matchmake/joinOrCreate/arena`, { method: 'POST', body });
  expect(await (await post('{')).json()).toHaveProperty('error');
  await expect(post(JSON.stringify({ name: 'x'.repeat(100_000) }))).rejects.toThrow();
  expect((await fetch(`${url}package.json`)).status).toBe(404);
  for (const name of [{ length: 1e9 }, ' ', '🙂'.repeat(100)]) await joinAs(url, name);

  room.connection.send(new Uint8Array(100_000));
  await ann.hold({ x: -1 }, () => ann.news.includes('Noisy left') && ann.find().x < 340);
  const names = ann.prediction.confirmed.actors.filter(isPlayer).map(({ data }) => data.name);
  expect(names).toEqual(['Ann', 'Player', 'Player', '🙂'.repeat(24)]);
  expect(ann.snapshots).toHaveLength(1);
  expect(child.exitCode).toBeNull();
});

test('a client cannot choose the number of monsters', async () => {
  const { url } = await startServer('--monsters', '3');
  const response = await fetch(`${url}matchmake/create/arena`, { method: 'POST', body: '{"monsters":1000}' });
  const ann = await joinAs(url, 'Ann', (await response.json()).room.roomId);
  expect(ann.prediction.confirmed.actors).toHaveLength(4);
});

test.each([
  [['--host', ''], '--host takes an address'],
  [['--monsters', 'many'], '--monsters takes a whole number'],
])('%j is refused', async (flags, message) => {
  await expect(startServer(...flags)).rejects.toThrow(`Exit 1: ${message}`);
});

test('two processes on one Redis share their rooms, and one outlives the other', async () => {
  const [port, dir] = [await freePort(), mkdtempSync(join(tmpdir(), 'maskmap-redis-'))];
  onTestFinished(() => rmSync(dir, { recursive: true }));
  await start('redis-server', ['--bind', '127.0.0.1', '--port', String(port), '--dir', dir], 'Ready to accept');
  const flags = ['--redis', `redis://127.0.0.1:${port}`, '--monsters', '4'];
  const servers = [await startServer(...flags), await startServer(...flags)];
  const hostOf = ({ room }) => {
    const { port } = new URL(room.connection.transport.ws.url);
    return servers.find((server) => server.port === Number(port));
  };

  const ann = await joinAs(servers[0].url, 'Ann');
  await ann.hold({ x: 1, blast: true }, () => !hasSameTerrain(ann.prediction.confirmed, level));
  await ann.wait(10);
  const other = servers.find((server) => server !== hostOf(ann));
  const bob = await joinAs(other.url, 'Bob');
  expect(bob.room.roomId).toBe(ann.room.roomId);
  expect(hostOf(bob)).toBe(hostOf(ann));
  expect(hasSameTerrain(bob.prediction.confirmed, ann.prediction.confirmed)).toBe(true);

  for (let i = 2; i < MAX_PLAYERS; i++) await joinAs(servers[i % 2].url, `P${i}`);
  const ninth = await joinAs(hostOf(ann).url, 'Ninth');
  expect(hostOf(ninth)).toBe(other);

  hostOf(ann).child.kill('SIGTERM');
  expect(await hostOf(ann).closed).toEqual([0, null]);
  const again = await joinAs(other.url, 'Ann');
  expect(again.room.roomId).toBe(ninth.room.roomId);
  await until(() => ninth.news.includes('Ann joined'));
});
