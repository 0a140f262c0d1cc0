import { type Body, type BodyShape, createMask, fits, type Mask, move, type Point } from 'maskmap';
import { seeded } from '../../test/support/random.js';
import { check, type Job, race } from '../harness.js';
import { ByHand, eightProbes } from '../peers/by-hand.js';
import { RapierLevel } from '../peers/rapier.js';
import { freePlaces } from '../places.js';

const BODIES = 1000;
const TICKS = 300;
const TICKS_PER_TURN = 100;
/** Rapier is slow enough for a sample of the bodies to do. */
const RAPIER_BODIES = 20;
const SPEED = 4.27;
const HALF = 8;
/** Each tick's length, as a multiple of the usual one. A real frame loop's varies by about 1%. */
const TIME_STEPS = Float64Array.from({ length: TICKS }, seeded(1)).map((random) => 0.99 + 0.02 * random);

/** Where each body starts, and its velocity for each stretch of ticks. */
interface Plan {
  starts: Point[];
  velocities: Float64Array;
  ticks: number;
}

function wander(mask: Mask, shape: BodyShape, random: () => number): Plan {
  const angles = Array.from({ length: (BODIES * TICKS) / TICKS_PER_TURN }, () => random() * 2 * Math.PI);
  const velocities = Float64Array.from(angles.flatMap((angle) => [SPEED * Math.cos(angle), SPEED * Math.sin(angle)]));
  return { starts: freePlaces(mask, shape, BODIES, random), velocities, ticks: TICKS };
}

/** Bodies that touch a wall on every one of their ticks, sliding or wedged. */
function press(mask: Mask, shape: BodyShape, random: () => number): Plan {
  const [starts, velocities, ticks]: [Point[], number[], number] = [[], [], 20];
  while (starts.length < BODIES) {
    const [place] = freePlaces(mask, shape, 1, random);
    const angle = random() * 2 * Math.PI;
    const [dx, dy] = [SPEED * Math.cos(angle), SPEED * Math.sin(angle)];
    const body = { x: place.x, y: place.y, ...shape };
    move(mask, body, dx * 1e4, dy * 1e4, { slide: false });
    const start = { x: body.x - dx / 100, y: body.y - dy / 100 };
    if (!Array.from({ length: ticks }).every(() => move(mask, body, dx, dy))) continue;
    starts.push(start);
    velocities.push(dx, dy);
  }
  return { starts, velocities: Float64Array.from(velocities), ticks };
}

/** Each side gets a loop of its own, as it would in a game, so that no call site serves two movers. */
function ourLoop(mask: Mask, bodies: Body[], { velocities, ticks }: Plan): void {
  for (let tick = 0; tick < ticks; tick++) {
    const dt = TIME_STEPS[tick];
    let v = Math.floor(tick / TICKS_PER_TURN) * BODIES * 2;
    for (const body of bodies) move(mask, body, velocities[v++] * dt, velocities[v++] * dt);
  }
}

function handLoop(byHand: ByHand, probes: Float64Array, bodies: Body[], { velocities, ticks }: Plan): void {
  for (let tick = 0; tick < ticks; tick++) {
    const dt = TIME_STEPS[tick];
    let v = Math.floor(tick / TICKS_PER_TURN) * BODIES * 2;
    for (const body of bodies) byHand.move(body, probes, velocities[v++] * dt, velocities[v++] * dt);
  }
}

function rapierLoop(mover: ReturnType<RapierLevel['createMover']>, bodies: Body[], { velocities, ticks }: Plan): void {
  for (let tick = 0; tick < ticks; tick++) {
    const dt = TIME_STEPS[tick];
    let v = Math.floor(tick / TICKS_PER_TURN) * BODIES * 2;
    for (const body of bodies) mover(body, velocities[v++] * dt, velocities[v++] * dt);
  }
}

export const run: Job = async ({ scenes, seed, report }) => {
  for await (const { name: input, pixels } of scenes()) {
    const mask = createMask(pixels);
    const byHand = new ByHand(pixels);
    const rapier = await RapierLevel.create(mask);
    for (const isCircle of [true, false]) {
      const shape = isCircle ? { radius: HALF } : { width: 2 * HALF, height: 2 * HALF };
      const [probes, mover] = [eightProbes(HALF, isCircle), rapier.createMover(HALF, isCircle)];
      const make = ({ x, y }: Point): Body =>
        isCircle ? { x, y, radius: HALF } : { x, y, width: 2 * HALF, height: 2 * HALF };
      for (const isPressed of [false, true]) {
        const plan = (isPressed ? press : wander)(mask, shape, seeded(seed));
        const ends: Body[][] = [];
        const fresh = (side: number, count = BODIES): Body[] => {
          ends[side] = plan.starts.slice(0, count).map(make);
          return ends[side];
        };
        const sides = [() => ourLoop(mask, fresh(0), plan), () => handLoop(byHand, probes, fresh(1), plan)];
        const [ours, hand] = (await race(sides, isPressed ? 25 : 5)).map((ms) => (ms * 1e6) / plan.ticks / BODIES);
        check(
          ends[0].every((body) => fits(mask, body)),
          'a body ended in a wall',
        );
        const sunk = (bodies: Body[]): string =>
          `${bodies.filter(({ x, y }) => !fits(mask, { x, y, radius: HALF - 1.5 })).length} of the peer’s ${bodies.length} end in a wall`;
        const row = {
          job: `move, ${isCircle ? 'circle' : 'box'}${isPressed ? ', pressed' : ''}`,
          input,
          ours,
          unit: 'ns',
        } as const;
        report({ ...row, peer: '8 probes', theirs: hand, target: 1, note: sunk(ends[1]) });
        if (isPressed) continue;
        const [ms] = await race([() => rapierLoop(mover, fresh(2, RAPIER_BODIES), plan)], 3);
        check(
          ends[2].some((body, i) => body.x !== plan.starts[i].x),
          'Rapier moved nothing',
        );
        report({
          ...row,
          peer: 'Rapier',
          theirs: (ms * 1e6) / plan.ticks / RAPIER_BODIES,
          target: 50,
          note: sunk(ends[2]),
        });
      }
    }
    rapier.free();
  }
};
