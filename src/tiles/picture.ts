import { remember } from '../core/collections.js';
import type { Pixels } from '../core/shapes.js';
import { firstPixelFrom } from '../mask/brushes.js';
import type { Tile, TileMap } from './tile-map.js';
import { coverOf, invert, shifted, type Transform } from './transform.js';

export function drawPicture(map: TileMap): Pixels {
  const { width, height } = map;
  return drawBand(map, { width, height, data: new Uint8ClampedArray(width * height * 4) }, 0);
}

/** Draws a map's rows, from `top` down, on a blank picture of its width. */
export function drawBand(map: TileMap, picture: Pixels, top: number): Pixels {
  const view = { left: 0, top, right: picture.width, bottom: top + picture.height };
  const to = wordsOf(picture);
  map.forEachTile((tile, transform, opacity) => {
    const isPlain =
      opacity === 1 && transform[0] === 1 && transform[1] === 0 && transform[2] === 0 && transform[3] === 1;
    if (isPlain) copyTile(to, picture, tile, Math.round(transform[4]), Math.round(transform[5]) - top);
    else drawTile(picture, tile, shifted(transform, 0, -top), opacity);
  }, view);
  return picture;
}

/** For each row of a tile: its pixels if they are all opaque, and null otherwise. */
const solidRows = new WeakMap<Tile, (Int32Array | null)[]>();

function solidRowsOf({ image, source }: Tile): (Int32Array | null)[] {
  return Array.from({ length: source.height }, (_, y) => {
    const start = (source.top + y) * image.width + source.left;
    const row = wordsOf(image).subarray(start, start + source.width);
    return row.every((color) => color >>> 24 === 255) ? row : null;
  });
}

/** Most tiles are neither turned, scaled nor faded, and their opaque rows are copied whole. */
function copyTile(to: Int32Array, { width, height }: Pixels, tile: Tile, x: number, y: number): void {
  const { image, source } = tile;
  const from = wordsOf(image);
  const rows = remember(solidRows, tile, () => solidRowsOf(tile));
  const left = Math.max(0, -x);
  const right = Math.min(source.width, width - x);
  const isWhole = right - left === source.width;
  for (let row = Math.max(0, -y), end = Math.min(source.height, height - y); row < end; row++) {
    const at = (y + row) * width + x;
    const solid = rows[row];
    if (solid && isWhole) {
      to.set(solid, at);
      continue;
    }
    const start = (source.top + row) * image.width + source.left;
    for (let i = left; i < right; i++) lay(to, at + i, from[start + i], 255);
  }
}

function lay(to: Int32Array, at: number, color: number, strength: number): void {
  if (color >>> 24 === 255 && strength === 255) to[at] = color;
  else if (color >>> 24 !== 0) to[at] = blend(color, to[at], strength);
}

const words = new WeakMap<Pixels, Int32Array>();

/** An image's pixels as `Rgba` numbers. */
export function wordsOf(image: Pixels): Int32Array {
  return remember(words, image, () => {
    const aligned = image.data.byteOffset % 4 === 0 ? image.data : new Uint8Array(image.data);
    return new Int32Array(aligned.buffer, aligned.byteOffset, image.width * image.height);
  });
}

/** Each pixel takes the tile's pixel under its centre, so pixel art stays sharp. */
function drawTile(picture: Pixels, { image, source }: Tile, transform: Transform, opacity: number): void {
  const [from, to] = [wordsOf(image), wordsOf(picture)];
  const { width, height } = source;
  const cover = coverOf(transform, source);
  const [a, b, c, d, e, f] = invert(transform);
  const left = firstPixelFrom(cover.left + TIE, picture.width);
  const right = firstPixelFrom(cover.right + TIE, picture.width);
  const bottom = firstPixelFrom(cover.bottom + TIE, picture.height);
  const strength = (Math.floor(opacity * 256) * 255) >> 8;
  const origin = source.top * image.width + source.left;
  for (let y = firstPixelFrom(cover.top + TIE, picture.height); y < bottom; y++) {
    let u = a * (left + 0.5 - TIE) + c * (y + 0.5 - TIE) + e;
    let v = b * (left + 0.5 - TIE) + d * (y + 0.5 - TIE) + f;
    const end = y * picture.width + right;
    for (let at = y * picture.width + left; at < end; at++, u += a, v += b) {
      if (u >= 0 && v >= 0 && u < width && v < height)
        lay(to, at, from[origin + (v | 0) * image.width + (u | 0)], strength);
    }
  }
}

/** A tile half a pixel off the grid goes right and down. */
const TIE = 1e-6;

/** `top`, at `strength` out of 255, over `under`. As in Tiled, `top` is first premultiplied to whole levels. */
function blend(top: number, under: number, strength: number): number {
  const topAlpha = ((top >>> 24) * strength) / 255;
  const underAlpha = ((under >>> 24) * (255 - topAlpha)) / 255;
  const alpha = topAlpha + underAlpha;
  let color = Math.round(alpha) << 24;
  for (let shift = 0; shift < 24 && color !== 0; shift += 8) {
    const premultiplied = Math.round((((top >> shift) & 255) * (top >>> 24)) / 255);
    color |= Math.round((premultiplied * strength + ((under >> shift) & 255) * underAlpha) / alpha) << shift;
  }
  return color;
}
