import { type Body, checkBody, checkPoint, type Point } from '../core/shapes.js';
import { checkMask, type Mask } from '../mask/mask.js';
import { cellsOf, Tether, type Tie } from './anchors.js';
import { chartOf, type PlanOptions } from './charts.js';
import type { Navmesh } from './mesh/navmesh.js';
import { CELL } from './mesh/slabs.js';
import { type Chart, searchOf } from './navigator.js';
import { nearestInComponents } from './nearest.js';
import { type Anchor, distanceBetween } from './search/search.js';
import { SHRINK } from './tolerances.js';

export interface Path {
  /** `closest` leads as near as the body can get to a goal that it cannot reach; `none` means it has nowhere to go. */
  status: 'found' | 'closest' | 'none';
  /** The waypoints after the start. */
  points: Point[];
  length: number;
}

export interface Plan extends Path {
  /** The length weighted by slow ground, and far more if it has to cross avoided ground. */
  cost: number;
}

/** A goal further off the map than this, in mask pixels, is aimed at from nearer, where sums are still precise. */
const FAR = 1e7;
/** Waypoints closer than this are one. */
const SAME_PLACE = 1e-8;

export function planPath(mask: Mask, body: Body, goal: Point, options: PlanOptions = {}): Plan {
  checkMask(mask);
  checkBody('body', body);
  checkPoint('goal', goal);
  const { scale } = mask;
  const chart = chartOf(mask, body, options);
  const { mesh } = chart;
  const tether = new Tether(mask, chart, body);
  const to = { x: goal.x / scale, y: goal.y / scale };
  const start = tether.tieStart({ x: body.x / scale, y: body.y / scale });
  const components = start.anchors.map((anchor) => componentOf(mesh, anchor));

  const found = connect(chart, tether, start, tether.tieGoal(to), components);
  if (found) return toPlan(chart, found, scale, goal);
  if (components.every((component) => isCramped(mesh, component)))
    return { status: 'none', points: [], length: 0, cost: 0 };
  const onPad = tether.standOnPad(to);
  const closest =
    (onPad && connect(chart, tether, start, tether.tieGoal(onPad), components)) ??
    connect(chart, tether, start, { way: [], anchors: closestAnchors(chart, to, components) }, components);
  return toPlan(chart, closest ?? start.way, scale, null);
}

/** The whole route between two ends, or null. A goal with no `way` is whichever of its anchors is cheapest. */
function connect(chart: Chart, tether: Tether, start: Tie, goal: Tie, components: number[]): Point[] | null {
  const from = start.way[start.way.length - 1];
  const to: Point | undefined = goal.way[goal.way.length - 1];
  const goals = goal.anchors.filter((anchor) => components.includes(componentOf(chart.mesh, anchor)));
  let route = goals.length > 0 ? searchOf(chart).run(start.anchors, goals) : null;
  // Two places on one pad, or in one tight spot, need no mesh between them.
  if (to && !isAt(start.anchors[0], from) && !route && tether.costOf(from, to, true, true) < Infinity)
    route = [from, to];
  if (!route) return null;
  if (!isAt(route[0], from)) {
    route.unshift(from);
    straighten(route, chart, tether, false);
  }
  if (to && !isAt(route[route.length - 1], to)) {
    route.push(to);
    straighten(route, chart, tether, true);
  }
  if (start.way.length === 1 && goal.way.length <= 1) return route;
  return [...start.way.slice(0, -1), ...route, ...goal.way.slice(0, -1).reverse()];
}

function componentOf(mesh: Navmesh, anchor: Anchor): number {
  return mesh.components[anchor.cells[0]];
}

function isAt(anchor: Point | undefined, place: Point): boolean {
  return anchor?.x === place.x && anchor.y === place.y;
}

function closestAnchors(chart: Chart, { x, y }: Point, components: number[]): Anchor[] {
  const shrink = Math.min(1, FAR / Math.max(Math.abs(x), Math.abs(y)));
  const place = shrink > 0 ? { x: x * shrink, y: y * shrink } : { x: 0, y: 0 };
  return nearestInComponents(chart.mesh, place, components).map((spot) => ({
    x: spot.x,
    y: spot.y,
    cells: cellsOf(chart, spot),
    cost: 0,
  }));
}

/** Whether a component is a single place, as in a cell of exactly the body's size. */
function isCramped({ cells, down }: Navmesh, component: number): boolean {
  const i = component * CELL;
  return cells[i + 1] - cells[i] + cells[i + 5] - cells[i + 4] < SAME_PLACE && down.ranges[2 * component + 1] === 0;
}

/** Drops the waypoints next to one end of a route for as long as the mover can go straight there at no more cost. */
function straighten(route: Point[], { ground }: Chart, tether: Tether, atGoal: boolean): void {
  // Off a pad there may be many to drop; out of a notch, only the step into the mesh.
  const isOnPad = tether.isFenced(route[atGoal ? route.length - 1 : 0]);
  for (let goesOn = true; goesOn && route.length > 2; goesOn = isOnPad) {
    const middle = atGoal ? route.length - 2 : 1;
    const [from, by, to] = route.slice(middle - 1, middle + 2);
    const leavesStart = middle === 1;
    const bent =
      ground.costOf(from.x, from.y, by.x, by.y, leavesStart, false) +
      ground.costOf(by.x, by.y, to.x, to.y, false, atGoal);
    if (tether.costOf(from, to, leavesStart, atGoal) > bent + SAME_PLACE) return;
    route.splice(middle, 1);
  }
}

function toPlan({ ground }: Chart, route: Point[], scale: number, goal: Point | null): Plan {
  const points: Point[] = [];
  let length = 0;
  let cost = 0;
  let last = route[0];
  for (let i = 1; i < route.length; i++) {
    const isGoal = goal !== null && i === route.length - 1;
    const next = isGoal ? route[i] : { x: tidy(route[i].x), y: tidy(route[i].y) };
    const segment = distanceBetween(last, next);
    if (segment < SAME_PLACE && isGoal) points.pop();
    else if (segment < SAME_PLACE) continue;
    points.push(isGoal ? { x: goal.x, y: goal.y } : { x: next.x * scale, y: next.y * scale });
    length += segment;
    cost += ground.isUneven ? ground.costOf(last.x, last.y, next.x, next.y, i === 1, i === route.length - 1) : segment;
    last = next;
  }
  if (goal && points.length === 0) points.push({ x: goal.x, y: goal.y });
  return { status: goal ? 'found' : 'closest', points, length: length * scale, cost: cost * scale };
}

/** Takes back the shrinking of the body, so that a waypoint against an upright or level wall is a round number. */
function tidy(at: number): number {
  const round = Math.round(at * 1024) / 1024;
  return Math.abs(round - at) < 1.5 * SHRINK ? round + 0 : at;
}
