import { type Actor, createMask, createWorld, findPath, type Mask, type Point, preparePaths } from 'maskmap';
import { seeded } from '../../test/support/random.js';
import { type Context, check, type Job } from '../harness.js';
import { paintScene } from '../masks.js';
import { detourCrowd } from '../peers/detour.js';
import { freePlaces } from '../places.js';

const CHASERS = 1000;
const SIDE = 2048;
const BODY = { radius: 6, solid: true };
const SPEED = 120;
const TICK = 1 / 60;
const TICKS = 600;
/** Ticks that let the engine compile, and everybody find a first route. */
const WARM_UP = 60;
/** Detour is told where the hero is this often, in ticks. */
const RETARGET = 60;

/** Ticks' times, in ms. */
class Times {
  private readonly all: number[] = [];

  measure(tick: () => void): void {
    const start = performance.now();
    tick();
    this.all.push(performance.now() - start);
  }

  get mean(): number {
    return this.all.slice(WARM_UP).reduce((sum, ms) => sum + ms) / (this.all.length - WARM_UP);
  }

  get worst(): number {
    return Math.max(...this.all.slice(WARM_UP));
  }

  get worstAtStart(): number {
    return Math.max(...this.all.slice(0, WARM_UP));
  }
}

/** A hero who strolls from place to place, and is not solid, so that the horde cannot pin it down. */
function horde(mask: Mask, count: number, seed: number) {
  const random = seeded(seed);
  const world = createWorld(mask);
  const map = world.maps.main;
  preparePaths(map.mask, BODY);
  const stops = freePlaces(mask, BODY, 64, random);
  const isJoined = (from: Point, to: Point): boolean => findPath(map.mask, { ...BODY, ...from }, to).status === 'found';
  const home = stops.find((stop) => stops.filter((other) => isJoined(stop, other)).length > 32) as Point;
  const tour = stops.filter((stop) => isJoined(home, stop));
  const hero = world.spawn({ radius: BODY.radius }, { at: home });
  const chasers: Actor[] = [];
  while (chasers.length < count) {
    const [at] = freePlaces(mask, BODY, 1, random);
    if (map.actorsIn({ ...at, ...BODY }).length === 0) chasers.push(world.spawn(BODY, { at }));
  }
  for (const chaser of chasers) chaser.chase(hero, { speed: SPEED });
  const tick = (): void => {
    if (!hero.isWalking) hero.walkTo(tour.pop() ?? home, { speed: SPEED });
    world.update(TICK * (0.995 + random() / 100));
  };
  return { hero, chasers, tick };
}

function meanDistance(places: Point[], to: Point): number {
  return places.reduce((sum, { x, y }) => sum + Math.hypot(x - to.x, y - to.y), 0) / places.length;
}

/** How many are more than `depth` into another. */
function overlapping(places: Point[], depth: number): number {
  const isIn = (a: Point, b: Point): boolean => a !== b && Math.hypot(a.x - b.x, a.y - b.y) < 2 * BODY.radius - depth;
  return places.filter((a) => places.some((b) => Math.abs(a.x - b.x) < 2 * BODY.radius && isIn(a, b))).length;
}

async function raceDetour(style: 'sparse' | 'cluttered', { seed, report }: Context): Promise<Times> {
  const { name: input, pixels } = paintScene(SIDE, SIDE, style, seed);
  const mask = createMask(pixels);
  const { hero, chasers, tick } = horde(mask, CHASERS, seed);
  const peer = await detourCrowd(mask, chasers, BODY.radius, SPEED);
  const [ours, theirs] = [new Times(), new Times()];
  const before = meanDistance(chasers, hero);
  for (let i = 0; i < TICKS; i++) {
    ours.measure(tick);
    theirs.measure(() => {
      if (i % RETARGET === 0) peer.aim(hero);
      peer.update(TICK);
    });
  }
  const places = peer.places();
  peer.destroy();
  const [gap, peerGap] = [chasers, places].map((at) => Math.round(meanDistance(at, hero)));
  check(overlapping(chasers, 1e-6) === 0 && gap < before, 'the chasers overlap, or got no nearer');
  const row = { input, peer: 'Detour’s crowd', unit: 'ms', target: 2 } as const;
  const note = `${gap} and ${peerGap} px from the hero; 0 and ${overlapping(places, 1)} overlap`;
  report({ ...row, job: `${CHASERS} chasers, mean tick`, ours: ours.mean, theirs: theirs.mean, note });
  const first = `${ours.worstAtStart.toFixed(0)} and ${theirs.worstAtStart.toFixed(0)} ms while setting off`;
  report({ ...row, job: `${CHASERS} chasers, worst tick`, ours: ours.worst, theirs: theirs.worst, note: first });
  return ours;
}

function scaleUp(few: Times, { seed, report }: Context): void {
  const side = Math.round(SIDE * Math.sqrt(10));
  const { name: input, pixels } = paintScene(side, side, 'sparse', seed);
  const { tick } = horde(createMask(pixels), 10 * CHASERS, seed);
  const many = new Times();
  for (let i = 0; i < TICKS / 2; i++) many.measure(tick);
  const row = { job: `${10 * CHASERS} chasers, mean tick`, input, peer: `10 × ${CHASERS} chasers`, target: 0.8 };
  report({ ...row, ours: many.mean, theirs: 10 * few.mean, unit: 'ms', note: `worst ${many.worst.toFixed(0)} ms` });
}

export const run: Job = async (context) => {
  await raceDetour('cluttered', context);
  scaleUp(await raceDetour('sparse', context), context);
};
