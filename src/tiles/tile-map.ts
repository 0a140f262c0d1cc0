import type { Rect } from '../core/rects.js';
import type { Bounds, Pixels } from '../core/shapes.js';
import type { Mask } from '../mask/mask.js';
import type { Transform } from './transform.js';

/** Where a tile's pixels are. */
export interface Tile {
  readonly image: Pixels;
  readonly source: Readonly<Rect>;
}

/** `transform` takes the tile, drawn at 0, 0, to its place on the map. */
export type TileVisitor = (tile: Tile, transform: Transform, opacity: number) => void;

/** A map assembled from tiles. */
export interface TileMap<Name extends string = string> {
  /** In map pixels. */
  readonly width: number;
  readonly height: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly mask: Mask<Name>;
  /** A tile's image and source rectangle; null for a number that stands for no tile. */
  tile(number: number): Tile | null;
  /** Visits the tiles that show in `view`, or all of them, back to front. */
  forEachTile(visit: TileVisitor, view?: Bounds): void;
  /** Draws the whole map as RGBA bytes. */
  picture(): Pixels;
}
