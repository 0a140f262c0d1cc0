import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished } from 'vitest';
import { join } from '../../examples/server/client/session.js';
import { isPlayer, loadLevel, TICK } from '../../examples/server/shared/rules.js';

const folder = new URL('../../examples/server/', import.meta.url);
export const level = await loadLevel(new URL('level/world.json', folder));
export const STILL = { x: 0, y: 0, blast: false };

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a program and waits until it prints `ready`. It ends with the test, or by itself after two minutes. */
export async function start(command, args, ready) {
  const child = spawn(command, args, { cwd: folder, timeout: 120_000, killSignal: 'SIGKILL' });
  const closed = once(child, 'close');
  onTestFinished(() => child.kill('SIGKILL') && closed);
  let output = '';
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => {
        output += text;
        if (output.includes(ready)) resolve();
      });
    }
    closed.then(([code]) => reject(new Error(`Exit ${code}: ${output}`)), reject);
  });
  return { child, closed, output: () => output };
}

export async function startServer(...flags) {
  const port = await freePort();
  const args = ['--import', 'tsx', 'server/main.ts', '--port', String(port), ...flags];
  const server = await start(process.execPath, args, 'Play at');
  return { ...server, port, url: server.output().match(/http\S+/)[0] };
}

export function until(condition) {
  return expect.poll(condition, { timeout: 20_000, interval: 10 }).toBeTruthy();
}

/** The real client with no page. `turns` and `snapshots` hold what the server has sent it. */
export async function joinAs(url, name, roomId?) {
  const [news, turns, snapshots] = [[], [], []];
  const session = await join(url, level, { name, roomId, onNews: (item) => news.push(`${item.name} ${item.kind}`) });
  const { room, prediction } = session;
  room.onMessage('turn', (turn) => turns.push(turn));
  room.onMessage('snapshot', (baseline) => snapshots.push(baseline));
  await until(() => prediction.isInStep);

  /** A player where the server has it. */
  const find = (who = name) => prediction.confirmed.actors.filter(isPlayer).find(({ data }) => data.name === who);
  /** Holds keys, at the game's own pace, until the condition is met. */
  const hold = async (controls, condition) => {
    const timer = setInterval(() => session.play({ ...STILL, ...controls }), TICK * 1000);
    await until(condition).finally(() => clearInterval(timer));
  };
  const wait = (ticks, controls = STILL) => {
    const end = turns.length + ticks;
    return hold(controls, () => turns.length >= end);
  };
  return { ...session, news, turns, snapshots, find, hold, wait };
}
