import type { Bounds } from '../../core/shapes.js';
import { KEEP, TILE_SHIFT, TILE_SIZE } from '../../mask/codec/format.js';
import { compareTile, createTileValues, type TileValues } from '../../mask/codec/writer.js';
import type { Mask } from '../../mask/mask.js';
import type { Layout } from '../layout.js';
import type { PaintedRegions } from '../painted-regions.js';
import type { Region } from '../region.js';
import { boundsOfTile, encodeTile, joinTiles, type SavedLabel, tileAt } from './tiles.js';

type PaintedMask = Mask & { readonly layout: Layout; readonly paintedRegions?: PaintedRegions };

const values: TileValues = /* @__PURE__ */ createTileValues();

/** A map's paint as snapshots hold it. Only the tiles painted since it was last asked for are encoded again. */
export class PaintRecord {
  private readonly known: Map<number, string>;
  private readonly stale: Set<number>;
  private joined: string | undefined;

  constructor(
    private readonly mask: PaintedMask,
    original?: PaintRecord,
  ) {
    this.known = new Map(original?.known);
    this.stale = new Set(original?.stale);
    this.joined = original?.joined;
  }

  /** By number, the word for each tile with paint. */
  get words(): ReadonlyMap<number, string> {
    for (const tile of this.stale) {
      const word = this.encode(tile);
      if (word) this.known.set(tile, word);
      else this.known.delete(tile);
    }
    this.stale.clear();
    return this.known;
  }

  get text(): string {
    this.joined ??= joinTiles(this.words);
    return this.joined;
  }

  invalidate(changes: readonly Bounds[]): void {
    for (const { left, top, right, bottom } of changes) {
      for (let y = top & -TILE_SIZE; y < bottom; y += TILE_SIZE) {
        for (let x = left & -TILE_SIZE; x < right; x += TILE_SIZE) this.stale.add(tileAt(x, y));
      }
      this.joined = undefined;
    }
  }

  private encode(tile: number): string | undefined {
    const { grid, layout, palette, paintedRegions, surfaces } = this.mask;
    const original = layout.mask.grid;
    const { left, top } = boundsOfTile(tile);
    if (!compareTile(grid, original, left >> TILE_SHIFT, top >> TILE_SHIFT, values)) return undefined;
    if (!paintedRegions && grid.surfaceCount === surfaces.length) return encodeTile(tile, values, []);
    const labels: SavedLabel[] = [];
    const numbers = new Map<Region, number>();
    let hasPaint = false;
    for (let i = 0; i < values.length; i++) {
      if (values[i] === KEEP) continue;
      const [x, y, surface] = [left + (i % TILE_SIZE), top + (i >> TILE_SHIFT), palette.whenShut[values[i]]];
      // An open door is not paint.
      values[i] = surface === original.inside(x, y) ? KEEP : surface;
      hasPaint ||= values[i] !== KEEP;
      const region = layout.sensed[surface] ? paintedRegions?.labelAt(x, y) : undefined;
      if (!region) continue;
      if (!numbers.has(region)) numbers.set(region, labels.push([surface, region.name, region.x, region.y]) - 1);
      values[i] = surfaces.length + (numbers.get(region) as number);
    }
    return hasPaint ? encodeTile(tile, values, labels) : undefined;
  }
}
