import { createMask } from '../../src/classify/create-mask.js';
import { defaultPalette } from '../../src/palette/palette.js';

/** The default palette's colours, as drawn in tests. */
export const legend = {
  '.': 0xffffff,
  '#': 0x000000,
  T: 0xffff00,
  X: 0xff0000,
  N: 0x00ff00,
  A: 0x0000ff,
  F: 0x800080,
};

export function toRows(drawing) {
  return typeof drawing === 'string' ? drawing.trim().split(/\s+/) : drawing;
}

/** RGBA pixels from a drawing (a string, or an array of rows), each character `zoom` pixels a side. */
export function asciiPixels(drawing, { zoom = 1, colors = {} } = {}) {
  const rows = toRows(drawing);
  const all = { ...legend, ...colors };
  const [width, height] = [rows[0].length * zoom, rows.length * zoom];
  const data = new Uint8Array(width * height * 4);
  const view = new DataView(data.buffer);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const character = rows[Math.floor(y / zoom)][Math.floor(x / zoom)];
      if (!(character in all)) throw new Error(`No colour for ${character} at ${x}, ${y}`);
      view.setUint32((y * width + x) * 4, all[character] * 256 + 255);
    }
  }
  return { width, height, data };
}

export function asciiMask(drawing, { zoom = 1, colors = {}, ...options } = {}) {
  return createMask(asciiPixels(drawing, { zoom, colors }), { ...options, palette: options.palette ?? defaultPalette });
}

/** Rows for `asciiMask`, with a wall wherever `isWall` holds for a pixel's centre. */
export function drawWalls(width, height, isWall) {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => (isWall(x + 0.5, y + 0.5) ? '#' : '.')).join(''),
  );
}

/** A drawing in its eight rotations and mirror images, with functions that carry places, vectors and bodies along. */
export function orientations(drawing, zoom = 1) {
  const source = toRows(drawing);
  const [width, height] = [source[0].length, source.length];
  return Array.from({ length: 8 }, (_, i) => {
    const [flipX, flipY, swap] = [i & 1, i & 2, i & 4];
    const pair = (x, y) => (swap ? { x: y, y: x } : { x, y });
    const flipped = source.map((row) => (flipX ? [...row].reverse() : [...row]));
    if (flipY) flipped.reverse();
    const rows = (swap ? flipped[0].map((_, x) => flipped.map((row) => row[x])) : flipped).map((row) => row.join(''));
    const point = ({ x, y }) => pair(flipX ? width * zoom - x : x, flipY ? height * zoom - y : y);
    const vector = (x, y) => pair(flipX ? 0 - x : x, flipY ? 0 - y : y);
    const body = (given) => ({
      ...given,
      ...point(given),
      ...(given.axis ? { axis: vector(given.axis.x, given.axis.y) } : {}),
      ...(swap && given.width ? { width: given.height, height: given.width } : {}),
    });
    return { rows, point, vector, body };
  });
}
