import { createMask, createWorld, findPath, type Mask, type Point, preparePaths, touching } from 'maskmap';
import { seeded } from '../../test/support/random.js';
import { check, type Job, race } from '../harness.js';
import { paintScene } from '../masks.js';

const SIDE = 2048;
const REGIONS = 160;
const SIZES = 50;
/** The middle of a ring of wall. */
const SEALED = { x: 1000, y: 1000 };

/** The calls that could hold up a frame, each against the full build that it must stay well under. */
export const run: Job = async ({ seed, report }) => {
  const { name: input, pixels } = paintScene(SIDE, SIDE, 'cluttered', seed);
  const level = createMask(pixels);
  level.paint({ ...SEALED, radius: 60 }, 'obstacle');
  level.paint({ ...SEALED, radius: 40 }, 'walkable');
  const random = seeded(seed);
  const clearPlace = (mask: Mask, radius: number): Point => {
    for (;;) {
      const place = { x: Math.floor(random() * SIDE), y: Math.floor(random() * SIDE) };
      if (touching(mask, { ...place, radius }).every(({ name }) => name === 'walkable')) return place;
    }
  };

  for (const surface of ['npc', 'teleport'] as const) {
    const mask = level.clone();
    const places = Array.from({ length: REGIONS }, () => {
      const place = clearPlace(mask, 42);
      mask.paint({ ...place, width: 20, height: 20 }, surface);
      return place;
    });
    const spawns = Object.fromEntries(places.map(({ x, y }, i) => [`s${i}`, [x, y + 24] as [number, number]]));
    const entry = (i: number): object => (surface === 'npc' ? { when: 'key' } : { to: `s${(7 * i + 1) % REGIONS}` });
    const regions = Object.fromEntries(
      places.map(({ x, y }, i) => [`${i}`, { at: [x, y] as [number, number], ...entry(i) }]),
    );
    let keys = 0;
    const world = createWorld(
      { maps: { main: { mask, spawns, regions } } },
      { conditions: { key: ({ region }) => Number(region.name) < keys } },
    );
    const hero = world.spawn({ radius: 8 }, { at: 's0' });
    const [build] = await race([() => preparePaths(world.maps.main.mask, hero)], 1);
    const worstOf = async (job: string, call: () => unknown): Promise<void> => {
      let ours = 0;
      for (let i = 0; i < 20; i++) ours = Math.max(ours, ...(await race([call], 1)));
      report({ job, input, ours, peer: 'our full build', theirs: build, unit: 'ms', target: 10, note: 'worst of 20' });
    };
    const among = `among ${REGIONS} ${surface === 'npc' ? 'locks' : 'teleports'}`;
    await worstOf(`walkTo out of reach, ${among}`, () =>
      check(hero.walkTo(SEALED).status === 'closest', 'a ring was entered'),
    );
    await worstOf(`walkTo anywhere, ${among}`, () => hero.walkTo(clearPlace(mask, 10), { speed: 1 }));
    if (surface === 'teleport') continue;
    await worstOf(`a new key, then update, ${among}`, () => {
      keys++;
      world.update(1 / 60);
    });
  }

  const small = createMask(paintScene(800, 600, 'cluttered', seed).pixels);
  const trips = Array.from({ length: 4 * SIZES }, () => [clearPlace(small, 16), clearPlace(small, 16)]);
  const askAll = (sizes: number) => (): void => {
    for (const [i, [from, to]] of trips.entries())
      findPath(small, { ...from, radius: 6 + (8 * (i % sizes)) / sizes }, to);
  };
  for (let i = 0; i < SIZES; i++) preparePaths(small, { radius: 6 + (8 * i) / SIZES });
  const [ours, theirs] = (await race([askAll(SIZES), askAll(5)])).map((ms) => (1000 * ms) / trips.length);
  report({
    job: `findPath for ${SIZES} sizes`,
    input: '800×600 cluttered',
    ours,
    peer: 'ours for 5 sizes',
    theirs,
    unit: 'µs',
    target: 0.5,
  });
};
