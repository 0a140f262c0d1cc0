import Bump from 'bump-ts';
import { createMask, createWorld, fits, type Mask, type Point, type World } from 'maskmap';
import { seeded } from '../../test/support/random.js';
import { check, type Job, race } from '../harness.js';
import { paintScene } from '../masks.js';

const BOX = { width: 12, height: 12, solid: true };
const BOXES = 2000;
const SIDE = 2048;
const SPEED = 2;
const TICKS = 30;
/** The peer runs with each of these cell sizes, and its best counts. */
const CELL_SIZES = [32, 64];

interface Swarm {
  world: World;
  starts: Point[];
  velocities: Float64Array;
}

function scatter(mask: Mask, count: number, seed: number): Swarm {
  const random = seeded(seed);
  const world = createWorld(mask);
  const starts: Point[] = [];
  while (starts.length < count) {
    const box = { ...BOX, x: random() * mask.width, y: random() * mask.height };
    if (!fits(mask, box) || world.maps.main.actorsIn(box).length > 0) continue;
    starts.push({ x: box.x, y: box.y });
    world.spawn(box);
  }
  const angles = starts.map(() => random() * 2 * Math.PI);
  return {
    world,
    starts,
    velocities: Float64Array.from(angles.flatMap((at) => [SPEED * Math.cos(at), SPEED * Math.sin(at)])),
  };
}

/** Each call goes the other way, and the time step varies as a real frame loop's does. */
function ticker(step: (dt: number) => void): () => void {
  let sign = 1;
  return () => {
    for (let tick = 0; tick < TICKS; tick++) step(sign * (1 + (tick % 3) / 100));
    sign = -sign;
  };
}

function ourSide({ world: { actors }, velocities }: Swarm): () => void {
  return ticker((dt) => {
    for (let i = 0; i < actors.length; i++) actors[i].move(velocities[2 * i] * dt, velocities[2 * i + 1] * dt);
  });
}

function peerSide({ starts, velocities }: Swarm, cellSize: number): () => void {
  const world = Bump.default.newWorld(cellSize);
  const boxes = starts.map(({ x, y }, i) => ({ id: world.add(String(i), x, y, BOX.width, BOX.height), x, y }));
  return ticker((dt) => {
    for (let i = 0; i < boxes.length; i++) {
      const box = boxes[i];
      const end = world.move(box.id, box.x + velocities[2 * i] * dt, box.y + velocities[2 * i + 1] * dt);
      box.x = end.x;
      box.y = end.y;
    }
  });
}

export const run: Job = async ({ seed, report }) => {
  const [few, many] = [1, 10].map((times) => {
    const side = Math.round(SIDE * Math.sqrt(times));
    return scatter(createMask(paintScene(side, side, 'sparse', seed).pixels), BOXES * times, seed);
  });
  const sides = [ourSide(few), ourSide(many), ...CELL_SIZES.map((size) => peerSide(few, size))];
  const [ours, tenfold, ...peers] = await race(sides, 9);
  for (const { world, starts } of [few, many]) {
    const { main } = world.maps;
    check(
      world.actors.every((actor) => fits(main.mask, actor) && main.actorsIn(actor).length === 1),
      'boxes overlap',
    );
    check(world.actors.filter(({ x }, i) => x !== starts[i].x).length > 0.9 * starts.length, 'boxes stood still');
  }
  const perMove = (ms: number): number => (ms * 1e6) / TICKS / BOXES;
  const row = { job: 'solid actor.move', unit: 'ns' } as const;
  report({
    ...row,
    input: `${BOXES} boxes`,
    ours: perMove(ours),
    peer: 'bump-ts, no walls',
    theirs: perMove(Math.min(...peers)),
    target: 10,
  });
  report({
    ...row,
    input: `${10 * BOXES} boxes`,
    ours: perMove(tenfold) / 10,
    peer: `${BOXES} boxes`,
    theirs: perMove(ours),
    target: 0.8,
  });
};
