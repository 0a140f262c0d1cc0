import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createMask, nearestFit } from 'maskmap';
import { validate } from 'maskmap/validate';
import sharp from 'sharp';
import { seeded } from '../../test/support/random.js';
import { check, type Job, race } from '../harness.js';
import { paintScene } from '../masks.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const job = 'maskmap validate';
const FIVE_SECONDS = { peer: 'five seconds', theirs: 5000, unit: 'ms', target: 1 } as const;

function validateInProcess(...args: string[]): void {
  const { status, stdout } = spawnSync(process.execPath, [join(root, 'dist/bin/main.js'), 'validate', ...args]);
  check(status === 0 && stdout.includes('walkable'), `validate ${args[0]} exited with ${status}`);
}

/** Saves a painted mask with a world file that starts in its middle. */
async function saveScene(folder: string, side: number, style: 'sparse' | 'cluttered', seed: number) {
  const { name, pixels } = paintScene(side, side, style, seed);
  const png = await sharp(pixels.data, { raw: { width: side, height: side, channels: 4 } })
    .png()
    .toBuffer();
  const start = nearestFit(createMask(pixels), { x: side / 2, y: side / 2, radius: 40 });
  const maps = { map: { mask: `${name}.png`, spawns: { start: [start?.x, start?.y] } } };
  const world = join(folder, `${name}.json`);
  writeFileSync(join(folder, `${name}.png`), png);
  writeFileSync(world, JSON.stringify({ bodies: { hero: { radius: 8 } }, start: 'map/start', maps }));
  return { name, world };
}

/** Saves a ring of copies of the sample village, each leading to the next. */
function saveRing(folder: string, count: number): string {
  const { village } = JSON.parse(readFileSync(join(root, 'masks/world.json'), 'utf8')).maps;
  const maps = Array.from({ length: count }, (_, i) => {
    const regions = Object.entries<{ to?: string }>(village.regions).map(([name, region]) => [
      name,
      { ...region, to: region.to && `${(i + 1) % count}/square` },
    ]);
    return [
      i,
      { mask: join(root, 'masks', village.mask), spawns: village.spawns, regions: Object.fromEntries(regions) },
    ];
  });
  const world = join(folder, `ring-${count}.json`);
  writeFileSync(
    world,
    JSON.stringify({ bodies: { hero: { radius: 8 } }, start: '0/square', maps: Object.fromEntries(maps) }),
  );
  return world;
}

/** Saves a side-view level, 1,024 px high: hills, traps, and towers of ledges and platforms with a ladder and a coin each. */
async function saveHills(folder: string, width: number, seed: number): Promise<string> {
  const random = seeded(seed);
  const height = 1024;
  const data = Buffer.alloc(width * height * 3, 255);
  const fill = (left: number, top: number, across: number, down: number, color: string): void => {
    for (let y = top; y < top + down; y++)
      data.fill(color, (y * width + left) * 3, (y * width + left + across) * 3, 'hex');
  };
  const groundAt = (x: number): number => Math.round(900 - 50 * Math.sin(x / 130) - 10 * Math.sin(x / 41));
  for (let x = 0; x < width; x++) fill(x, groundAt(x), 1, height - groundAt(x), '000000');
  for (let left = 100; left + 300 < width; left += 400) {
    fill(left, 200, 12, groundAt(left) - 200, '00ffff');
    for (let y = 200; y < 800; y += 50) {
      const isPlatform = random() < 0.5;
      const [x, across] = [left + 30 + Math.floor(random() * 40), 60 + Math.floor(random() * 120)];
      fill(x, y, across, isPlatform ? 2 : 10, isPlatform ? '0000ff' : '000000');
    }
    fill(left + 80, 150, 8, 8, '00ff00');
    fill(left + 280, groundAt(left + 280) - 8, 16, 16, 'ff0000');
  }
  await sharp(data, { raw: { width, height, channels: 3 } }).toFile(join(folder, `hills-${width}.png`));
  const palette = {
    walkable: '#fff',
    obstacle: '#000',
    trap: '#f00',
    coin: { color: '#0f0', kind: 'trigger' },
    planks: { color: '#00f', kind: 'platform' },
    ladder: { color: '#0ff', kind: 'ladder' },
  };
  const bodies = { hero: { width: 12, height: 20, platformer: {} } };
  const maps = { hills: { mask: `hills-${width}.png`, spawns: { start: [30, 800] } } };
  const world = join(folder, `hills-${width}.json`);
  writeFileSync(world, JSON.stringify({ palette, bodies, start: 'hills/start', maps }));
  return world;
}

export const run: Job = async ({ seed, report }) => {
  const folder = mkdtempSync(join(tmpdir(), 'maskmap-bench-'));
  try {
    const [sample] = await race([() => validateInProcess(join(root, 'masks/world.json'))], 5);
    report({ job, input: 'the sample world', ours: sample, peer: 'one second', theirs: 1000, unit: 'ms', target: 1 });

    for (const style of ['sparse', 'cluttered'] as const) {
      const { name, world } = await saveScene(folder, 4096, style, seed);
      const [ours] = await race([() => validateInProcess(world)], 3);
      report({ job, input: name, ours, ...FIVE_SECONDS });
    }

    const [level, short, long] = await Promise.all([4096, 3200, 32_000].map((width) => saveHills(folder, width, seed)));
    const [played] = await race([() => validateInProcess(level)], 2);
    report({ job, input: '4096×1024 side view', ours: played, ...FIVE_SECONDS });
    const checkHills = async (world: string) =>
      check((await validate(world)).findings.length === 0, 'the hills have findings');
    const [tenth] = await race([() => checkHills(short)], 3);
    const [whole] = await race([() => checkHills(long)], 1);
    const tenShort = { peer: '10 × 3200×1024', theirs: 10 * tenth, unit: 'ms', target: 0.8 } as const;
    report({ job, input: '32000×1024 side view', ours: whole, ...tenShort });

    const rings = [10, 100].map((count) => saveRing(folder, count));
    const checkRing = async (world: string) =>
      check((await validate(world)).findings.length === 0, 'a ring of villages has findings');
    const [few, many] = await race(
      rings.map((world) => () => checkRing(world)),
      3,
    );
    report({ job, input: '100 maps', ours: many, peer: '10 × 10 maps', theirs: 10 * few, unit: 'ms', target: 0.8 });
  } finally {
    rmSync(folder, { recursive: true });
  }
};
