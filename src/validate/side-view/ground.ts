import { fits } from '../../collision/fits.js';
import { grown } from '../../core/rects.js';
import { type Bounds, boundsAround, type Point } from '../../core/shapes.js';
import { Figure } from '../../platformer/figure.js';
import { standOn } from '../../platformer/ground.js';
import { createState } from '../../platformer/state.js';
import type { LevelMap } from '../level.js';
import type { Pilot } from './pilot.js';

const COLUMNS_A_CELL = 6;
const FLAT_GRADIENT = 0.3;
/** In widths of the body. */
const LONG_SLOPE = 4;

/** A stretch of ground that a body can walk from end to end. */
export interface Ledge {
  id: number;
  ground: Ground;
  /** Where its centre is as it stands there, one for each column, from left to right. */
  stands: Stand[];
}

export interface Stand extends Point {
  ledge: Ledge;
}

/** Everywhere on a map that a body could stand, reached or not. It is found by dropping the body down each column. */
export class Ground {
  readonly ledges: Ledge[] = [];
  readonly figure: Figure = new Figure();
  /** Map pixels between columns. */
  readonly spacing: number;
  private readonly columns: Stand[][] = [];
  /** The most by which a ledge rises from one column to the next. */
  private readonly rise: number;

  constructor(
    readonly map: LevelMap,
    readonly pilot: Pilot,
  ) {
    const { mask } = map;
    const { body, tuning, grain } = pilot;
    const isSwept = pilot.sweepTest(map.name);
    this.spacing = Math.min(mask.width, grain.cellWidth / COLUMNS_A_CELL);
    this.rise = tuning.step + this.spacing * tuning.maxGradient;
    this.figure.put(mask, body, 0, 0);
    for (let x = this.spacing / 2; x < mask.width; x += this.spacing) {
      const column: Stand[] = [];
      for (const y of this.dropDown(x)) {
        if (isSwept({ x, y })) continue;
        const left = this.nearestIn(this.columns.length - 1, y);
        const isJoined = left !== undefined && left.ledge.stands.at(-1) === left;
        const ledge = isJoined ? left.ledge : { id: this.ledges.length, ground: this, stands: [] };
        if (!isJoined) this.ledges.push(ledge);
        column.push({ x, y, ledge });
        ledge.stands.push(column[column.length - 1]);
      }
      this.columns.push(column);
    }
  }

  /** The ledge of a body that stands here. There is none in a cleft between columns. */
  ledgeAt({ x, y }: Point): Ledge | undefined {
    const column = Math.floor(x / this.spacing - 0.5);
    const [left, right] = [this.nearestIn(column, y), this.nearestIn(column + 1, y)];
    return (left && right && Math.abs(right.y - y) < Math.abs(left.y - y) ? right : (left ?? right))?.ledge;
  }

  standsBetween(left: number, right: number): Stand[] {
    return this.columns.slice(Math.max(0, Math.floor(left / this.spacing)), Math.ceil(right / this.spacing)).flat();
  }

  private nearestIn(column: number, y: number): Stand | undefined {
    let [nearest, least]: [Stand | undefined, number] = [undefined, this.rise];
    for (const stand of this.columns[column] ?? []) {
      if (Math.abs(stand.y - y) <= least) [nearest, least] = [stand, Math.abs(stand.y - y)];
    }
    return nearest;
  }

  private dropDown(x: number): number[] {
    const { figure, pilot } = this;
    const { mask } = this.map;
    const state = createState(x, 0);
    const blockers = mask.palette.blockers(figure.channel);
    const heights: number[] = [];
    for (let y = 0; y < mask.height; y += Math.min(this.spacing, 2 * mask.scale)) {
      figure.x = x;
      figure.y = y;
      if (blockers[mask.grid.at(Math.floor(x / mask.scale), Math.floor(y / mask.scale))] || !fits(mask, figure))
        continue;
      const contact = figure.move(0, mask.height - y);
      // In the notch of a slanted wall it fits the pixels, but is pushed out of the smooth outline.
      if (figure.x !== x || figure.y < y) continue;
      y = figure.y;
      if (contact !== null && standOn(figure, state, pilot.tuning, contact, true)) heights.push(y);
    }
    return heights;
  }
}

/** Whether a ledge is more than a foothold: it is flat for longer than the body is wide, or is a long slope. */
export function isWide({ stands, ground: { spacing, pilot } }: Ledge): boolean {
  const { leastLedge } = pilot.grain;
  const flat = stands.filter(({ y }, i) => Math.abs(y - stands[Math.max(0, i - 1)].y) <= FLAT_GRADIENT * spacing);
  return flat.length * spacing > leastLedge || stands.length * spacing > LONG_SLOPE * leastLedge;
}

/** The box, in map pixels, that a body covers as it walks some ledges. */
export function spanOf({ figure: { size } }: Ground, ledges: Iterable<Ledge>): Bounds {
  return grown(boundsAround([...ledges].flatMap(({ stands }) => stands)), size.halfWidth, size.halfHeight);
}
