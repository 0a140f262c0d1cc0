import { MAX_SIDE } from '../../core/limits.js';
import type { Bounds, Point } from '../../core/shapes.js';
import { KEEP, TILE_SHIFT, TILE_SIZE } from '../../mask/codec/format.js';
import { checkedReader } from '../../mask/codec/reader.js';
import { type TileValues, Writer } from '../../mask/codec/writer.js';

// A snapshot holds paint as a word for each painted tile, `number:base64`, so that finding changes is comparing text.

declare function btoa(binary: string): string;
declare function atob(text: string): string;

export const SEPARATOR = ' ';
/** Tiles are numbered in reading order, as on the largest map. */
const TILES_ACROSS = MAX_SIDE / TILE_SIZE;

/** A region that paint belongs to. A tile's values are the surfaces' indices and, after those, its labels'. */
export type SavedLabel = [surface: number, name: string, x: number, y: number];

/** Mask pixels that paint has changed in one way. */
export interface PaintedArea extends Bounds {
  surface: number;
  label?: Point & { name: string };
}

export function tileAt(x: number, y: number): number {
  return (y >> TILE_SHIFT) * TILES_ACROSS + (x >> TILE_SHIFT);
}

export function boundsOfTile(tile: number): Bounds {
  const [left, top] = [(tile % TILES_ACROSS) * TILE_SIZE, Math.floor(tile / TILES_ACROSS) * TILE_SIZE];
  return { left, top, right: left + TILE_SIZE, bottom: top + TILE_SIZE };
}

export function joinTiles(words: ReadonlyMap<number, string>): string {
  return [...new Int32Array([...words.keys()]).sort()].map((tile) => words.get(tile)).join(SEPARATOR);
}

export function encodeTile(tile: number, values: TileValues, labels: readonly SavedLabel[]): string {
  const writer = new Writer();
  writer.bits(tile, 16);
  writer.bits(labels.length > 0 ? 1 : 0, 1);
  if (labels.length > 0) writer.json(labels);
  writer.tile(values);
  return `${tile}:${btoa(Array.from(writer.finish(), (byte) => String.fromCharCode(byte)).join(''))}`;
}

/** Adds a tile's paint to `areas`. */
export function decodeTile(
  tile: number,
  word: string,
  surfaceCount: number,
  areas: PaintedArea[],
  fail: () => never,
): void {
  let binary: string;
  try {
    binary = atob(word.slice(word.indexOf(':') + 1));
  } catch {
    fail();
  }
  const reader = checkedReader(
    new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i)),
    fail,
  );
  if (reader.bits(16) !== tile) fail();
  const labels = reader.bits(1) ? reader.json() : [];
  const inks: Pick<PaintedArea, 'surface' | 'label'>[] = Array.from({ length: surfaceCount }, (_, surface) => ({
    surface,
  }));
  for (const label of Array.isArray(labels) ? labels : fail()) {
    const [surface, name, x, y] = Array.isArray(label) ? label : fail();
    const isSurface = Number.isInteger(surface) && surface > KEEP && surface < surfaceCount;
    if (!(isSurface && typeof name === 'string' && Number.isFinite(x) && Number.isFinite(y))) fail();
    inks.push({ surface, label: { name, x, y } });
  }
  const { left: x, top: y } = boundsOfTile(tile);
  reader.tile(inks.length, (value, left, top, right, bottom) => {
    if (value === KEEP) return;
    const { surface, label } = inks[value];
    areas.push({ left: x + left, top: y + top, right: x + right, bottom: y + bottom, surface, label });
  });
}
