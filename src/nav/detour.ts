import FlatQueue from 'flatqueue';
import { distanceBetween, type Point } from '../core/shapes.js';
import type { Collider } from '../geometry/collider.js';
import { costOfLine, eachEdge, isInSight, type Located, placeOf } from './search/edges.js';
import type { Finder } from './search/search.js';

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

  return (graph, starts, allGoals, reachable) => {
    const { mesh, sight, size, ground } = graph;
    const goals = allGoals.filter((goal) => !isBarred(goal, goal));
    if (goals.length === 0 || work >= MAX_WORK) return null;
    const open = bends.filter((bend) => !isBarred(bend, bend)).map(({ x, y }) => ({ x, y, cells: mesh.locate(x, y) }));
    // These are numbered on from the walls' corners.
    const extras: Located[] = [...starts, ...goals, ...open.filter(({ cells }) => cells.length > 0)];
    const isEnd = (node: number, first: number, count: number): boolean => node >= first && node < first + count;
    const isGoal = (node: number): boolean => isEnd(node, size + starts.length, goals.length);
    const at = (node: number): Point => extras[node - size] ?? placeOf(graph, node);
    const spent = new Map<number, number>();
    const parents = new Map<number, number>();
    const done = new Set<number>();
    const queue = new FlatQueue<number>();
    const offer = (node: number, cost: number, parent?: number): void => {
      if (cost >= (spent.get(node) ?? Infinity) || done.has(node)) return;
      if (parent !== undefined && isBarred(at(parent), at(node))) return;
      if (parent !== undefined) parents.set(node, parent);
      spent.set(node, cost);
      queue.push(node, cost + distanceBetween(at(node), goals[0]) * ground.leastWeight);
    };
    for (const [i, start] of starts.entries()) offer(size + i, start.cost);

    for (let next = queue.pop(); next !== undefined && work < MAX_WORK; next = queue.pop()) {
      const node = next;
      if (done.size === done.add(node).size) continue;
      if (isGoal(node)) {
        const way: Point[] = [];
        for (let on: number | undefined = node; on !== undefined; on = parents.get(on)) way.unshift(at(on));
        return way;
      }
      work++;
      const cost = spent.get(node) as number;
      const { x, y } = at(node);
      const from = extras[node - size] ?? { x, y, cells: mesh.locate(x, y) };
      const join = (to: number): void =>
        offer(
          to,
          cost + costOfLine(graph, reachable, from, at(to), isEnd(node, size, starts.length), isGoal(to)),
          node,
        );
      if (node < size) eachEdge(graph, reachable, node, (to, length) => offer(to, cost + length, node));
      else {
        sight.lookRound(from, from.cells);
        sight.seen.subarray(0, sight.count).forEach(join);
      }
      for (let i = starts.length; i < extras.length; i++) {
        const isWanted =
          !done.has(size + i) && (isGoal(size + i) || distanceBetween(from, extras[i]) < LOOKOUT + 4 * body.halfWidth);
        if (isWanted && isInSight(graph, from, extras[i])) join(size + i);
      }
    }
    return null;
  };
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
