import FlatQueue from 'flatqueue';
import { fits } from '../../collision/fits.js';
import { move } from '../../collision/move.js';
import { nearestFit } from '../../collision/nearest-fit.js';
import { raycast } from '../../collision/raycast.js';
import { type Body, type Bounds, distanceBetween, type Point } from '../../core/shapes.js';
import type { Grid, Layer } from '../../mask/grid.js';
import type { Mask } from '../../mask/mask.js';
import { findPath } from '../../nav/find-path.js';

/** The compass, in the order in which snapshots hold it. The first four are along the axes. */
const STEP_X = [1, 0, -1, 0, 1, -1, -1, 1];
const STEP_Y = [0, 1, 0, -1, 1, 1, -1, -1];
/** How far a snapshot looks for walls, in mask pixels. */
const RANGE = 128;
const NO_WALL = -1;
/** How many mask pixels are searched for a place where a body fits. */
const MAX_SEARCHED = 65_536;

/** Counts the changes of paint in view of each square of `RANGE` pixels. */
class Changes implements Layer {
  private readonly counts: Uint32Array;
  private readonly columns: number;
  private readonly rows: number;

  constructor({ width, height }: Grid) {
    this.columns = Math.ceil(width / RANGE);
    this.rows = Math.ceil(height / RANGE);
    this.counts = new Uint32Array(this.columns * this.rows);
  }

  countAt(x: number, y: number): number {
    return this.counts[squareOf(y, this.rows) * this.columns + squareOf(x, this.columns)];
  }

  invalidate({ left, top, right, bottom }: Bounds): void {
    const { columns, rows } = this;
    for (let row = squareOf(top - RANGE - 1, rows); row <= squareOf(bottom + RANGE, rows); row++) {
      const last = squareOf(right + RANGE, columns);
      for (let column = squareOf(left - RANGE - 1, columns); column <= last; column++)
        this.counts[row * columns + column]++;
    }
  }

  fork(grid: Grid): Changes {
    return new Changes(grid);
  }
}

function squareOf(pixel: number, squares: number): number {
  return Math.max(0, Math.min(squares - 1, Math.floor(pixel / RANGE)));
}

function countChanges(grid: Grid): Changes {
  return new Changes(grid);
}

/** The walls round a place, and all that they depend on. */
export interface Survey extends Point {
  walls: readonly number[];
  channel: string;
  changes: Changes;
  count: number;
}

/** `measureWalls`, kept until the actor moves or paint in view of it changes. */
export function wallsAround(
  actor: Body & { channel: string; liveMap: { mask: Mask }; survey?: Survey },
): readonly number[] {
  const { x, y, channel, survey } = actor;
  const { mask } = actor.liveMap;
  const changes = mask.grid.layer(Changes, countChanges);
  const count = changes.countAt(x / mask.scale, y / mask.scale);
  const isSamePlace = survey?.x === x && survey.y === y && survey.channel === channel;
  if (isSamePlace && survey.changes === changes && survey.count === count) return survey.walls;
  actor.survey = { x, y, channel, changes, count, walls: measureWalls(mask, actor) };
  return actor.survey.walls;
}

/**
 * How many steps of a map pixel it is to a wall, for each point of the compass. Once a patch has buried the body,
 * nothing else tells which side of the wall it was on.
 */
function measureWalls(mask: Mask, body: Body): number[] {
  const { x, y, channel = 'ground' } = body;
  const range = RANGE * mask.scale;
  return STEP_X.map((stepX, i) => {
    const hit = raycast(mask, body, { x: x + stepX * range, y: y + STEP_Y[i] * range }, { channel });
    return hit ? Math.floor(Math.min(range, Math.max(Math.abs(hit.x - x), Math.abs(hit.y - y)))) : NO_WALL;
  });
}

/** A body that looks for floor, and what it minds besides walls. */
export type Stray = Body & {
  /** Whether its centre may not be at a place, or pass it. */
  isBarred(place: Point): boolean;
  hasRoomAt(place: Point): boolean;
};

/**
 * Where a body in a wall should go: to the nearest floor that joins its centre, or else that it could see when `walls`
 * were measured. If all of that is gone, a spawn is safer than whatever lies behind the nearest wall.
 */
export function findFloor(mask: Mask, body: Stray, spawns: readonly Point[], walls?: readonly number[]): Point | null {
  const near = searchFrom(mask, body, [{ x: Math.floor(body.x / mask.scale), y: Math.floor(body.y / mask.scale) }]);
  if (near) return near;
  const free = spawns.filter(({ x, y }) => fits(mask, { ...body, x, y }));
  if (!walls?.some(Boolean)) return guessFloor(mask, body, free);
  free.sort((a, b) => distanceBetween(a, body) - distanceBetween(b, body));
  return searchFrom(mask, body, floorInView(mask, body, walls)) ?? free[0] ?? nearestFit(mask, body);
}

/** With no word of its side, floor from which a spawn can be reached is better than floor that is sealed off. */
function guessFloor(mask: Mask, body: Stray, spawns: readonly Point[]): Point | null {
  const isJoined = ({ x, y }: Point): boolean =>
    spawns.some((spawn) => findPath(mask, { x, y, channel: body.channel }, spawn).status === 'found');
  const nearest = nearestFit(mask, body);
  const isWelcome = nearest && !body.isBarred(nearest) && body.hasRoomAt(nearest);
  if (!nearest || (isWelcome && (spawns.length === 0 || isJoined(nearest)))) return nearest;
  const around = floorInView(mask, body, Array(STEP_X.length).fill(RANGE * mask.scale));
  const joined = around.filter(({ x, y }) => isJoined({ x: (x + 0.5) * mask.scale, y: (y + 0.5) * mask.scale }));
  return searchFrom(mask, body, spawns.length > 0 ? joined : around) ?? nearest;
}

/** The mask pixels at which lines that used to be clear come out of today's walls. */
function floorInView({ grid, scale, palette }: Mask, body: Body, walls: readonly number[]): Point[] {
  const blockers = palette.blockers(body.channel ?? 'ground');
  const pixels: Point[] = [];
  for (const [i, stepX] of STEP_X.entries()) {
    const steps = Math.min(walls[i] === NO_WALL ? Infinity : walls[i] / scale, RANGE + grid.width + grid.height);
    for (let step = 0, wasBlocked = 1; step < steps; step++) {
      const [x, y] = [Math.floor(body.x / scale + stepX * step), Math.floor(body.y / scale + STEP_Y[i] * step)];
      const isBlocked = blockers[grid.at(x, y)];
      if (wasBlocked && !isBlocked) pixels.push({ x, y });
      wasBlocked = isBlocked;
    }
  }
  return pixels;
}

/** Spreads over the floor from some mask pixels, by the shortest way from the body, until it fits. Then slides it back. */
function searchFrom(mask: Mask, body: Stray, seeds: readonly Point[]): Point | null {
  const { grid, scale } = mask;
  const blockers = mask.palette.blockers(body.channel ?? 'ground');
  const queue = new FlatQueue<Point & { cost: number }>();
  const seen = new Set<string>();
  const add = (x: number, y: number, cost: number): void => {
    if (blockers[grid.at(x, y)] || seen.has(`${x} ${y}`)) return;
    seen.add(`${x} ${y}`);
    if (!body.isBarred({ x: (x + 0.5) * scale, y: (y + 0.5) * scale })) queue.push({ x, y, cost }, cost);
  };
  for (const seed of seeds)
    add(seed.x, seed.y, distanceBetween(seed, { x: body.x / scale - 0.5, y: body.y / scale - 0.5 }));
  for (let pixel = queue.pop(); pixel && seen.size < MAX_SEARCHED; pixel = queue.pop()) {
    // The middle of a corridor is on a pixel's middle or on its edge.
    for (let i = 0; i < 4; i++) {
      const trial = { ...body, x: (pixel.x + (i & 1 ? 0 : 0.5)) * scale, y: (pixel.y + (i & 2 ? 0 : 0.5)) * scale };
      if (!fits(mask, trial) || !body.hasRoomAt(trial) || body.isBarred(trial)) continue;
      const slid = { ...trial };
      move(mask, slid, body.x - trial.x, body.y - trial.y, { nudge: 0 });
      return body.hasRoomAt(slid) && !body.isBarred(slid) ? slid : trial;
    }
    for (let i = 0; i < 4; i++) add(pixel.x + STEP_X[i], pixel.y + STEP_Y[i], pixel.cost + 1);
  }
  return null;
}
