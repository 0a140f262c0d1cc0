import type { Bounds } from '../../core/shapes.js';
import { KEEP, TILE_SHIFT, TILE_SIZE } from '../../mask/codec/format.js';
import { compareTile, createTileValues, type TileValues } from '../../mask/codec/writer.js';
import type { Mask } from '../../mask/mask.js';
import type { Layout } from '../regions/layout.js';
import type { PaintedRegions } from '../regions/painted-regions.js';
import type { Region } from '../regions/region.js';
import { boundsOfTile, encodeTile, joinTiles, type SavedLabel, tileAt } from './tiles.js';

type PaintedMask = Mask & { readonly layout: Layout; readonly paintedRegions?: PaintedRegions };

const values: TileValues = /* @__PURE__ */ createTileValues();

/** A map's paint as snapshots hold it. Only the tiles painted since it was last asked for are encoded again. */
export class PaintRecord {
  /** By number, the word for each tile with paint. */
  readonly words: Map<number, string>;
  /** The tiles whose words are out of date. */
  readonly stale: Set<number>;
  private joined: string | undefined;

  constructor(
    private readonly mask: PaintedMask,
    original?: PaintRecord,
  ) {
    this.words = new Map(original?.words);
    this.stale = new Set(original?.stale);
    this.joined = original?.joined;
  }

  get text(): string {
    for (const tile of this.stale) this.set(tile, this.encode(tile));
    this.joined ??= joinTiles(this.words);
    return this.joined;
  }

  /** Whether it is known, with no encoding, that this is the text. */
  matches(text: string): boolean {
    return this.stale.size === 0 && this.text === text;
  }

  /** Takes the word for what a tile now holds, or none if it has no paint. */
  set(tile: number, word: string | undefined): void {
    if (word) this.words.set(tile, word);
    else this.words.delete(tile);
    this.stale.delete(tile);
    this.joined = undefined;
  }

  invalidate(changes: readonly Bounds[]): void {
    for (const { left, top, right, bottom } of changes) {
      for (let y = top & -TILE_SIZE; y < bottom; y += TILE_SIZE) {
        for (let x = left & -TILE_SIZE; x < right; x += TILE_SIZE) this.stale.add(tileAt(x, y));
      }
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
