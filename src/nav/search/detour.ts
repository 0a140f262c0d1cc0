import FlatQueue from 'flatqueue';
import { distanceBetween, type Point } from '../../core/shapes.js';
import type { Collider } from '../../geometry/collider.js';
import type { Located } from '../mesh/navmesh.js';
import type { Finder } from './finder.js';
import { RUNS } from './graph.js';

/** The end of a way so far: a corner of the walls, by its number, or another place. */
interface Step {
  node: number | Located;
  place: Point;
  cost: number;
  before?: Step;
}

/** An obstacle grown by the body, as an octagon: its centre, and its half breadth along each of `NORMALS`. */
interface Octagon extends Point {
  halves: number[];
}

const NORMALS = [
  { x: 1, y: 0 },
  { x: Math.SQRT1_2, y: Math.SQRT1_2 },
  { x: 0, y: 1 },
  { x: -Math.SQRT1_2, y: Math.SQRT1_2 },
];
/** How far a way round keeps from an obstacle, in mask pixels. */
const BERTH = 0.25;
const TOUCH = 1e-3;
/** All the searches of one detour leave no more corners than this, since there may be no way. */
const MAX_WORK = 4000;
/** Only corners this near to an obstacle's corner look for it, in mask pixels. */
const LOOKOUT = 128;

/** A* over the walls' corners and those of some obstacles that the navmesh lacks. All are in mask pixels. */
export function detourRound(obstacles: readonly Collider[], body: Collider): Finder {
  const octagons = obstacles.map((obstacle) => ({
    x: obstacle.x,
    y: obstacle.y,
    halves: NORMALS.map(({ x, y }) => obstacle.support(x, y) + body.support(x, y)),
  }));
  // From a nook, the first step may have to be back.
  const around = { x: body.x, y: body.y, halves: NORMALS.map(({ x, y }) => body.support(x, y)) };
  const bends = [around, ...octagons].flatMap(cornersOf);
  const isBarred = (from: Point, to: Point): boolean =>
    octagons.some((octagon) => crosses(octagon, from, to) && (from === to || !leaves(octagon, from, to)));
  let work = 0;

  return (graph, { start, goal, reachable }, limit) => {
    const { mesh, sight, ground, runs } = graph;
    if (isBarred(goal, goal)) return null;
    const open = bends.filter((bend) => !isBarred(bend, bend)).map((bend) => mesh.located(bend));
    const done = new Set<number | Located>();
    const queue = new FlatQueue<Step>();
    const first: Step = { node: start, place: start, cost: 0 };
    for (let next: Step | undefined = first; next && work < MAX_WORK; next = queue.pop()) {
      const step = next;
      const { node, place, before } = step;
      if (done.has(node) || (before && isBarred(before.place, place))) continue;
      if (node === goal) return { points: bendsTo(before), cost: step.cost };
      done.add(node);
      work++;
      const offer = (to: number | Located, price?: number): void => {
        if (done.has(to)) return;
        const at = typeof to === 'number' ? graph.placeOf(to) : to;
        const cost = step.cost + (price ?? graph.costOfLine(reachable, place, at, !before, to === goal));
        const estimate = cost + distanceBetween(at, goal) * ground.leastWeight;
        if (estimate < limit) queue.push({ node: to, place: at, cost, before: step }, estimate);
      };
      const from = typeof node === 'number' ? mesh.located(place) : node;
      if (typeof node === 'number') {
        graph.connect(node);
        for (let edge = runs[node * RUNS]; edge < runs[node * RUNS + 2]; edge++)
          if (graph.isWithin(edge, reachable))
            offer(graph.targets[edge], ground.isUneven ? graph.costs[edge] : undefined);
      } else {
        sight.lookRound(from);
        for (const corner of sight.seen.subarray(0, sight.count)) offer(corner);
      }
      const near = open.filter((bend) => !done.has(bend) && distanceBetween(from, bend) < LOOKOUT + 4 * body.halfWidth);
      for (const to of [goal, ...near]) if (mesh.isInSight(from, to)) offer(to);
    }
    return null;
  };
}

function bendsTo(step: Step | undefined): Point[] {
  return step?.before ? [...bendsTo(step.before), step.place] : [];
}

function cornersOf({ x, y, halves }: Octagon): Point[] {
  return NORMALS.flatMap((normal, i) => {
    // Where this side meets the next, an eighth of a turn on.
    const out = halves[i] + BERTH;
    const along = Math.SQRT2 * (halves[(i + 1) % 4] + BERTH) - out;
    const [dx, dy] = [normal.x * out - normal.y * along, normal.y * out + normal.x * along];
    return [1, -1].map((sign) => ({ x: x + sign * dx, y: y + sign * dy }));
  });
}

/** A body that touches a round obstacle is inside its octagon, and may leave by any way that leads no further in. */
function leaves(octagon: Octagon, from: Point, to: Point): boolean {
  const [x, y, dx, dy] = [from.x - octagon.x, from.y - octagon.y, to.x - from.x, to.y - from.y];
  if (x * dx + y * dy < 0 || !crosses(octagon, from, from)) return false;
  // Beside a box, a way can lead away from its centre and yet into its side.
  const depths = NORMALS.map((normal, i) => octagon.halves[i] - Math.abs(normal.x * x + normal.y * y));
  const side = NORMALS[depths.indexOf(Math.min(...depths))];
  return (side.x * x + side.y * y) * (side.x * dx + side.y * dy) >= 0;
}

function crosses({ x, y, halves }: Octagon, from: Point, to: Point): boolean {
  let [enter, exit] = [0, 1];
  for (let i = 0; i < NORMALS.length && enter <= exit; i++) {
    const normal = NORMALS[i];
    const half = halves[i] - TOUCH;
    const start = normal.x * (from.x - x) + normal.y * (from.y - y);
    const run = normal.x * (to.x - from.x) + normal.y * (to.y - from.y);
    if (run === 0 && Math.abs(start) >= half) return false;
    if (run === 0) continue;
    enter = Math.max(enter, -start / run - half / Math.abs(run));
    exit = Math.min(exit, -start / run + half / Math.abs(run));
  }
  return enter <= exit;
}
