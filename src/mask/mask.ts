import { invalidArgument, requireFinite } from '../core/errors.js';
import { setHidden } from '../core/hidden.js';
import { type Bounds, unite } from '../core/shapes.js';
import { OUTSIDE, type Surface, type SurfaceTable } from '../palette/surface.js';
import { type PaintShape, toBrush } from './brushes.js';
import type { Grid } from './grid.js';
import { paint } from './paint.js';
import { type MaskArea, pixelsUnder, readPixels, type SurfacePixels } from './read.js';

export interface PaintOptions<Name extends string = string> {
  /** Paint over these surfaces and spare the rest. */
  only?: readonly Name[];
}

/** The smallest rectangle round what `paint` changed. */
export interface PaintResult extends MaskArea {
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
  /** @internal The palette's, one load nearer. */
  declare readonly lookup: Surface<Name | 'outside'>[];

  /** @internal */
  constructor(grid: Grid, palette: SurfaceTable, scale: number) {
    this.width = grid.width * scale;
    this.height = grid.height * scale;
    this.scale = scale;
    this.surfaces = palette.listed as readonly Surface<Name | 'outside'>[];
    setHidden<Mask<Name>>(this, { grid, palette, lookup: palette.lookup as Surface<Name | 'outside'>[] });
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

  /** A copy of every mask pixel that the area overlaps, on the map or off it. The default is the whole map. */
  read(area: MaskArea = { left: 0, top: 0, width: this.width, height: this.height }): SurfacePixels {
    return readPixels(this.grid, pixelsUnder(area, this.scale), this.palette);
  }

  /** Sets every pixel whose centre is in the shape. The next query sees the change. Returns null if there was none. */
  paint(shape: PaintShape, surface: Name, options?: PaintOptions<Name>): PaintResult | null {
    const brush = toBrush(shape, this.scale);
    const index = this.palette.indexOf(surface);
    if (index === OUTSIDE) throw invalidArgument('surface', surface, 'a surface that can lie on the map');
    const only = options?.only;
    if (only !== undefined && !Array.isArray(only)) throw invalidArgument('only', only, 'an array of surface names');
    const chosen = only?.map(this.palette.indexOf);
    const replaces = this.palette.whenShut.map((shut) => +(shut !== index && (!chosen || chosen.includes(shut))));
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
    return new Mask(this.grid, this.palette, this.scale);
  }

  /** @internal The grid, made safe to write to. */
  editableGrid(): Grid {
    if (this.grid.shared) this.grid = this.grid.fork();
    return this.grid;
  }
}

export function checkMask(mask: Mask, field = 'mask'): void {
  if (!(mask instanceof Mask)) throw invalidArgument(field, mask, 'the result of createMask or of `await loadMask`');
}
