import { fits } from '../collision/fits.js';
import { type MoveOptions, move, travel } from '../collision/move.js';
import { nearestFit } from '../collision/nearest-fit.js';
import { type Body, type Point, turningRadius } from '../core/shapes.js';
import type { Mask } from '../mask/mask.js';
import { LOCKED, OPEN, PAD } from './fences.js';
import type { Chart } from './navigator.js';
import { type Spot, spotsNear } from './nearest.js';
import type { Anchor } from './search/search.js';

/** The mesh is looked for this far from a stair notch, in mask pixels, and then twice as far, and so on. */
const FIRST_RANGE = 0.5;
const NOTCH_REACH = 16;
const PAD_REACH = 2048;
/** Spots tried at each range. */
const MAX_TRIALS = 48;
/** The ways that a body is pushed to get it out of a gap that only its notches leave room in. */
const PUSHES = [1, 0, -1, 0, 0, 1, 0, -1, 1, 1, -1, -1, 1, -1, -1, 1];
const STOP_DEAD: MoveOptions = { slide: false };

/** One end of a path: the way from it to where it joins the mesh, which starts with the end itself, and the anchors there. */
export interface Tie {
  way: Point[];
  anchors: Anchor[];
}

/** Ties a body to a chart's mesh where it stands just outside it: in a stair notch, against a corner or on a pad. */
export class Tether {
  private readonly trial: Body;

  constructor(
    private readonly mask: Mask,
    private readonly chart: Chart,
    body: Body,
  ) {
    const { width, height, channel } = body;
    this.trial = { x: 0.5, y: 0.5, radius: turningRadius(body), width, height, channel };
  }

  /** All in mask pixels. */
  tieStart(start: Point): Tie {
    const anchors = this.anchorsOf(start, false);
    if (anchors.length > 0) return { way: [start], anchors };
    // A body in a wall is taken out of it by its first move.
    if (!move(this.mask, this.putAt(start), 0, 0)) return this.squeeze(start, false);
    const freed = this.trialPlace();
    const tie = { way: [freed], anchors: this.anchorsOf(freed, false) };
    const { way, anchors: found } = tie.anchors.length > 0 ? tie : this.squeeze(freed, false);
    return { way: [start, ...way], anchors: found };
  }

  tieGoal(goal: Point): Tie {
    const anchors = this.anchorsOf(goal, true);
    return anchors.length > 0 ? { way: [goal], anchors } : this.squeeze(goal, true);
  }

  /** For a goal on a pad, the nearest place where the body fits, if that is on a pad too. */
  standOnPad(goal: Point): Point | null {
    const { fences } = this.chart;
    const fit = fences.under(goal) === PAD ? nearestFit(this.mask, this.putAt(goal)) : null;
    const place = fit && { x: fit.x / this.mask.scale, y: fit.y / this.mask.scale };
    return place && fences.under(place) === PAD ? place : null;
  }

  /** Lets the mover find its own way between the mesh and a place too tight to see it from. */
  private squeeze(place: Point, isGoal: boolean): Tie {
    const { mask, trial } = this;
    const range = (trial.radius ?? Math.max(trial.width ?? 0, trial.height ?? 0)) + 4 * mask.scale;
    const canStand = !this.isFenced(place) && fits(mask, this.putAt(place));
    for (let push = 0; canStand && push < PUSHES.length; push += 2) {
      const turns: number[] = [];
      travel(mask, this.putAt(place), PUSHES[push] * range, PUSHES[push + 1] * range, undefined, { turns }, null);
      turns.push(trial.x, trial.y);
      const way = [place];
      for (let i = 0; i < turns.length; i += 2) {
        const [last, next] = [way[way.length - 1], { x: turns[i] / mask.scale, y: turns[i + 1] / mask.scale }];
        if ((isGoal ? this.costOf(next, last, false, false) : this.costOf(last, next, false, false)) === Infinity)
          break;
        way.push(next);
        const anchors = this.anchorsOf(next, isGoal);
        if (anchors.length > 0) return { way, anchors };
      }
    }
    return { way: [place], anchors: [] };
  }

  /** Where a route can leave from a start, or head for to reach a goal. */
  private anchorsOf(place: Point, isGoal: boolean): Anchor[] {
    const { mesh, fences } = this.chart;
    const cells = mesh.locate(place.x, place.y);
    if (cells.length > 0) return [{ x: place.x, y: place.y, cells, cost: 0 }];
    const fence = fences.under(place);
    if ((isGoal && fence === LOCKED) || !fits(this.mask, this.putAt(place))) return [];

    // A pad can be left or entered on any side, and may be all that joins two components, so each side gets an anchor.
    const anchors = new Map<number, Anchor>();
    const { width, height } = this.mask.grid;
    const offMap = Math.max(0, -place.x, -place.y, place.x - width, place.y - height);
    let limit = 2 * offMap + (fence === OPEN ? NOTCH_REACH : PAD_REACH);
    for (let range = FIRST_RANGE + offMap; range <= limit; range *= 2) {
      let trials = 0;
      for (const spot of spotsNear(mesh, place, range)) {
        const key = mesh.components[spot.cell] * 8 + (fence === OPEN ? 0 : octantOf(spot, place));
        if (anchors.has(key)) continue;
        if (trials++ === MAX_TRIALS) break;
        const cost = isGoal ? this.costOf(spot, place, false, true) : this.costOf(place, spot, true, false);
        if (cost < Infinity) anchors.set(key, { x: spot.x, y: spot.y, cells: cellsOf(this.chart, spot), cost });
      }
      if (anchors.size > 0) limit = Math.min(limit, fence === OPEN ? 0 : Math.max(128, 4 * range));
    }
    return [...anchors.values()];
  }

  /** The cost of a straight segment, or Infinity unless the mover itself can make it. */
  costOf(from: Point, to: Point, leavesStart: boolean, meetsGoal: boolean): number {
    const { fences, isFenced, ground } = this.chart;
    const { scale } = this.mask;
    const body = this.putAt(from);
    if (move(this.mask, body, to.x * scale - body.x, to.y * scale - body.y, STOP_DEAD)) return Infinity;
    if (isFenced && !fences.allow(from, to, leavesStart, meetsGoal)) return Infinity;
    return ground.costOf(from.x, from.y, to.x, to.y, leavesStart, meetsGoal);
  }

  isFenced(place: Point): boolean {
    return this.chart.fences.under(place) !== OPEN;
  }

  private trialPlace(): Point {
    return { x: this.trial.x / this.mask.scale, y: this.trial.y / this.mask.scale };
  }

  private putAt({ x, y }: Point): Body {
    this.trial.x = x * this.mask.scale;
    this.trial.y = y * this.mask.scale;
    return this.trial;
  }
}

/** The cells that hold a spot, which rounding cannot leave empty. */
export function cellsOf({ mesh }: Chart, spot: Spot): number[] {
  const cells = mesh.locate(spot.x, spot.y);
  return cells.includes(spot.cell) ? cells : [spot.cell, ...cells];
}

function octantOf(spot: Point, centre: Point): number {
  const dx = spot.x - centre.x;
  const dy = spot.y - centre.y;
  return (dx > 0 ? 1 : 0) + (dy > 0 ? 2 : 0) + (Math.abs(dx) > Math.abs(dy) ? 4 : 0);
}
