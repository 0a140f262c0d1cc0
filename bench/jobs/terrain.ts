import { createMask, createWorld, decodeMask, defaultPalette, encodeMask, loadMask, type Mask } from 'maskmap';
import sharp from 'sharp';
import { seeded } from '../../test/support/random.js';
import { type Context, check, type Job, race } from '../harness.js';
import { heldBytes } from '../heap.js';

const SIDE = 2048;
const CRATERS = 300;
const RADIUS = 20;
const MAX_KB = 30;
const CALLS = 200;
const ROUNDS = 100_000;
const MAX_GROWTH_KB = 1000;

const isSame = (a: Mask, b: Mask): boolean => Buffer.from(a.read().data).equals(b.read().data);

/** Every crater is centred on a wall, so that it changes pixels. */
function blast(mask: Mask, random: () => number, count: number): void {
  for (let left = count; left > 0; ) {
    const [x, y] = [random() * mask.width, random() * mask.height];
    if (mask.pickColor(x, y).name !== 'obstacle') continue;
    mask.paint({ x, y, radius: RADIUS }, 'walkable');
    left--;
  }
}

function repeated(call: () => unknown): () => void {
  return () => {
    for (let i = 0; i < CALLS; i++) call();
  };
}

async function measureCraters(base: Mask, input: string, { seed, report }: Context): Promise<void> {
  const [plain, world] = [createWorld(base), createWorld(base)];
  for (const each of [plain, world]) each.spawn({ radius: 8 }, { at: { x: 100, y: 100 } });
  const { mask } = world.maps.main;
  const random = seeded(seed);
  blast(mask, random, CRATERS);
  const bytes = encodeMask(mask, { base });
  check(isSame(decodeMask(bytes, { base }), mask), 'the craters did not survive encoding');
  const text = JSON.stringify(world.snapshot());
  const size = { input, peer: 'the budget', theirs: MAX_KB, unit: 'KB', target: 1 } as const;
  report({ ...size, job: `${CRATERS} craters, encoded`, ours: bytes.length / 1000 });
  report({ ...size, job: `${CRATERS} craters, in a snapshot`, ours: text.length / 1000 });

  const [savedPlain, saved] = [JSON.parse(JSON.stringify(plain.snapshot())), JSON.parse(text)];
  const rollBack = (each: typeof world, snapshot: typeof saved): void => {
    blast(each.maps.main.mask, random, 1);
    each.restore(snapshot);
  };
  const jobs = new Map([
    ['A snapshot', [() => world.snapshot(), () => plain.snapshot()]],
    ['Restoring an unchanged world', [() => world.restore(saved), () => plain.restore(savedPlain)]],
    ['A crater, then rolling it back', [() => rollBack(world, saved), () => rollBack(plain, savedPlain)]],
  ]);
  for (const [job, sides] of jobs) {
    const [ours, theirs] = (await race(sides.map(repeated), 5)).map((ms) => (ms * 1000) / CALLS);
    report({ job, input: `${input}, ${CRATERS} craters`, ours, peer: 'with none', theirs, unit: 'µs', target: 0.5 });
  }
  check(JSON.stringify(world.snapshot()) === text, 'rolling back left a trace');
}

/** Paints and erases a trap, and opens and shuts a door. */
function measureGrowth(random: () => number): number {
  const blank = { width: 512, height: 512, data: new Uint8Array(512 * 512 * 4) };
  const level = createMask(blank, { palette: { ...defaultPalette, door: { kind: 'door' } } });
  level.paint({ x: 4, y: 8, width: 4, height: 12 }, 'door');
  const map = createWorld({ maps: { main: { mask: level, regions: { gate: { at: [4, 8] } } } } }).maps.main;
  let before = 0;
  for (let round = -ROUNDS / 10; round < ROUNDS; round++) {
    if (round === 0) before = heldBytes();
    const spot = { x: 20 + random() * 490, y: random() * 512, radius: 3 };
    for (const surface of ['trap', 'walkable']) map.mask.paint(spot, surface);
    map.open('gate');
    map.shut('gate');
  }
  const growth = heldBytes() - before;
  check(isSame(map.mask, level), 'the rounds left a trace');
  return Math.max(1, growth / 1000);
}

export const run: Job = async (context) => {
  const { scenes, seed, report } = context;
  for await (const { name: input, pixels } of scenes()) {
    const { width, height, data } = pixels;
    if (width !== SIDE) continue;
    const mask = createMask(pixels);
    const png = await sharp(data, { raw: { width, height, channels: 4 } })
      .png()
      .toBuffer();
    const bytes = encodeMask(mask);
    check(isSame(decodeMask(bytes), mask), 'the decoded mask differs');
    const [decoding, loading] = await race([() => decodeMask(bytes), () => loadMask(png)]);
    const note = `${Math.round(bytes.length / 1000)} KB; the PNG has ${Math.round(png.length / 1000)}`;
    report({
      job: 'decodeMask',
      input,
      ours: decoding,
      peer: 'loadMask',
      theirs: loading,
      unit: 'ms',
      target: 5,
      note,
    });
    const flat = mask.read().data;
    const [ours, theirs] = await race([() => mask.read(), () => flat.slice()], 15);
    report({ job: 'read', input, ours, peer: 'a copy of as many bytes', theirs, unit: 'ms', target: 0.5 });
    await measureCraters(mask, input, context);
  }
  const rock = createMask({ width: SIDE, height: SIDE, data: new Uint8Array(SIDE * SIDE * 4) });
  rock.paint({ x: 0, y: 0, radius: 2 * SIDE }, 'obstacle');
  await measureCraters(decodeMask(encodeMask(rock)), `${SIDE}×${SIDE} solid rock`, context);
  const growth = measureGrowth(seeded(seed));
  const job = `Memory gained in ${ROUNDS} rounds of traps and doors`;
  report({ job, input: '512×512', ours: growth, peer: 'the budget', theirs: MAX_GROWTH_KB, unit: 'KB', target: 1 });
};
