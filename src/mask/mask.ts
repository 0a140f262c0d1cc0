import { invalidArgument, requireFinite } from '../core/errors.js';
import { setHidden } from '../core/hidden.js';
import { type Bounds, unite } from '../core/shapes.js';
import { OUTSIDE, type Surface, type SurfaceTable } from '../palette/surface.js';
import { type PaintShape, toBrush } from './brushes.js';
import type { Grid } from './grid.js';
import { paint } from './paint.js';

export interface PaintOptions<Name extends string = string> {
  /** Paint over these surfaces and spare the rest. */
  only?: readonly Name[];
}

/** The smallest rectangle, in map pixels, round what `paint` changed. */
export interface PaintResult {
  left: number;
  top: number;
  width: number;
  height: number;
  /** How many mask pixels changed. */
  count: number;
}

/** A map's surfaces, pixel by pixel. Make one with `loadMask` or `createMask`. */
export class Mask<Name extends string = string> {
  /** In map pixels. */
  readonly width: number;
  readonly height: number;
  /** Map pixels to a mask pixel. */
  readonly scale: number;
  /** Every surface of the palette, `outside` first. */
  readonly surfaces: readonly Surface<Name | 'outside'>[];
  /** @internal */
  declare grid: Grid;
  /** @internal */
  declare readonly palette: SurfaceTable;
  /** @internal An unfrozen copy of `surfaces`, which engines index faster. */
  declare readonly lookup: Surface<Name | 'outside'>[];

  /** @internal */
  constructor(grid: Grid, palette: SurfaceTable, scale: number, lookup: Surface[] = [...palette.surfaces]) {
    this.width = grid.width * scale;
    this.height = grid.height * scale;
    this.scale = scale;
    this.surfaces = palette.surfaces as readonly Surface<Name | 'outside'>[];
    setHidden<Mask<Name>>(this, { grid, palette, lookup: lookup as Surface<Name | 'outside'>[] });
  }

  /** The surface at a place; `outside` beyond the map's edge. */
  pickColor(x: number, y: number): Surface<Name | 'outside'> {
    const { grid, scale } = this;
    if (typeof x === 'number' && typeof y === 'number') {
      const column = scale === 1 ? x : x / scale;
      const row = scale === 1 ? y : y / scale;
      if (column >= 0 && row >= 0 && column < grid.width && row < grid.height) {
        return this.lookup[grid.inside(column | 0, row | 0)];
      }
    }
    requireFinite('x', x);
    requireFinite('y', y);
    return this.lookup[OUTSIDE];
  }

  /** Sets every pixel whose centre is in the shape. The next query sees the change. Returns null if there was none. */
  paint(shape: PaintShape, surface: Name, options?: PaintOptions<Name>): PaintResult | null {
    const brush = toBrush(shape, this.scale);
    const index = this.palette.indexOf(surface);
    if (index === OUTSIDE) throw invalidArgument('surface', surface, 'a surface that can lie on the map');
    const only = options?.only;
    if (only !== undefined && !Array.isArray(only)) throw invalidArgument('only', only, 'an array of surface names');
    const replaces = new Uint8Array(this.lookup.length).fill(only ? 0 : 1);
    for (const name of only ?? []) replaces[this.palette.indexOf(name)] = 1;
    replaces[index] = 0;
    const { changes, count } = paint(this, brush, index, replaces);
    if (count === 0) return null;
    this.afterPaint(index, changes);
    const { left, top, right, bottom } = changes.reduce(unite);
    const { scale } = this;
    return {
      left: left * scale,
      top: top * scale,
      width: (right - left) * scale,
      height: (bottom - top) * scale,
      count,
    };
  }

  /** @internal For a world's mask to override. The pixels that changed lie within `changes`. */
  afterPaint(_surface: number, _changes: readonly Bounds[]): void {}

  /** An independent copy, which shares pixels and caches with this mask until either is painted. */
  clone(): Mask<Name> {
    this.grid.shared = true;
    return new Mask(this.grid, this.palette, this.scale, this.lookup);
  }

  /** @internal The grid, made safe to write to. */
  editableGrid(): Grid {
    if (this.grid.shared) this.grid = this.grid.fork();
    return this.grid;
  }
}

export function checkMask(mask: Mask): void {
  if (!(mask instanceof Mask)) throw invalidArgument('mask', mask, 'the result of createMask or of `await loadMask`');
}
