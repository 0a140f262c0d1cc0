import { fork } from 'node:child_process';
import { once } from 'node:events';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { listen } from '../server/listen.js';

// Runs the real server, with 8 players on WebSockets and 50 monsters in each room, at each number of rooms given.

const WARM_UP_SECONDS = 4;
const SECONDS = 6;
const counts = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10, 20, 30, 40];

const url = await listen({ host: '127.0.0.1', port: 0, monsters: 50 });
const bots = fork(new URL('bots.ts', import.meta.url), [url]);
await once(bots, 'message');

/** Gives the tick that each room has reached. */
async function askBots(rooms?: number): Promise<number[]> {
  bots.send({ rooms });
  return (await once(bots, 'message'))[0];
}

function megabytesInUse(): number {
  // Buffers that one collection finds dead are counted until the next.
  gc?.();
  gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

const empty = megabytesInUse();
for (const rooms of counts) {
  await askBots(rooms);
  await setTimeout(WARM_UP_SECONDS * 1000);
  const delay = monitorEventLoopDelay({ resolution: 1 });
  const before = await askBots();
  const [cpu, start] = [process.cpuUsage(), performance.now()];
  delay.enable();
  await setTimeout(SECONDS * 1000);
  delay.disable();
  const after = await askBots();
  const { user, system } = process.cpuUsage(cpu);
  const seconds = (performance.now() - start) / 1000;
  const played = after.map((tick, i) => tick - before[i]);
  const cpuMs = (user + system) / 1000;
  const figures: [number, string][] = [
    [Math.min(...played) / seconds, 'ticks a second in the slowest'],
    [cpuMs / 10 / seconds, '% of a core'],
    [cpuMs / played.reduce((sum, ticks) => sum + ticks), 'ms a tick'],
    [delay.max / 1e6, 'ms at the worst stall'],
    [(megabytesInUse() - empty) / played.length, 'MB a room'],
    [process.memoryUsage.rss() / 1e6, 'MB resident'],
  ];
  const line = figures.map(([value, unit]) => `${Number(value.toPrecision(3))} ${unit}`).join(', ');
  console.log(`${played.length} rooms: ${line}`);
}
process.exit();
